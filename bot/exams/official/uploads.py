"""Fetching and reading uploaded files, a few at a time and fairly between servers."""

import asyncio
from collections import Counter
from weakref import WeakKeyDictionary, WeakValueDictionary

import discord

from bot.core.chat.client import NETWORK_ERRORS, Client
from bot.core.chat.request import RESTARTING, Request
from bot.score_lists.process import read_in_a_process
from bot.score_lists.results import LARGEST_FILE, TOO_LARGE, Reading, ScoreList
from engine.errors import UserError

AT_ONCE = 2  # A server takes one place at most, so it always leaves one to the others.
MOST_WAITING = 30  # from one server; more might outlast the 15 minutes that a reply may take
DOWNLOAD_SECONDS = 60


class Uploads:
    """A file is downloaded only once it has a place, so one that waits takes no memory."""

    def __init__(self) -> None:
        self._places = asyncio.Semaphore(AT_ONCE)
        self._turns: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._waiting: Counter[int] = Counter()

    async def read(self, request: Request, file: discord.Attachment, reading: Reading) -> ScoreList:
        server = request.server_id
        if file.size > LARGEST_FILE:
            raise UserError(TOO_LARGE, limit=LARGEST_FILE)
        if self._waiting[server] >= MOST_WAITING:
            raise UserError("This server has many files waiting to be read. Try again in a few minutes.")
        self._waiting[server] += 1
        try:
            async with self._turns.setdefault(server, asyncio.Lock()), self._places:
                if request.client.stopping:
                    raise UserError(RESTARTING)
                # On a thread alone, a long file would hold the GIL against everyone's replies.
                return await asyncio.to_thread(read_in_a_process, await _download(file), reading)
        finally:
            self._waiting -= Counter([server])


_BY_CLIENT: WeakKeyDictionary[Client, Uploads] = WeakKeyDictionary()


async def read_upload(request: Request, file: discord.Attachment, reading: Reading) -> ScoreList:
    return await _BY_CLIENT.setdefault(request.client, Uploads()).read(request, file, reading)


async def _download(file: discord.Attachment) -> bytes:
    try:
        async with asyncio.timeout(DOWNLOAD_SECONDS):
            return await file.read()
    except NETWORK_ERRORS as error:
        raise UserError("I couldn't fetch the file from Discord. Please attach it again.") from error
