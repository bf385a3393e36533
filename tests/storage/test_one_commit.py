"""A burst's saves share a commit. Another connection sees what a crash would leave."""

import sqlite3
from contextlib import closing

import pytest

from storage.database import Connections
from storage.errors import StorageError
from storage.exam_file import ExamFile
from storage.records import MemberRow


@pytest.fixture
def connections():
    with closing(Connections()) as opened:
        yield opened


@pytest.fixture
def file(tmp_path, connections, vault):
    made = ExamFile(tmp_path / "exam-a.db", connections, vault)
    made.create()
    return made


def save(file, key, *, may_share=True):
    with file.transaction(may_share=may_share):
        file.members.put(MemberRow(snapshots=1), key)


def on_disk(file):
    with closing(sqlite3.connect(file.path)) as db:
        return [key for (key,) in db.execute("SELECT key FROM members")]


def test_they_reach_the_disk_together_and_the_log_is_then_emptied(file, connections):
    with connections.one_commit():
        save(file, b"a")
        file.scrub()
        save(file, b"b")
        assert on_disk(file) == []
    assert on_disk(file) == [b"a", b"b"]
    assert file.path.with_name("exam-a.db-wal").stat().st_size == 0


def test_outside_the_block_each_commits_at_once(file):
    save(file, b"a")
    assert on_disk(file) == [b"a"]


def test_any_other_transaction_commits_them_first(file, connections):
    with pytest.raises(ZeroDivisionError), connections.one_commit():
        save(file, b"a")
        save(file, b"b", may_share=False)
        save(file, b"c")
        raise ZeroDivisionError
    assert on_disk(file) == list(file.members.all()) == [b"a", b"b"]


def test_a_save_that_sqlite_rolled_back_is_never_confirmed(file, connections):
    with pytest.raises(StorageError), connections.one_commit():
        save(file, b"a")
        connections[file.path].rollback()  # as SQLite does when the disk fills
        save(file, b"b")
