"""The data folder, or one shard's part of it."""

import shutil
from collections import OrderedDict
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple, Self

from filelock import FileLock, Timeout

from engine.refusal import Refusal
from storage.database import Connections, StoreFault, faults_refused
from storage.server import Server
from storage.vault import Vault

MOST_REMEMBERED = 200  # servers whose catalogue and snapshots stay in memory


class Shard(NamedTuple):
    id: int = 0
    of: int = 1

    def owns(self, server: int) -> bool:
        return (server >> 22) % self.of == self.id  # Discord's own formula


ONLY_SHARD = Shard()


def server_folders(data: Path) -> list[Path]:
    return sorted(folder for folder in data.glob("servers/*") if folder.name.isdecimal())


class Store:
    """For one thread at a time. Entering it claims the shard, and checks that the data can be served."""

    def __init__(self, folder: Path, vault: Vault, shard: Shard = ONLY_SHARD) -> None:
        self.folder, self.vault, self.shard = folder, vault, shard
        self._connections = Connections()
        self._servers: OrderedDict[int, Server] = OrderedDict()
        self._held = ExitStack()

    def __enter__(self) -> Self:
        with faults_refused(self.folder), ExitStack() as held:
            for folder in (self.folder, self.folder / "servers", self.folder / "locks"):
                folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._claim(held)
            held.callback(self.close)
            self._refuse_foreign_data()
            self._held = held.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._held.close()

    def close(self) -> None:
        self._servers.clear()
        self._connections.close()

    def server_ids(self) -> list[int]:
        ids = (int(folder.name) for folder in server_folders(self.folder))
        return list(filter(self.shard.owns, ids))

    def server(self, server_id: int) -> Server:
        if server_id not in self._servers:
            self._servers[server_id] = Server(self._folder(server_id), self._connections, self.vault)
            if len(self._servers) > MOST_REMEMBERED:
                self._servers.popitem(last=False)
        self._servers.move_to_end(server_id)
        return self._servers[server_id]

    def delete_server(self, server_id: int) -> None:
        folder = self._folder(server_id)
        self._servers.pop(server_id, None)
        with faults_refused(folder):
            self._connections.close(folder)
            if folder.exists():
                shutil.rmtree(folder)

    def _folder(self, server_id: int) -> Path:
        return self.folder / "servers" / str(server_id)

    def _claim(self, held: ExitStack) -> None:
        """Takes this shard's lock, and makes sure that no process divides the servers another way."""
        locks, division = self.folder / "locks", f"-of-{self.shard.of}.lock"
        try:
            held.enter_context(FileLock(locks / f"{self.shard.id}{division}", timeout=0, mode=0o600))
            for other in locks.glob("*.lock"):
                if not other.name.endswith(division):
                    with FileLock(other, timeout=1, mode=0o600):
                        pass
        except Timeout as error:
            raise Refusal(StoreFault.IN_USE, path=self.folder) from error

    def _refuse_foreign_data(self) -> None:
        for server_id in self.server_ids():
            try:
                self.server(server_id)
            except Refusal as refusal:
                # One damaged server must not keep the others from being served.
                if refusal.cause in (StoreFault.WRONG_SECRET, StoreFault.NEWER_VERSION):
                    raise
