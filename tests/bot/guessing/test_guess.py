import re

import pytest

from solver.interactive.protocols import PROTOCOLS
from tests.solver.interactive.test_interactive import TRUTH


def left(card):
    found = re.search(r"Left: (?:only )?(\d+)(?: to (\d+))?", card.text)
    return int(found[1]), int(found[2] or found[1])


async def test_binary_search_wins_by_form_and_by_move_across_a_restart(server):
    card = (await server.ann.slash("guess")).card
    await server.ann.submit(await server.ann.tap(card, "Send a line…"), line="? 500000")
    assert "? 500000 → 0" in card.text and "24 queries left" in card.text and "500001 to 1000000" in card.alt
    await server.restart()
    card = (await server.ann.slash("board")).card
    while len(set(left(card))) > 1:
        assert "→" in (await server.ann.slash("move", move=f"? {sum(left(card)) // 2}")).refusal
    await server.ann.slash("move", move=f"! {left(card)[0]}")
    assert "Accepted" in card.text and "Queries used: 20" in card.text and "stayed certain" in card.text


async def test_luck_loses_and_the_review_names_the_query_that_lost_it(server):
    card = (await server.ann.slash("guess")).card
    for query in range(1, 26):
        await server.ann.slash("move", move=f"? {query}")
    assert "used up" in (await server.ann.slash("move", move="? 26")).refusal
    await server.ann.slash("move", move="! 26")
    assert "could be 27" in card.text and "After query 6" in card.text and "needs 20" in card.text


async def test_a_protocol_without_an_answer_line_ends_when_the_queries_do(server):
    card = (await server.ann.slash("guess", protocol="kattis")).card
    for query in range(1, 11):
        await server.ann.slash("move", move=str(query))
    assert "Out of queries" in card.text


@pytest.mark.parametrize("line", ["500", "?", "? x", "? 0", "? 1000001", "@everyone"])
async def test_a_malformed_query_costs_nothing_and_shows_the_form(server, line):
    card = (await server.ann.slash("guess")).card
    assert "`? x`" in (await server.ann.slash("move", move=line)).refusal
    assert "25 queries left" in card.text


@pytest.mark.parametrize("protocol", PROTOCOLS)
async def test_the_bot_finds_the_users_number_and_a_wrong_tap_can_be_undone(server, protocol):
    await server.mod.slash("settings", language="vi")
    card, secret = (await server.vi.slash("guess", role="judge", protocol=protocol)).card, 777
    await server.vi.tap(card, card.labels("move")[-1], "Hoàn tác")
    while labels := card.labels("move"):
        reply = TRUTH[protocol](int(labels[0].split()[-1]), secret)
        last = next(label for label in labels if label.split()[0] == reply)
        await server.vi.tap(card, last)
    assert "777" in re.search(r"\*\*(.*)\*\*", card.text)[1]
    assert card.text.count("→") <= PROTOCOLS[protocol].needed(PROTOCOLS[protocol].high)
    assert "not playing" in (await server.ann.tap(card, "Hoàn tác")).refusal
    await server.vi.tap(card, "Hoàn tác")
    assert last in card.labels("move")


async def test_guessing_games_end_and_expire_like_any_other(server):
    ended, abandoned = (
        (await server.ann.slash("guess")).card,
        (await server.bob.slash("guess", role="judge")).card,
    )
    assert "not playing" in (await server.cat.tap(ended, "Send a line…")).refusal
    assert "Reply with one of" in (await server.bob.slash("move", move="2")).refusal
    await server.ann.slash("end")
    await server.wait(1801)
    assert "without a result" in ended.text and "Time ran out" in abandoned.text


async def test_a_wrong_answer_is_not_told_that_success_was_certain(server):
    card = (await server.ann.slash("guess")).card
    await server.ann.slash("move", move="? 500000")
    await server.ann.slash("move", move="! 7")
    assert (
        "Wrong answer" in card.text
        and "Success" not in card.text
        and "500000 numbers were still" in card.text
    )


async def test_a_query_is_taken_as_people_type_it_and_a_lucky_answer_is_called_a_guess(server):
    card = (await server.ann.slash("guess")).card
    await server.ann.slash("move", move="?500000")
    await server.ann.slash("move", move="? 750,000")
    assert "? 500000 →" in card.text and "? 750000 →" in card.text
    await server.ann.slash("move", move=f"!{left(card)[0]}")
    assert "was a guess" in card.text and "The answer was" not in card.text
