"""S-Nim (Kattis): a set of amounts, and a letter for each of several positions.

POJ 2960 and HDU 1536 put several such cases in a file and end it with 0. That is read too.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import reduce
from itertools import takewhile
from operator import xor
from random import Random

from solver.core.explanation import Sentence
from solver.core.notation import spaced
from solver.core.text import _, plural
from solver.impartial import grundy
from solver.impartial.nimbers import mex
from solver.judging.answers import Letters
from solver.judging.formats import subtracting
from solver.judging.problem import Explanation, Mistake, Problem
from solver.judging.shrinking import fewer, smaller
from solver.language.reader import EndOfInput, Reader

MAX_COUNT, MAX_SIZE = 100, 10_000
_HARD_HEAP = 10**5

Heaps = Sequence[int]
Case = tuple[Sequence[int], Sequence[Heaps]]
"""The amounts and the positions."""


def read(reader: Reader) -> Case:
    (count,) = reader.exactly(1, lambda _count: _("a number {name}", name="k"))
    if count == 0:
        raise EndOfInput
    reader.limit("k", count, 1, MAX_COUNT)
    amounts, positions = subtracting.read_amounts(reader, count, _HARD_HEAP), []
    reader.limit("s", max(amounts), 1, MAX_SIZE)
    for _position in range(reader.number("m", 1, MAX_COUNT)):
        heaps = reader.exactly(reader.number("l", 1, MAX_COUNT), lambda n: plural("{n} heap", "{n} heaps", n))
        if max(heaps, default=0) > _HARD_HEAP:
            raise reader.error(reader.taken - 1, _("a heap may be at most {limit}.", limit=_HARD_HEAP))
        reader.limit("h", max(heaps, default=0), 0, MAX_SIZE)
        positions.append(heaps)
    return amounts, positions


def _highest(case: Case) -> int:
    return max((heap for heaps in case[1] for heap in heaps), default=0)


def _values(amounts: Sequence[int], last: int) -> Callable[[int], int]:
    usable = tuple(sorted({amount for amount in amounts if amount <= last}))
    return grundy.subtraction_table(usable, last).value if usable else lambda _heap: 0


def _program(wins: Callable[[list[int], Heaps], object]) -> Callable[[Case], str]:
    def answer(case: Case) -> str:
        value = _values(case[0], _highest(case))
        return "".join("W" if wins(list(map(value, heaps)), heaps) else "L" for heaps in case[1])

    return answer


def _nim_sum(values: Sequence[int], _heaps: Heaps = ()) -> int:
    return reduce(xor, values, 0)


def _until_one_is_too_large(amounts: Sequence[int], last: int) -> list[int]:
    values: list[int] = []
    for heap in range(last + 1):
        options = {values[heap - amount] for amount in takewhile(heap.__ge__, amounts)}
        values.append(mex(options))
    return values


def _assuming_order(case: Case) -> str:
    values = _until_one_is_too_large(case[0], _highest(case))
    return "".join("W" if _nim_sum([values[heap] for heap in heaps]) else "L" for heaps in case[1])


def _case(rng: Random, amounts: list[int], top: int, most_heaps: int) -> Case:
    """Every other position is lost: its last heap is chosen to be worth what the rest are."""
    value = _values(amounts, top)
    worth = {value(heap): heap for heap in rng.sample(range(top + 1), min(top + 1, 500))}
    positions = []
    for index in range(MAX_COUNT):
        heaps = [
            rng.choice([top, rng.randint(0, top), rng.randint(0, min(top, 30))])
            for _heap in range(rng.randint(most_heaps // 2, most_heaps - 1))
        ]
        positions.append([*heaps, worth.get(_nim_sum(list(map(value, heaps))) ^ index % 2, 0)])
    rng.shuffle(positions)
    return amounts, positions


def generate(rng: Random) -> list[Case]:
    return [
        _case(
            rng,
            rng.sample(range(1, rng.choice([12, 40])), rng.randint(3, 8)),
            rng.choice([40, 500, MAX_SIZE]),
            5,
        )
    ]


def largest(rng: Random) -> list[Case]:
    amounts = [*rng.sample(range(1, 150), MAX_COUNT - 10), *rng.sample(range(150, MAX_SIZE), 9), MAX_SIZE]
    positions = _case(rng, amounts, MAX_SIZE, MAX_COUNT)[1]
    return [(amounts, [[*heaps, *[0] * (MAX_COUNT - len(heaps))] for heaps in positions])]


def simpler(case: Case) -> Iterator[Case]:
    amounts, positions = case
    if len(positions) > 1:
        yield from ((amounts, rest) for rest in fewer(positions))
        return
    heaps = positions[0]
    for tiny in ([1], [2], [1, 2], [2, 1], [3, 1]):
        yield from ((tiny, [small]) for small in ([1], [2], [3], [1, 1], [1, 2], [2, 2], [1, 3]))
    yield from ((amounts, [rest]) for rest in fewer(heaps))
    yield from ((rest, positions) for rest in fewer(amounts))
    for index, heap in enumerate(heaps):
        for less in [*range(min(heap, 12)), *smaller(heap, 0)]:
            yield amounts, [[*heaps[:index], less, *heaps[index + 1 :]]]


def explain(case: Case) -> Explanation:
    steps, analysis = subtracting.in_game(case[0], *(case[1][0] if case[1] else ())).explained()
    which = (
        [Sentence(_("This is the first of the case's {n} positions.", n=len(case[1])))]
        if len(case[1]) > 1
        else []
    )
    return Explanation((*which, *steps), analysis)


PROBLEM = Problem[Case](
    key="snim",
    title="S-Nim",
    framing="until_end",
    max_cases=None,
    ending_elsewhere="0",
    read=read,
    write=lambda case: "\n".join(
        [
            spaced([len(case[0]), *case[0]]),
            str(len(case[1])),
            *(spaced([len(heaps), *heaps]) for heaps in case[1]),
        ]
    ),
    answer=_program(_nim_sum),
    answers=Letters(
        "[WL]*",
        _("one line of W and L"),
        lambda case, n: (case[0], case[1][n - 1 : n]),
        lambda n: _("Wrong answer, first for position {n}.", n=n),
    ),
    explain=explain,
    positions=lambda case: [subtracting.in_game(case[0], *heaps) for heaps in case[1]],
    generate=generate,
    largest=largest,
    simpler=simpler,
    mistakes=lambda: [
        Mistake(
            _("the rule of plain Nim, the XOR of all heaps"), _program(lambda _values, heaps: _nim_sum(heaps))
        ),
        Mistake(
            _("keeping only whether each part is won, and not its Grundy value"),
            _program(lambda values, _heaps: sum(map(bool, values)) % 2),
        ),
        Mistake(_("adding the values instead of XOR-ing them"), _program(lambda values, _heaps: sum(values))),
        Mistake(_("assuming that the moves are sorted"), _assuming_order),
    ],
    cost=lambda case: _highest(case) * (8 + len(case[0])),
)
