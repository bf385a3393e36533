"""The Discord client, with the threads and limits that every request shares."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from datetime import datetime
from typing import Any, TypeVar

import aiohttp
import discord

from bot.core.chat.buttons import CustomIds
from bot.core.chat.logs import log, silence_libraries
from bot.core.chat.workers import FairQueue, Runner, in_its_thread
from engine.errors import UserError
from storage.records import Board
from storage.server import Server
from storage.store import Store

T = TypeVar("T")
NETWORK_ERRORS = (discord.HTTPException, aiohttp.ClientError, OSError)
MOST_A_MINUTE = 40  # requests from one member
# Discord waits three seconds for an acknowledgement. One with a chart must leave early, and in no long queue.
ANSWER_WITHIN, MOST_UPLOADING = 1.6, 60
CROWDED = 400  # requests under way at once: too many to answer any before all are acknowledged
RUSH = 100  # acknowledgements under way at once
STORED_AT_ONCE, DRAWN_AT_ONCE = 32, 10  # jobs, which another server may have to wait for
FINISH_WITHIN = 25  # seconds that accepted work gets after a stop signal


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

    def __init__(
        self, store: Store, connector: aiohttp.BaseConnector | None = None, elsewhere: Runner | None = None
    ) -> None:
        """`elsewhere` runs a job on another core."""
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
        self.storing = FairQueue(store.in_one_commit, batch=STORED_AT_ONCE)  # one thread, so no races
        self.drawing = FairQueue(in_its_thread)
        # Two threads wait on the other core, so that it always has a batch in hand.
        runners = (elsewhere, elsewhere, in_its_thread) if elsewhere else (in_its_thread,)
        self.drawing_in_bulk = FairQueue(*runners, batch=DRAWN_AT_ONCE)
        self._queues = self.storing, self.drawing, self.drawing_in_bulk
        store.give_way = self.storing.give_way
        self.custom_ids = CustomIds(store.vault, store.folder / f"buttons-{shard.id}.json")
        self.rate_limit = RateLimit()
        self.answering: set[asyncio.Task[object]] = set()
        self.stopping = False
        self.touched: set[int] = set()  # servers whose boards may be out of date
        self.editing: dict[int, asyncio.Task[None]] = {}  # boards, by their message
        self._unacknowledged = 0
        self._uploads = asyncio.Semaphore(MOST_UPLOADING)  # replies on their way as acknowledgements
        self._hurry: asyncio.Future[None] | None = None

    async def on_server(self, server_id: int, job: Callable[[Server], T], *, in_bulk: bool = False) -> T:
        """Runs a job on the store's thread."""
        return await self.storing.run(server_id, lambda: job(self.store.server(server_id)), in_bulk=in_bulk)

    def board_message(self, board: Board) -> discord.PartialMessage:
        return self.get_partial_messageable(board.channel).get_partial_message(board.message)

    async def take_down(self, board: Board | None) -> None:
        if board:
            with suppress(*NETWORK_ERRORS):
                await self.board_message(board).delete()

    @asynccontextmanager
    async def turn_to_answer(self, work: "asyncio.Task[Any]") -> AsyncIterator[bool]:
        """Whether the work is done, and there is room to send it, soon enough to be the acknowledgement."""
        deadline, has_room = asyncio.get_running_loop().time() + ANSWER_WITHIN, False
        if await self._is_done_soon(work):
            with suppress(TimeoutError):
                async with asyncio.timeout_at(deadline):
                    has_room = await self._uploads.acquire()
        try:
            yield has_room
        finally:
            if has_room:
                self._uploads.release()

    async def _is_done_soon(self, work: "asyncio.Task[Any]") -> bool:
        """Waits for it, unless a crowd arrives."""
        if self._hurry is None or self._hurry.done():
            self._hurry = asyncio.get_running_loop().create_future()
        if len(self.answering) >= CROWDED:
            self._hurry.set_result(None)
        else:
            await asyncio.wait(
                (work, self._hurry), timeout=ANSWER_WITHIN, return_when=asyncio.FIRST_COMPLETED
            )
        return work.done()

    @contextmanager
    def acknowledging(self) -> Iterator[None]:
        """Discord gives up after three seconds, so in a rush all else waits for acknowledgements."""
        self._count_unacknowledged(1)
        try:
            yield
        finally:
            self._count_unacknowledged(-1)

    def _count_unacknowledged(self, change: int) -> None:
        self._unacknowledged += change
        for queue in self._queues:
            queue.pause(self._unacknowledged >= RUSH)

    async def close(self) -> None:
        for editing in self.editing.values():
            editing.cancel()
        await super().close()
        for queue in self._queues:
            queue.close()
        self.custom_ids.put_aside()

    async def finish_and_close(self) -> None:
        self.stopping = True
        log.info("Stopping once accepted work is done")
        with suppress(TimeoutError):
            async with asyncio.timeout(FINISH_WITHIN):
                while self.answering:  # latecomers are told to try again
                    await asyncio.wait(self.answering)
        await self.close()


Interaction = discord.Interaction[Client]
