import re
from random import Random

import pytest

from solver import analyze
from solver.games import RULESETS
from tests.bot.steps import read_through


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
    assert (
        "keeps the win" in review.text and review.alts[-1].endswith("1 1 2 2") and over.labels() == ["Review"]
    )
    await server.cat.tap(review, "▶")
    assert "lost position" in review.text and "Try again from here" not in review.controls
    await server.cat.tap(review, "Next mistake")
    assert (
        "throws the win away" in review.text
        and "XOR 1" in review.table
        and "Better: take 1 from C" in review.text
    )
    assert (await server.cat.tap(review, "Try again from here")).card.position == "0 2 3"


@pytest.mark.parametrize("game", RULESETS)
async def test_every_game_can_be_reviewed_to_its_last_move(server, game):
    card, rng = (await server.vi.slash("play", game=game, level="easy")).card, Random(5)
    while "Review" not in card.controls:
        await server.vi.tap_any_move(card, rng)
    review = (await server.vi.tap(card, "Review")).note
    while "▶" in review.controls:
        await server.vi.tap(review, "▶")
    assert re.search(r"(?:Sau|Trước) nước (\d+)/\1\b", review.text)


async def test_trying_again_keeps_the_bots_level(server):
    card = (await server.ann.slash("nim", position="1 3", level="easy")).card
    await server.ann.slash("move", move="B 3")
    await server.ann.tap((await server.ann.tap(card, "Review")).note, "Try again from here")
    assert server.sql("SELECT level FROM matches") == [("easy",)] * 2


@pytest.mark.parametrize(
    ("game", "position", "kept"),
    [("sum", "dawson 4 + 2,5 9", r"dawson [\d ]+ \+ 2,5 [\d ]+"), ("subtraction", "3,7: 4", r"3,7: [\d ]+")],
)
async def test_a_new_position_keeps_the_games(server, game, position, kept):
    card = (await server.ann.slash("play", game=game, position=position)).card
    while "New position" not in card.controls:
        await server.ann.slash("move", move=analyze(game, card.position).move)
    await server.ann.tap(card, "New position")
    _first, (second,) = server.sql("SELECT start FROM matches ORDER BY id")
    assert second != position and re.fullmatch(kept, second)


async def test_a_hint_leaves_a_half_picked_move(server):
    card = (await server.ann.slash("nim", position="3 4 5")).card
    await server.ann.tap(card, "B", "Hint")
    await server.wait(5)
    assert "How many from B?" in card.text


async def test_chomps_method_does_not_give_the_move(server):
    card = (await server.ann.slash("play", game="chomp", position="3x4")).card
    hint = (await server.ann.tap(card, "Hint")).note
    await server.ann.tap(hint, "Show the method")
    assert analyze("chomp", "3x4").move not in await read_through(server.ann, hint) and not hint.table


async def test_a_reviews_heading_and_picture_show_the_same_position(server):
    card = (await server.ann.slash("nim", position="1 3")).card
    await server.ann.slash("move", move="B 3")
    review = (await server.ann.tap(card, "Review")).note
    assert review.position == "1 3" and review.alt.startswith("Heaps of sticks. A: 1, B: 3.")
    await server.ann.tap(review, "▶")
    assert review.position == "0 0" and review.alt.startswith("Heaps of sticks. A: 0, B: 0.")
