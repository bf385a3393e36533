"""The Discord client, with the threads and limits that every request shares."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, suppress
from datetime import datetime
from typing import Any, TypeVar
from weakref import WeakValueDictionary

import aiohttp
import discord

from bot.core.chat.buttons import CustomIds
from bot.core.chat.logs import log, silence_libraries
from engine.errors import UserError
from storage.records import Board
from storage.server import Server
from storage.store import Store

T = TypeVar("T")
NETWORK_ERRORS = (discord.HTTPException, aiohttp.ClientError, OSError)
MOST_A_MINUTE = 40  # requests from one member
RUSH = 100  # acknowledgements under way at once
FINISH_WITHIN = 25  # seconds that accepted work gets after a stop signal


class FairQueue:
    """One worker thread. Each server queues one job at a time for it, so a busy one can't starve the rest."""

    def __init__(self, name: str) -> None:
        self.worker = ThreadPoolExecutor(1, name)
        self._turns: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def run(self, server_id: int, job: Callable[[], T]) -> T:
        async with self._turns.setdefault(server_id, asyncio.Lock()):
            return await asyncio.get_running_loop().run_in_executor(self.worker, job)


class RateLimit:
    """Counts by the clock's minute, so it never remembers more than one minute's members."""

    def __init__(self) -> None:
        self._minute = 0
        self._requests: Counter[int] = Counter()

    def admit(self, member: int, now: datetime) -> None:
        minute, second = divmod(int(now.timestamp()), 60)
        if minute != self._minute:
            self._minute, self._requests = minute, Counter()
        self._requests[member] += 1
        if self._requests[member] > MOST_A_MINUTE:
            raise UserError(
                "That's a lot at once, so this one was left out. Try again in {seconds} seconds.",
                seconds=60 - second,
            )


class Client(discord.Client):
    """Handlers reach it as `request.client`."""

    def __init__(self, store: Store, connector: aiohttp.BaseConnector | None = None) -> None:
        silence_libraries()
        shard = store.shard
        sharding: Any = {"shard_id": shard.id, "shard_count": shard.of} if shard.of > 1 else {}
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            connector=connector,
            **sharding,
        )
        self.store = store
        # The store's one thread makes races impossible. Charts are encoded beside it, outside the GIL.
        self.storing, self.drawing = FairQueue("store"), FairQueue("draw")
        self.reading_a_file = asyncio.Lock()
        self.custom_ids = CustomIds(store.vault)
        self.rate_limit = RateLimit()
        self.answering: set[asyncio.Task[object]] = set()
        self.stopping = False
        self.touched: set[int] = set()  # servers whose boards may be out of date
        self.editing: dict[int, asyncio.Task[None]] = {}  # boards, by their message
        self._unacknowledged = 0
        self._calm = asyncio.Event()

    async def on_server(self, server_id: int, job: Callable[[Server], T]) -> T:
        """Runs a job on the store's thread."""
        return await self.storing.run(server_id, lambda: job(self.store.server(server_id)))

    def board_message(self, board: Board) -> discord.PartialMessage:
        return self.get_partial_messageable(board.channel).get_partial_message(board.message)

    async def take_down(self, board: Board | None) -> None:
        if board:
            with suppress(*NETWORK_ERRORS):
                await self.board_message(board).delete()

    @asynccontextmanager
    async def acknowledging(self) -> AsyncIterator[None]:
        """Discord gives up after three seconds, so in a rush all else waits for acknowledgements."""
        self._unacknowledged += 1
        try:
            yield
        finally:
            self._unacknowledged -= 1
            if self._unacknowledged < RUSH:
                self._calm.set()
        if self._unacknowledged >= RUSH:
            self._calm.clear()
            await self._calm.wait()

    async def finish_and_close(self) -> None:
        self.stopping = True
        log.info("Stopping once accepted work is done")
        with suppress(TimeoutError):
            async with asyncio.timeout(FINISH_WITHIN):
                while self.answering:  # latecomers are told to try again
                    await asyncio.wait(self.answering)
        await self.close()


Interaction = discord.Interaction[Client]
