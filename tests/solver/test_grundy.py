"""Grundy tables and their proven periods, and the games that scale by them."""

import json
from functools import cache
from itertools import combinations
from random import Random

import pytest

from solver import analyze, games, nim_sum
from solver.explaining import surveys
from solver.games import RULESETS, wythoff
from tests.solver import brute
from tests.solver.programs import nimsolve


def table_of(game, upto=None):
    return surveys.survey(games.get(game), upto).table


def by_definition(code):
    digits = [int(digit) for digit in code.replace(".", "")]

    @cache
    def value(heap):
        options = []
        for taken, digit in enumerate(digits[: heap + 1]):
            rest = heap - taken
            options += [0] * (digit & 1 and not rest)
            options += [value(rest)] if digit & 2 and rest else []
            options += [value(a) ^ value(rest - a) for a in range(1, rest) if digit & 4]
        return brute.mex(options)

    return value


@pytest.mark.parametrize("seed", range(40))
def test_a_proven_octal_period_holds_far_past_the_proof_and_is_the_least(seed):
    rng = Random(seed)
    code = rng.choice("0004") + "." + "".join(rng.choices("01234567", k=rng.randint(1, 3)))
    table, value = table_of(code, upto=200), by_definition(code)
    assert table.values == [value(heap) for heap in range(201)]
    if table.period:
        assert all(table.value(heap) == value(heap) for heap in range(600))
        assert not table.preperiod or value(table.preperiod - 1) != value(table.preperiod - 1 + table.period)
        assert all(
            any(value(n) != value(n + less) for n in range(300, 500)) for less in range(1, table.period)
        )


def test_every_small_subtraction_set():
    for amounts in (chosen for size in (1, 2, 3) for chosen in combinations(range(1, 12), size)):
        table, values = table_of(",".join(map(str, amounts))), []
        for heap in range(1000):
            values.append(brute.mex(values[heap - amount] for amount in amounts if amount <= heap))
        assert table.period and list(map(table.value, range(1000))) == values


def test_a_period_is_claimed_only_once_the_theorem_applies():
    assert table_of("0.77", upto=166).period is None
    assert table_of("0.77", upto=167)[1:3] == (71, 12)


def test_the_command():
    found = json.loads(nimsolve("grundy", "1,3,4", "--upto", 15, "--json")[1])
    assert (found["values"], found["preperiod"], found["period"]) == (
        [0, 1, 0, 1, 2, 3, 2] * 2 + [0, 1],
        0,
        7,
    )
    assert nimsolve("grundy", "grundy", "--upto", 50)[1].count("further") == 1
    assert "preperiod 71, period 12" in nimsolve("grundy", "0.77")[1]
    assert "No period is proven up to heap 300" in nimsolve("grundy", ".007", "--upto", 300)[1]


@pytest.mark.parametrize(
    ("game", "template"),
    [
        ("kayles", "{} {} 70"),
        ("subtraction", "2,5,7,31: {} {}"),
        ("wythoff", "{},{}"),
        ("staircase", "1 {} 7 {}"),
    ],
)
def test_huge_positions_are_answered_by_theory(game, template):
    rng = Random(0)
    for _ in range(40):
        analysis = analyze(game, template.format(rng.randint(1, 10**18), rng.randint(1, 10**18)))
        assert analysis.winning == (analysis.move is not None)
        assert not analysis.winning or not analyze(game, analysis.after).winning


def test_long_kayles_rows_offer_every_winning_move():
    kayles, value = RULESETS["kayles"], by_definition("0.77")
    for rows in [(170, 3), (200, 27), (181,)]:
        expected = [
            move
            for move in kayles.rules.moves(rows)
            if not nim_sum(map(value, kayles.rules.play(rows, move)))
        ]
        assert sorted(kayles.solver.winning_moves(rows)) == sorted(expected)


def test_wythoffs_losing_pairs_are_exact_at_fibonacci_numbers():
    a, b = 1, 2
    while b < 10**18:
        assert (
            wythoff.is_lost(a, b) and not wythoff.is_lost(a + 1, b + 1) and not wythoff.is_lost(a - 1, b - 1)
        )
        a, b = a + b, a + 2 * b


def test_cram_values_of_random_boards_against_a_search():
    cram, rng = RULESETS["cram"], Random(1)
    value = brute.grundy(cram)
    for height, width in [(3, 5), (4, 4), (5, 5), (2, 8), (6, 3)] * 12:
        free = set(rng.sample(range(height * width), 13))
        board = cram.notation.parse_position(
            "/".join("".join("#."[r * width + c in free] for c in range(width)) for r in range(height))
        )
        assert cram.nimbers.table(board).total == value(board)


@pytest.mark.parametrize(
    ("game", "position", "cause"),
    [
        ("cram", "7x7", "too open"),
        ("cram", "102x102", "up to 100"),
        ("wythoff", "1,1 900,2", "several queens"),
        ("subtraction", "1,200000: 5", "up to 100000"),
        ("subtraction", "2,777,3001,5002,8191,9973: 99999999", "No period"),
    ],
)
def test_past_the_budget_the_answer_is_a_refusal(game, position, cause):
    with pytest.raises(ValueError, match=cause):
        analyze(game, position)
