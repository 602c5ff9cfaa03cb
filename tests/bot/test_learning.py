"""Review, lessons and the daily puzzle."""

import re
from datetime import UTC, datetime
from itertools import product
from random import Random

import pytest

from bot.boards import pictures
from bot.boards.starts import puzzle_start
from bot.domain.exercises import Diagram, FindMove, Question
from bot.domain.lessons import LESSONS, Screen
from bot.render.language import Voice
from bot.render.lessons import Page, feedback_card
from solver import analyze
from solver.games import RULESETS


async def tap_move(member, card, game, position, move):
    """Taps in one particular move. Taps that have no alternative are already made."""
    ruleset = RULESETS[game]
    taps = pictures.presenter(ruleset).taps(ruleset.notation.parse_position(position), move)[0]
    for label in [*taps, "Confirm", "Xác nhận"]:
        if label in card.controls:
            await member.tap(card, label)


def a_move(game, position, winning):
    ruleset = RULESETS[game]
    parsed = ruleset.notation.parse_position(position)
    return [
        move
        for move in ruleset.theory.moves(parsed)
        if ruleset.theory.is_winning(ruleset.theory.play(parsed, move)) != winning
    ][-1]


async def test_review_marks_each_move_and_offers_to_try_again(server):
    card = (await server.ann.slash("nim", position="1 2 4", opponent=server.bob)).card
    await server.bob.tap(card, "Accept")
    for player, move in zip([server.ann, server.bob] * 2, ["C 1", "A 1", "C 3", "B 2"], strict=True):
        await player.slash("move", move=move)
    await server.restart(down=7 * 86400)
    over = (await server.press_id(server.ann, card, "move:1:1:A 1")).note
    assert "over" in over.text
    review = (await server.cat.tap(card, "Review")).note
    assert (
        f"{server.ann.mention} found 1 of 2" in review.text
        and f"{server.bob.mention} found 1 of 1" in review.text
    )
    assert "keeps the win" in review.text and review.alt.endswith("1 1 2 2") and over.labels() == ["Review"]
    await server.cat.tap(review, "▶")
    assert "lost position" in review.text and "Try again from here" not in review.controls
    await server.cat.tap(review, "Next mistake")
    assert "throws the win away" in review.text and "XOR=1" in review.text and "`C 1`" in review.text
    assert (await server.cat.tap(review, "Try again from here")).card.position == "0 2 3"


@pytest.mark.parametrize("game", RULESETS)
async def test_every_game_can_be_reviewed_to_its_last_move(server, game):
    card, rng = (await server.vi.slash("play", game=game, level="easy")).card, Random(5)
    while "Review" not in card.controls:
        await server.vi.tap_any_move(card, rng)
    review = (await server.vi.tap(card, "Review")).note
    while "▶" in review.controls:
        await server.vi.tap(review, "▶")
    assert re.search(r"Nước (\d+)/\1\b", review.text)


async def answer_exercise(member, card, right):
    _, topic, step, seed, _ = next(
        a for a in card.controls.values() if a[-1] != ":" and a[:5] == "learn"
    ).split(":", 4)
    exercise = LESSONS[topic].page(int(step), int(seed))
    if isinstance(exercise, FindMove):
        game, position, _ = exercise.board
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
            rights = [
                feedback_card(Voice("vi"), Page(topic, step, seed), str(option))[1] for option in page.options
            ]
            assert rights.count(True) == 1 and len(set(page.options)) == len(page.options) <= 5
        if isinstance(page, Screen) and isinstance(page.shown, Diagram) and page.shown.move and step:
            ruleset = RULESETS[page.shown.game]
            assert ruleset.notation.parse_move(page.shown.move) in ruleset.theory.winning_moves(
                ruleset.notation.parse_position(page.shown.position)
            )


@pytest.mark.parametrize("game", RULESETS)
def test_puzzles_have_few_winning_moves_and_grow_through_the_week(game):
    ruleset, sizes = RULESETS[game], []
    for level in range(7):
        found = [ruleset.notation.parse_position(puzzle_start(game, level, seed)) for seed in range(4)]
        sizes.append(sum(len(list(ruleset.theory.moves(position))) for position in found))
        for position in found:
            assert (
                1
                <= len(list(ruleset.theory.winning_moves(position)))
                <= len(list(ruleset.theory.moves(position))) / 6
            )
    assert sizes[0] < sizes[6]


async def answer_puzzle(server, member, right):
    card = (await member.slash("puzzle")).card
    ((game,),) = server.sql("SELECT game FROM puzzles ORDER BY id DESC LIMIT 1")
    note = (await member.tap(card, "Answer privately")).note
    await tap_move(member, note, game, card.position, a_move(game, card.position, right))
    return card, note


async def test_the_first_answer_counts_and_the_card_counts_the_solvers(server):
    _, wrong = await answer_puzzle(server, server.ann, right=False)
    assert "does not win" in wrong.text and "Winning move" in wrong.text
    await server.restart()
    card, again = await answer_puzzle(server, server.ann, right=True)
    assert "does not win" in again.text and "Only a first answer" in again.text
    card, right = await answer_puzzle(server, server.bob, right=True)
    assert "✅" in right.text and "1 of 2" in card.text and "```" not in card.text


async def test_games_rotate_and_streaks_grow_and_break(server):
    streaks = []
    for days in [1] * 8 + [2]:
        await server.jump(days * 86400)
        streaks.append(
            int(re.search(r"streak: (\d+)", (await answer_puzzle(server, server.ann, True))[1].text)[1])
        )
    assert streaks == [1, 2, 3, 4, 5, 6, 7, 8, 1]
    assert len(server.sql("SELECT DISTINCT game FROM puzzles")) == 8


async def test_the_puzzle_changes_once_at_local_midnight_and_a_new_zone_gives_no_second_attempt(server):
    async def ask_at(hour, minute):
        await server.jump(
            datetime(2026, 3, 2, tzinfo=UTC).timestamp() + hour * 3600 + minute * 60 - server.now
        )
        return (await server.ann.slash("puzzle")).card

    await server.mod.slash("settings", timezone="Asia/Ho_Chi_Minh")
    cards = [await ask_at(16, 59), await ask_at(17, 1), await ask_at(24, 1)]
    assert cards[0].position != cards[1].position == cards[2].position
    await answer_puzzle(server, server.ann, right=False)
    for zone in ("Pacific/Pago_Pago", "Pacific/Kiritimati", "UTC"):
        await server.mod.slash("settings", timezone=zone)
        card, note = await answer_puzzle(server, server.ann, right=True)
        assert card.position == cards[1].position and "Only a first answer" in note.text
    assert "only practice" in (await server.bob.tap(cards[0], "Answer privately")).note.text
    assert analyze(server.sql("SELECT game FROM puzzles")[0][0], cards[0].position).winning
