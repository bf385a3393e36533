"""Checking and copying the data folder, from outside the running bot."""

from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from engine.refusal import Refusal
from storage.database import Connections, StoreFault, copy_database, faults_refused
from storage.server import Server
from storage.store import server_folders
from storage.vault import Vault


def faults(data: Path, vault: Vault) -> Iterator[Refusal]:
    """Whatever would keep a server or an exam from being served."""
    for folder in server_folders(data):
        with closing(Connections()) as connections:
            try:
                server = Server(folder, connections, vault)
                files = [server.catalogue, *map(server.file, server.exams.values())]
            except Refusal as refusal:
                yield refusal
                continue
            for file in files:
                try:
                    if file.execute("PRAGMA quick_check")[0][0] != "ok":
                        raise Refusal(StoreFault.DAMAGED, path=file.path)
                except Refusal as refusal:
                    yield refusal


def copy_data(data: Path, target: Path) -> Iterator[Path | Refusal]:
    """Each file copied, or why it wasn't. One bad file doesn't stop the rest."""
    for folder in server_folders(data):
        copy = target / folder.relative_to(data)
        with faults_refused(target):
            for level in (target, copy.parent, copy):
                level.mkdir(mode=0o700, parents=True, exist_ok=True)
        # An exam's file is made before the catalogue lists it, so the catalogue is copied first.
        for pattern in ("catalogue.db", "exam-*.db"):
            for path in sorted(folder.glob(pattern)):
                try:
                    copy_database(path, copy / path.name)
                    yield path
                except Refusal as refusal:
                    (copy / path.name).unlink(missing_ok=True)
                    if path.exists():  # otherwise the exam has just been deleted
                        yield refusal
