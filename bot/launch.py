"""gradecut run and doctor: the two commands that connect to Discord."""

import asyncio
import gc
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager

import aiohttp
import click
import discord

from bot.client import Bot
from bot.core.chat.client import NETWORK_ERRORS
from bot.core.chat.logs import start_logging
from bot.core.chat.workers import SecondCore
from bot.core.terminal import worded
from bot.core.words import N_, Words
from bot.exams.submit.views import warm_up
from bot.hosting.cli import run_checks
from bot.hosting.config import load_config
from engine.errors import UserError
from storage.store import Store

MOST_CONNECTIONS = 500
MOST_FILES = 2048  # room for those connections and the open databases
TOKEN_WAS_RESET = 4004  # the gateway's close code
PERMISSIONS = discord.Permissions(view_channel=True, send_messages=True, embed_links=True, attach_files=True)
TOKEN_REJECTED = N_(
    "Discord rejected DISCORD_TOKEN. Get a new one at https://discord.com/developers/applications "
    "(Bot, Reset Token)."
)

discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False  # no voice is needed


@click.command()
@worded
def run(_: Words) -> None:
    config = load_config()
    token, store = config.token(), config.store()
    start_logging()
    _allow_enough_files()
    with store:
        asyncio.run(_serve(_, token, store))


@click.command()
@worded
def doctor(_: Words) -> None:
    run_checks(_, _check_token)


def _check_token(token: str) -> None:
    async def log_in() -> None:
        async with discord.Client(intents=discord.Intents.none()) as client:
            await client.login(token)

    with _login_failures_refused():
        asyncio.run(log_in())


async def _serve(_: Words, token: str, store: Store) -> None:
    bot, loop = Bot(store, aiohttp.TCPConnector(limit=MOST_CONNECTIONS)), asyncio.get_running_loop()
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, lambda *_signal: asyncio.run_coroutine_threadsafe(bot.finish_and_close(), loop))
    bot.second_core = SecondCore(bot.drawing, warm_up)
    async with bot:
        with _login_failures_refused():
            await bot.login(token)
        # What is loaded by now lives for ever. Walking it again and again would only stall a burst.
        gc.freeze()
        gc.set_threshold(20_000)
        click.echo(_("Logged in. Invite the bot to your server with this link, and stop it with Ctrl+C:"))
        click.echo(discord.utils.oauth_url(bot.application_id or 0, permissions=PERMISSIONS))
        try:
            await bot.connect()
        except discord.ConnectionClosed as error:
            if error.code != TOKEN_WAS_RESET:
                raise
            raise UserError(TOKEN_REJECTED) from error


def _allow_enough_files() -> None:
    """The usual soft limits, 256 on macOS and 1,024 on Linux, are too low for a burst."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= soft < MOST_FILES:
            resource.setrlimit(resource.RLIMIT_NOFILE, (min(MOST_FILES, hard), hard))


@contextmanager
def _login_failures_refused() -> Iterator[None]:
    try:
        yield
    except discord.LoginFailure as error:
        raise UserError(TOKEN_REJECTED) from error
    except NETWORK_ERRORS as error:
        raise UserError("Discord can't be reached. Check the network connection and try again.") from error
