import re
from random import Random

import pytest

from solver.games import RULESETS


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
    assert "throws the win away" in review.text and "XOR 1" in review.table and "`C 1`" in review.text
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
