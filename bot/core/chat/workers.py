"""Where the work is done, so that the event loop is free to acknowledge."""

import asyncio
import gc
import os
import signal
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import partial
from multiprocessing import get_context, parent_process
from threading import Condition, Lock, Thread
from typing import Any, NamedTuple, TypeVar

from bot.core.chat.logs import log_failure
from engine.errors import UserError
from storage.errors import StorageError

T = TypeVar("T")
Job = Callable[[], Any]
Runner = Callable[[Job], Any]  # runs a whole batch: in one commit, say, or in another process
MOST_LET_BY = 10  # turns, each time that a long job gives way


class Waiting(NamedTuple):
    job: Job
    in_bulk: bool
    result: "asyncio.Future[Any]"


class Failed(NamedTuple):
    """In place of a job's result."""

    error: Exception


class FairQueue:
    """A thread for each runner. They take the servers in turn, so that a busy one can't starve the rest.

    A turn is one job, or up to `batch` that were given `in_bulk`. If a batch fails, each is tried alone.
    """

    def __init__(self, *runners: Runner, batch: int = 1) -> None:
        self._batch, self._changed = batch, Condition()
        self._waiting: dict[int, deque[Waiting]] = {}
        self._threads = [Thread(target=self._work, args=(one,), daemon=True) for one in runners]
        self._alone: int | None = None  # the server whose job may give way
        self._paused = self._closed = False

    async def run(self, server_id: int, job: Callable[[], T], *, in_bulk: bool = False) -> T:
        result: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        with self._changed:
            self._waiting.setdefault(server_id, deque()).append(Waiting(job, in_bulk, result))
            self._changed.notify()
        for thread in self._threads:
            if thread.ident is None:
                thread.start()
        return await result

    def give_way(self) -> None:
        """For a queue with one thread: between the steps of a long job, and outside any transaction."""
        own, self._alone = self._alone, None
        for _ in range(0 if own is None else MOST_LET_BY):
            if (turn := self._next_turn(1, besides=own)) is None:
                break
            _answer(turn[1], [_outcome(turn[1][0].job)])
        self._alone = own

    def pause(self, paused: bool) -> None:
        if paused != self._paused:
            with self._changed:
                self._paused = paused
                self._changed.notify_all()

    def close(self) -> None:
        """Waits for the turns in hand."""
        with self._changed:
            self._closed = True
            self._changed.notify_all()
        for thread in filter(Thread.is_alive, self._threads):
            thread.join()

    def _work(self, runner: Runner) -> None:
        while not self._closed:
            with self._changed:
                self._changed.wait_for(lambda: self._closed or (self._waiting and not self._paused))
            self._take_a_turn(runner)

    def _take_a_turn(self, runner: Runner) -> None:
        if (turn := self._next_turn(self._batch)) is None:
            return
        server_id, waiting = turn
        if waiting[1:]:
            try:
                _answer(waiting, runner(partial(_outcomes, [one.job for one in waiting])))
                return
            except Exception as error:
                log_failure("A batch", error)
        for one in waiting:
            self._alone = server_id
            _answer([one], [_outcome(one.job)])
            self._alone = None

    def _next_turn(self, most: int, besides: int | None = None) -> tuple[int, list[Waiting]] | None:
        with self._changed:
            server_id = next((one for one in self._waiting if one != besides), None)
            if server_id is None or self._closed:
                return None
            rest = self._waiting.pop(server_id)
            turn = [rest.popleft()]
            while rest and len(turn) < most and turn[0].in_bulk and rest[0].in_bulk:
                turn.append(rest.popleft())
            if rest:
                self._waiting[server_id] = rest  # at the back
        return server_id, turn


def in_its_thread(job: Callable[[], T]) -> T:
    return job()


def _outcome(job: Job) -> object:
    try:
        return job()
    except Exception as error:
        return Failed(error)


def _outcomes(jobs: list[Job]) -> list[object]:
    """A refusal is one member's own. Any other failure is the whole batch's."""
    outcomes = list(map(_outcome, jobs))
    for error in (one.error for one in outcomes if isinstance(one, Failed)):
        if isinstance(error, StorageError) or not isinstance(error, UserError):
            raise error
    return outcomes


def _answer(turn: Sequence[Waiting], outcomes: Sequence[object]) -> None:
    """Wakes the event loop once for the whole turn."""

    def settle() -> None:
        for (_, _, result), outcome in zip(turn, outcomes, strict=True):
            if result.cancelled():
                continue
            if isinstance(outcome, Failed):
                result.set_exception(outcome.error)
            else:
                result.set_result(outcome)

    turn[0].result.get_loop().call_soon_threadsafe(settle)


class SecondCore:
    """Another process, for a burst's sums and charts. It keeps none of them."""

    def __init__(self, warm_up: Job) -> None:
        self._warm_up, self._restarting = warm_up, Lock()
        handler = signal.signal(signal.SIGINT, signal.SIG_IGN)  # inherited, for while it is still starting
        self._pool = self._started()
        signal.signal(signal.SIGINT, handler)

    def run(self, job: Callable[[], T]) -> T:
        pool = self._pool
        try:
            return pool.submit(job).result()
        except BrokenProcessPool:
            with self._restarting:
                self._pool = self._started() if pool is self._pool else self._pool
            raise

    def close(self) -> None:
        self._pool.shutdown(cancel_futures=True)

    def _started(self) -> ProcessPoolExecutor:
        pool = ProcessPoolExecutor(1, get_context("spawn"), _follow_the_parent)
        pool.submit(self._warm_up)
        pool.submit(gc.freeze)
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
