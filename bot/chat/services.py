"""What every handler shares while the bot runs."""

import asyncio
from collections.abc import Callable
from typing import TypeVar

import discord

from bot.app.admission import RateLimit
from bot.chat.lanes import Lanes
from bot.chat.tickets import Tickets
from storage.server import Server
from storage.store import Store

T = TypeVar("T")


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
        self.touched: set[int] = set()  # servers whose boards may be out of date

    async def on_server(self, server_id: int, job: Callable[[Server], T]) -> T:
        return await self.storing.run(server_id, lambda: job(self.store.server(server_id)))

    def close(self) -> None:
        self.storing.close()
        self.drawing.close()


class Client(discord.Client):
    services: Services


Interaction = discord.Interaction[Client]
