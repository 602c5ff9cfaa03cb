"""SIGKILL at random moments of casual play and Swiss nights with draws and scores, a race, practice and homework.

NIMBOT_KILLS sets how many.
"""

import asyncio
import json
import os
import re
import time
from functools import reduce
from itertools import cycle, islice
from random import Random

import pytest

from bot.practice.model import Skill
from solver import analyze
from tests.process.harness import answer, next_move, until
from tests.process.students import Students

KILLS = int(os.environ.get("NIMBOT_KILLS", "8"))
pytestmark = [pytest.mark.slow, pytest.mark.timeout(900 + 15 * KILLS)]
NIGHT, ENTRANTS, CASUAL = 2, range(11, 17), range(21, 25)
RACE, RACERS, STUDY, PRACTISER = 3, range(31, 34), 4, 41
STARTS = [{"game": "nim", "position": "9 8 7 6 5"}, {"game": "tictactoe"}, {"game": "deque"}]


def a_move_on(card):
    """Tic-tac-toe is played well, so that it is drawn."""
    if "Tic-tac-toe" in card.text:
        best = analyze("tictactoe", re.search("`(.+?)`", card.text)[1]).best_moves
        return next(action for action in card.actions("move") if action.split(":")[3] in best)
    return next_move(card) if "Nim ·" in card.text else card.actions("move")[0]


class Players:
    """They see only the cards, and repeat a press until a card shows that it was taken."""

    def __init__(self, standin):
        self.standin, self.pressed, self.shown = standin, {}, {}
        self.games = cycle(["tictactoe", "deque", "nim"])
        standin.on_show = self.notice

    def notice(self, card):
        for action in card.actions("resign"):
            _, match, version = action.split(":")
            self.shown[int(match)] = max(self.shown.get(int(match), 0), int(version))

    def latest(self, channel, words):
        cards = (card for card in reversed(self.standin.messages.values()) if card.channel == channel)
        return next((card for card in islice(cards, 100) if words in card.text), None)

    async def play(self, user):
        while True:
            if card := self.latest(user if user in CASUAL else NIGHT, f"<@{user}> to move"):
                _, match, version, move = (action := a_move_on(card)).split(":")
                self.pressed[int(match), int(version)] = move
                await answer(self.standin.press(user, card, action))
            elif user in CASUAL:
                await answer(self.standin.command(user, "play", user, **STARTS[user % len(STARTS)]))
            await asyncio.sleep(0.05)

    async def organise(self):
        while True:
            lobby = self.latest(NIGHT, "🌙")
            if lobby is None or not lobby.actions("join"):
                await answer(
                    self.standin.command(ENTRANTS[0], "night start", NIGHT, rounds=2, game=next(self.games))
                )
                await answer(self.standin.command(ENTRANTS[0], "night status", NIGHT))
            elif begin := lobby.actions("begin"):
                for user in ENTRANTS:
                    await answer(self.standin.press(user, lobby, begin[0].replace("begin", "join")))
                await answer(self.standin.press(ENTRANTS[0], lobby, begin[0]))
            await asyncio.sleep(0.1)

    def work(self):
        return [self.organise(), *map(self.play, [*ENTRANTS, *CASUAL])]


def check_answers(bot, students):
    """Gives the number of answers, by what set their positions."""
    stored = dict(bot.sql("SELECT id, answer FROM position_attempts WHERE answer IS NOT NULL"))
    assert students.taken <= stored.keys(), "an answer was taken and lost"
    assert all(given in students.sent[attempt] for attempt, given in stored.items())
    assert stored.items() >= students.stored.items(), "an answer was changed"
    students.stored = stored
    assert not bot.sql(
        "SELECT 1 FROM position_attempts WHERE series GROUP BY setter, series, user_id, step HAVING count(*) > 1"
    ), "a position was set twice"
    assert bot.sql("SELECT id, solved, missed FROM runs WHERE solved + missed ORDER BY id") == bot.sql(
        """SELECT series, sum(is_right), sum(NOT is_right) FROM position_attempts
           WHERE setter = 'race' AND answer IS NOT NULL GROUP BY series ORDER BY series"""
    ), "a racer's score is not that of their answers"
    practice = bot.sql(
        "SELECT is_right FROM position_attempts WHERE user_id = ? AND answer IS NOT NULL ORDER BY id",
        PRACTISER,
    )
    earned = reduce(Skill.after, (is_right for (is_right,) in practice), Skill())
    assert bot.sql("SELECT coalesce(sum(rungs), 0) FROM skills") == [(earned.rungs,)]
    assert not bot.sql(
        """SELECT user_id, position FROM position_attempts WHERE NOT is_right
           AND user_id NOT IN (SELECT user_id FROM mistakes GROUP BY 1 HAVING count(*) = 200)  -- all that are kept
           EXCEPT SELECT user_id, position FROM mistakes"""
    ), "a mistake was not kept"
    return dict(bot.sql("SELECT setter, count(answer) FROM position_attempts GROUP BY 1"))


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
    points = bot.sql("SELECT count(*), coalesce(sum(points), 0) FROM results WHERE match_id")
    assert points == bot.sql(
        "SELECT 2 * count(*), count(*) FROM matches WHERE occasion = 'night' AND (winner IS NOT NULL OR is_drawn)"
    )
    return sum(version for version, _, _ in stored.values())


async def test_no_shown_move_is_lost_or_doubled_and_play_goes_on(standin, make_bot):
    rng, players, students, bot = Random(7), Players(standin), Students(standin), make_bot()

    async def session(ends):
        await bot.start()
        study = [
            students.race(RACE, RACERS),
            students.practise(STUDY, PRACTISER),
            students.do_homework(STUDY),
        ]
        tasks = list(map(asyncio.create_task, [*players.work(), *study]))
        await ends()
        await bot.kill()
        assert not [task.exception() for task in tasks if task.done()]
        for task in tasks:
            task.cancel()
        # Breaks are skipped, so that the kills fall on play and on the start of rounds.
        bot.sql("UPDATE nights SET deadline = 0 WHERE phase = 'break'")
        return check(bot, players), check_answers(bot, students)

    def recaps(channel):
        return sum(
            card.channel == channel and "Final standings" in card.text for card in standin.messages.values()
        )

    def goes_on():
        return all(recaps(channel) > count for channel, count in finished.items())

    def is_in_a_break():
        return bot.sql("SELECT 1 FROM nights WHERE phase = 'break' AND deadline > ?", time.time() + 5)

    for _kill in range(KILLS):
        await session(lambda: asyncio.sleep(rng.uniform(0.02, 3)))
    finished = {channel: recaps(channel) for channel in (NIGHT, RACE)}
    while not goes_on():
        moves, answers = await session(lambda: until(lambda: goes_on() or is_in_a_break(), every=0.2))
    assert moves > KILLS and len(answers) == 3 and all(answers.values()) and not re.search("ERROR", bot.log)
    announced = [
        card
        for card in standin.messages.values()
        if card.channel == NIGHT and "### Round" in card.text and "🌙" not in card.text
    ]
    assert len(announced) <= bot.sql("SELECT sum(round) FROM nights WHERE channel_id = ?", NIGHT)[0][0]
    ((draws, scored),) = bot.sql(
        "SELECT sum(is_drawn), sum(game = 'deque' AND ending = 'played') FROM matches"
    )
    assert draws and scored
    print(
        f"\n{KILLS} kills over {moves} moves, {draws} draws, {scored} scored games, "
        f"{finished[NIGHT]} Swiss nights, {finished[RACE]} races "
        f"and these answers: {answers}. None lost, none doubled"
    )
