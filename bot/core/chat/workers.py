"""Where the work is done, so that the event loop is free to acknowledge."""

import asyncio
import os
import signal
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from multiprocessing import get_context, parent_process
from threading import Condition, Thread
from typing import Any, TypeVar
from weakref import WeakValueDictionary

T = TypeVar("T")
MOST_LET_BY = 10  # jobs, each time that a long one gives way
MOST_SENT_AHEAD = 8  # of one server's jobs: enough that the other process never waits for the next


class FairQueue:
    """One thread, which takes the servers in turn, so that a busy one can't starve the rest."""

    def __init__(self, name: str) -> None:
        self._name, self._changed = name, Condition()
        self._waiting: dict[int, deque[tuple[Callable[[], Any], Future[Any]]]] = {}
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
    """A process for what every member of a burst needs. It keeps nothing of what it is sent."""

    def __init__(self, warm_up: Callable[[], object]) -> None:
        self._warm_up = warm_up
        self._turns: WeakValueDictionary[int, asyncio.Semaphore] = WeakValueDictionary()
        self._pool = self._started()

    async def run(self, server_id: int, job: Callable[[], T]) -> T | None:
        """None if the process has died. Another takes its place."""
        async with self._turns.setdefault(server_id, asyncio.Semaphore(MOST_SENT_AHEAD)):
            pool = self._pool
            try:
                return await asyncio.wrap_future(pool.submit(job))
            except BrokenProcessPool:
                self._pool = self._started() if pool is self._pool else self._pool
                return None

    def close(self) -> None:
        self._pool.shutdown(cancel_futures=True)

    def _started(self) -> ProcessPoolExecutor:
        pool = ProcessPoolExecutor(1, get_context("spawn"), _follow_the_parent)
        pool.submit(self._warm_up)
        return pool


def _follow_the_parent() -> None:
    """Ctrl+C reaches every process, but accepted work must finish. If the bot is killed, this goes too."""
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, signal.SIG_IGN)

    def wait() -> None:
        if parent := parent_process():
            parent.join()
        os._exit(0)

    Thread(target=wait, daemon=True).start()
