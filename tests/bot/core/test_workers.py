import asyncio
import os
import subprocess
import sys
import threading
import time

import psutil
import pytest

from bot.analysis.service import lane_for
from bot.core.players import Person
from bot.core.workers import FairQueue, Lane, Workers, requester
from tests.process.harness import HUNG_SECONDS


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


def test_a_worker_whose_bot_is_killed_ends_in_the_middle_of_its_call():
    script = """
import asyncio, os, time
from bot.core.workers import Lane, Workers
async def main():
    workers = Workers()
    await workers.run(Lane.SHORT, abs, 0)
    long = asyncio.create_task(workers.run(Lane.SHORT, time.sleep, 6000))
    await workers.run(Lane.MATCH, abs, 0)
    os._exit(7)
asyncio.run(main())"""
    # Its standard error closes only once every process that has it is gone.
    ended = subprocess.run([sys.executable, "-c", script], stderr=subprocess.PIPE, timeout=HUNG_SECONDS)
    assert (ended.returncode, ended.stderr) == (7, b"")


async def test_workers_come_from_one_nursery_which_is_replaced_if_it_dies_and_ends_with_them():
    workers = Workers()
    first = psutil.Process(await workers.run(Lane.SHORT, os.getppid))
    assert await workers.run(Lane.MATCH, os.getppid) == first.pid != os.getpid()
    for process in (*first.children(), first):
        process.kill()
    os.waitid(os.P_PID, first.pid, os.WEXITED | os.WNOWAIT)
    second = psutil.Process(await workers.run(Lane.SHORT, os.getppid))
    assert await workers.run(Lane.MATCH, os.getppid) == second.pid != first.pid
    workers.close()
    assert not first.is_running() and not second.is_running()


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux says how large it is")
async def test_a_worker_that_has_grown_makes_way_for_a_new_one():
    workers = Workers()
    first = await workers.run(Lane.SHORT, os.getpid)
    await workers.run(Lane.SHORT, exec, "import sys; sys.kept = b'x' * 40_000_000")
    assert await workers.run(Lane.SHORT, os.getpid) != first
    workers.close()
