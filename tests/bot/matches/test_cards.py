"""A match's card as a newcomer meets it on a phone."""

from random import Random

import pytest

from solver.games import RULESETS
from tests.bot.driver import BUTTON
from tests.bot.steps import challenge, read_through

ROW = 1


def button_rows(card):
    """Each row's verbs. A menu opens a list, and so plays nothing at a tap."""
    rows = [[part for part in row["components"] if part["type"] == BUTTON] for row in card.parts(ROW)]
    return [[part["custom_id"] for part in row] for row in rows]


async def test_the_board_comes_first_then_the_table_and_only_the_first_says_how_to_read_it(server):
    card = (await server.ann.slash("nim", position="3 4 9", first="opponent")).card
    assert card.alts[0].startswith("Heaps") and card.alts[1] == card.table and "```" not in card.text
    assert "C    9 | 1 0 0 1 <" in card.table and "C   7 | 0 1 1 1 <" in card.table
    assert "C goes from 9 to 7" in card.text
    card = (await server.bob.slash("nim", position="3 5 6")).card
    await server.bob.tap(card, "A", "1")
    assert card.table and "binary" in card.text
    await server.bob.slash("move", move="B 1")
    assert card.table and "binary" not in card.text


async def test_without_attach_files_the_table_is_text(server):
    limited = server.channel_without(attach_files=True)
    card = (await server.ann.slash("nim", limited, position="3 4 5", first="opponent")).card
    assert "```\nBefore\n    n | 4 2 1\nA   3 | 0 1 1 <" in card.text and not card.alts


async def test_a_parts_size_stands_beside_its_value_and_cram_regions_are_named_on_the_board(server):
    note = (await server.ann.slash("analyze", game="subtraction", position="1,3,4: 9 4")).note
    pages = await read_through(server.ann, note)
    assert "A   9 0 |" in pages and "B   4 2 |" in pages
    note = (await server.ann.slash("analyze", game="cram", position="..#..")).note
    assert "A: a1 b1; B: d1 e1" in note.alt


async def test_the_rules_show_until_the_first_move_and_then_behind_a_button(server):
    card = await challenge(server)
    assert "last stick wins" in card.text and not card.labels("rules-of")
    await server.ann.tap(card, "A", "1")
    assert "last stick wins" not in card.text
    assert "last stick wins" in (await server.cat.tap(card, "📖")).refusal


@pytest.mark.parametrize(
    ("game", "position"),
    [
        *((game, None) for game in RULESETS),
        ("nim", "21"),
        ("nim", "1 2 3 4 5 6 7 63"),
        ("wythoff", "12,11 9,9"),
        ("corners", "10: 1,1 9,9"),
        ("kayles", "13 13 4"),
        ("cram", "5x5"),
    ],
)
async def test_a_double_tap_plays_nothing_whatever_comes_under_the_finger(server, game, position):
    options = {"position": position} if position else {}
    card, rng = (await server.ann.slash("play", game=game, **options)).card, Random(1)
    last_row = button_rows(card)[-1]
    await server.ann.tap(card, rng.choice(card.labels("pick", "move")))
    before = card.text, server.sql("SELECT moves FROM matches")
    await server.wait(0.2)
    for label in rng.sample([part["label"] for part in card.parts(BUTTON) if not part["disabled"]], 3):
        assert not (await server.ann.tap(card, label)).messages
    assert (card.text, server.sql("SELECT moves FROM matches")) == before
    assert "Review" in card.controls or button_rows(card)[-1][-1][:7] == last_row[-1][:7] == "resign:"


@pytest.mark.parametrize("game", ["nim", "kayles", "staircase"])
async def test_a_short_row_that_was_tapped_stays_under_the_finger(server, game):
    card = (
        await server.ann.slash("play", game=game, position="0 3 4 5" if game == "staircase" else "3 4 5")
    ).card
    before = button_rows(card)[0]
    await server.ann.tap(card, card.labels("pick")[1])
    assert button_rows(card)[0] == before


async def test_a_step_that_has_one_choice_is_skipped(server):
    card = (await server.ann.slash("nim", position="0 3")).card
    assert card.labels("pick", "move") == ["1", "2", "3"] and "How many from B?" in card.text


async def test_heaps_go_up_to_63(server):
    card = (await server.ann.slash("nim", position="12 19 63")).card
    await server.ann.tap(card, "C", "32")
    assert "take 32 from C" in card.text
    assert "63 sticks" in (await server.ann.slash("nim", position="64")).refusal


async def test_after_a_loss_the_main_button_is_another_try_at_the_same_start(server):
    card = (await server.ann.slash("nim", position="1 2")).card
    await server.ann.tap(card, "B", "2")
    assert card.labels() == ["Try again", "Review", "Explain"]
    assert "not playing" in (await server.bob.tap(card, "Try again")).refusal
    again = (await server.ann.tap(card, "Try again")).card
    assert again.position == "1 2" and "already here" in (await server.ann.tap(card, "Try again")).refusal
    await server.ann.tap(again, "B", "1")
    await server.ann.tap_any_move(again, Random(0))
    fresh = (await server.ann.tap(again, "New position")).card
    assert fresh.position != "1 2" and fresh.labels("pick")


async def test_a_start_that_could_not_be_won_offers_the_other_side(server):
    card = (await server.ann.slash("nim", position="1 1")).card
    await server.ann.tap(card, "A", "1")
    swapped = (await server.ann.tap(card, "Swap sides")).card
    await server.ann.tap_any_move(swapped, Random(0))
    assert f"{server.ann.mention} wins" in swapped.text


async def test_explain_argues_for_the_move_that_was_played(server):
    card = (await server.ann.slash("nim", position="4 5 1 7", first="opponent")).card
    text = (await server.ann.tap(card, "Explain")).refusal
    assert "take 7 from D" in card.text and "D has a 1 there" in text and "Winning move: `D 7`" in text


async def test_explain_gives_nothing_away_before_the_first_move(server):
    card = (await server.ann.slash("nim", position="3 4 5")).card
    note = (await server.ann.tap(card, "Explain")).note
    assert "press Hint" in note.text and not note.alts and "to move wins" not in note.text
