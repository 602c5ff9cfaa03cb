import math
import re
from functools import reduce
from random import Random

import pytest

from bot.attempts.model.tasks import generate
from bot.practice.model import Skill
from solver import games
from tests.bot.steps import (
    NO_WIN,
    answer_and_go_on,
    lobby_with,
    open_task,
    posted,
    tap_answer,
    type_answer,
    typed_answer,
)

DAY = 86400


def level(card):
    return int(re.search(r"level (\d+) of 10", card.text)[1])


def heaps(card):
    return sorted(map(int, card.position.split()))


async def test_each_answer_brings_its_table_and_the_next_position_and_the_level_follows(server):
    ann = server.ann
    card = (await ann.slash("practice")).note
    levels = []
    for _answer in range(9):
        levels.append(level(card))
        await tap_answer(server, ann, card, right=True)
        assert card.text.startswith("### ✅ Right") and card.private
        assert card.table or (await ann.tap(card, "Why?")).note.alts
        await ann.tap(card, "Next")
    assert levels == [1, 1, 2, 3, 3, 4, 5, 5, 6] and level(card) == 7
    verdict = await answer_and_go_on(server, ann, card, right=False)
    assert verdict.startswith("### ❌") and "comes back tomorrow" in verdict and level(card) == 6
    assert server.history() == [] and level((await server.bob.slash("practice")).note) == 1


@pytest.mark.parametrize("ability", [3, 5.5, 8])
def test_a_student_of_any_ability_settles_at_three_in_four(ability):
    rng, skill, marks = Random(1), Skill(), []
    for _answer in range(3000):
        marks.append(rng.random() < 1 / (1 + math.exp(skill.level - ability - 1)))
        skill = skill.after(marks[-1])
    assert 0.72 < sum(marks) / len(marks) < 0.78


async def test_the_first_answer_counts_and_asking_again_skips_nothing(server):
    ann = server.ann
    card = (await ann.slash("practice", game="nim")).note
    again = (await ann.slash("practice", game="nim")).note
    assert again.position == card.position
    right = card.controls[NO_WIN].removesuffix("none") + typed_answer(server, ann)
    assert "no longer open" in (await server.press_id(server.bob, card, right)).refusal
    assert "❌" not in (await ann.slash("move", move="A 99")).refusal
    await ann.tap(card, NO_WIN)
    assert (await server.press_id(ann, again, right)).messages == []
    assert "❌ There is a winning move" in again.text and "first answer counts" in again.text
    assert server.sql("SELECT answer, is_right FROM position_attempts") == [("none", 0), (None, None)]


async def test_an_attempt_keeps_who_which_what_and_how_long(server):
    position = (await server.ann.slash("practice", game="kayles")).note.position
    await server.wait(12)
    await server.ann.slash("move", move=(move := typed_answer(server, server.ann)).lower())
    (row,) = server.sql(
        "SELECT user_id, game, position, answer, seconds FROM position_attempts WHERE is_right"
    )
    assert row == (server.ann.id, "kayles", position, move, 12)


async def test_a_mistake_from_a_match_returns_in_disguise_at_longer_gaps_until_it_is_right(server):
    ann = server.ann
    await ann.tap((await ann.slash("nim", position="9 20 33")).card, "A", "1")
    await ann.slash("end")
    assert level((await ann.slash("practice")).note) == 1
    for gap, right in [(1, False), (3, False), (7, True)]:
        await server.jump(gap * DAY - 600)
        assert "once missed" not in (await ann.slash("practice")).text
        await server.jump(700)
        assert "once missed" not in (await ann.slash("practice", game="kayles")).text
        assert "once missed" not in (await server.bob.slash("practice")).text
        card = (await ann.slash("practice")).note
        assert heaps(card) == [9, 20, 33] and card.position != "9 20 33"
        verdict = await answer_and_go_on(server, ann, card, right)
        assert level(card) == 1
    assert "put that mistake right" in verdict
    await server.jump(40 * DAY)
    assert "once missed" not in (await ann.slash("practice")).text


async def test_a_move_from_a_lost_position_is_no_mistake_but_a_wrong_vote_is(server):
    await server.ann.tap((await server.ann.slash("nim", position="2 2")).card, "A", "1")
    await server.mod.slash("library set", name="one", positions="nim 3 4 5")
    lobby = (await server.mod.slash("night start", format="team", set="one")).card
    await server.bob.tap(lobby, "Join")
    await server.mod.tap(lobby, "Begin")
    await server.bob.slash("move", move="A 1")
    await server.wait(2)
    assert server.sql("SELECT user_id, position FROM mistakes") == [(server.bob.id, "3 4 5")]


async def test_it_draws_on_the_lessons_done_and_the_last_lesson_leads_here(server):
    ann = server.ann
    page = (await ann.slash("learn")).note
    for topic in ("staircase", "hackenbush"):
        await server.press_id(ann, page, f"learn:{topic}:99:1:")
    await ann.tap(page, "Practise")
    seen = set()
    for _answer in range(8):
        seen.add(open_task(server, ann)[0])
        await type_answer(server, ann)
    assert seen == {"staircase", "hackenbush"}
    for topic in [action.split(":")[1] for action in page.controls.values() if action.startswith("topic:")]:
        await server.press_id(ann, page, f"learn:{topic}:99:1:")
    assert "whole course" in page.text and "Practice" in (await ann.tap(page, "Practise")).text


async def test_board_and_move_reach_the_lowest_card_but_a_nights_game_first(server):
    ann = server.ann
    match = (await ann.slash("nim", position="7 8 9")).card
    practice = (await ann.slash("practice")).note
    assert (await ann.slash("board")).note.position == practice.position
    assert (await ann.suggestions("move", "move", ""))[-1] == "none"
    assert "✅ Right" in (await type_answer(server, ann)).text and match.position == "7 8 9"
    lower = (await ann.slash("nim", position="10 11 12")).card
    await ann.slash("move", move="A 1")
    assert lower.position != "10 11 12"
    await ann.tap(await lobby_with(server, [ann, server.bob]), "Begin")
    await ann.slash("practice")
    assert "Round 1" in (await ann.slash("board")).card.text and posted(server, "game 1 of 2")


async def test_a_typed_move_is_not_counted_for_a_position_from_days_ago(server):
    position = (await server.ann.slash("practice")).note.position
    await server.jump(2 * DAY)
    reply = await server.ann.slash("move", move="none")
    assert "did not count" in reply.text and reply.messages[-1].position == position
    assert "✅ Right" in (await type_answer(server, server.ann)).text


async def test_it_works_in_direct_messages_and_in_vietnamese(server):
    card = (await server.ann.dm("practice", game="n -> n-1; n-4")).messages[0]
    assert "✅" in await answer_and_go_on(server, server.ann, card, right=True) and level(card) == 1
    assert "Không có nước thắng" in (await server.vi.slash("practice")).note.controls
    assert "❌" in (await server.vi.slash("move", move="không có")).text


@pytest.mark.parametrize("game", [*games.RULESETS, "2,5,7", "0.137", "a,b -> (a-k,b) for k in 1..a; (a,b-1)"])
def test_every_game_has_a_first_and_a_last_level_that_go_by_taps(game):
    key = games.get(game).key
    first, last = (generate(key, number, 5) for number in (1, 10))
    assert first.goes_by_taps and last.goes_by_taps and len(first.position) < len(last.position)


async def test_every_games_hardest_card_can_be_answered(server):
    for game in games.RULESETS:
        server.sql("INSERT INTO skills VALUES (?, ?, 29, 1)", server.ann.id, game)
        card = (await server.ann.slash("practice", game=game)).note
        assert level(card) == 10 and card.alt
        await tap_answer(server, server.ann, card, right=False)
        assert "❌" in card.text, game


def test_the_level_stays_from_1_to_10_and_one_mistake_at_the_top_costs_a_level():
    top = reduce(Skill.after, [True] * 100, Skill())
    assert (top.level, top.after(False).level) == (10, 9)
    assert reduce(Skill.after, [False] * 100, top).level == 1


async def test_asking_again_keeps_the_position_while_other_work_is_at_stake(server):
    await server.mod.slash("library set", name="w", positions="wythoff 30,41")
    homework = (await server.mod.slash("homework assign", set="w", days=1)).card
    await server.ann.tap((await server.ann.tap(homework, "Start")).note, "Begin")
    first = (await server.ann.slash("practice", game="nim")).note.position
    assert (await server.ann.slash("practice", game="nim")).note.position == first
