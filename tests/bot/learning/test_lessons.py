from itertools import product

import pytest

from bot.core.language import Voice
from bot.learning.cards import feedback_card
from bot.learning.model.exercises import Diagram, FindMove, Question
from bot.learning.model.grading import Page, grade
from bot.learning.model.lessons import LESSONS, Screen
from solver.games import RULESETS
from tests.bot.steps import a_move, tap_move


async def answer_exercise(member, card, right):
    _, topic, step, seed, _ = next(
        a for a in card.controls.values() if a[-1] != ":" and a[:5] == "learn"
    ).split(":", 4)
    exercise = LESSONS[topic].page(int(step), int(seed))
    if isinstance(exercise, FindMove):
        game, position, _ = exercise.diagram
        await tap_move(member, card, game, position, a_move(game, position, right))
    else:
        await member.tap(card, str(next(o for o in exercise.options if (o == exercise.answer) == right)))


async def test_a_newcomer_goes_through_the_course_and_solves_the_winstrat_sample(server):
    card, seen = (await server.ann.slash("learn")).note, []
    while "whole course" not in card.text:
        seen.append(card.text)
        if onward := {"Next", "Next lesson"} & set(card.controls):
            await server.ann.tap(card, onward.pop())
            continue
        await answer_exercise(server.ann, card, right=False)
        assert "❌" in card.text and card.alt and "Next" not in card.controls
        await server.ann.tap(card, "Try again")
        await answer_exercise(server.ann, card, right=True)
        assert "✅" in card.text
    course = "\n".join(seen)
    assert all(
        fact in course
        for fact in ["3 ⊕ 4 = 7", "3 ⊕ 5 = 6", "4 ⊕ 5 = 1", "`100: 0,1 0,20 0,30`", "`10: 1,2 2,3`"]
    )
    assert server.sql("SELECT count(*) FROM lessons WHERE done") == [(8,)]


async def test_learn_resumes_after_a_restart(server):
    card = (await server.vi.slash("learn", topic="grundy")).note
    await server.vi.tap(card, "Tiếp", "Tiếp")
    await server.restart()
    assert (await server.vi.slash("learn")).note.text == card.text
    assert "3, 4 and 5" in (await server.ann.slash("learn")).note.text


@pytest.mark.parametrize("topic", LESSONS)
def test_every_option_of_every_exercise_has_its_feedback(topic):
    for step, seed in product(range(len(LESSONS[topic].pages)), range(6)):
        page = LESSONS[topic].page(step, seed)
        if isinstance(page, Question):
            marked = [grade(Page(topic, step, seed), str(option)) for option in page.options]
            rights = [one.right for one in marked]
            for one in marked:
                assert (
                    "✅" in str(feedback_card(Voice("vi"), Page(topic, step, seed), one).blocks)
                ) == one.right
            assert rights.count(True) == 1 and len(set(page.options)) == len(page.options) <= 5
        if isinstance(page, Screen) and isinstance(page.shown, Diagram) and page.shown.move and step:
            ruleset = RULESETS[page.shown.game]
            assert ruleset.notation.parse_move(page.shown.move) in ruleset.theory.winning_moves(
                ruleset.notation.parse_position(page.shown.position)
            )
