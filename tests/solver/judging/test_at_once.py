"""The one-pass answers to large plain inputs, against reading a case at a time."""

from random import Random

import pytest

from solver import InputError, nim_product, solve
from solver.cli import _parsed
from solver.cli.arguments import parse
from solver.judging import problems
from solver.judging.solving import Input

READS = "cases T in 1..5; read n in 1..4; read a[n] in 1..9; parts a; "
PROBLEMS = [
    *("cses-nim", "cses-nim2", "cses-stair", "cses-another", "mmmgame"),
    READS + "h -> h-k for k in 1..h",
    READS + "h -> h-k for k in 1..3",
    READS + "h -> h-k for k in 2..3; say A | B",
    "cases T; read a[]; parts a; h -> h-k for k in 1..h; stuck wins",
]


def outcome(problem, text):
    try:
        return solve(problem, text)
    except InputError as error:
        return str(error)


@pytest.mark.parametrize("key", PROBLEMS)
def test_sound_and_damaged_inputs_get_the_same_answers_and_warnings_either_way(key):
    rng, problem, quick = Random(1), problems.get(key), 0
    for _input in range(150):
        cases = [
            [rng.randint(1, 9) for _heap in range(rng.randint(1, 4))] for _case in range(rng.randint(1, 5))
        ]
        numbers = [len(cases), *(number for case in cases for number in (len(case), *case))]
        if rng.random() < 0.5:
            at = rng.randrange(len(numbers))
            numbers[at : at + rng.randint(0, 1)] = rng.sample([0, 1, 6, 10, 5000, 10**10], rng.randint(0, 1))
        text = " ".join(map(str, numbers))
        quick += Input(problem, text).answered_at_once() is not None
        assert outcome(problem, text) == outcome(problem._replace(at_once=lambda _reader: None), text), text
    assert 70 < quick < 150


def test_a_description_still_warns_of_a_case_that_ends_inside_a_line():
    assert "middle of a line" in solve(PROBLEMS[5], "2\n1\n2 1\n3\n").warnings[0]


def test_many_nim_products_at_once():
    rng = Random(1)
    pairs = [(rng.getrandbits(rng.choice([0, 1, 8, 33, 64])), rng.getrandbits(64)) for _pair in range(17_000)]
    lines = "".join(f"{a} {b}\n" for a, b in pairs)
    expected = "".join(f"{nim_product(a, b)}\n" for a, b in pairs)
    assert Input(problems.get("nim-product"), f"{len(pairs)}\n{lines}").answered_at_once() == expected
    assert "ends early" in outcome("nim-product", f"{len(pairs) + 1}\n{lines}")


@pytest.mark.parametrize("words", [["solve"], ["solve", "a.in"]])
def test_a_plain_solve_has_the_arguments_that_argparse_would_give_it(words):
    assert vars(_parsed(words)) == vars(parse(words))


def test_too_many_heaps_in_all_are_warned_of_at_the_same_case():
    problem, text = problems.get("cses-nim"), "3 " + ("100000 " + "1 " * 100_000) * 3
    assert Input(problem, text).answered_at_once()
    assert solve(problem, text) == solve(problem._replace(at_once=lambda _reader: None), text)
    assert "Case 3: Σn = 300000" in solve(problem, text).warnings[0]
