"""SQLite files: opened on demand, bounded in number, and failing with a `StorageError`."""

import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from urllib.parse import quote

from cachetools import LRUCache
from sqlite_utils import Database, Migrations

from storage.errors import DamagedFile, DiskError, NewerVersion, StorageError

MOST_OPEN = 256  # more than one server's exams, all of which /me reads. Each takes three file descriptors


@contextmanager
def storage_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise DiskError(path) from error
    except sqlite3.DatabaseError as error:
        # A garbled schema is an operational error too, but one with no code of its own.
        coded = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR) != sqlite3.SQLITE_ERROR
        is_disk = isinstance(error, sqlite3.OperationalError) and coded
        raise (DiskError if is_disk else DamagedFile)(path) from error


def _connect(path: Path) -> sqlite3.Connection:
    # Not `as_uri`, which turns the server of a Windows network path into a host, and SQLite refuses that.
    uri = f"file:{quote(os.fsencode(path), safe='')}?mode=rw"
    # The store is opened on one thread and then handed over to another. It is never used by two at once.
    connection = sqlite3.connect(uri, uri=True, check_same_thread=False)
    connection.execute("PRAGMA fullfsync=ON")  # on macOS a plain fsync stops at the drive's cache
    return connection


def _migrated(path: Path, migrations: Migrations, *, is_new: bool = False) -> Database:
    db = Database(_connect(path), execute_plugins=False, recursive_triggers=False)
    try:
        db.executescript("PRAGMA synchronous=FULL; PRAGMA secure_delete=ON; PRAGMA cache_size=-256")
        applied, pending = migrations.applied(db), migrations.pending(db)
        if not applied and not is_new:
            raise DamagedFile(path)
        if {migration.name for migration in applied} - _names(migrations):
            raise NewerVersion(path)
        if pending:
            with db.atomic():
                migrations.apply(db)
    except BaseException:
        db.close()
        raise
    return db


def _names(migrations: Migrations) -> set[str]:
    return {migration.name for migration in migrations._migrations}  # sqlite-utils has no public list


class Connections(LRUCache[Path, Database]):
    """The open databases. The least recently used is closed to make room."""

    def __init__(self) -> None:
        super().__init__(MOST_OPEN)
        self.unscrubbed: set[Path] = set()
        self._is_sharing = False
        self._uncommitted: dict[Path, Database] = {}

    def open(self, path: Path, migrations: Migrations) -> Database:
        if path not in self:
            if not path.exists():
                raise DamagedFile(path)
            self[path] = _migrated(path, migrations)
            self[path].execute("PRAGMA journal_mode=WAL")
        return self[path]

    def popitem(self) -> tuple[Path, Database]:
        path, db = super().popitem()
        db.close()
        return path, db

    def close(self, only: Path | None = None) -> None:
        """Closes one file, those in one folder, or all."""
        for path in [path for path in self if only in (None, path, path.parent)]:
            self.pop(path).close()

    @contextmanager
    def one_commit(self) -> Iterator[None]:
        """Transactions that may share a commit are on disk only once the block ends without an error."""
        self._is_sharing = True
        try:
            yield
            self.commit_shared()
        finally:
            self._is_sharing = False
            while self._uncommitted:
                with suppress(sqlite3.Error):
                    self._uncommitted.popitem()[1].rollback()

    def share(self, path: Path) -> None:
        if self._is_sharing and path not in self._uncommitted:
            self[path].begin()
            self._uncommitted[path] = self[path]

    def commit_shared(self) -> None:
        for path, db in list(self._uncommitted.items()):
            with storage_errors(path):
                db.conn.execute("COMMIT")  # unlike `commit`, it fails if SQLite has had to roll back
            del self._uncommitted[path]
            if path in self.unscrubbed:
                self.scrub(path)

    def scrub(self, path: Path) -> None:
        """Waits five seconds for a reader, such as a backup. If it is still there, the log stays due."""
        self.unscrubbed.add(path)
        if path in self._uncommitted:
            return
        with suppress(sqlite3.Error):
            # Whoever closes a file last empties its log.
            is_held = path in self and self[path].execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]
            if not is_held:
                self.unscrubbed.remove(path)


class File:
    """One SQLite file, which is opened and migrated on first use."""

    def __init__(self, path: Path, migrations: Migrations, connections: Connections) -> None:
        self.path = path
        self._migrations = migrations
        self._connections = connections

    def create(self) -> None:
        """Built under another name and moved into place, so that a crash leaves no half-made file."""
        draft = self.path.with_suffix(".draft")
        self.delete()
        with storage_errors(self.path):
            self.path.parent.mkdir(mode=0o700, exist_ok=True)
            draft.unlink(missing_ok=True)
            draft.touch(mode=0o600)
            _migrated(draft, self._migrations, is_new=True).close()
            draft.replace(self.path)

    @contextmanager
    def opened(self) -> Iterator[Database]:
        with storage_errors(self.path):
            yield self._connections.open(self.path, self._migrations)

    @contextmanager
    def transaction(self, *, may_share: bool = False) -> Iterator[None]:
        """All or nothing, and on disk by the time the block ends, or else `Connections.one_commit`'s."""
        with self.opened() as db:
            if may_share:
                self._connections.share(self.path)
            else:
                self._connections.commit_shared()  # so that commits keep their order
            with db.atomic():
                yield

    def execute(self, sql: str, *parameters: object) -> list[sqlite3.Row]:
        with self.opened() as db:
            return db.execute(sql, parameters).fetchall()

    def scrub(self) -> None:
        """Empties the write-ahead log, which still holds the earlier versions of deleted rows.

        It follows a commit, so a failure here must not be reported as a change that wasn't made.
        """
        self._connections.scrub(self.path)

    def check(self) -> None:
        if self.execute("PRAGMA quick_check")[0][0] != "ok":
            raise DamagedFile(self.path)

    def replace_with(self, other: "File") -> None:
        """Moves the other file here."""
        with storage_errors(self.path):
            other._connections.close(other.path)
            self._close_and_unlink("-wal", "-shm")
            other.path.replace(self.path)

    def delete(self) -> None:
        with storage_errors(self.path):
            self._close_and_unlink("-wal", "-shm", "")

    def _close_and_unlink(self, *suffixes: str) -> None:
        self._connections.close(self.path)
        for suffix in suffixes:
            self.path.with_name(self.path.name + suffix).unlink(missing_ok=True)


def copy_database(source: Path, target: Path) -> bool:
    """A consistent copy, even while another process writes. False if the source has just been deleted."""
    try:
        with storage_errors(target):
            target.touch(mode=0o600)
            with closing(_connect(source)) as original, closing(_connect(target)) as copy:
                original.backup(copy)
    except StorageError as error:
        if not source.exists():
            target.unlink()
            return False
        if isinstance(error, DiskError):
            raise
        with storage_errors(target):
            shutil.copyfile(source, target)
    return True
