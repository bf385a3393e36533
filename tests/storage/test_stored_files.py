"""What the files hold, byte by byte."""

import os
import sqlite3
import struct
from contextlib import closing
from dataclasses import dataclass
from datetime import UTC, datetime

import pytest

from bot.core.context import Context
from bot.exams.setup import service as setup
from bot.exams.snapshots import own_scores
from bot.exams.submit import service as submitting
from bot.privacy import service as privacy
from engine.errors import UserError
from storage import database
from storage.migrations import EXAM
from storage.sealed import SealedTable
from storage.store import Shard, Store
from storage.vault import Vault

NOW = datetime(2027, 4, 26, tzinfo=UTC)
MEMBER = 412345678901234567


def context(store, member=MEMBER, server=1):
    return Context(store.server(server), member, NOW)


def all_bytes(store):
    return b"".join(
        path.read_bytes() for path in store.folder.rglob("*.db*") if not path.name.endswith("-shm")
    )


def sealed_row(store):
    file = store.server(1).file(next(iter(store.server(1).exams.values())))
    return file.execute("SELECT sealed FROM members WHERE key = ?", file.key(MEMBER))[0][0]


def cause_of_opening(*arguments):
    with pytest.raises(UserError) as refused, Store(*arguments):
        pass
    return refused.value.message


def test_files_hold_no_id_score_or_name(store):
    setup.create(context(store), "Chemistry", {})
    submitting.submit(context(store), "83.71", rank="52/227")
    stored = all_bytes(store)
    secrets = [str(MEMBER).encode(), MEMBER.to_bytes(8), b"83.71", struct.pack(">d", 83.71), b"Chemistry"]
    assert sealed_row(store) in stored
    assert not [secret for secret in secrets if secret in stored]


def test_rows_have_one_length_and_no_row_ids(store):
    for member, (score, rank) in enumerate(
        [("1", ""), ("99.1234", "99999(11)/999999"), ("33.3333%", "")] * 4
    ):
        submitting.submit(context(store, member), score, rank=rank)
    file = store.server(1).file(next(iter(store.server(1).exams.values())))
    assert len(file.execute("SELECT DISTINCT length(sealed) FROM members")) == 1
    assert file.execute("SELECT name FROM pragma_table_list WHERE NOT wr AND name NOT LIKE '%sqlite%'") == []


def test_only_the_latest_snapshot_is_on_disk(store):
    sealed = []
    for member in range(15):
        submitting.submit(context(store, member), "60")
        file = store.server(1).file(*store.server(1).exams.values())
        sealed += [
            row[0][:32] for row in file.execute("SELECT sealed FROM snapshot") if row[0][:32] not in sealed
        ]
    assert [snapshot in all_bytes(store) for snapshot in sealed] == [False, False, True]


def test_withdrawing_leaves_no_version_of_the_row(store):
    versions = []
    for score in (70, 85):
        submitting.submit(context(store), str(score), correction=True)
        versions.append(sealed_row(store))
        for other in range(score, score + 30):
            submitting.submit(context(store, other), "60")
        versions.append(sealed_row(store))
    assert any(version[:32] in all_bytes(store) for version in versions)
    privacy.withdraw(context(store))
    stored = all_bytes(store)
    assert not [
        version
        for version in versions
        for at in range(0, len(version) - 16, 16)
        if version[at : at + 16] in stored
    ]


@pytest.mark.skipif(os.name != "posix", reason="permission bits")
def test_only_the_owner_can_read_the_data(store):
    submitting.submit(context(store), "82")
    assert {path.stat().st_mode & 0o077 for path in [store.folder, *store.folder.rglob("*")]} == {0}


def test_another_secret_is_refused(tmp_path, vault):
    with Store(tmp_path, vault) as store:
        submitting.submit(context(store), "82")
    assert "The secret doesn't match the" in cause_of_opening(tmp_path, Vault("not the same"))
    with Store(tmp_path, vault) as store:
        assert own_scores(context(store))[0].entry.score == 82


def test_data_from_a_newer_version_is_refused_and_left_alone(tmp_path, vault):
    with Store(tmp_path, vault) as store:
        submitting.submit(context(store), "82")
    catalogue = tmp_path / "servers/1/catalogue.db"
    with closing(sqlite3.connect(catalogue)) as db, db:
        db.execute("INSERT INTO _sqlite_migrations (migration_set, name) VALUES ('catalogue', '9999_future')")
    before = catalogue.read_bytes()
    assert "was written by a newer" in cause_of_opening(tmp_path, vault)
    assert catalogue.read_bytes() == before


def test_shards_share_a_folder_only_if_they_divide_it_the_same_way(tmp_path, vault):
    with Store(tmp_path, vault, Shard(0, 2)), Store(tmp_path, vault, Shard(1, 2)):
        assert "Another gradecut is using" in cause_of_opening(tmp_path, vault, Shard(1, 2))
        assert "Another gradecut is using" in cause_of_opening(tmp_path, vault)


def test_a_later_migration_keeps_the_scores(tmp_path, vault, monkeypatch):
    with Store(tmp_path, vault) as store:
        submitting.submit(context(store), "82")
    monkeypatch.setattr("storage.migrations.EXAM._migrations", list(EXAM._migrations))
    EXAM(name="0002_later")(lambda db: db.execute("CREATE TABLE later (x)"))
    with Store(tmp_path, vault) as store:
        (held,) = own_scores(context(store))
        assert held.entry.score == 82
        assert store.server(1).file(held.exam).execute("SELECT * FROM later") == []


def test_files_closed_to_make_room_open_again(monkeypatch, request):
    monkeypatch.setattr(database, "MOST_OPEN", 8)
    store = request.getfixturevalue("store")
    for server in range(1, 13):
        submitting.submit(context(store, server=server), str(server))
    assert len(list(store.folder.rglob("*-wal"))) <= 8
    assert [own_scores(context(store, server=server))[0].entry.score for server in range(1, 13)] == [
        *range(1, 13)
    ]


def test_a_field_without_a_key_cannot_be_stored(store):
    @dataclass
    class Renamed:
        full_marks: float

    with pytest.raises(KeyError, match="full_marks"):
        SealedTable(store.server(1).catalogue, "profile", Renamed, store.vault).put(Renamed(100))
