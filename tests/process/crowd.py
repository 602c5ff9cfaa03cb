"""People at a Swiss night, who think for a few seconds and then type or tap their move."""

import asyncio
import re
import time
from random import Random

from solver import analyze
from tests.process.harness import answer


class Crowd:
    """Someone watches only a card that has pinged them, or that came of their own command."""

    def __init__(self, standin, channel, size, thinking):
        self.standin, self.channel, self.users, self.thinking = (
            standin,
            channel,
            range(1001, 1001 + size),
            thinking,
        )
        self.rng, self.seen, self.moves, self.latencies, self.tasks = Random(0), set(), {}, [], []
        self.tapping = set(self.users[::4])
        standin.on_show = self.notice

    def notice(self, card):
        mover, turn = re.search(r"<@(\d+)> to move", card.text), card.actions("resign")
        if mover and card.channel == self.channel:
            user, (_, match, version) = int(mover[1]), turn[0].split(":")
            if (match, version) not in self.seen and (user in card.pinged or user == card.asked_for_by):
                self.seen.add((match, version))
                if sent := self.moves.pop((match, int(version) - 1), None):
                    self.latencies.append(time.perf_counter() - sent)
                self.tasks.append(asyncio.create_task(self.move(user, card, match, int(version))))

    async def move(self, user, card, match, version):
        position = re.search("`([^`]+)`", card.text)[1]
        heaps = list(map(int, position.split()))
        move = analyze("nim", position).move or f"{'ABCDE'[heaps.index(max(heaps))]} {max(heaps)}"
        await asyncio.sleep(self.rng.uniform(1, self.thinking))
        if user in self.tapping:
            await answer(self.standin.press(user, card, f"pick:{match}:{version}:{move[0]}"))
        self.moves[match, version] = time.perf_counter()
        if user in self.tapping:
            await self.standin.press(user, card, f"move:{match}:{version}:{move}")
        else:
            await self.standin.command(user, "move", self.channel, move=move)

    async def gather(self, **options):
        """Opens a night and begins it."""
        lobby = await answer(self.standin.command(self.users[0], "night start", self.channel, **options))
        await asyncio.gather(
            *(answer(self.standin.press(user, lobby, lobby.actions("join")[0])) for user in self.users)
        )
        await answer(self.standin.press(self.users[0], lobby, lobby.actions("begin")[0]))

    async def play_out(self, seconds):
        def recap():
            return next(
                (one for one in self.standin.messages.values() if "Final standings" in one.text), None
            )

        async with asyncio.timeout(seconds):
            while not recap():
                await asyncio.sleep(0.5)
        await asyncio.gather(*self.tasks)
        return recap()
