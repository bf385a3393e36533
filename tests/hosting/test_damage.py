"""Full disks, kills and flipped bits, and what `doctor`, `backup` and `restore` make of them."""

import itertools
import re
import shutil
import sqlite3
from contextlib import closing
from datetime import timedelta
from pathlib import Path

import pytest

from bot.main import main

BACKUP = Path("backup")
LIST = ("list.txt", b"30\n35\n40\n45\n48\n")


@pytest.fixture
def gradecut(room, capsys, monkeypatch):
    """The host's terminal, with the bot's files closed as if it had been stopped."""
    monkeypatch.setenv("GRADECUT_DATA_DIR", str(room.store.folder))
    monkeypatch.setenv("GRADECUT_SECRET", "a secret for tests")

    def run(*arguments):
        room.store.__exit__()
        room.store.close()
        code, printed = main(list(map(str, arguments))), capsys.readouterr()
        return code, printed.out + printed.err

    return run


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def flip_a_bit(room, table, file="exam-*.db", column="sealed", row=0):
    room.store.close()
    (path,) = room.folder.glob(file)
    with closing(sqlite3.connect(path)) as db, db:
        (old,) = db.execute(f"SELECT {column} FROM {table}").fetchall()[row]
        db.execute(
            f"UPDATE {table} SET {column} = ? WHERE {column} = ?", (old[:-1] + bytes([old[-1] ^ 1]), old)
        )


async def lower_the_maximum(room):
    return await room.rep.run("exam edit", max=50)


async def delete_the_exam(room):
    return await (await room.rep.run("exam delete")).press("Delete it")


async def remove_the_list(room):
    return await (await room.rep.run("exam import")).press("Remove the list")


async def prepared(room, change):
    """A function that tells what a student and an organiser see."""
    await room.rep.run("exam create", name="Maths")
    (student,) = await room.crowd([90])
    if change is remove_the_list:
        await (await room.rep.run("exam import", file=LIST)).press("Import: this is the whole class")

    async def seen():
        await room.env.advance_time(60)  # past the limit on requests
        return (await student.run("me")).text, (await room.rep.run("exam list")).text

    return seen


@pytest.mark.parametrize("change", [lower_the_maximum, delete_the_exam, remove_the_list])
@pytest.mark.parametrize("writes", range(4))
async def test_a_change_on_a_full_disk_is_all_or_nothing_and_says_which(room, monkeypatch, change, writes):
    seen, connect = await prepared(room, change), sqlite3.connect
    before, commits, is_filling = await seen(), itertools.count(), True

    def write():
        if is_filling and next(commits) >= writes:
            full = sqlite3.OperationalError("database or disk is full")
            full.sqlite_errorcode = sqlite3.SQLITE_FULL
            raise full

    class FillingUp(sqlite3.Connection):
        """Takes so many commits, and then no more."""

        def execute(self, sql, *parameters):
            if sql == "COMMIT" or (sql.startswith(("INSERT", "DELETE")) and not self.in_transaction):
                write()
            return super().execute(sql, *parameters)

        def commit(self):
            write()
            super().commit()

    room.store.close()
    monkeypatch.setattr(sqlite3, "connect", lambda *args, **more: connect(*args, **more, factory=FillingUp))
    reply = await change(room)
    is_filling = False
    now = await seen()
    await room.restart()
    assert await seen() == now
    assert (now == before) == (reply.title == "Not saved")
    assert not re.search(r"90/50 +\d", now[0])


@pytest.mark.parametrize("change", [lower_the_maximum, delete_the_exam, remove_the_list])
async def test_a_kill_at_any_statement_leaves_all_or_nothing(room, monkeypatch, tmp_path, change):
    seen, connect, moments = await prepared(room, change), sqlite3.connect, {}
    before, data = await seen(), room.store.folder

    def as_a_kill_would_leave_it(_statement):
        files = {path: held for path, held in contents(data).items() if not path.name.endswith("-shm")}
        if (key := frozenset(files.items())) not in moments:
            moments[key] = shutil.copytree(data, tmp_path / f"killed-{len(moments)}")

    def watched(*args, **more):
        connection = connect(*args, **more)
        connection.set_trace_callback(as_a_kill_would_leave_it)
        return connection

    room.store.close()
    with monkeypatch.context() as patch:
        patch.setattr(sqlite3, "connect", watched)
        await change(room)
        after, outcomes = await seen(), set()
    for moment in list(moments.values()):
        await room.restart(moment)
        outcomes.add(outcome := await seen())
        assert bool(list(room.folder.glob("exam-*.db"))) == ("Maths" in outcome[1])
    assert outcomes == {before, after}


@pytest.mark.parametrize("count", [3, 7])
@pytest.mark.parametrize("table", ["members", "trend", "snapshot", "profile", "exams"])
async def test_one_bad_row_is_named_and_blocks_nobody_else(room, gradecut, table, count):
    await room.rep.run("exam create", name="Maths")
    await room.crowd([60] * (count + 5 * (table == "snapshot")))
    flip_a_bit(room, table, "catalogue.db" if table in ("profile", "exams") else "exam-*.db")
    for command in (["doctor"], ["backup", BACKUP]):
        code, printed = gradecut(*command)
        assert code == 2
        assert f"has damaged rows ({table}: 1)" in printed
        assert str(room.folder) in printed
    await room.restart()
    await room.crowd([70] * 10)
    assert "Based on 0 scores" not in await room.bystander.run("gradecut")
    assert (await room.rep.run("exam edit", size=90)).title == "Maths · settings"


async def test_a_damaged_row_hides_nobody_and_its_owner_can_mend_it(room, gradecut):
    people = await room.crowd([60] * 4)
    flip_a_bit(room, "members")
    await room.crowd([70])
    assert "Based on 0 scores" in await room.bystander.run("gradecut")
    (owner,) = [person for person in people if "can't be read" in await person.run("me")]
    assert (await owner.submit(61)).title == "Exam 1 · 61 saved"
    assert "✓ Stored exams" in gradecut("doctor")[1]


async def test_or_delete_it(room, gradecut):
    (owner,) = await room.crowd([60])
    flip_a_bit(room, "members")
    assert "1 score: Exam 1" in await (await owner.run("privacy")).press("Delete everything of mine")
    assert "✓ Stored exams" in gradecut("doctor")[1]


async def test_a_flipped_bit_is_not_taken_for_another_secret(room):
    (student,) = await room.crowd([82])
    flip_a_bit(room, "secret_check", "catalogue.db", "digest")
    assert "82/100" in await student.run("me")


@pytest.mark.parametrize("loss", ["garbled", "missing", "whole server"])
async def test_a_lost_catalogue_is_restored_without_losing_newer_scores(room, gradecut, loss):
    await room.rep.run("exam create", name="Maths midterm")
    await room.rep.run("course create", name="Maths", parts="Midterm 50, Essay 50")
    (early,) = await room.crowd([82])
    await early.run("need", marks="Essay 9/10")
    assert gradecut("backup", BACKUP)[0] == 0
    saved = contents(BACKUP)
    await room.rep.run("exam edit", max=120)
    await room.rep.run("exam create", name="Art")
    late = room.join()
    for exam in ("Maths", "Art"):
        await late.submit(64, exam=exam)

    room.store.close()
    (room.folder / "catalogue.db").write_bytes(b"garbled" * 999)
    if loss == "missing":
        (room.folder / "catalogue.db").unlink()
    if loss == "whole server":
        shutil.rmtree(room.folder)
    else:
        assert "catalogue.db is damaged or missing. Bring it back with" in gradecut("doctor")[1]
    assert gradecut("restore", BACKUP, "--server", room.guild.id)[0] == 0
    assert contents(BACKUP) == saved
    assert "✓ Stored exams" in gradecut("doctor")[1]

    await room.restart()
    maximum = 100 if loss == "whole server" else 120
    assert f"82/{maximum}" in (plan := await early.run("need")) and "9/10" in plan
    card = await late.run("me")
    assert ["64/120" in card, "64/100" in card.rows.get("Art", ())] == [loss != "whole server"] * 2


async def test_a_deleted_exam_comes_back_by_restore_and_not_by_its_file(room, gradecut, monkeypatch):
    await room.rep.run("exam create", name="Maths, Art")
    (student,) = await room.crowd([82], exam="Maths")
    gradecut("backup", BACKUP)
    for exam in ("Maths", "Art"):
        await (await room.rep.run("exam delete", exam=exam)).press("Delete it")
    for path in BACKUP.rglob("exam-*.db"):
        shutil.copy(path, room.folder)
    assert gradecut("doctor")[1].count("belongs to no listed exam") == 2

    assert "It has: Maths (" in gradecut("restore", BACKUP, "--exam", "Music")[1]
    assert gradecut("restore", BACKUP, "--exam", "maths")[0] == 0
    await room.restart()
    assert (await student.run("me")).rows["Maths"][0] == "82/100"
    assert "Art" not in await room.rep.run("exam list")

    later = room.env.now() + timedelta(days=181)
    monkeypatch.setattr("discord.utils.utcnow", lambda: later)
    await student.run("gradecut")
    await room.env.advance_time(6 * 3600)
    assert len(list(room.folder.glob("exam-*.db"))) == 1


@pytest.mark.parametrize(
    "table", ["members", "trend", "snapshot", "official_list", "exam", "profile", "exams", "courses", "marks"]
)
async def test_restore_mends_a_damaged_row_and_keeps_all_that_is_newer(room, gradecut, table):
    await room.rep.run("exam create", name="Maths midterm")
    await room.rep.run("course create", name="Maths", parts="Midterm 50, Essay 50")
    leaver, *early = await room.crowd([50, 60, 70, 80, 90])
    await early[0].run("need", marks="Essay 9/10")
    await (await room.rep.run("exam import", file=LIST)).press("Import: this is the whole class")
    gradecut("backup", BACKUP)
    if table != "members":  # nobody can tell whether a damaged row had been withdrawn
        await leaver.run("withdraw")
    if table != "marks":
        await early[1].run("need", marks="Essay 7/10")
    await room.rep.run("exam edit", size=230)

    async def seen():
        return [(await one.run("need")).text for one in (leaver, *early)], (
            await room.rep.run("exam list")
        ).text

    before = await seen()
    flip_a_bit(
        room, table, "catalogue.db" if table in ("profile", "exams", "courses", "marks") else "exam-*.db"
    )
    code, printed = gradecut("restore", BACKUP)
    assert (code, "mended" in printed) == (0, True)
    assert "✓ Stored exams" in gradecut("doctor")[1]
    after = await seen()
    assert [re.findall(r"[\d/]+ → [\d.]+", text) for text in after[0]] == [
        re.findall(r"[\d/]+ → [\d.]+", text) for text in before[0]
    ]
    assert "official list\nOut of 100 · 230 students" in after[1]


async def test_restore_drops_newer_scores_only_when_told_to(room, gradecut):
    (early,) = await room.crowd([82])
    gradecut("backup", BACKUP)
    (late,) = await room.crowd([64])
    assert "kept as it is" in gradecut("restore", BACKUP)[1]
    assert "64/100" in await late.run("me")
    assert gradecut("restore", BACKUP, "--replace") == (0, f"Server {room.guild.id}, Exam 1: restored.\n")
    assert "Nothing here yet" in await late.run("me")
    assert "82/100" in await early.run("me")


async def test_with_no_backup_a_catalogue_is_rebuilt_and_a_lost_file_is_named(room, gradecut):
    await room.rep.run("exam create", name="Maths", size=230)
    (student,) = await room.crowd([82])
    room.store.close()
    (room.folder / "catalogue.db").write_bytes(b"garbled" * 999)
    assert gradecut("restore") == (0, f"Server {room.guild.id}, Maths: restored.\n")
    assert "of 230" in await (await student.run("me")).pick("Maths")
    room.store.close()
    next(room.folder.glob("exam-*.db")).write_bytes(b"garbled" * 999)
    code, printed = gradecut("restore")
    assert (code, "no sound copy" in printed) == (2, True)


async def test_restore_refuses_a_running_bot_a_wrong_secret_and_a_wrong_folder(room, gradecut, monkeypatch):
    await room.crowd([82])
    gradecut("backup", BACKUP)
    with type(room.store)(room.store.folder, room.store.vault):
        assert "Stop it first" in gradecut("restore", BACKUP)[1]
    assert "holds no backup" in gradecut("restore", "elsewhere")[1]
    assert "no server 5 among" in gradecut("restore", BACKUP, "--server", 5)[1]
    monkeypatch.setenv("GRADECUT_DATA_DIR", "new")
    monkeypatch.setenv("GRADECUT_SECRET", "short")
    assert f"doesn't match the data in {BACKUP.resolve()}" in gradecut("restore", BACKUP)[1]


async def test_starting_on_an_old_backup_expires_nothing(room, gradecut, monkeypatch):
    (student,) = await room.crowd([82])
    gradecut("backup", BACKUP)
    later = room.env.now() + timedelta(days=400)
    monkeypatch.setattr("discord.utils.utcnow", lambda: later)
    with type(room.store)(BACKUP.resolve(), room.store.vault):  # as `gradecut run` claims it
        await room.restart(BACKUP.resolve())
        assert "82/100" in await student.run("me")
