"""People who race, practise and do homework, from what their cards show."""

import asyncio
import re
from itertools import takewhile
from random import Random

from solver import analyze
from tests.process.harness import answer
from tests.process.payloads import EPHEMERAL


class Students:
    def __init__(self, standin, thinking=(0, 0.02), taps=1, accuracy=0.75):
        self.standin, self.thinking, self.taps, self.rng = standin, thinking, taps, Random(0)
        self.accuracy = accuracy
        self.sent, self.taken, self.stored = {}, set(), {}
        self._pupil, self._homework = 5000, None

    async def answer(self, user, card):
        """Gives the card that follows. After a kill it may send a different answer, which must not count twice."""
        attempt = int(card.actions("try-answer")[0].split(":")[1])
        right = analyze("nim", re.search("`([^`]+)`", card.text)[1]).move
        move = (right or "none") if self.rng.random() < self.accuracy else "none"
        await asyncio.sleep(self.rng.uniform(*self.thinking))
        if self.taps == 2 and move != "none" and card.actions("try"):
            await answer(self.standin.press(user, card, f"try:{attempt}:{move[0]}"))
            await asyncio.sleep(0.5)
        self.sent.setdefault(attempt, []).append(move)
        following = await answer(self.standin.press(user, card, f"try-answer:{attempt}:{move}"))
        self.taken.add(attempt)
        return following

    async def climb(self, user, board):
        card = await answer(self.standin.press(user, board, board.actions("race")[0]))
        while card.actions("try-answer"):
            card = await self.answer(user, card)

    async def open_race(self, channel, users):
        """Gives its leaderboard, and takes up from wherever a kill has left it.

        A kill can leave a replaced card with its buttons, so nothing above the last recap is looked at.
        """
        while True:
            cards = (card for card in reversed(self.standin.messages.values()) if card.channel == channel)
            shown = list(takewhile(lambda card: "Final standings" not in card.text, cards))
            if board := next(
                (card for card in shown if card.actions("race") and not card.flags & EPHEMERAL), None
            ):
                return board
            if lobby := next((card for card in shown if card.actions("begin")), None):
                join = lobby.actions("begin")[0].replace("begin", "join")
                await asyncio.gather(*(answer(self.standin.press(user, lobby, join)) for user in users))
                await answer(self.standin.press(users[0], lobby, join.replace("join", "begin")))
            else:
                await answer(self.standin.command(users[0], "night start", channel, format="race"))
                await answer(self.standin.command(users[0], "night status", channel))
            await asyncio.sleep(0.3)

    async def race(self, channel, users):
        while True:
            board = await self.open_race(channel, users)
            await asyncio.gather(*(self.climb(user, board) for user in users))
            await asyncio.sleep(0.3)

    async def practise(self, channel, user):
        while True:
            await self.answer(user, await answer(self.standin.command(user, "practice", channel, game="nim")))

    async def do_homework(self, channel):
        """One pupil after another."""
        if not self._homework:
            positions = "nim 3 4 5; nim 1 2 3; nim 7 9; nim 6 5 4 1"
            await answer(self.standin.command(1, "library set", channel, name="week", positions=positions))
            card = await answer(self.standin.command(1, "homework assign", channel, set="week", days=3))
            self._homework = card
        begin = self._homework.actions("homework")[0].replace("homework", "homework-begin")
        while True:
            card = await answer(self.standin.press(self._pupil, self._homework, begin))
            if card.actions("try-answer"):
                await self.answer(self._pupil, card)
            else:
                self._pupil += 1
