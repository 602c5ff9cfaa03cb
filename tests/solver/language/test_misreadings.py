"""A rule is the game that was meant, or comes with a warning, or is refused with its fix."""

import json

import pytest

from solver import InputError, analyze, games, solve
from solver.explaining.surveys import survey
from solver.judging.by_game import Statement, key_for
from tests.solver.programs import nimsolve, python


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("n -> n-k for k in 1..10^2", "n -> n-k for k in 1..100"),
        ("n -> n-k for k in 1..2 * 10 ^ 1", "n -> n-k for k in 1..20"),
        ("n -> n-k for k in 1..1e1", "n -> n-k for k in 1..10"),
        ("n -> n-1; n -> n-3", "n -> n-1; n-3"),
        ("n -> n-1\nn -> n-3", "n -> n-1; n-3"),
        ("n --> n-1; n-3", "n -> n-1; n-3"),
        ("“n -> n-1; n-3”", "n -> n-1; n-3"),
        ("n -> n-1; n-3.", "n -> n-1; n-3"),
        ("n -> n-k for k in [1,3]", "n -> n-1; n-3"),
        ("n -> n-k for k in range(1,4)", "n -> n-1; n-2; n-3"),
        ("n -> n-k-1 for k in range(2)", "n -> n-1; n-2"),
        ("n -> n-k**2 for k in 1..n", "n -> n-k*k for k in 1..n"),
        ("n -> n-k² for k in 1..n", "n -> n-k*k for k in 1..n"),
        ("n -> n-2**k for k in 0..n", "n -> n-(1<<k) for k in 0..7"),
        ("n -> n-1; n-2 if n even", "n -> n-1; n-2 if n%2 == 0"),
        ("n -> n-1; n-2 if n is odd", "n -> n-1; n-2 if n%2 == 1"),
        ("n -> n-1; n-2 if n mod 3 = 0", "n -> n-1; n-2 if n%3 == 0"),
        ("n -> n-1 if !prime(n)", "n -> n-1 if not prime(n)"),
        ("n -> n-k for k in {1..3}", "n -> n-k for k in 1..3"),
        ("n -> n-1 if (n > 2) & (n%2 == 0)", "n -> n-1 if n > 2 and n%2 == 0"),
        ("n -> n/2 if n%2 == 0 and n else n-1", "n -> n/2 if n%2 == 0 and n > 0; n-1 if n%2 == 1"),
        ("n -> n/2; if n > 0", "n -> n/2 if n > 0"),
        ("n -> n-k if n > 3 for k in 1..2", "n -> n-k for k in 1..2 if n > 3"),
    ],
)
def test_a_rule_as_people_type_it_is_the_game_that_they_meant(typed, meant):
    assert survey(games.get(typed), 120).table.values == survey(games.get(meant), 120).table.values
    assert not games.get(typed).notes()


@pytest.mark.parametrize(
    ("rule", "warning"),
    [
        ("n -> n-k for k in 1..n if isqrt(k)^2 == k", "XOR, not a power"),
        ("n -> n-1; n-3 if n^2 > 9", "XOR, not a power"),
        ("n -> n-k*k for k in 1..n**(1/2)", "since / rounds down"),
        ("n -> n-1; n-k for k in {1|3|4}", "Put commas"),
        ("n -> n-1; n-k for k in 3..1", "is empty"),
        ("n -> [n-k for k in 1..3]", "drop the brackets"),
        ("n -> [n-1, n-3]", "leaves all of those at once"),
        ("n -> n-1; n/2 if n>0 & n%2==0", 'write "and"'),
        ("n -> n-1; n-2 if n==4 | n==7", 'write "or"'),
        ("n -> n-1; n-2 | n-3 if n > 90", "is one move"),
    ],
)
def test_every_command_warns_of_a_rule_that_may_be_misread(rule, warning, tmp_path):
    (tmp_path / "in").write_text("1\n1\n4\n")
    for command in (
        ["solve", "--game", rule, "in"],
        ["check", "--game", rule, "in", "in"],
        ["tests", "--game", rule, "--range", "1..9"],
        ["stress", "--game", rule, "--range", "1..9", *python("")],
        ["interact", "--game", rule, "--position", "4", *python("")],
        ["grundy", rule, "--upto", "9"],
        ["analyze", rule, "4"],
    ):
        assert nimsolve(*command, cwd=tmp_path)[2].count(warning) == 1, command
    assert warning in str(solve(key_for(rule, Statement()), "1 1 4").warnings[0])


@pytest.mark.parametrize(
    "rule",
    [
        "m -> m ^ (1<<i) for i in 0..5 if m >> i & 1 == 1",
        "n -> [a, n-a] for a in 1..n-1",
        "n -> n & n-1 if n > 0",
    ],
)
def test_bits_and_splits_that_are_meant_get_no_warning(rule):
    assert not games.get(rule).notes()


@pytest.mark.parametrize(
    ("rule", "options"),
    [
        ("mod -> mod-1", {(4,)}),
        ("n -> even for even in 1..2", {(1,), (2,)}),
        ("n -> n%2 ^ 1", {(0,)}),
        ("win -> win-1; win/2", {(4,), (2,)}),
        ("turn -> turn-1", {(4,)}),
        ("n -> n-1; start for start in 1..2; say for say in {0}", {(4,), (1,), (2,), (0,)}),
        ("read -> read-2;\nread\n-3", {(3,), (2,)}),
        ("n -> draw for draw in 0..1 if draw", {(1,)}),
        ("gain -> gain-1; gain-as for as in {2}", {(4,), (3,)}),
        ("n -> 3 ^ (2)", {(1,)}),
    ],
)
def test_forgiveness_leaves_released_rules_as_they_were(rule, options):
    assert set(games.get(games.get(rule).key).kind.search.options(5)) == options


def test_an_if_guards_the_bounds_of_a_loop():
    guarded = "x,k -> (x-d, k) for d in 1..x/k if k > 0"
    assert analyze(guarded, "5,0").value == 0 and analyze(guarded, "5,2").value == 1


def test_a_table_leaves_blank_the_cells_at_which_the_rule_fails():
    rule = "x,k -> (x-d, k) for d in 1..x/k"
    values = json.loads(nimsolve("grundy", rule, "--upto", 5, "--json")[1])["values"]
    assert [row[0] for row in values] == [None] * 6 and [row[2] for row in values] == [0, 0, 1, 0, 2, 1]
    assert "divides by zero" in nimsolve("grundy", rule, "--upto", 5)[1]
    assert "3,0,\r\n" in survey(games.get(rule), 5).csv()
    with pytest.raises(InputError, match="circle"):
        survey(games.get("n -> n"), 5)


def test_a_wide_mask_is_not_called_endless():
    with pytest.raises(InputError, match="mask of 59 bits"):
        analyze("m -> m | 1<<i for i in 0..62 if m >> i & 1 == 0", "0")
