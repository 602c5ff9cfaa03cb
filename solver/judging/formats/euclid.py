"""Euclid's Game (Kattis, UVa 10368): pairs until `0 0`. Stan moves first."""

from collections.abc import Callable, Iterator
from random import Random

from solver.core.text import _, plural
from solver.games.theorems import Pair, euclid_is_lost
from solver.games.wythoff import lower
from solver.judging.answers import either
from solver.judging.problem import InGame, Mistake, Problem
from solver.judging.shrinking import smaller
from solver.language.reader import EndOfInput, Reader

LARGEST = 2**31 - 1
_MANY_CASES = 20_000
"""The statement sets no limit."""


def read(reader: Reader) -> Pair:
    a, b = reader.exactly(2, lambda n: plural("{n} number", "{n} numbers", n))
    if a == b == 0:
        raise EndOfInput
    reader.limit("a, b", max(a, b) if a and b else 0, 1, LARGEST)
    return a, b


def _program(wins: Callable[[int, int], object]) -> Callable[[Pair], str]:
    return lambda pair: "Stan wins" if wins(*pair) else "Ollie wins"


def _by_steps(a: int, b: int, has_a_choice: Callable[[int, int], bool]) -> bool:
    """Whoever first has a choice wins. Until then the moves are forced."""
    (low, high), mover = sorted((a, b)), True
    while low and high % low and not has_a_choice(low, high):
        low, high, mover = high % low, low, not mover
    return mover


def _wrapped(number: int) -> int:
    return (number + 2**31) % 2**32 - 2**31


def generate(rng: Random) -> list[Pair]:
    fibonacci = [1, 2]
    while sum(fibonacci[-2:]) <= LARGEST:
        fibonacci.append(sum(fibonacci[-2:]))
    cases = [
        (1, 1),
        (7, 7),
        (LARGEST, LARGEST),
        (LARGEST, 1),
        (LARGEST - 1, LARGEST),
        *zip(fibonacci[-9:], fibonacci[-8:], strict=False),
    ]
    for top in [9, 9, 30, 30, 30, 1000, 1000, 10**6, 10**6, *[LARGEST * 3 // 5] * 4]:
        low = rng.randint(top * 9 // 10 if top > 10**6 else 2, top)
        cases += [
            (low, lower(low)),
            (low, lower(low) + 1),
            (low, rng.randint(low + 1, max(low + 1, lower(low)))),
        ]
    rng.shuffle(cases)
    return [pair if rng.random() < 0.5 else pair[::-1] for pair in cases]


def simpler(pair: Pair) -> Iterator[Pair]:
    a, b = pair
    yield from ((x, total - x) for total in range(2, 14) for x in range(1, total))
    yield from ((max(1, a // part), max(1, b // part)) for part in (1000, 10, 2))
    yield from ((less, b) for less in smaller(a, 1))
    yield from ((a, less) for less in smaller(b, 1))


PROBLEM = Problem[Pair](
    key="euclid",
    title="Euclid's Game",
    framing="until_end",
    max_cases=None,
    ending="0 0",
    read=read,
    write=lambda pair: f"{pair[0]} {pair[1]}",
    answer=_program(lambda a, b: not euclid_is_lost((a, b))),
    answers=either("Stan wins", "Ollie wins"),
    explain=lambda pair: InGame("euclid", (pair,)).explained(),
    positions=lambda pair: [InGame("euclid", (pair,))],
    generate=generate,
    largest=lambda rng: [
        (rng.randint(1, LARGEST), rng.randint(1, rng.choice([9, LARGEST]))) for _case in range(_MANY_CASES)
    ],
    simpler=simpler,
    mistakes=lambda: [
        Mistake(
            _("always taking as much as possible"),
            _program(lambda a, b: _by_steps(a, b, lambda _low, _high: False)),
        ),
        Mistake(
            _("looking only at the first move"), _program(lambda a, b: a == b or max(a, b) >= 2 * min(a, b))
        ),
        Mistake(
            _("calling two equal numbers lost"), _program(lambda a, b: a != b and not euclid_is_lost((a, b)))
        ),
        Mistake(
            _("rounding the golden ratio to {phi}", phi=1.618),
            _program(lambda a, b: a == b or max(a, b) > 1.618 * min(a, b)),
        ),
        Mistake(
            _("doubling a number in 32 bits, which overflows"),
            _program(lambda a, b: _by_steps(a, b, lambda low, high: high >= _wrapped(2 * low))),
        ),
    ],
    pairs="large",
    cost=lambda _pair: 1,  # an explanation may search
)
