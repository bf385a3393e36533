"""The real process against a loopback Discord, while things go wrong."""

import asyncio
import os
import random
import signal
import sqlite3
import sys
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

import pytest

from bot.core.context import Context
from bot.exams import snapshots
from bot.exams.snapshots import own_row
from storage.store import Store
from tests.loopback.process import finished, running, until
from tests.loopback.server import server_id

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="uses signals and process limits")


def score_of(member):
    return 20 + member * 37 % 80


def burst(discord, members, **options):
    return [discord.command("submit", member, score=str(score_of(member)), **options) for member in members]


def stored(data, vault, members):
    """The members' rows in the first server's only exam, and its snapshot."""
    with Store(data, vault) as store:
        server = store.server(server_id(0))
        (exam,) = server.exams.values()
        rows = {m: own_row(Context(server, 10**15 + m, datetime.now(UTC)), exam) for m in members}
        return rows, snapshots.latest(server.file(exam), exam.spec)


async def test_twenty_kills_lose_no_confirmed_score_and_redo_no_snapshot(discord, data, vault):
    moments, confirmed, seen, interrupted = random.Random(0), set(), {}, 0
    for round_number in range(20):
        members = range(60 * round_number, 60 * round_number + 60)
        async with running(discord, data):
            await discord.ask(discord.command("exam create", name="Maths"))
            exchanges = burst(discord, members)
            await discord.send(*exchanges)
            # Half of the kills land among the writes, and half among the replies.
            await until(
                lambda sent=exchanges, late=round_number % 2: any(
                    e.replied if late else e.callback for e in sent
                )
            )
            await asyncio.sleep(moments.uniform(0, 0.06))
        confirmed |= {member for member, exchange in zip(members, exchanges, strict=True) if exchange.replies}
        interrupted += not confirmed.issuperset(members)

        rows, snapshot = stored(data, vault, range(members.stop))
        assert all(rows[member].entry.score == score_of(member) for member in confirmed)
        taken = {member: row.blurred.score for member, row in rows.items() if row.blurred}
        assert list(snapshot.poll.scores) == sorted(taken.values())
        assert len(taken) == 5 * snapshot.number
        assert sum(row.entry is not None for row in rows.values()) - len(taken) < 5
        assert seen.items() <= taken.items()
        seen = taken
    assert confirmed
    assert interrupted >= 10


async def test_trouble_with_discord(discord, data, vault):
    async with running(discord, data) as process:
        twice, late, failed, limited, unlucky, resumed = burst(discord, range(6))
        await discord.ask(twice, twice)
        await until(lambda: "code 40060" in process.log.read_text())

        discord.faults["acknowledge"].append(({"code": 10062}, 404))
        await discord.send(late)
        await until(lambda: not discord.faults["acknowledge"])

        # Whether the reply is the acknowledgement or follows one depends on the machine's speed.
        discord.faults["upload"].append(({"code": 400001}, 403))
        assert "saved" in (await discord.ask(failed)).text and not failed.has_chart

        for exchange, fault in ((limited, ({"retry_after": 0.05}, 429)), (unlucky, ({}, 502))):
            discord.faults["acknowledge"].append(fault)
            discord.faults["reply"].append(fault)
            assert (await discord.ask(exchange)).has_chart

        await discord.sockets[0].close(code=4000)
        await asyncio.wait_for(discord.sessions.get(), 30)
        assert (await discord.ask(resumed)).has_chart

    assert [len(exchange.replies) for exchange in (twice, late, failed)] == [1, 0, 1]
    assert twice.callback["data"]["flags"] == 64
    rows, _ = stored(data, vault, range(6))
    assert [member for member, row in rows.items() if row.entry] == [0, 1, 2, 3, 4, 5]
    assert "code 10062" in process.log.read_text()
    assert str(10**15)[:-1] not in process.log.read_text()


@linux_only
async def test_a_full_disk_is_told_and_loses_nothing(discord, data, vault):
    import resource

    async with running(discord, data) as process:
        before, during, after = burst(discord, range(3))
        await discord.ask(before)
        resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (1, resource.RLIM_INFINITY))
        assert "this was not saved" in (await discord.ask(during)).text
        assert (await discord.ask(discord.command("gradecut"))).has_chart
        resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
        assert (await discord.ask(after)).has_chart
    rows, _ = stored(data, vault, range(3))
    assert [member for member, row in rows.items() if row.entry] == [0, 2]


@linux_only
async def test_a_disk_that_fills_in_a_burst_keeps_just_the_confirmed_scores(discord, data, vault):
    import resource

    async with running(discord, data) as process:
        await discord.ask(*burst(discord, [0]))
        resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (100_000, resource.RLIM_INFINITY))
        await discord.ask(*(exchanges := burst(discord, range(1, 200))))
    confirmed = [0, *(member for member, one in enumerate(exchanges, 1) if "not saved" not in one.text)]
    rows, snapshot = stored(data, vault, range(200))
    assert 1 < len(confirmed) < 200
    assert [member for member, row in rows.items() if row.entry] == confirmed
    assert len(snapshot.poll.scores) == len(confirmed) // 5 * 5


async def test_a_corrupt_or_newer_exam_leaves_the_others_working(discord, data):
    names, files = ["Garbled", "Emptied", "Newer", "Fine"], []
    async with running(discord, data) as process:
        for name in names:
            await discord.ask(discord.command("exam create", name=name))
            await discord.ask(*burst(discord, range(5), exam=name))
            await discord.ask(discord.command("exam fact", exam=name, fact="mean 50"))
            files += set(data.rglob("exam-*.db")) - set(files)
        process.terminate()
        await process.wait()
    files[0].write_bytes(random.Random(0).randbytes(8192))
    files[1].write_bytes(b"")
    with closing(sqlite3.connect(files[2])) as db, db:
        db.execute("INSERT INTO _sqlite_migrations (migration_set, name) VALUES ('exam', '9999_future')")

    async with running(discord, data):
        replies = [await discord.ask(*burst(discord, [9], exam=name)) for name in names]
        assert ["nothing was saved" in reply.text for reply in replies] == [True, True, True, False]
        assert str(data) not in replies[0].text
        assert "33/100" in (await discord.ask(discord.command("me", 9))).text
        code, output = await finished(discord, data, "doctor")
        assert (code, output.count("is damaged"), output.count("newer gradecut")) == (2, 2, 1)
        question = await discord.ask(discord.command("exam delete", exam="Garbled"))
        await discord.ask(discord.press(question.custom_ids["Delete it"]))
        assert not files[0].exists()


@linux_only
async def test_a_stop_signal_finishes_accepted_work(discord, data):
    discord.faults["reply"].append(({"retry_after": 3}, 429))  # keeps the bot busy while it stops
    async with running(discord, data) as process:
        exchanges, too_late = burst(discord, range(100)), burst(discord, [100])[0]
        await discord.send(*exchanges)
        await until(lambda: sum(not exchange.callback for exchange in exchanges) <= 1)
        process.send_signal(signal.SIGTERM)
        await until(lambda: "Stopping" in process.log.read_text())
        assert "is restarting" in (await discord.ask(too_late)).text
        assert await asyncio.wait_for(process.wait(), 30) == 0
    assert all(exchange.has_chart for exchange in exchanges)
    assert "Traceback" not in process.log.read_text()


async def test_a_busy_server_does_not_starve_another(discord, data):
    async with running(discord, data):
        await discord.ask(*burst(discord, [0]), *burst(discord, [0], server=1))
        busy, (quiet,) = burst(discord, range(1, 301)), burst(discord, [1], server=1)
        await discord.ask(*busy, quiet)
    assert sum(exchange.replied < quiet.replied for exchange in busy) < 100


@linux_only
async def test_a_burst_is_answered_even_if_the_second_process_dies(discord, data):
    async with running(discord, data) as process:
        await discord.ask(*burst(discord, range(40)))
        assert "A batch failed" not in process.log.read_text()
        for children in Path(f"/proc/{process.pid}/task").glob("*/children"):
            for pid in children.read_text().split():
                os.kill(int(pid), signal.SIGKILL)
        await discord.ask(*(exchanges := burst(discord, range(40, 100))))
        assert "A batch failed" in process.log.read_text()
    assert all(f"{score_of(member)} saved" in one.text for member, one in enumerate(exchanges, 40))
    assert all(one.has_chart for one in exchanges)


async def test_one_boards_rate_limit_holds_up_no_other(discord, data):
    async with running(discord, data):
        for server in (0, 1):
            await discord.ask(discord.command("exam create", server=server, name="Maths"))
            await discord.ask(discord.command("exam board", server=server))
            await discord.ask(*burst(discord, range(5), server=server))
        discord.faults["board"].append(({"retry_after": 100}, 429))
        await until(lambda: discord.board_edits)
        assert not discord.faults["board"]
