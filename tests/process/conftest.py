import math
import sys

import pytest

from tests.process.harness import BotUnderTest
from tests.process.network import RealNetwork
from tests.process.payloads import TOKEN
from tests.process.standin import StandIn

collect_ignore = ["redirect"]


@pytest.fixture
async def standin():
    """It waits for any acknowledgement. A test of Discord's three seconds sets them, and is marked slow."""
    if sys.platform != "linux":
        pytest.skip("these tests use Linux's signals and limits")
    running = await StandIn(RealNetwork(patience=math.inf)).start()
    yield running
    await running.stop()


@pytest.fixture
async def make_bot(standin, tmp_path):
    """Makes unstarted bots on one database. No log may hold the token or a traceback."""
    made = []

    def make(*command, **settings):
        made.append(BotUnderTest(standin, tmp_path, *command, **settings))
        return made[-1]

    yield make
    for bot in made:
        if bot.process:
            await bot.kill()
        assert TOKEN not in bot.log and "Traceback" not in bot.log, bot.log


@pytest.fixture
async def bot(make_bot):
    return await make_bot().start()
