"""Matches and nights in games with scores, draws or two sides."""

import csv
import io
import re

from solver import analyze
from solver.explaining.analysis import explain
from tests.bot.steps import lobby_with, open_cards, posted, read_through


async def test_greed_loses_at_deque_and_the_review_says_why_and_the_retry_wins(server):
    ann = server.ann
    card = (await ann.slash("play", game="deque")).card
    while "Review" not in card.controls:
        await ann.tap(card, max(card.labels("move"), key=lambda label: int(label.strip("◀▶ "))))
    assert "nimbot wins, " in card.text
    review = (await ann.tap(card, "Review")).note
    while "gives up" not in review.text:
        await ann.tap(review, "Next mistake")
    assert "less than" in review.text and "Better: take the" in review.text
    assert re.search(r"gain +\S+ +lead", await read_through(ann, (await ann.tap(review, "Why?")).note))
    retry = (await ann.tap(review, "Try again from here")).card
    while "Review" not in retry.controls:
        await ann.slash("move", move=analyze("deque", retry.position).move)
    assert f"{ann.mention} wins, " in retry.text


async def test_the_card_says_whose_side_is_whose_even_if_the_second_side_begins(server):
    card = (await server.ann.slash("play", game="domineering", position="3x4 flat")).card
    assert f"{server.ann.mention} flat" in card.text and "nimbot (perfect) upright" in card.text
    assert "lie flat" in (await server.ann.slash("move", move="a1 a2")).refusal


async def test_a_win_that_is_thrown_into_a_draw_is_a_mistake(server):
    card = (await server.ann.slash("play", game="tictactoe", position="X.O/.../...")).card
    await server.ann.tap(card, "b2")
    while "Review" not in card.controls:
        await server.ann.slash("move", move=analyze("tictactoe", card.position).best_moves[0])
    await server.restart()
    assert "🤝 A draw" in card.text and "Try again" in card.controls
    assert "turns a win into a draw" in (await server.ann.tap(card, "Review")).note.text
    await server.ann.tap(mine := (await server.ann.slash("me")).note, "Past matches")
    assert "🤝 #1 Tic-tac-toe" in mine.text


async def test_a_position_that_comes_up_three_times_is_a_draw(server):
    card = (await server.ann.slash("play", game="graph", position="1>2>1 2>3>4: 1")).card
    for _time in range(2):
        await server.ann.slash("move", move="A 2")
    assert "came up three times" in card.text


async def test_two_people_draw_in_a_swiss_night_and_get_half_a_point_each(server):
    players = [server.ann, server.bob]
    lobby = await lobby_with(server, players, game="tictactoe", rounds=1)
    await server.ann.tap(lobby, "Begin")
    await server.wait(30)
    (card,) = open_cards(server).values()

    async def move_well():
        mover = next(one for one in players if f"{one.mention} to move" in card.text)
        await mover.slash("move", move=analyze("tictactoe", card.position).best_moves[0])
        await server.wait(2)

    for _move in range(9):
        await move_well()
    await server.wait(10)
    assert server.sql("SELECT points FROM results") == [(0.5,), (0.5,)]
    assert (await server.ann.slash("standings")).text.count(" 0.5 ") >= 2
    for _move in range(9):
        await move_well()
    await server.wait(30)
    assert posted(server, "Final standings")
    exported = (await server.ann.slash("night export")).note.file("night").decode("utf-8-sig")
    rows = list(csv.DictReader(io.StringIO(exported)))
    assert [(row["winner"], row["first_points"], row["second_points"]) for row in rows] == [
        ("", "0.5", "0.5")
    ] * 2


async def test_a_position_that_is_set_says_which_side_is_to_move(server):
    card = (await server.ann.slash("practice", game="tictactoe")).note
    side = "XO"[card.position.count("X") - card.position.count("O")]
    assert f"To move: **{side}**." in card.text
    assert (
        "To move: **flat ▭**."
        in (await server.bob.slash("analyze", game="domineering", position="2x3 flat")).text
    )


def test_explain_marks_the_drawing_move_that_was_played():
    assert explain("tictactoe", "3x3", "c3").better == "c3"
    assert explain("tictactoe", "X../.../...", "c3").better == "b2"


async def test_a_move_that_gives_up_points_is_called_yours_and_what_it_opens_is_named(server):
    await server.mod.slash("library set", name="w", positions="deque 3 9 1 2")
    await server.mod.slash("homework assign", set="w", days=1)
    await server.ann.tap(card := (await server.ann.slash("homework start")).note, "Begin", "◀ 3")
    assert card.text.startswith("### ❌ Your move, `left`, is not the best.")
    assert "the reply `left`, which gains 9" in card.text and "🟩 Best move: `right`" in card.text


async def test_a_keypad_keeps_the_shape_of_its_board(server):
    card = (await server.ann.slash("play", game="tictactoe", position=".XO/XOX/...")).card
    assert [part["label"] for part in card.parts(2)][:9:3] == ["a1", "a2", "a3"]
