"""Connecting to Discord, until told to stop."""

import asyncio
import gc
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager

import aiohttp
import discord

from bot.app.settings import BadSetup
from bot.chat.call import NETWORK_ERRORS
from bot.chat.client import Bot
from bot.chat.logs import start_logging
from engine.refusal import Refusal
from storage.store import Store

MOST_CONNECTIONS = 500
MOST_FILES = 2048  # room for those connections and the open databases
TOKEN_WAS_RESET = 4004  # the gateway's close code
PERMISSIONS = discord.Permissions(view_channel=True, send_messages=True, embed_links=True, attach_files=True)

discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False  # no voice is needed


def run(token: str, store: Store, on_login: Callable[[str], None]) -> None:
    """`on_login` is given the invite link."""
    start_logging()
    _allow_enough_files()
    with store:
        asyncio.run(_serve(token, store, on_login))


def check_token(token: str) -> None:
    async def log_in() -> None:
        async with discord.Client(intents=discord.Intents.none()) as client:
            await client.login(token)

    with _login_failures_refused():
        asyncio.run(log_in())


async def _serve(token: str, store: Store, on_login: Callable[[str], None]) -> None:
    bot, loop = Bot(store, aiohttp.TCPConnector(limit=MOST_CONNECTIONS)), asyncio.get_running_loop()
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, lambda *_: asyncio.run_coroutine_threadsafe(bot.finish_and_close(), loop))
    with closing(bot.services):
        async with bot:
            with _login_failures_refused():
                await bot.login(token)
            # What is loaded by now lives for ever. Walking it again and again would only stall a burst.
            gc.freeze()
            gc.set_threshold(20_000)
            on_login(discord.utils.oauth_url(bot.application_id or 0, permissions=PERMISSIONS))
            try:
                await bot.connect()
            except discord.ConnectionClosed as error:
                if error.code != TOKEN_WAS_RESET:
                    raise
                raise Refusal(BadSetup.TOKEN_REJECTED) from error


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
        raise Refusal(BadSetup.TOKEN_REJECTED) from error
    except NETWORK_ERRORS as error:
        raise Refusal(BadSetup.UNREACHABLE) from error
