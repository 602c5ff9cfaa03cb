"""Every judge format: its answers, its tests and its diagnosis."""

import operator
import os
import subprocess
import sys
from functools import reduce
from itertools import product
from random import Random

import pytest

from solver import nim_product, solve
from solver.games import RULESETS
from solver.judging import problems
from solver.judging.checking import check, judge
from solver.judging.explaining import explain_case
from solver.judging.solving import Input
from solver.judging.testing import make_tests, strong_cases
from tests.solver import brute

SAMPLES = {
    "winstrat": ("4 100 1 0 0 100 3 0 1 0 20 0 30 100 2 2 3 3 2 10 2 1 2 2 3", ["0", "0", "0", "1"]),
    "cses-nim": ("3 4 5 7 2 5 2 4 1 3 3 5 6", ["first", "first", "second"]),
    "cses-nim2": ("3 4 5 7 2 5 2 4 1 3 4 4 4", ["first", "first", "second"]),
    "cses-stair": ("3 3 0 2 1 4 1 1 1 1 2 5 3", ["first", "second", "first"]),
    "cses-sticks": ("10 3 1 3 4", ["WLWWWWLWLW"]),
    "mmmgame": ("2 3 3 5 1 1 1", ["John", "Brother"]),
    "poj-wythoff": ("2 1 8 4 4 7", ["0", "1", "0"]),
    "nim-product": ("2 5 4 3141 5926", ["2", "14994"]),
    "cses-grundy": ("3 6 7 8", ["first", "second", "first"]),
    "cses-another": ("3 3 1 2 3 2 2 2 4 5 5 4 5", ["first", "second", "first"]),
    "dp-k": ("2 4 2 3", ["First"]),
    "snim": ("2 2 5 3 2 5 12 3 2 4 7 4 2 3 7 12", ["LWW"]),
    "bachet": (
        "20 3 1 3 8 22 3 1 3 8 999996 10 1 23 38 11 7 5 4 8 3 13",
        ["Stan wins", "Ollie wins", "Ollie wins"],
    ),
    "euclid": ("34 12 15 24 0 0", ["Stan wins", "Ollie wins"]),
    "bowling-pins": ("4 4 IXXI 4 XIIX 5 IIXII 5 IIIII", ["LOSE", "WIN", "LOSE", "WIN"]),
    "deforestation": ("1 5 1 2 3 1 3 4 4 5", ["Alice"]),
    "parigame": ("2 3 1 2 2 1 2 3 2 3 1 4" + " 2" * 16, ["YES", "NO"]),
}
every_problem = pytest.mark.parametrize("key", problems.KEYS)


@every_problem
def test_the_statements_samples(key):
    text, answers = SAMPLES[key]
    assert solve(key, text) == ("\n".join(answers) + "\n", (), None)
    assert explain_case(key, text, 1).steps


@pytest.mark.parametrize("key", ["cses-nim", "cses-nim2", "cses-stair", "mmmgame", "poj-wythoff"])
def test_answers_agree_with_a_search_of_the_game(key):
    problem = problems.get(key)
    cases = product(range(30), repeat=2) if key == "poj-wythoff" else product(range(1, 6), repeat=3)
    searchers = {game: brute.searcher(ruleset) for game, ruleset in RULESETS.items()}
    for case in cases:
        ((game, position),) = problem.positions(case)
        assert (problem.answer(case) in ("first", "John", "1")) == searchers[game](position)


@pytest.mark.parametrize("seed", range(12))
def test_sticks_against_the_plain_recurrence(seed):
    rng = Random(seed)
    last = rng.choice([1, 2047, 2048, 7000])
    amounts = [
        rng.choice([rng.randint(1, 20), rng.randint(1, 5000), 2048, 4096]) for _ in range(rng.randint(1, 6))
    ]
    wins = []
    for heap in range(last + 1):
        wins.append(any(amount <= heap and not wins[heap - amount] for amount in amounts))
    assert problems.get("cses-sticks").answer((last, amounts)) == "".join("LW"[win] for win in wins[1:])


def test_a_short_input_cannot_ask_for_endless_output():
    with pytest.raises(ValueError, match="at most"):
        solve("cses-sticks", f"{10**15} 1 1")


@every_problem
def test_a_test_file_is_seeded_within_the_limits_and_accepted(key):
    made = make_tests(key, 5)
    assert made == make_tests(key, 5) != make_tests(key, 6)
    assert solve(key, made.input) == (made.output, (), None)
    assert check(key, made.input, made.output.replace("\n", " \r\n").encode("utf-16")).accepted
    if key != "nim-product":
        output = "".join(make_tests(key, seed).output for seed in range(30)) if key == "dp-k" else made.output
        answers = output.strip() if key in ("cses-sticks", "snim") else output.splitlines()
        assert 0.25 < answers.count(answers[0]) / len(answers) < 0.75


def test_the_files_of_one_verdict_take_turns_to_catch_each_mistake():
    problem = problems.get("dp-k")
    cases = [case for seed in range(5) for case in Input(problem, make_tests("dp-k", seed).input).cases()]
    assert all(
        any(mistake.answer(case) != problem.answer(case) for case in cases) for mistake in problem.mistakes()
    )


@pytest.mark.parametrize("key", [key for key in problems.KEYS if key != "dp-k"])
def test_every_known_mistake_is_caught_and_named(key):
    problem = problems.get(key)
    cases = strong_cases(problem, 2)
    for mistake in (mistake for mistake in problem.mistakes() if not mistake.rare):
        verdict = judge(problem, lambda: cases, "\n".join(map(mistake.answer, cases)))
        assert not verdict.accepted and str(mistake.name) in " ".join(map(str, verdict.diagnosis))


def mutants():
    """Written apart from the solver's own list of mistakes, and wider."""
    operations = [
        operator.mul,
        operator.and_,
        operator.or_,
        operator.xor,
        operator.add,
        min,
        max,
        lambda x, y: x,
    ]
    yield from operations
    for dx, dy in [(1, 1), (1, 0), (0, 1), (-1, -1), (-1, 0)]:
        yield lambda x, y, dx=dx, dy=dy: nim_product(max(0, x + dx), max(0, y + dy))
    for size in (10, 16, 32, 64, 100, 128, 256, 500, 512, 998):
        yield lambda x, y, size=size: nim_product(x, y) * (max(x, y) < size)
    for bits in range(1, 10):
        yield lambda x, y, bits=bits: nim_product(x % 2**bits, y % 2**bits)
    for bits in range(1, 16):
        yield lambda x, y, bits=bits: nim_product(x, y) % 2**bits


@pytest.mark.parametrize("seed", [*range(40), -1, 2**53 - 1])
def test_every_winstrat_file_is_half_lost_and_kills_every_mutant(seed):
    made = make_tests("winstrat", seed)
    cases = list(Input(problems.get("winstrat"), made.input).cases())
    expected = [answer == "1" for answer in made.output.split()]
    assert len(cases) == 20 and sum(expected) == 10
    assert (999, 99) in {(side, len(cells)) for side, cells in cases}
    assert any(0 in cell for _, cells in cases for cell in cells)
    for mutant in mutants():
        assert [
            reduce(operator.xor, (mutant(*cell) for cell in cells)) != 0 for _, cells in cases
        ] != expected


@pytest.mark.parametrize(
    ("key", "output", "message"),
    [
        ("winstrat", "", "empty"),
        ("winstrat", "0 0 0", "expected 4 answers, found 3"),
        ("winstrat", "0 0 0 1 1", "debugging output"),
        ("winstrat", "0001", "line break after each"),
        ("winstrat", "0\nCase 2: 0\n", 'Line 2 of the output has "Case"'),
        ("winstrat", '"0"\n"0"\n"0"\n"1"', "expected 0 or 1"),
        ("cses-sticks", "W L W W W W L W L W", "on one line"),
        ("cses-nim", "First first second", "Only the capitals differ"),
        ("cses-sticks", "WLW", "expected 10 letters, found 3"),
        ("cses-sticks", "WLWWWWWWLW", "first for a heap of 7"),
    ],
)
def test_wrong_counts_and_words_have_their_own_messages(key, output, message):
    verdict = check(key, SAMPLES[key][0], output)
    assert not verdict.accepted and message in str(verdict.summary)


def test_a_diagnosis_needs_evidence():
    def said(text, output):
        return str(check("winstrat", text, output).diagnosis[0])

    assert "too little" in said("1 4 2 1 1 2 3", "1")
    made = make_tests("winstrat", 1)
    answers = made.output.split()
    flipped = [str(1 - int(answer)) for answer in answers]
    assert "too little" in said(made.input, " ".join(flipped[:1] + answers[1:]))
    assert "no mistake that I know" in said(made.input, " ".join(flipped[:7] + answers[7:]))
    assert "opposite" in said(made.input, " ".join(flipped))
    assert 'Every answer is "1"' in said(made.input, "1 " * 20)


def test_a_failing_heap_below_every_move_is_explained_with_the_real_moves():
    verdict = check("cses-sticks", "10 1 5", "WWWWLLLLLW")
    assert (verdict.smallest.text, verdict.smallest.answer, verdict.smallest.analysis.winning) == (
        "1 1\n5",
        "L",
        False,
    )


def test_a_long_run_of_digits_with_a_stray_letter_is_a_wrong_word():
    assert "expected a whole number" in str(check("nim-product", "40" + " 2 3" * 40, "1" * 600 + "x").summary)


@pytest.mark.skipif(sys.platform != "linux", reason="the peak is read as Linux gives it")
def test_explaining_the_longest_case_that_discord_takes_stays_small():
    script = """
from solver.judging.explaining import explain_case
heaps = (4 << 20) // 2 - 20
assert explain_case("cses-nim2", f"1 {heaps + 1} 1 ".encode() + b"3 " * heaps, 1).analysis.winning
print(next(line for line in open("/proc/self/status") if "VmHWM" in line).split()[1])
"""
    # glibc otherwise raises this as it goes, and then keeps up to 24 MB of freed lists, or none, by chance.
    steady = {**os.environ, "MALLOC_MMAP_THRESHOLD_": str(128 << 10)}
    peak = subprocess.run([sys.executable, "-c", script], env=steady, capture_output=True, check=True).stdout
    assert int(peak) < 110 << 10
