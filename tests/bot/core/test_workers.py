import asyncio
import os
import threading
import time

import pytest

from bot.analysis.service import lane_for
from bot.core.players import Person
from bot.core.workers import FairQueue, Lane, Workers, requester


async def test_people_take_turns_whatever_one_of_them_has_queued():
    queue, served = FairQueue(1), []

    async def job(user):
        requester.set(Person(user))
        async with queue.place():
            served.append(user)
            await asyncio.sleep(0)

    jobs = [asyncio.create_task(job(user)) for user in [1, 1, 1, 1, 2, 4, 3, 2]]
    await asyncio.sleep(0)
    jobs.pop(5).cancel()
    await asyncio.gather(*jobs)
    assert served == [1, 2, 3, 1, 2, 1, 1]


async def test_a_short_job_is_answered_while_a_long_one_runs():
    workers = Workers()
    long = asyncio.create_task(workers.run(Lane.LONG, time.sleep, 600))
    assert await workers.run(Lane.SHORT, abs, -3) == 3 and not long.done()
    assert await workers.in_thread(threading.get_ident) != threading.get_ident()
    long.cancel()
    workers.close()


@pytest.mark.parametrize(
    ("game", "position", "lane"),
    [
        ("nim", "3 4 5", Lane.THREAD),
        ("nim", f"{10**18} 5", Lane.SHORT),
        ("cram", "4x5", Lane.SHORT),
        ("cram", None, Lane.SHORT),
        ("cram", "5x5", Lane.MATCH),
        ("cram", "#.....#/......./......./#......", Lane.LONG),
        ("subtraction", ",".join(map(str, range(1, 100))) + ": 1000000", Lane.LONG),
    ],
)
def test_work_is_sorted_by_what_it_can_cost(game, position, lane):
    assert lane_for(game, position) is lane


@pytest.mark.skipif(not hasattr(os, "nice"), reason="no priorities")
async def test_a_worker_gives_way_to_the_bot_and_a_large_one_ends_with_its_work():
    workers = Workers()
    assert await workers.run(Lane.SHORT, os.nice, 0) == min(19, os.nice(0) + 10)
    assert await workers.run(Lane.SHORT, os.getpid) == await workers.run(Lane.SHORT, os.getpid)
    assert await workers.run(Lane.LONG, os.getpid) != await workers.run(Lane.LONG, os.getpid)
    workers.close()
