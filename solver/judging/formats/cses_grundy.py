"""CSES 2207, Grundy's Game: split a heap into two of different sizes.

No heap from 1223 to 10^6 is lost. That is known by computation and not by proof, so larger heaps are refused.
"""

from functools import cache
from operator import xor
from random import Random

from solver.core.explanation import Sentence
from solver.core.text import _
from solver.impartial.nimbers import mex
from solver.judging.answers import either
from solver.judging.problem import Explanation, InGame, Mistake, Problem
from solver.judging.shrinking import smaller
from solver.language.reader import Reader

MAX_CASES, MAX_HEAP = 10**5, 10**6
LAST_LOST = 1222
_MAX_SEARCHED = 1500


def read(reader: Reader) -> int:
    heap = reader.number("n", 1, MAX_HEAP)
    if heap > MAX_HEAP:
        raise reader.error(reader.taken - 1, _("a heap may be at most {limit}.", limit=MAX_HEAP))
    return heap


@cache
def _lost_heaps() -> frozenset[int]:
    values: list[int] = []
    for heap in range(LAST_LOST + 1):
        smaller_parts = (heap - 1) // 2
        values.append(mex(map(xor, values[1 : smaller_parts + 1], reversed(values[heap - smaller_parts :]))))
    return frozenset(heap for heap, value in enumerate(values) if not value)


def _word(wins: object) -> str:
    return "first" if wins else "second"


def answer(heap: int) -> str:
    return _word(heap not in _lost_heaps())


def explain(heap: int) -> Explanation:
    if heap <= _MAX_SEARCHED:
        return InGame("grundy", (heap,)).explained()
    known = _(
        "The player to move wins. Up to 10^6, the last lost heap is {last}: that is known by computation, not by "
        "proof. So work out the values up to there, and answer first for every larger heap.",
        last=LAST_LOST,
    )
    return Explanation([Sentence(known)])


def generate(rng: Random) -> list[int]:
    lost = sorted(_lost_heaps() - {0})
    cases = [
        *lost,
        *(heap + rng.choice([1, 2, 3]) for heap in lost),
        MAX_HEAP,
        *rng.sample(range(LAST_LOST, MAX_HEAP), 10),
    ]
    rng.shuffle(cases)
    return cases


def _table_to(size: int) -> Mistake[int]:
    name = _("calling every heap past {n} won, though {last} is lost", n=size, last=LAST_LOST)
    return Mistake(name, lambda heap: _word(heap > size or heap not in _lost_heaps()), rare=size >= 1000)


PROBLEM = Problem[int](
    key="cses-grundy",
    title="CSES Grundy's Game",
    framing="counted",
    max_cases=MAX_CASES,
    read=read,
    write=str,
    answer=answer,
    answers=either("first", "second"),
    explain=explain,
    positions=lambda heap: [InGame("grundy", (heap,))],
    generate=generate,
    largest=lambda rng: [rng.randint(1, rng.choice([2000, MAX_HEAP])) for _case in range(MAX_CASES)],
    simpler=lambda heap: iter([*range(1, min(heap, 12)), *sorted(_lost_heaps() - {0}), *smaller(heap, 1)]),
    mistakes=lambda: [
        Mistake(_("allowing a split into equal heaps"), lambda heap: _word(heap % 2 == 0)),
        Mistake(
            _("a period of 3, which the first values suggest"), lambda heap: _word(heap > 2 and heap % 3 != 1)
        ),
        *map(_table_to, (100, 500, 1000)),
    ],
    cost=lambda _heap: 1,  # an explanation may search
    megabytes=512,
)
