"""The queue that takes servers in turn, and jobs in batches."""

import asyncio
from functools import partial
from pathlib import Path

from bot.core.chat.workers import FairQueue, in_its_thread
from engine.errors import UserError
from storage.errors import DiskError


async def answers(queue, jobs):
    """`jobs` are a server, a job and whether it is in bulk. All are waiting before the first runs."""
    queue.pause(True)
    waiting = [asyncio.create_task(queue.run(server, job, in_bulk=bulk)) for server, job, bulk in jobs]
    await asyncio.sleep(0)
    queue.pause(False)
    found = await asyncio.gather(*waiting, return_exceptions=True)
    queue.close()
    return found


async def test_a_quiet_server_waits_for_one_batch_and_each_servers_order_is_kept():
    order = []
    jobs = [(1, partial(order.append, name), name != "e") for name in "abcdefg"]
    await answers(FairQueue(in_its_thread, batch=3), [*jobs, (2, partial(order.append, "Q"), True)])
    assert "".join(order) == "abcQdefg"


async def test_a_refusal_is_one_members_own():
    runs = []

    def job(number):
        runs.append(number)
        if number == 1:
            raise UserError("No.")
        return number

    first, refused, last = await answers(
        FairQueue(in_its_thread, batch=3), [(1, partial(job, n), True) for n in range(3)]
    )
    assert (first, refused.message, last, runs) == (0, "No.", 2, [0, 1, 2])


async def test_the_results_of_a_batch_that_fails_at_its_end_are_not_used():
    runs = iter(range(10))

    def failing_to_commit(work):
        work()
        raise DiskError(Path("exam.db"))

    assert await answers(FairQueue(failing_to_commit, batch=2), [(1, partial(next, runs), True)] * 2) == [
        2,
        3,
    ]
