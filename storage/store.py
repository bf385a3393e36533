"""The data folder, or one shard's part of it."""

import shutil
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple, Self, TypeVar

from cachetools import LRUCache
from filelock import FileLock, Timeout

from engine.errors import UserError
from storage.cache import Cache
from storage.database import Connections, storage_errors
from storage.errors import DamagedFile, DiskError
from storage.server import Server, catalogue_of
from storage.vault import Vault

T = TypeVar("T")
MOST_REMEMBERED = 200  # servers whose catalogue and snapshots stay in memory
# Marks are empty files in a server's folder, so they need neither room on the disk nor a sound catalogue.
REMOVED = "removed-%Y%m%dT%H%M%S"
FROM_A_BACKUP = "from-a-backup"


class Shard(NamedTuple):
    """One process's share of the servers."""

    id: int = 0
    of: int = 1

    def owns(self, server: int) -> bool:
        return (server >> 22) % self.of == self.id  # Discord's own formula


ONLY_SHARD = Shard()


def server_folders(data: Path) -> list[Path]:
    """Those that hold any data."""
    return [folder for folder in _all_folders(data) if any(folder.glob("*.db"))]


def _all_folders(data: Path) -> list[Path]:
    return sorted(folder for folder in data.glob("servers/*") if folder.name.isdecimal())


class Store:
    """For one thread at a time. Entering it claims the shard, and checks that the data can be served."""

    def __init__(self, folder: Path, vault: Vault, shard: Shard = ONLY_SHARD) -> None:
        self.folder, self.vault, self.shard = folder, vault, shard
        self._connections, self._cache = Connections(), Cache()
        self._servers: LRUCache[int, Server] = LRUCache(MOST_REMEMBERED)
        self._held = ExitStack()
        # To other servers' work, for whoever shares the thread.
        self.give_way: Callable[[], None] = lambda: None

    def __enter__(self) -> Self:
        with storage_errors(self.folder), ExitStack() as held:
            if not (self.folder / "locks").exists():  # no bot has run here, so any data is a copy
                for folder in server_folders(self.folder):
                    (folder / FROM_A_BACKUP).touch(mode=0o600)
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

    def in_one_commit(self, work: Callable[[], T]) -> T:
        """A flush to disk takes longer than saving a score, so a burst's scores share one."""
        with self._connections.one_commit():
            return work()

    def server_ids(self) -> list[int]:
        ids = (int(folder.name) for folder in _all_folders(self.folder))
        return list(filter(self.shard.owns, ids))

    def server(self, server_id: int) -> Server:
        if server_id not in self._servers:
            folder = self._folder(server_id)
            if self.removed_at(server_id):
                raise UserError("The bot has been removed from this server. Invite it again to carry on.")
            self._servers[server_id] = Server(
                folder, self._connections, self.vault, self._cache, lambda: self.give_way()
            )
        return self._servers[server_id]

    def server_to_restore(self, server_id: int) -> Server:
        """With an empty catalogue in place of one that can't be read."""
        self.mark_present(server_id)
        try:
            self.server(server_id).catalogue.check()
        except DamagedFile:
            self._forget(server_id)
            catalogue_of(self._folder(server_id), self._connections).create()
        return self.server(server_id)

    def removed_at(self, server_id: int) -> datetime | None:
        marks = self._removal_marks(server_id)
        return datetime.strptime(marks[0].name, REMOVED).replace(tzinfo=UTC) if marks else None

    def mark_removed(self, server_id: int, now: datetime) -> None:
        """Puts the server out of reach, also of the requests that are still under way."""
        folder = self._folder(server_id)
        self._forget(server_id)
        with storage_errors(folder):
            folder.mkdir(mode=0o700, exist_ok=True)
            (folder / now.astimezone(UTC).strftime(REMOVED)).touch(mode=0o600)

    def mark_present(self, server_id: int) -> bool:
        """Returns whether it had been removed."""
        with storage_errors(self._folder(server_id)):
            for mark in (marks := self._removal_marks(server_id)):
                mark.unlink()
        return bool(marks)

    @contextmanager
    def adopting(self, server_id: int) -> Iterator[bool]:
        """Whether the server is a backup's, and new to the bot. Once the block is done, it no longer is."""
        mark = self._folder(server_id) / FROM_A_BACKUP
        yield mark.exists()
        with storage_errors(mark):
            mark.unlink(missing_ok=True)

    def delete_server(self, server_id: int) -> None:
        folder = self._folder(server_id)
        self._forget(server_id)
        with storage_errors(folder):
            for path in folder.glob("*.db*"):  # before the mark, so that a crash leaves the rest still due
                path.unlink()
            shutil.rmtree(folder)

    def scrub_again(self) -> None:
        """For the logs that a full disk or a slow backup kept from being emptied."""
        for path in list(self._connections.unscrubbed):
            self._connections.scrub(path)

    def _forget(self, server_id: int) -> None:
        self._servers.pop(server_id, None)
        self._cache.forget(server_id)
        self._connections.close(self._folder(server_id))

    def _removal_marks(self, server_id: int) -> list[Path]:
        return sorted(self._folder(server_id).glob("removed-*"))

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
            raise UserError("Another gradecut is using {path}. Stop it first.", path=self.folder) from error

    def _refuse_foreign_data(self) -> None:
        for server_id in self.server_ids():
            # One damaged or removed server must not keep the others from being served.
            if not self.removed_at(server_id):
                with suppress(DiskError, DamagedFile):
                    self.server(server_id)
