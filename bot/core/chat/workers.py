"""Where the work is done, so that the event loop is free to acknowledge."""

import asyncio
import gc
import os
import signal
from collections import deque
from collections.abc import Awaitable, Callable
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import partial
from multiprocessing import get_context, parent_process
from threading import Condition, Thread
from typing import Any, TypeVar

from bot.core.chat.logs import log_failure

T = TypeVar("T")
Job = Callable[[], Any]
MOST_LET_BY = 10  # jobs, each time that a long one gives way
BATCH = 12  # jobs


class FairQueue:
    """One thread, which takes the servers in turn, so that a busy one can't starve the rest."""

    def __init__(self, name: str) -> None:
        self._name, self._changed = name, Condition()
        self._waiting: dict[int, deque[tuple[Job, Future[Any]]]] = {}
        self._running: list[int] = []  # servers; more than one while a job gives way
        self._thread: Thread | None = None
        self._paused = self._closed = False

    async def run(self, server_id: int, job: Callable[[], T]) -> T:
        result: Future[T] = Future()
        with self._changed:
            self._waiting.setdefault(server_id, deque()).append((job, result))
            self._changed.notify()
        if self._thread is None:
            self._thread = Thread(target=self._work, name=self._name, daemon=True)
            self._thread.start()
        return await asyncio.wrap_future(result)

    def give_way(self) -> None:
        """Between the steps of a long job, and outside any transaction. Other servers' data is unrelated."""
        for _ in range(MOST_LET_BY if len(self._running) == 1 else 0):
            if not self._run_next():
                break

    def pause(self, paused: bool) -> None:
        with self._changed:
            self._paused = paused
            self._changed.notify()

    def close(self) -> None:
        """Waits for the job in hand."""
        with self._changed:
            self._closed = True
            self._changed.notify()
        if self._thread:
            self._thread.join()

    def _work(self) -> None:
        while not self._closed:
            with self._changed:
                self._changed.wait_for(lambda: self._closed or (self._waiting and not self._paused))
            self._run_next()

    def _run_next(self) -> bool:
        with self._changed:
            server_id = next((one for one in self._waiting if one not in self._running), None)
            if server_id is None or self._closed:
                return False
            jobs = self._waiting.pop(server_id)
            job, result = jobs.popleft()
            if jobs:
                self._waiting[server_id] = jobs  # at the back
        self._running.append(server_id)
        try:
            if result.set_running_or_notify_cancel():
                result.set_result(job())
        except Exception as error:
            result.set_exception(error)
        finally:
            self._running.pop()
        return True


class SecondCore:
    """Shares a burst's sums and charts between a thread and another process, which keeps none of them.

    A server's jobs go in batches, so that the posterior which they share is pickled once.
    """

    def __init__(self, thread: FairQueue, warm_up: Callable[[], object]) -> None:
        self._thread, self._warm_up = thread, warm_up
        self._filling: dict[int, tuple[list[Job], asyncio.Task[list[Any] | None]]] = {}
        self._places: asyncio.Queue[Callable[[int, Job], Awaitable[Any]]] = asyncio.Queue()
        for place in (self._elsewhere, self._elsewhere, thread.run):  # the process always has a batch in hand
            self._places.put_nowait(place)
        self._pool = self._started()

    async def run(self, server_id: int, job: Callable[[], T]) -> T:
        jobs, done = self._filling.get(server_id, ([], None))
        if done is None or len(jobs) >= BATCH:
            jobs = []
            done = asyncio.create_task(self._run_batch(server_id, jobs))
            self._filling[server_id] = jobs, done
        jobs.append(job)
        index, results = len(jobs) - 1, await done
        return results[index] if results else await self._thread.run(server_id, job)

    def close(self) -> None:
        self._pool.shutdown(cancel_futures=True)

    async def _run_batch(self, server_id: int, jobs: list[Job]) -> list[Any] | None:
        """None if it failed. Each job is then tried alone."""
        place = await self._places.get()
        if server_id in self._filling and self._filling[server_id][0] is jobs:
            del self._filling[server_id]
        try:
            return list(await place(server_id, partial(_run_all, jobs)))
        except Exception as error:
            log_failure("A batch of replies", error)
            return None
        finally:
            self._places.put_nowait(place)

    async def _elsewhere(self, _server_id: int, job: Job) -> Any:
        pool = self._pool
        try:
            return await asyncio.wrap_future(pool.submit(job))
        except BrokenProcessPool:
            self._pool = self._started() if pool is self._pool else self._pool
            raise

    def _started(self) -> ProcessPoolExecutor:
        pool = ProcessPoolExecutor(1, get_context("spawn"), _follow_the_parent)
        handler = signal.signal(signal.SIGINT, signal.SIG_IGN)  # inherited, for while it is still starting
        pool.submit(self._warm_up)
        signal.signal(signal.SIGINT, handler)
        pool.submit(gc.freeze)
        return pool


def _run_all(jobs: list[Callable[[], T]]) -> list[T]:
    return [job() for job in jobs]


def _follow_the_parent() -> None:
    """Ctrl+C reaches every process, but accepted work must finish. If the bot is killed, this goes too."""
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, signal.SIG_IGN)

    def wait() -> None:
        if parent := parent_process():
            parent.join()
        os._exit(0)

    Thread(target=wait, daemon=True).start()
