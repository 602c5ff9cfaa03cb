"""A bot to measure, and its memory."""

import asyncio
import subprocess
import tempfile
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import psutil

from tests.forking import ROOT
from tests.process.harness import RUN, Bot
from tests.process.network import NoNetwork, RealNetwork
from tests.process.payloads import GUILD
from tests.process.standin import StandIn

FIRST_RELEASE = "83278da"
LAST_RELEASE = "23b3a79"


@asynccontextmanager
async def running(
    network: RealNetwork | NoNetwork, command: tuple[str, ...] = RUN, guilds: int = 1, source: Path = ROOT
) -> AsyncIterator[Bot]:
    standin = await StandIn(network).start()
    standin.guilds = [GUILD + n for n in range(guilds)]
    # Beside the project rather than in /tmp, which may be in memory.
    with tempfile.TemporaryDirectory(dir=ROOT, prefix=".bench-") as folder:
        bot = Bot(standin, Path(folder), command)
        bot.environment["PYTHONPATH"] = bot.environment["PYTHONPATH"].removesuffix(str(ROOT)) + str(source)
        await bot.start()
        try:
            yield bot
        finally:
            await bot.kill()
            await standin.stop()
    assert "ERROR" not in bot.log, bot.log


class Memory(NamedTuple):
    """What the bot and all its workers have resident, in MB."""

    pss: float
    """A page that several processes share is divided among them."""
    rss: float
    """Each counts it whole."""

    def __str__(self) -> str:
        return f"{self.pss:.0f} MB PSS, {self.rss:.0f} MB summed RSS"


def megabytes(bot: Bot) -> Memory:
    process, found = psutil.Process(bot.process.pid), []
    for member in [process, *process.children(recursive=True)]:
        with suppress(psutil.Error):
            found.append(member.memory_full_info())
    return Memory(sum(one.pss for one in found) / 2**20, sum(one.rss for one in found) / 2**20)


@asynccontextmanager
async def watching_memory(bot: Bot, every: float = 0.05) -> AsyncIterator[list[Memory]]:
    """Fills the list with a reading every so many seconds."""
    readings: list[Memory] = []

    async def watch() -> None:
        while True:
            readings.append(megabytes(bot))
            await asyncio.sleep(every)

    watching = asyncio.create_task(watch())
    try:
        yield readings
    finally:
        watching.cancel()


def processor_seconds(bot: Bot) -> float:
    """Of the bot and its workers."""
    process = psutil.Process(bot.process.pid)
    return sum(sum(member.cpu_times()[:4]) for member in [process, *process.children(recursive=True)])


@contextmanager
def checkout_of(commit: str) -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        archive = subprocess.run(["git", "archive", commit], cwd=ROOT, capture_output=True, check=True).stdout
        subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
        yield Path(folder)
