"""The bot as a child process that can reach only the stand-in."""

import asyncio
import json
import os
import sqlite3
import struct
import subprocess
import sys
from contextlib import closing
from pathlib import Path

from tests.forking import ROOT, Forked
from tests.process.payloads import TOKEN

RUN = (sys.executable, "-m", "bot", "run")
REDIRECT = Path(__file__).parent / "redirect"
HUNG_SECONDS = 600
"""No wait is expected to end by this, on however slow a machine."""
ADDED_SECONDS = struct.Struct("dd")


class Bot:
    def __init__(self, standin, folder, command=RUN, **settings):
        self.standin = standin
        self.folder = folder
        self.command = command
        self.database = folder / "nimbot.db"
        self.log = ""
        self.process = None
        self.environment = {
            **{name: value for name, value in os.environ.items() if not name.startswith(("NIMBOT_", "DYNO"))},
            "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
            "PYTHONPATH": f"{REDIRECT}{os.pathsep}{ROOT}",
            "NIMBOT_REPLICA_WAIT": "0",
            "STANDIN_ADDRESS": standin.address,
            "DISCORD_TOKEN": TOKEN,
            "NIMBOT_DATABASE": str(self.database),
            **settings,
        }

    @property
    def is_running(self):
        return self.process.poll() is None

    async def spawn(self):
        reading, writing = os.pipe()
        self.process = self._launch(writing)
        os.close(writing)
        output = asyncio.StreamReader()
        await asyncio.get_running_loop().connect_read_pipe(
            lambda: asyncio.StreamReaderProtocol(output), os.fdopen(reading)
        )
        self._logging = asyncio.create_task(self._read_log(output))
        return self

    def _launch(self, log):
        return subprocess.Popen(self.command, cwd=self.folder, env=self.environment, stdout=log, stderr=log)

    async def _read_log(self, output):
        while chunk := await output.read(1 << 16):
            self.log += chunk.decode(errors="replace")

    async def start(self):
        self.standin.connected.clear()
        await self.spawn()
        await until(lambda: self.standin.connected.is_set() or not self.is_running)
        assert self.is_running, self.log
        return self

    async def ended(self):
        """The exit status. The log closes only once the bot's own children have gone too."""
        await asyncio.wait_for(asyncio.shield(self._logging), HUNG_SECONDS)
        return self.process.wait()

    async def stop(self):
        self.process.terminate()
        return await self.ended()

    async def kill(self):
        self.process.kill()
        await self.ended()

    async def tool(self, *arguments):
        other = await type(self)(self.standin, self.folder, (*RUN[:-1], *map(str, arguments))).spawn()
        return await other.ended(), other.log

    def sql(self, query, *parameters):
        with closing(sqlite3.connect(self.database, timeout=10)) as connection, connection:
            return connection.execute(query, parameters).fetchall()


class BotUnderTest(Bot):
    """It is forked where its command allows. Other tests cannot starve its workers, and its clocks can be moved."""

    def __init__(self, standin, folder, command=RUN, constants=None, **settings):
        self._clock_file = folder / "added-seconds"
        if not self._clock_file.exists():
            self._clock_file.write_bytes(ADDED_SECONDS.pack(0, 0))
        changed = json.dumps({"bot.core.nursery.NICENESS": 0, **(constants or {})})
        settings |= {"STANDIN_CLOCK": str(self._clock_file), "STANDIN_CONSTANTS": changed}
        super().__init__(standin, folder, command, **settings)

    def _launch(self, log):
        if self.command[:3] != RUN[:3]:
            return super()._launch(log)
        prelude = f"import runpy; runpy.run_path({str(REDIRECT / 'sitecustomize.py')!r})"
        with open(os.devnull) as nothing:
            streams = [nothing.fileno(), log, log]
            return Forked(
                "bot",
                self.command[3:],
                cwd=self.folder,
                env=self.environment,
                streams=streams,
                prelude=prelude,
            )

    def set_clocks_ahead(self, *, time_of_day, monotonic=0):
        """As far as discord.py and the bot can tell."""
        with self._clock_file.open("r+b") as file:
            file.write(ADDED_SECONDS.pack(time_of_day, monotonic))


async def until(condition, every=0.01):
    async with asyncio.timeout(HUNG_SECONDS):
        while not (found := condition()):
            await asyncio.sleep(every)
    return found


async def answer(sending):
    return await asyncio.wait_for((await sending).answer, HUNG_SECONDS)


async def waited(sending):
    """The seconds from sending an interaction to its answer."""
    interaction = await sending
    await interaction.answer
    return interaction.answered - interaction.sent


def next_move(card):
    """The id of a legal move on a Nim card, as if its heap had been tapped first: take one stick."""
    taps = card.actions("move") or [f"move{action[4:]} 1" for action in card.actions("pick")]
    return taps[0] if taps else None
