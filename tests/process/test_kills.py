"""SIGKILL at random moments of casual play and of a night. NIMBOT_KILLS sets how many."""

import asyncio
import json
import os
import re
import time
from random import Random

import pytest

from tests.process.harness import answer, next_move, until

KILLS = int(os.environ.get("NIMBOT_KILLS", "8"))
pytestmark = pytest.mark.timeout(120 + 10 * KILLS)
NIGHT, ENTRANTS, CASUAL = 2, range(11, 17), range(21, 25)


class Players:
    """They see only the cards, and repeat a press until a card shows that it was taken."""

    def __init__(self, standin):
        self.standin, self.pressed, self.shown = standin, {}, {}
        standin.on_show = self.notice

    def notice(self, card):
        for action in card.actions("resign"):
            _, match, version = action.split(":")
            self.shown[int(match)] = max(self.shown.get(int(match), 0), int(version))

    async def play(self, user):
        while True:
            card = next(
                (m for m in reversed(self.standin.messages.values()) if f"<@{user}> to move" in m.text), None
            )
            if card:
                _, match, version, move = (action := next_move(card)).split(":")
                self.pressed[int(match), int(version)] = move
                await answer(self.standin.press(user, card, action))
            elif user in CASUAL:
                await answer(self.standin.command(user, "nim", position="9 8 7 6 5"))
            await asyncio.sleep(0.02)

    async def organise(self):
        while True:
            lobby = next((m for m in reversed(self.standin.messages.values()) if "🌙" in m.text), None)
            if lobby is None or not lobby.actions("join"):
                await answer(self.standin.command(ENTRANTS[0], "night start", NIGHT, rounds=2))
                await answer(self.standin.command(ENTRANTS[0], "night status", NIGHT))
            elif begin := lobby.actions("begin"):
                for user in ENTRANTS:
                    await answer(self.standin.press(user, lobby, begin[0].replace("begin", "join")))
                await answer(self.standin.press(ENTRANTS[0], lobby, begin[0]))
            await asyncio.sleep(0.1)

    def start(self):
        return [
            asyncio.create_task(work) for work in [self.organise(), *map(self.play, [*ENTRANTS, *CASUAL])]
        ]


def check(bot, players):
    assert bot.sql("PRAGMA integrity_check") == [("ok",)] and not bot.sql("PRAGMA foreign_key_check")
    stored = {row[0]: row[1:] for row in bot.sql("SELECT id, version, moves, second FROM matches")}
    assert all(stored[match][0] >= version for match, version in players.shown.items()), (
        "a move was shown and lost"
    )
    for match, (version, moves, second) in stored.items():
        by_people = json.loads(moves)[:: 2 if second == "bot" else 1]
        assert by_people == [players.pressed[match, earlier] for earlier in range(version)], (
            "a move was doubled"
        )
    points = bot.sql("SELECT count(*), coalesce(sum(points), 0) FROM results")
    assert points == bot.sql(
        "SELECT 2 * count(*), count(*) FROM matches WHERE occasion = 'night' AND winner IS NOT NULL"
    )
    return sum(version for version, _, _ in stored.values())


async def test_no_shown_move_is_lost_or_doubled_and_play_goes_on(standin, make_bot):
    rng, players, bot = Random(7), Players(standin), make_bot()

    async def session(ends):
        await bot.start()
        tasks = players.start()
        await ends()
        await bot.kill()
        assert not [task.exception() for task in tasks if task.done()]
        for task in tasks:
            task.cancel()
        # Breaks are skipped, so that the kills fall on play and on the start of rounds.
        bot.sql("UPDATE nights SET deadline = 0 WHERE phase = 'break'")
        return check(bot, players)

    def recaps():
        return sum("Final standings" in message.text for message in standin.messages.values())

    for _kill in range(KILLS):
        moves = await session(lambda: asyncio.sleep(rng.uniform(0.02, 3)))
    finished = recaps()
    while recaps() == finished:
        await session(
            lambda: until(
                lambda: (
                    recaps() > finished
                    or bot.sql("SELECT 1 FROM nights WHERE phase = 'break' AND deadline > ?", time.time() + 5)
                )
            )
        )
    assert moves > KILLS and not re.search("ERROR", bot.log)
    announced = [message for message in standin.messages.values() if "### Round" in message.text]
    assert len(announced) <= bot.sql("SELECT sum(round) FROM nights")[0][0]
    print(f"\n{KILLS} kills over {moves} moves and {finished} finished nights: none lost, none doubled")
