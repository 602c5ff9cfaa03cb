"""POJ 1067: Wythoff's game, a pair of heaps a line until the input ends."""

from collections.abc import Callable, Iterator
from random import Random

from solver.core.text import _, plural
from solver.games.wythoff import Square, is_lost, lower
from solver.judging.answers import either
from solver.judging.problem import InGame, Mistake, Problem, Symptom
from solver.judging.shrinking import smaller
from solver.language.reader import Reader

MAX_HEAP = 10**9
_MANY_CASES = 50_000
"""The statement sets no limit."""
_LAST_PAIR = 381_966_011
"""The largest k with ⌊kφ⌋ + k within the limit."""


def read(reader: Reader) -> Square:
    a, b = reader.exactly(2, lambda n: plural("{n} heap", "{n} heaps", n))
    reader.limit("a, b", max(a, b), 0, MAX_HEAP)
    return a, b


def _pair(k: int) -> Square:
    return lower(k), lower(k) + k


def generate(rng: Random) -> list[Square]:
    # kφ is nearest to a whole number when k is a Fibonacci number, and rounding errors show there.
    fibonacci = [1, 2]
    while sum(fibonacci[-2:]) < _LAST_PAIR:
        fibonacci.append(sum(fibonacci[-2:]))
    cases = [(0, 0), (0, 1), (MAX_HEAP, 0), (MAX_HEAP, MAX_HEAP)]
    for k in [
        *fibonacci[:3],
        *fibonacci[-8:],
        _LAST_PAIR,
        *(rng.randint(4, 1 << bits) for bits in range(4, 29, 2)),
    ]:
        a, b = _pair(k)
        step = rng.choice([-1, 1]) if b < MAX_HEAP else -1
        cases += [(a, b) if len(cases) % 4 else (b, a), rng.choice([(a + step, b + step), (b, a + step)])]
    rng.shuffle(cases)
    return cases


def largest(rng: Random) -> list[Square]:
    lost = (_pair(rng.randint(0, _LAST_PAIR - 1)) for _case in range(_MANY_CASES))
    return [(a, b + rng.randint(0, 1)) for a, b in lost]


def _is_on_a_knife_edge(case: Square) -> bool:
    """Whether kφ is within a millionth of a whole number, next to the smaller heap."""
    k = abs(case[0] - case[1])
    return abs(min(case) - lower(k)) <= 1 and lower(k * 10**6) % 10**6 in (0, 10**6 - 1) and k > 10**6


_ROUNDING = _(
    "This is floating-point rounding: in every wrong case, k times the golden ratio is within a millionth of a "
    "whole number. The real judge may not catch it. In integers, ⌊kφ⌋ is (k + isqrt(5·k·k)) / 2."
)


def simpler(case: Square) -> Iterator[Square]:
    a, b = case
    for k in smaller(abs(a - b), 0):
        x, y = _pair(k)
        yield from ((x, y), (y, x), (x + 1, y + 1))
    yield from ((less, b) for less in smaller(a, 0))
    yield from ((a, less) for less in smaller(b, 0))


def _program(lost: Callable[[int, int], bool]) -> Callable[[Square], str]:
    return lambda case: "0" if lost(*case) else "1"


def _with_phi(phi: float) -> Callable[[Square], str]:
    return _program(lambda a, b: min(a, b) == int(abs(a - b) * phi))


PROBLEM = Problem[Square](
    key="poj-wythoff",
    title="POJ 1067 Wythoff",
    framing="until_end",
    max_cases=None,
    read=read,
    write=lambda case: f"{case[0]} {case[1]}",
    answer=_program(is_lost),
    answers=either(0, 1),
    explain=lambda case: InGame("wythoff", (case,)).explained(),
    positions=lambda case: [InGame("wythoff", (case,))],
    generate=generate,
    largest=largest,
    simpler=simpler,
    mistakes=lambda: [
        Mistake(_("the rule of plain Nim, the XOR of all heaps"), _program(lambda a, b: a == b)),
        Mistake(
            _("assuming that the first heap is the smaller"), _program(lambda a, b: a <= b and is_lost(a, b))
        ),
        Mistake(_("rounding the golden ratio to {phi}", phi=1.618), _with_phi(1.618)),
        Mistake(_("keeping the golden ratio in a 32-bit float"), _with_phi(1.6180340051651)),
    ],
    pairs="large",
    symptoms=[Symptom(_ROUNDING, _is_on_a_knife_edge)],
    megabytes=64,  # the judge's 10 MB would fail a runtime such as Python's before it read a line
)
