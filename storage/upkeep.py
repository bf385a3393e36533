"""Checking and copying the data folder, from outside the running bot."""

import shutil
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from engine.errors import UserError
from storage.cache import Cache
from storage.courses import Courses
from storage.database import Connections, File, copy_database, storage_errors
from storage.errors import DamagedRows, StorageError, StrayFile
from storage.sealed import SealedTable
from storage.server import AT_ONCE, Server
from storage.store import Store, server_folders
from storage.vault import Vault


@contextmanager
def opened(folder: Path, vault: Vault) -> Iterator[Server]:
    """A server's folder, wherever it is."""
    with closing(Connections()) as connections:
        yield Server(folder, connections, vault, Cache())


def faults(data: Path, vault: Vault) -> Iterator[UserError]:
    """Decrypts every row, and names whatever can't be served."""
    for folder in server_folders(data):
        try:
            with opened(folder, vault) as server:
                yield from _server_faults(server)
        except UserError as error:
            yield error


def fault_in(file: File, tables: Sequence[SealedTable[Any]]) -> UserError | None:
    """None if the file is sound and every row of these tables decrypts."""
    try:
        file.check()
        damaged = {table.name: len(keys) for table in tables if (keys := table.damaged())}
    except UserError as error:
        return error
    rows = ", ".join(f"{table}: {count}" for table, count in damaged.items())
    return DamagedRows(file.path, rows=rows) if damaged else None


def _server_faults(server: Server) -> Iterator[UserError]:
    if fault := fault_in(server.catalogue, [*server.tables, *Courses(server).tables]):
        yield fault
        if not isinstance(fault, DamagedRows):
            return
    for exam in server.exams.values():
        if fault := fault_in(server.file(exam), server.file(exam).tables):
            fault.details["exam"] = exam
            yield fault
    for exam_id in server.stray_ids():
        if server.profile.strays.get(exam_id) != AT_ONCE:  # otherwise it is being made or deleted
            yield StrayFile(server.file(exam_id).path)


def copy_data(data: Path, target: Path) -> int:
    """Returns how many files were copied. One that SQLite can't read is copied as it is."""
    count = 0
    for folder in server_folders(data):
        copy = target / folder.relative_to(data)
        with storage_errors(target):
            for level in (target, copy.parent, copy):
                level.mkdir(mode=0o700, parents=True, exist_ok=True)
        # An exam's file is made before the catalogue lists it, so the catalogue is copied first.
        for pattern in ("catalogue.db", "exam-*.db"):
            count += sum(copy_database(path, copy / path.name) for path in sorted(folder.glob(pattern)))
    return count


@contextmanager
def working_copy(store: Store, folder: Path) -> Iterator[Server]:
    """A server of the backup. Opening an SQLite file writes beside it, so a copy is opened instead."""
    with storage_errors(store.folder), TemporaryDirectory(dir=store.folder) as scratch:
        copy = Path(scratch, folder.name)
        copy.mkdir()
        for path in folder.glob("*.db*"):
            (copy / path.name).touch(mode=0o600)
            shutil.copyfile(path, copy / path.name)
        try:
            with opened(copy, store.vault) as server:
                server.catalogue.check()
                yield server
        except StorageError as error:
            error.moved(copy, folder)
            raise
