"""Work off the event loop, shared fairly between servers."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar
from weakref import WeakValueDictionary

T = TypeVar("T")


class Lanes:
    """One worker thread. Each server queues one job at a time for it, so a busy one can't starve the rest."""

    def __init__(self, name: str) -> None:
        self._worker = ThreadPoolExecutor(1, name)
        self._lanes: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def run(self, server: int, job: Callable[[], T]) -> T:
        async with self._lanes.setdefault(server, asyncio.Lock()):
            return await asyncio.get_running_loop().run_in_executor(self._worker, job)

    def close(self) -> None:
        self._worker.shutdown()
