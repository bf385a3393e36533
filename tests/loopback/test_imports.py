"""Uploads to the real bot: admission, fairness, memory and stopping."""

import asyncio
import os
import signal
import sys
from collections import defaultdict
from functools import partial
from pathlib import Path

import pytest

from bot.exams.official.uploads import MOST_WAITING
from tests.loopback.process import running, until
from tests.loopback.server import Discord
from tests.score_lists.files import repeating_ods

SIX = b"41\n52\n63\n74\n85\n96"
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="Needs Linux's limits and /proc")


class SlowFiles(Discord):
    """Holds back every file but `SIX` until `release` is set."""

    def __init__(self):
        super().__init__(servers=3)
        self.release, self.downloads = asyncio.Event(), defaultdict(int)

    async def _file(self, request):
        content = self._files[request.match_info["id"]]
        self.downloads[content] += 1
        if content != SIX:
            await self.release.wait()
        return await super()._file(request)

    async def open_exams(self):
        await self.ask(*(self.command("exam create", server=server, name="Maths") for server in range(3)))

    def uploads(self, count, content, server=0):
        return [self.command("exam import", member, server, file=content) for member in range(count)]


@pytest.fixture
async def discord():
    async with SlowFiles() as server:
        yield server


async def test_waiting_files_are_not_downloaded_and_hold_up_no_other_server(discord, data):
    async with running(discord, data):
        await discord.open_exams()
        slow = discord.uploads(MOST_WAITING + 1, b"slow")
        await discord.send(*slow)
        await until(lambda: any(one.replies for one in slow))
        assert "6 scores" in (await discord.ask(*discord.uploads(1, SIX, server=1))).text
        assert discord.downloads[b"slow"] == 1
        assert ["many files waiting" in one.text for one in slow if one.replies] == [True]


async def test_servers_take_turns_when_every_place_is_taken(discord, data):
    async with running(discord, data):
        await discord.open_exams()
        slow = [*discord.uploads(4, b"slow"), *discord.uploads(4, b"slow", server=1)]
        await discord.send(*slow)
        await until(lambda: discord.downloads[b"slow"] == 2)
        await discord.send(six := discord.uploads(1, SIX, server=2)[0])
        await discord.ask(discord.command("gradecut", server=2))
        assert discord.downloads == {b"slow": 2}
        discord.release.set()
        await until(six.done.is_set)
        assert sum(bool(one.replies) for one in slow) <= 4


@on_linux
async def test_a_workbook_that_fills_the_memory_is_refused_and_the_next_is_read(discord, data):
    discord.release.set()
    async with running(discord, data) as process:
        await discord.open_exams()
        assert "512 MB" in (await discord.ask(*discord.uploads(1, repeating_ods(30_000, 1000)))).text
        assert "6 scores" in (await discord.ask(*discord.uploads(1, SIX))).text
    assert "Traceback" not in process.log.read_text()


@on_linux
async def test_ctrl_c_finishes_the_file_being_read_and_stops_cleanly(discord, data, monkeypatch):
    # As in a terminal, the bot leads a group of processes, and the signal goes to the whole group.
    in_a_group = partial(asyncio.create_subprocess_exec, start_new_session=True)
    monkeypatch.setattr(asyncio, "create_subprocess_exec", in_a_group)
    discord.release.set()
    async with running(discord, data) as process:
        await discord.open_exams()
        await discord.send(*(uploads := discord.uploads(3, b"Score\n" + b"70\n85\n" * 50_000)))

        def readers():
            lines = (path.read_text() for path in Path(f"/proc/{process.pid}/task").glob("*/children"))
            return [pid for line in lines for pid in line.split() if os.getpgid(int(pid)) != process.pid]

        await until(readers)
        (reader,) = readers()
        os.killpg(process.pid, signal.SIGINT)
        assert await asyncio.wait_for(process.wait(), 30) == 0
    assert sorted("restarting" in one.text for one in uploads) == [False, True, True]
    assert any("100000 scores" in one.text for one in uploads)
    assert not Path(f"/proc/{reader}").exists()
    assert "Traceback" not in process.log.read_text()
