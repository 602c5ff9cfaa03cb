"""Tables of values and their patterns, through `nimsolve grundy`."""

import json

import pytest

from solver import analyze, games
from solver.core.notation import format_numbers
from solver.explaining import surveys
from solver.explaining.plain_text import render
from tests.solver.programs import nimsolve

CHARTED = [key for key, ruleset in games.RULESETS.items() if ruleset.chart]


def findings(game, upto=None):
    return " ".join(map(str, surveys.survey(games.get(game), upto).findings()))


@pytest.mark.parametrize(
    ("game", "said"),
    [
        ("kayles", "Proven: G(n + 12) = G(n) for n ≥ 71"),
        ("1..3", "Proven: From 1 on, the lost positions are the multiples of 4."),
        ("2,5,7", "Proven: From 0 on, n is lost when n mod 22 is one of: 0, 1, 4, 10, 13, 14."),
        ("nim", "Proven: G(n) = n"),
        ("n -> n-1; n-3; n-4", "Seen up to 1000, not proven: G(n + 7) = G(n) for n ≥ 0"),
        (
            "n -> n-k for k in 1..3",
            "Seen up to 1000, not proven: From 1 on, the lost positions are the multiples of 4",
        ),
        ("n -> n-k for k in 1..n", "not proven: G(n) = n for n ≥ 0"),
        ("n -> n-k for k in 1..n; [a, n-a] for a in 1..n-1", "not proven: G(n + 4) = G(n) + 4 for n ≥ 1"),
        ("n -> n-k for k in 1..n/2", "From 1 on, the lost positions are one less than the powers of 2"),
        ("n -> n-k for k in 1..(n-1)/2", "From 1 on, the lost positions are the powers of 2"),
        ("n -> isqrt(n)*isqrt(n) if isqrt(n)*isqrt(n) < n", "the lost positions are the squares"),
        (
            "n -> 0 if not (isqrt(5*n*n+4)*isqrt(5*n*n+4) = 5*n*n+4 "
            "or isqrt(abs(5*n*n-4))*isqrt(abs(5*n*n-4)) = 5*n*n-4)",
            "the lost positions are the Fibonacci numbers",
        ),
        (
            "n,m -> (n-k, min(2*k, n-k)) for k in 1..min(n, m)",
            "not proven: Where m is n − 1, the lost positions are the Fib",
        ),
        ("a,b -> (a-k, b) for k in 1..a; (a, b-k) for k in 1..b", "G = a ⊕ b"),
        (
            "a,b -> (a-k, b) for k in 1..a; (a, b-k) for k in 1..b; (a-k, b-k) for k in 1..a",
            "not proven: The lost positions are Wythoff",
        ),
        ("n -> n-d for d in divisors(n) if d < n", "From 1 on, n is lost when n mod 2 is 1."),
        ("squares", "No pattern"),
        ("grundy", "No pattern"),
        ("n -> k for k in 0..n/2 if n > 0", "No pattern"),
    ],
)
def test_a_pattern_is_named_and_called_proven_only_by_a_theorem(game, said):
    assert said in findings(game) and ("->" not in game or "Proven" not in findings(game))


def test_a_period_that_is_only_seen_is_never_used():
    rule = "n -> n-1; n-2 if n = 1501"
    assert "G(n + 2) = G(n)" in findings(rule) and analyze(rule, "1501").value == 2
    assert json.loads(nimsolve("grundy", rule, "--json")[1])["period"] is None
    assert "not proven" in findings("dawson", 170) or "No pattern" in findings("dawson", 170)


@pytest.mark.parametrize("game", [*CHARTED, "2,3", "101..300", "0.137", "4.07"])
def test_every_value_of_a_table_opens_to_the_mex_that_gives_it(game):
    ruleset = games.get(game)
    for part, value in surveys.survey(ruleset, 4 if len(ruleset.chart.names) == 2 else 24).entries():
        text = render(surveys.explain_value(ruleset, part), width=500)
        assert (f"G({format_numbers(part)}) = mex" in text and f"}} = {value}\n" in text) or (
            value == 0 and "has no move" in text
        )


def test_the_command_takes_any_game_of_one_or_two_numbers(tmp_path):
    found = json.loads(nimsolve("grundy", "wythoff", "--upto", 2, "--json")[1])
    assert (found["values"], found["lost"]) == ([[0, 1, 2], [1, 2, 0], [2, 0, 1]], [[0, 0], [1, 2], [2, 1]])
    assert json.loads(nimsolve("grundy", f"3..{10**17}", "--json")[1])["period"] == 10**17 + 3
    assert nimsolve("grundy", "squares", "--upto", 2, "--csv")[1] == "n,grundy\n0,0\n1,1\n2,0\n"
    assert "G(5) = mex{1, 2} = 0" in nimsolve("grundy", "squares", "--mex", 5)[1]
    for game, cause in [
        ("misere", "no Grundy values"),
        ("sum", "one or two numbers"),
        ("subtraction", "1,3,4"),
    ]:
        assert nimsolve("grundy", game)[0] == 2 and cause in nimsolve("grundy", game)[2]
    (game := tmp_path / "game.py").write_text(
        "def moves(n):\n    return [[n - 1]] if 10 // (n - 3) else []\n"
    )
    assert "line 2: ZeroDivisionError" in nimsolve("analyze", game, "[5]")[2]
    game.write_text("def moves(n):\n    return [[n - 1]] if n else []\n")
    assert json.loads(nimsolve("analyze", game, "[5, 2]", "--json")[1])["winning_moves"] == [
        "A -> [4]",
        "B -> [1]",
    ]
    assert "Python literal" in nimsolve("analyze", game, "5 2")[2]
    assert "a period of 2" in nimsolve("grundy", game)[1]


def test_left_to_itself_a_table_stops_at_its_budget_and_upto_lifts_that():
    rule = "n -> n-1; 0 for k in 1..60000 if k < 0"
    assert 8 < json.loads(nimsolve("grundy", rule, "--json")[1])["searched"] < 100
    assert json.loads(nimsolve("grundy", rule, "--upto", 210, "--json")[1])["searched"] == 210
