"""The real bot, as a process of its own."""

import asyncio
import os
import sys
from contextlib import asynccontextmanager
from pathlib import Path

from tests.loopback.server import TOKEN

SECRET = "a secret for tests"
ROOT = Path(__file__).parents[2]


async def start(discord, data, *arguments, module="bot.main", **settings):
    """Its output and log go to `process.log`, a file beside the data."""
    defaults = {"DISCORD_TOKEN": TOKEN, "GRADECUT_DATA_DIR": str(data), "GRADECUT_SECRET": SECRET}
    command = [sys.executable, Path(__file__).with_name("launcher.py"), str(discord.port), module, *arguments]
    log = data.with_name(f"{len(list(data.parent.glob('*.log')))}.log")
    with log.open("wb") as output:
        environment = os.environ | {"PYTHONPATH": str(ROOT)} | defaults | settings
        process = await asyncio.create_subprocess_exec(
            *command, env=environment, cwd=data.parent, stdout=output, stderr=output
        )
    process.log = log
    return process


async def finished(discord, data, *arguments, **settings):
    """The exit code and output of a command that ends by itself."""
    process = await start(discord, data, *arguments, **settings)
    try:
        return await asyncio.wait_for(process.wait(), 60), process.log.read_text("utf-8")
    finally:
        await _kill(process)


@asynccontextmanager
async def running(discord, data, **settings):
    process = await start(discord, data, "run", **settings)
    try:
        await asyncio.wait_for(discord.sessions.get(), 60)
        yield process
    finally:
        await _kill(process)


async def _kill(process):
    if process.returncode is None:
        process.kill()
        await process.wait()


async def until(condition, timeout=30):
    async with asyncio.timeout(timeout):
        while not condition():
            await asyncio.sleep(0.005)
