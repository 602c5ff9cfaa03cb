"""A rule is hostile input."""

import pytest

from bot.boards import starts
from solver import InputError, analyze, games
from solver.core.budget import AllowanceSpent, within
from solver.core.text import TooLarge
from solver.solving.walk import Budget
from tests.solver.programs import nimsolve

pytest.importorskip("resource")
CAPS = """
import resource
resource.setrlimit(resource.RLIMIT_DATA, (150 << 20,) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (30, 30))
"""
"""The seconds only stop a search that would never end. `benchmarks/rules.py` times these."""

RUNAWAYS = [
    ("n -> n+1", "1", "too long to search"),
    ("n -> 2*n", "1", "only to 10^18"),
    ("n -> n-1 if n != 7", str(10**18), "too long to search"),
    ("n -> n-k for k in 1..n if k != 7", "100000", "too many steps"),
    ("n -> 0 for k in 1..1000000000000000000 if k < 0", "1", "too many steps"),
    ("n -> 0 for a in 1..n for b in 1..n for c in 1..n for d in 1..0", "9999", "too many steps"),
    ("n -> k for k in 0..n-1 if n = 5000000", "5000000", "too many steps"),
    ("n -> [a, b] for a in 1..999*(n/1000) for b in 0..a", "1000", "at most 100000 moves"),
    (
        "a,b,c,d -> (a-k, b+k, c*3%999999999999999989, d+b) for k in 1..9",
        "99999,1,7,999999999999",
        "too many steps",
    ),
    ("n -> n-1 for d in divisors(999999866000004473)", "9", "too many steps"),
    ("n -> n-1 for k in 1..n if prime(999999999999999989)", "9000", "too many steps"),
    ("n -> n-1 for k in 1..n if gcd(n*n*n*n*k*k*k+1, k*k*k*k*n*n*n*n-1) > 0", "9000", "too many steps"),
    ("n -> 1 << n", "1000000000000", "shifts by"),
    ("n -> 0 for a in {n*n} for b in {a*a} for c in {b*b}", "1000000", "past 10^18"),
    ("n -> " + "*".join("n" * 30), "9", "could pass"),
    ("n -> " + "(" * 900 + "n" + ")" * 900, "9", "may nest"),
    ("n -> " + "-" * 1500 + "n", "9", "may nest"),
    ("n -> n if " + "not " * 400 + "n > 1", "9", "may nest"),
    ("n -> " + "; ".join(["n-1"] * 200), "9", "400 characters"),
    ("n -> " + "9" * 1900, "9", "up to 10^18"),
    ("p[] -> p + p", "[1]", "too many steps"),
    ("word s -> s + s", "ab", "too many steps"),
    ("p[] -> p + [0]", "[1]", "too many steps"),
    ("p[] -> p * 10**18", "[1]", "too many steps"),
    ("p[] -> [x*x for x in p]", "[3]", "only to 10^18"),
    ("p[] -> s for s in subsets(p + p + p)", str([1] * 30), "too many steps"),
    ("p[] -> s for s in subsets(p) if s != p", str(list(range(21))), "too many steps"),
    ("n -> n-1 if [[i*j*n*n*n*n for i in 1..n] for j in 1..n]", "9000", "too many steps"),
    ("n -> n-1 if [(i, (i, i), (i, n)) for i in 1..n*n]", "1500", "too many steps"),
    ("n -> n-1 if [[[0]*n]*n]*n == [[[0]*n]*n]*n", "9000", "too many steps"),
    ("g[][] -> [[0]*9000]*9000", "[[1]]", "too many steps"),
    ("n -> n-1 if join([str(n)*n]*n)", "99999", "too many steps"),
    ("n -> n-1 if zip(1..n*n, 1..n*n)", "1000", "too many steps"),
    ("n -> n-1 if sorted(set(1..n*n))", "1400", "too many steps"),
    ("n -> [n-1 for i in 1..n] gain 1", "3000", "too many steps"),
    ("n -> [n-1, n-2] gain 1", "60", "too many steps"),
    ("n -> n+k for k in 1..9; loops draw", "1", "too many steps"),
    ("a,b -> (a+1, b); (a, b+1); loops draw", "1,1", "too many steps"),
    ("n -> n+1+turn", "1", "too long to search"),
    ("let a = [i*i for i in 1..10**9]; n -> n-1", "1", "too many steps"),
    ("read n; read a[n][0]; start n; h -> h-1", str(10**18), "too many steps"),
    ("read n; read g in graph(n, 0); start n; h -> h-1", str(10**17), "too many steps"),
    ("read n; parts [1]*n; h -> h-1 gain 1", str(10**9), "too many steps"),
    ("n -> n-1 if " + "[" * 9 + "n" + "]" * 9, "9", "may nest"),
    ("let a = 10**18; let b = a*a*a*a; let c = b*b; let d = c*c; n -> n-1", "9", "could pass"),
    ("n -> n-1 if n.__class__()", "9", "is unknown"),
    ("n -> n-1 if sum(x%7 for x in range(10**9+n))", "100", "too many steps"),
]


@pytest.mark.parametrize(("rule", "position", "cause"), RUNAWAYS, ids=range(len(RUNAWAYS)))
def test_a_runaway_is_refused_under_a_cap_on_memory_and_time(rule, position, cause):
    status, _, err = nimsolve("analyze", rule, position, prelude=CAPS)
    assert status == 2 and cause in err, err


def test_a_cycle_is_shown():
    with pytest.raises(InputError, match="4 → 2 → 1 → 4"):
        analyze("n -> n/2 if n%2 = 0; 3*n+1 if n%2 = 1", "8")
    with pytest.raises(InputError, match="0 → 0"):
        analyze("n -> n/2", "8")


def test_play_can_be_longer_than_python_may_recurse():
    assert analyze("n -> n-1; n-3; n-4", "100000").value == analyze("1,3,4", "100000").value == 3


@pytest.mark.parametrize("game", ["squares", "grundy", "n -> n-k for k in 1..n if k%3 != 0; n/2 if n > 5"])
def test_whatever_follows_an_accepted_position_is_accepted_from_cold(game):
    search = games.get(game).kind.search

    def is_accepted(parts, steps):
        try:
            return bool(search.solved_afresh(parts, Budget(steps, 1000)))
        except TooLarge:
            return False

    low, high = 0, 10**6
    while high - low > 1:
        low, high = (low, middle) if is_accepted([60], middle := (low + high) // 2) else (middle, high)
    assert is_accepted([0, 60] if game != "grundy" else range(1, 61), high)  # in any order, at the same cost
    assert not is_accepted([60], high - 1) and not is_accepted([61], high)
    assert all(is_accepted(option, high) for option in search.options(60))


def test_a_part_of_four_numbers_counts_for_the_memory_that_it_takes():
    budget = Budget(7500, 1000)
    assert len(games.get("a,b -> (a-1, b)").kind.search.solved_afresh([(99, 0)], budget)) == 100
    with pytest.raises(TooLarge):
        games.get("a,b,c,d -> (a-1, b, c, d)").kind.search.solved_afresh([(99, 0, 0, 0)], budget)


def test_what_is_remembered_lets_nothing_larger_through():
    for rule, most in (("n -> n-1 if sorted([n]) != [7**7]", 100_000), ("n -> n-1 if n != 7**9", 3_000_000)):
        assert analyze(rule, str(most)).outcome == "loss"
        with pytest.raises(TooLarge):
            analyze(rule, str(2 * most))


def test_an_allowance_tells_a_long_question_from_one_that_is_refused():
    with pytest.raises(AllowanceSpent):
        within(1000, analyze, "n -> n-k for k in 1..n if k > 1", "500")
    with pytest.raises(TooLarge) as caught:
        within(1000, analyze, "n -> n-k for k in 1..n if k > 1", str(10**12))
    assert not isinstance(caught.value, AllowanceSpent)


@pytest.mark.parametrize(
    ("rule", "position"),
    [
        ("n -> [n-1, n-1]", "9"),
        ("n -> n-1 for k in 1..50000 if k = 1", "3"),
        ("n -> 2000000 if n = 1; 0 if n > 1", "1"),
        ("n -> [n-1, n-1, n-1, n-1, n-1, n-1, n-1, n-1, n-1] if n = 1000", "1000"),
    ],
)
def test_a_match_is_refused_if_play_could_outgrow_its_card(rule, position):
    ruleset = games.get(rule)
    assert starts.checked_start(ruleset, position) and analyze(rule, position).outcome
    with pytest.raises(InputError, match=r"A match takes|fit on a button"):
        starts.vet_start(ruleset, ruleset.notation.parse_position(position))


def test_a_functions_own_key_error_is_not_taken_for_a_part():
    arrows = {"start": ["missing"]}
    with pytest.raises(KeyError, match="missing"):
        analyze(lambda vertex: [[to] for to in arrows[vertex]], ["start"])
    with pytest.raises(KeyError, match="typo"):
        analyze(lambda part: {}["typo"] if part == 1 else [], [1])


def test_a_wide_option_pays_for_its_width():
    rule = "a,b -> [(k-999,0),(j,1)" + ",(0,0)" * 57 + "] for k in 1000..a for j in 1..b"
    status, _, err = nimsolve("analyze", rule, "1315,1315", prelude=CAPS)
    assert status == 2 and "too many steps" in err, err


@pytest.mark.parametrize(
    "description",
    [
        "read n; start n; h -> h-1 if h != 7; print [wins(h) for h in 1..10**7]",
        "read n; start n; h -> h-1; print [[0]*9000]*9000",
        "read n; start n; h -> k for k in range(h); print len(best(9000)) for i in 1..10**5",
        "cases t; read n; let a = sum(i for i in 1..10**6); start n; h -> h-1",
        "cases t; read n; start (n, n); a,b -> (a+1, b)",
    ],
)
def test_a_runaway_problem_is_refused_however_many_cases_it_has(description):
    given = "9000\n" + "".join(f"{number}\n" for number in range(9000)) if "cases" in description else "5"
    status, _, err = nimsolve("solve", "--game", description, stdin=given.encode(), prelude=CAPS)
    assert status == 2 and "too many steps" in err, err
