from itertools import product

import pytest

from bot.core.language import Voice
from bot.learning.cards import feedback_card
from bot.learning.model import searched_lessons
from bot.learning.model.exercises import Diagram, FindMove, Question
from bot.learning.model.grading import Page, grade
from bot.learning.model.lessons import LESSONS
from bot.learning.model.pages import Screen
from solver import analyze, games, solve
from solver.core.explanation import Matrix
from solver.judging import claims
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
        place = next(at for at, one in enumerate(exercise.options) if (one == exercise.answer) == right)
        await member.tap(card, card.labels("learn-answer")[place])


async def test_a_newcomer_goes_through_the_course_and_solves_the_winstrat_sample(server):
    card, seen = (await server.ann.slash("learn")).note, []
    while "whole course" not in card.text:
        seen.append(card.text)
        if onward := {"Next", "Next lesson"} & set(card.controls):
            await server.ann.tap(card, onward.pop())
            continue
        await answer_exercise(server.ann, card, right=False)
        assert card.text.startswith("### ❌") and card.labels("learn") == ["Try again"]
        await server.ann.tap(card, "Try again")
        await answer_exercise(server.ann, card, right=True)
        assert "✅" in card.text
    course = "\n".join(seen)
    assert all(
        fact in course
        for fact in [
            "12 = 8+4   1 1 0 0",
            "3 ⊕ 4 = 7",
            "3 ⊕ 5 = 6",
            "4 ⊕ 5 = 1",
            "`100: 0,1 0,20 0,30`",
            "`10: 1,2 2,3`",
        ]
    )
    assert server.sql("SELECT count(*) FROM lessons WHERE done") == [(len(LESSONS),)]


async def test_learn_resumes_after_a_restart(server):
    card = (await server.vi.slash("learn", topic="grundy")).note
    await server.vi.tap(card, "Tiếp", "Tiếp")
    await server.restart()
    assert (await server.vi.slash("learn")).note.text == card.text
    assert "3, 4 and 5" in (await server.ann.slash("learn")).note.text


@pytest.mark.parametrize("topic", LESSONS)
def test_every_option_of_every_exercise_has_its_feedback(topic):
    for step, seed in product(LESSONS[topic].steps[:-1], range(6)):
        page = LESSONS[topic].page(step, seed)
        if isinstance(page, Question):
            marked = [grade(Page(topic, step, seed), str(option)) for option in page.options]
            rights = [one.right for one in marked]
            for one in marked:
                assert (
                    "✅" in str(feedback_card(Voice("vi"), Page(topic, step, seed), one).blocks)
                ) == one.right
            assert rights.count(True) == 1 and len(set(page.options)) == len(page.options) <= 5
        shows_a_win = (
            isinstance(page, Screen)
            and isinstance(page.shown, Diagram)
            and page.shown.move
            and (step or topic in searched_lessons.LESSONS)
        )
        if shows_a_win and topic != "coins":  # which shows what a move does, and not how to win
            assert page.shown.move in analyze(page.shown.game, page.shown.position).best_moves


def exercises_of(topic, seeds):
    pages = (Page(topic, step, seed) for step, seed in product(LESSONS[topic].steps, range(seeds)))
    return [page for page in pages if isinstance(page.content(), Question | FindMove)]


@pytest.mark.parametrize("topic", LESSONS)
def test_try_again_gives_a_different_exercise_and_next_leads_on_as_usual(topic):
    for page in exercises_of(topic, 8):
        again = page.another()
        assert again.step == page.step and again.content() != page.content()
        assert again.turned(1).seed < 10**6


@pytest.mark.parametrize("topic", LESSONS)
def test_feedback_shows_the_questions_own_board_first_and_labels_any_other(topic):
    for page in exercises_of(topic, 3):
        question = page.content()
        if isinstance(question, Question) and isinstance(question.shown, Diagram):
            for feedback in map(question.feedback, question.options):
                assert feedback.shown[:2] == question.shown[:2]
                assert feedback.other is None or "Another board" in str(feedback.other.label)


def given_numbers(task):
    """The values that an exercise shows, by the heap or the pair that they are of."""
    table = task.given[-1]
    if isinstance(table, Matrix):
        return {
            (int(a), int(b)): int(one)
            for a, *row in table.rows
            for b, one in zip(table.columns, row, strict=True)
        }
    return {int(heap): int(value) for heap, value in zip(table.rows[0][1:], table.rows[1][1:], strict=True)}


@pytest.mark.parametrize("topic", ["grundy", "sums", "winstrat"])
def test_an_exercise_shows_every_value_that_its_moves_need(topic):
    tasks = [task for page in exercises_of(topic, 60) if isinstance(task := page.content(), FindMove)]
    assert len(tasks) >= 60
    for task in tasks:
        ruleset, shown = games.get(task.diagram.game), given_numbers(task)
        position = ruleset.notation.parse_position(task.diagram.position)
        for one in [
            position,
            *(ruleset.rules.play(position, move) for move in ruleset.rules.moves(position)),
        ]:
            written = ruleset.notation.format_position(one).rpartition(":")[2].split()
            needed = [tuple(map(int, part.split(","))) for part in written if part[0].isdigit()]
            assert all((part if part[1:] else part[0]) in shown for part in needed if all(part)), task


async def test_an_old_card_does_not_move_the_saved_place_back(server):
    old = (await server.ann.slash("learn")).note
    fresh = (await server.ann.slash("learn")).note
    await server.ann.tap(fresh, "Next", "Next", "Next")
    await server.ann.tap(old, "Next")
    assert (await server.ann.slash("learn")).note.text == fresh.text != old.text


def test_inserted_screens_leave_the_steps_of_posted_buttons_where_they_were():
    assert (
        isinstance(Page("winstrat", 10, 0).content(), FindMove) and Page("winstrat", 11, 0).content() is None
    )
    assert Page("winstrat", 10, 0).turned(-1).step >= 100


async def test_someone_who_had_finished_the_shorter_course_keeps_it_and_is_led_to_what_is_new(server):
    earlier = [topic for topic in LESSONS if topic not in ("mixed", "rules", "hackenbush", "coins")]
    for visit, topic in enumerate(earlier):
        server.sql(
            "INSERT INTO lessons VALUES (?, ?, ?, 1, ?)",
            server.ann.id,
            topic,
            LESSONS[topic].steps[-1],
            visit,
        )
    note = (await server.ann.slash("learn")).note
    assert "Sums of different games" in note.text and "13 of 17 done" in str(note.stored.components)
    assert list(LESSONS).index("coins") + 1 == list(LESSONS).index("winstrat")


def test_the_figures_that_the_lessons_on_search_state_are_true():
    leads = [analyze("deque", row).lead for row in ("9 1", "9 1 2", "3 9 1", "3 9 1 2")]
    assert leads == [8, 8, -5, 7] and 3 - leads[1] == 5 - 10
    assert analyze("domineering", "2x3").winning_moves == ["b1 b2"]
    assert analyze("tictactoe", "X.O/.X./...").best_moves == ["c3"]
    description = "\n".join(searched_lessons.DESCRIPTION)
    assert claims.test(description, searched_lessons.CLAIM).counterexample is None
    assert [heap for heap in range(1, 14) if solve(description, str(heap)).output == "Bob\n"] == [2, 7, 9]
