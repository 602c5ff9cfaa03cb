"""`/grundy`."""

import re
from random import Random

from solver import analyze
from tests.bot.steps import a_move, tap_move

DIVISORS = "n -> d for d in divisors(n) if d < n"


async def test_a_rule_shows_its_table_and_play_starts_it_even_after_a_restart(server):
    note = (await server.ann.slash("grundy", game=DIVISORS.upper())).note
    assert " 6: 2 1 3 2 2 1" in note.alt and "`0 1`" in note.text and f"`{DIVISORS}`" in note.text
    assert not any(DIVISORS in action for action in note.controls.values())
    await server.restart()
    card = (await server.ann.tap(note, "Play")).card
    assert analyze(DIVISORS, card.position).winning
    await tap_move(server.ann, card, DIVISORS, card.position, a_move(DIVISORS, card.position, winning=False))
    while card.labels("pick", "move"):
        assert re.search(r"After.*XOR +0", card.table, re.DOTALL) and f"`{DIVISORS}`" in card.text
        await server.restart()
        await server.ann.tap_any_move(card, Random(0))
    assert "nimbot wins" in card.text and not card.table


async def test_a_value_opens_to_its_mex_and_the_values_come_as_csv(server):
    note = (await server.ann.slash("grundy", game="kayles", upto=200)).note
    assert "Proven: G(n + 12) = G(n) for n ≥ 71" in note.text
    value = (await server.ann.submit(await server.ann.tap(note, "Open a value"), part=" 4 ")).note
    assert "G(1) ⊕ G(2) = 1 ⊕ 2 = 3" in value.text and "G(4) = mex{0, 2, 3} = 1" in value.text
    await server.ann.tap(value, "▶")
    assert "G(5) = mex{0…3} = 4" in value.text
    assert (
        "whole number"
        in (await server.ann.submit(await server.ann.tap(value, "Another value"), part="@everyone")).refusal
    )
    lines = (await server.ann.tap(note, "CSV")).note.file("grundy.csv").decode().split()
    assert (lines[0], lines[6], len(lines)) == ("n,grundy", "5,4", 202)


async def test_two_numbers_make_a_grid_in_either_language(server):
    note = (await server.vi.slash("grundy", game="wythoff")).note
    assert "0,0 1,2 2,1 3,5" in note.text and "Đã chứng minh" in note.text and "1: 1 2 0 4" in note.alt
    value = (await server.vi.submit(await server.vi.tap(note, "Xem một giá trị"), part="(1, 2)")).note
    assert "G(1,2) = mex{1, 2} = 0" in value.text
    assert "from 0 to 100" in (await server.ann.slash("grundy", game="euclid", upto=101)).refusal
    assert "one or two numbers" in (await server.ann.slash("grundy", game="hackenbush")).refusal


async def test_a_rule_that_no_button_has_used_for_a_year_is_dropped(server):
    note = (await server.ann.slash("grundy", game=DIVISORS)).note
    await server.jump(366 * 24 * 3600)
    await server.wait(130)
    assert (
        not server.sql("SELECT * FROM texts")
        and "no longer on record" in (await server.ann.tap(note, "Play")).refusal
    )
