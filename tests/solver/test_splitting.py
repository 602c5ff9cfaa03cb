"""The sparse-space method against a look at every split."""

import json
from operator import xor
from random import Random

import pytest

from solver import analyze
from solver.impartial import grundy
from solver.impartial.splitting import SplitValues
from tests.solver import brute
from tests.solver.programs import nimsolve


def by_every_split(code, last):
    digits, values = [int(digit) for digit in code.replace(".", "")], []
    for heap in range(last + 1):
        options = set()
        for taken, digit in enumerate(digits[: heap + 1]):
            rest = heap - taken
            options |= {0} if digit & 1 and not rest else set()
            options |= {values[rest]} if digit & 2 and rest else set()
            if digit & 4 and rest:
                options |= set(map(xor, values[1 : rest // 2 + 1], values[rest - 1 : 0 : -1]))
        values.append(brute.mex(options))
    return values


def by_the_method(code, last):
    digits = [int(digit) for digit in code.replace(".", "")]
    heaps = SplitValues([taken for taken, digit in enumerate(digits) if digit & 4])
    for heap in range(last + 1):
        whole = [0] if heap < len(digits) and digits[heap] & 1 else []
        left = [heaps.values[heap - n] for n, digit in enumerate(digits[:heap]) if digit & 2]
        heaps.add(whole + left)
    return heaps


@pytest.fixture
def eager(monkeypatch):
    """The mask decides only the speed, so it may be used from the start, however many heaps are rare."""
    monkeypatch.setattr("solver.impartial.splitting._FIRST_MASK_AT", 16)
    monkeypatch.setattr("solver.impartial.splitting._WORTH_LISTING", 1)
    monkeypatch.setattr("solver.impartial.splitting._FIRST_STRETCH", 4)


@pytest.mark.parametrize("seed", range(60))
def test_any_code_has_its_values_under_any_mask(eager, seed):
    rng = Random(seed)
    digits = [*rng.choices("01234567", k=rng.randint(0, 3)), rng.choice("4567")]
    code = rng.choice("0004") + "." + "".join(rng.sample(digits, len(digits)))
    assert list(by_the_method(code, 500).values) == by_every_split(code, 500)


@pytest.mark.parametrize("code", ["0.16", "0.56", "0.127", "0.376", "0.106"])
def test_the_games_that_are_known_to_be_sparse(eager, code):
    assert list(by_the_method(code, 2500).values) == by_every_split(code, 2500)


def test_values_may_outgrow_a_byte():
    code = "0." + "7" * 31
    values = list(by_the_method(code, 450).values)
    assert max(values) > 255 and values == by_every_split(code, 450)


def test_grundys_game_never_splits_in_equal_halves(eager):
    values = []
    for heap in range(2001):
        values.append(brute.mex({values[a] ^ values[heap - a] for a in range(1, (heap + 1) // 2)}))
    assert grundy.unequal_splits_table(2000).values == values


def test_the_command_follows_a_sparse_game_to_its_period_with_no_flag():
    """The figures are from Flammenkamp's table of octal games."""
    found = json.loads(nimsolve("grundy", "0.16", "--json")[1])
    assert (found["preperiod"], found["period"]) == (105351, 149459)


def test_a_position_past_the_plain_limit_is_answered_too(monkeypatch):
    """With the limit lowered, so that .156, whose period is 349 from 3479 on, needs the method."""
    monkeypatch.setattr("solver.impartial.grundy.OCTAL_HEAPS", 3000)
    monkeypatch.setattr("solver.games.octal._TABLE_SIZES", (255,))
    found = analyze("0.156", str(3479 + 349 * 10**15))
    assert found.value == by_every_split("0.156", 3479)[-1] and not analyze("0.156", found.after).winning


def test_a_dense_game_is_not_followed_past_the_limit():
    assert len(grundy.octal_table([0, 0, 0, 7], 3000, further=grundy.FURTHER_STEPS).values) == 3001
