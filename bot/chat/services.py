"""What every handler shares while the bot runs."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import TypeVar

import discord

from bot.app.admission import RateLimit
from bot.chat.lanes import Lanes
from bot.chat.tickets import Tickets
from storage.server import Server
from storage.store import Store

T = TypeVar("T")
RUSH = 100  # acknowledgements under way at once


class Services:
    def __init__(self, store: Store) -> None:
        self.store = store
        # The store's one thread makes races impossible. Charts are encoded beside it, outside the GIL.
        self.storing, self.drawing = Lanes("store"), Lanes("draw")
        self.reading_a_file = asyncio.Lock()
        self.tickets = Tickets(store.vault)
        self.rate_limit = RateLimit()
        self.answering: set[asyncio.Task[object]] = set()
        self.stopping = False
        self._unacknowledged = 0
        self._calm = asyncio.Event()
        self.touched: set[int] = set()  # servers whose boards may be out of date

    async def on_server(self, server_id: int, job: Callable[[Server], T]) -> T:
        return await self.storing.run(server_id, lambda: job(self.store.server(server_id)))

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

    def close(self) -> None:
        self.storing.close()
        self.drawing.close()


class Client(discord.Client):
    services: Services


Interaction = discord.Interaction[Client]
