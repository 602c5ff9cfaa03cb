"""Formats against plain solutions written from their statements, and every test against the statement's promises."""

from functools import cache
from itertools import islice
from random import Random

import pytest

from solver import solve
from solver.judging import problems
from solver.judging.solving import is_valid
from solver.judging.testing import Size, make_tests, strong_cases
from tests.solver import brute


def won_heaps(last, amounts):
    won = []
    for heap in range(last + 1):
        won.append(any(amount <= heap and not won[heap - amount] for amount in amounts))
    return won


def take(numbers, count):
    return [int(next(numbers)) for _ in range(count)]


def dp_k(numbers):
    count, heap = take(numbers, 2)
    yield "First" if won_heaps(heap, take(numbers, count))[-1] else "Second"


def bachet(numbers):
    for heap in map(int, numbers):
        yield "Stan wins" if won_heaps(heap, take(numbers, *take(numbers, 1)))[-1] else "Ollie wins"


def snim(numbers):
    amounts, values = take(numbers, *take(numbers, 1)), []
    for heap in range(10_001):
        values.append(brute.mex(values[heap - amount] for amount in amounts if amount <= heap))
    positions = [take(numbers, *take(numbers, 1)) for _ in range(*take(numbers, 1))]
    yield "".join("W" if brute.xor(values[heap] for heap in heaps) else "L" for heaps in positions)


def euclid(numbers):
    def wins(high, low):
        return low > 0 and (high // low > 1 or not wins(low, high - low))

    while any(pair := take(numbers, 2)):
        yield "Stan wins" if wins(max(pair), min(pair)) else "Ollie wins"


def counted(case, words):
    return lambda numbers: [words[not case(numbers)] for _ in range(*take(numbers, 1))]


@cache
def split_values():
    values = []
    for heap in range(2001):
        values.append(brute.mex(values[a] ^ values[heap - a] for a in range(1, (heap + 1) // 2)))
    return values


@cache
def pins_value(row):
    return brute.mex(
        pins_value(a) ^ pins_value(row - down - a) for down in (1, 2) for a in range(row - down + 1)
    )


def tree(numbers):
    edges = [set(take(numbers, 2)) for _ in range(take(numbers, 1)[0] - 1)]

    def value(vertex, parent):
        total = 0
        for other in [sum(edge) - vertex for edge in edges if vertex in edge and parent not in edge]:
            total ^= 1 + value(other, vertex)
        return total

    return value(1, 0)


def table(numbers):
    (side,) = take(numbers, 1)
    rows = [take(numbers, side) for _ in range(side)]

    @cache
    def wins(height, width):
        return bool(height and width) and (
            (sum(rows[height - 1][:width]) % 2 == 0 and not wins(height - 1, width))
            or (sum(row[width - 1] for row in rows[:height]) % 2 == 0 and not wins(height, width - 1))
        )

    return wins(side, side)


PLAIN = {
    "dp-k": dp_k,
    "bachet": bachet,
    "snim": snim,
    "euclid": euclid,
    "cses-grundy": counted(
        lambda n: (heap := int(next(n))) > 2000 or split_values()[heap], ("first", "second")
    ),
    "cses-another": counted(lambda n: any(x % 2 for x in take(n, *take(n, 1))), ("first", "second")),
    "bowling-pins": counted(
        lambda n: next(n) and brute.xor(pins_value(len(r)) for r in next(n).split("X")), ("WIN", "LOSE")
    ),
    "deforestation": counted(tree, ("Alice", "Bob")),
    "parigame": counted(table, ("YES", "NO")),
}


@pytest.mark.parametrize("key", PLAIN)
def test_generated_tests_have_the_answers_of_a_plain_solution(key):
    list(map(pins_value, range(301)))
    for seed in range(10 if key == "dp-k" else 1):
        made = make_tests(key, seed)
        assert list(PLAIN[key](iter(made.input.split()))) == made.output.splitlines()


def test_another_game_against_a_search():
    def options(heaps):
        subsets = [[heap - (chosen >> i & 1) for i, heap in enumerate(heaps)] for chosen in range(1, 8)]
        return [tuple(left) for left in subsets if min(left) >= 0]

    value, rng = brute.values_under(options), Random(0)
    for heaps in (tuple(rng.choices(range(1, 6), k=3)) for _ in range(60)):
        assert (problems.get("cses-another").answer(heaps) == "first") == (value(heaps) != 0)


MOST_CASES = {
    "cses-grundy": 10**5,
    "mmmgame": 474,
    "winstrat": 20,
    "bachet": 100,
    "bowling-pins": 1000,
    "deforestation": 100,
}


@pytest.mark.parametrize("key", [key for key in problems.KEYS if key != "nim-product"])
def test_the_largest_test_has_the_most_cases_allowed_and_keeps_the_statement(key):
    made = make_tests(key, 1, Size.LARGEST)
    assert solve(key, made.input) == (made.output, (), None) and len(made.input) <= 4 << 20
    if most := MOST_CASES.get(key, 200_000 if key.startswith("cses-") and key != "cses-sticks" else None):
        assert made.output.count("\n") == most


def test_every_stick_game_has_the_move_1_and_no_move_twice():
    problem = problems.get("cses-sticks")
    for seed in range(8):
        (case,) = strong_cases(problem, seed)
        smaller = [one for one in islice(problem.simpler(case), 200) if is_valid(problem, [one])]
        assert smaller
        for last, amounts in [case, *smaller]:
            assert 1 in amounts and len(set(amounts)) == len(amounts) and max(amounts) <= last


@pytest.mark.parametrize(
    ("key", "text", "warning"),
    [
        ("cses-sticks", "10 2 2 3", "one of the moves is 1"),
        ("cses-sticks", "10 3 1 3 3", "all different"),
        ("bachet", "9 2 2 3", "one of the moves is 1"),
        ("bachet", "9 1 1\n" * 101, "T = 101"),
        ("dp-k", "2 9 3 2", "rising order"),
        ("dp-k", "1 2 3", "a = 3"),
        ("euclid", "3 4", "lacks its last line, 0 0"),
        ("euclid", f"{2**31} 4 0 0", "beyond"),
        ("euclid", "3 4 0 0 5 6", "after the last case"),
        ("bowling-pins", "1 2 XX", "at least one pin"),
        ("snim", "1 2 1 1 10001", "h = 10001"),
        ("parigame", "1 1 0", "a = 0"),
        ("cses-another", "1 1 0", "x = 0"),
    ],
)
def test_solve_warns_of_a_broken_limit_or_promise(key, text, warning):
    assert warning in solve(key, text).warnings[0]


@pytest.mark.parametrize(
    ("key", "text", "cause"),
    [
        ("cses-grundy", "1 1000001", "at most 1000000"),
        ("bowling-pins", "1 3 II", "has 2 pins"),
        ("bowling-pins", "1 2 IO", "a row of I and X"),
        ("deforestation", "1 4 1 2 2 1 3 4", "do not make a tree"),
        ("deforestation", "1 2 1 5", "do not make a tree"),
        ("bachet", "9 2 1 0", "at least one stick"),
    ],
)
def test_what_has_no_sure_answer_is_refused(key, text, cause):
    with pytest.raises(ValueError, match=cause):
        solve(key, text)


def test_snim_as_other_judges_lay_it_out():
    positions = "3 2 5 12 3 2 4 7 4 2 3 7 12"
    assert solve("snim", f"2 2 5 {positions} 5 1 2 3 4 5 {positions} 0") == ("LWW\nWWL\n", (), None)
