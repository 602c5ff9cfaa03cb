"""Grundy values of one heap in a subtraction game or an octal game, and proofs of their periods.

A subtraction game's next value depends only on the last max(S) values, so a repeat of that window
proves a period. For an octal game that removes at most t, the Guy–Smith theorem applies: if
G(n + p) = G(n) for n0 ≤ n < 2·n0 + p + t, with n0 ≥ 1, then it holds for every n ≥ n0.

>>> subtraction_table((1, 3, 4), 1000)[1:3], octal_table(parse_code("0.77"), 1000)[1:3]
((0, 7), (71, 12))
"""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import count, islice
from typing import Any, NamedTuple

from solver.core import budget
from solver.core.text import NotationError, Text, TooLarge, _, quoted
from solver.impartial import amounts as sets
from solver.impartial.nimbers import mex
from solver.impartial.splitting import SplitValues

SUBTRACTION_HEAPS, OCTAL_HEAPS = 1_000_000, 25_000
"""How far to look for a period unless told otherwise."""
FURTHER_STEPS = 60_000_000
"""A sparse octal game may be followed past that, for this much work."""
_FIRST_LOOK, _FURTHEST_HEAP = 127, 1_000_000
_STEPS_IN_A_RUN = 6
"""A run of amounts costs as much as this many single ones."""

LEAVES_NOTHING, LEAVES_ONE, LEAVES_TWO = 1, 2, 4
"""The bits of an octal code's k-th digit: the heaps that taking k may leave."""

Report = Callable[[int, int], object]
"""Is told the heap that a search has reached, and its limit."""


BLANK = -(1 << 600)
"""In a table, for a part at which the rule fails. A statement may well exclude it."""


class Table(NamedTuple):
    values: Sequence[int]
    """From heap 0."""
    preperiod: int | None = None
    period: int | None = None
    why_blank: Text | None = None
    """Of the first of its values that is `BLANK`."""

    def value(self, heap: int) -> int:
        if heap < len(self.values):
            return self.values[heap]
        if self.period is None or self.preperiod is None:
            raise TooLarge(
                _(
                    "No period shows in the first {n} values, so larger heaps cannot be answered.",
                    n=len(self.values),
                )
            )
        return self.values[self.preperiod + (heap - self.preperiod) % self.period]


def parse_code(text: str) -> list[int]:
    """
    >>> parse_code("0.137")
    [0, 1, 3, 7]
    """
    code = re.fullmatch(r"([04]?)\.([0-7]{0,32})", text.strip())
    if not code:
        raise NotationError(
            _(
                "{rule} is not an octal code: 0 or 4, a point, then up to 32 digits from 0 to 7.",
                rule=quoted(text),
            )
        )
    return [int(digit) for digit in (code[1] or "0") + code[2].rstrip("0")]


def format_code(digits: Sequence[int]) -> str:
    return f"{digits[0]}.{''.join(map(str, digits[1:])) or 0}"


class _RangeValues(Sequence[int]):
    """One period of a plain range a..b, in which G(n) = ⌊n / a⌋."""

    def __init__(self, amounts: range) -> None:
        self._least, self._heaps = amounts[0], range(amounts[0] + amounts[-1])

    def __len__(self) -> int:
        return len(self._heaps)

    def __getitem__(self, heap: Any) -> Any:
        if isinstance(heap, slice):
            return [each // self._least for each in self._heaps[heap]]
        return self._heaps[heap] // self._least


def subtraction_table(amounts: sets.Amounts, limit: int, progress: Report | None = None) -> Table:
    if isinstance(amounts, range):
        return Table(_RangeValues(amounts), 0, amounts[0] + amounts[-1])
    runs = sets.runs(amounts)
    source = _by_amounts(tuple(amounts)) if len(amounts) <= _STEPS_IN_A_RUN * len(runs) else _by_runs(runs)
    steps = steps_a_heap(amounts)
    return _Search(source, lambda _start, _period: amounts[-1], lambda heaps: heaps * steps, progress).up_to(
        limit
    )


def steps_a_heap(amounts: sets.Amounts) -> int:
    return (
        0
        if isinstance(amounts, range)
        else 4 + min(len(amounts), _STEPS_IN_A_RUN * len(sets.runs(amounts))) // 3
    )


def _by_amounts(amounts: Sequence[int]) -> Iterator[int]:
    known = [-1] * amounts[-1]  # heaps below 0 are no options
    while True:
        known.append(mex([known[-amount] for amount in amounts]))
        yield known[-1]


def _by_runs(runs: Sequence[range]) -> Iterator[int]:
    """From one heap to the next, each run of amounts gains one option and loses one."""
    known = [-1] * runs[-1].stop
    counts, present = (
        [0] * (runs[-1].stop + 1),
        bytearray(runs[-1].stop + 1),
    )  # -1 is counted last, harmlessly
    ends = [(-run.start, -run.stop) for run in runs]
    while True:
        for nearest, farthest in ends:
            gained, lost = known[nearest], known[farthest]
            counts[gained] += 1
            counts[lost] -= 1
            present[gained], present[lost] = 1, counts[lost] != 0
        known.append(present.find(0))
        yield known[-1]


def octal_table(digits: Sequence[int], limit: int, progress: Report | None = None, further: int = 0) -> Table:
    """If few heaps are rare, it goes on past `limit` looking for a period, until `further` steps are spent."""
    nothing, one, two = (
        [taken for taken, digit in enumerate(digits) if digit & bit]
        for bit in (LEAVES_NOTHING, LEAVES_ONE, LEAVES_TWO)
    )
    heaps = SplitValues(two)

    def values() -> Iterator[int]:
        for heap in count():
            options = [heaps.values[heap - taken] for taken in one if taken < heap]
            yield heaps.add([0, *options] if heap in nothing else options)

    def needed(start: int, period: int) -> int:
        return 2 * max(start, 1) - start + period + len(digits) - 1

    search = _Search(values(), needed, lambda _count: heaps.steps, progress)
    table = search.up_to(limit)
    while (
        table.period is None
        and heaps.is_sparse
        and heaps.steps < further
        and len(table.values) < _FURTHEST_HEAP
    ):
        search.extend(goal := len(table.values) * 21 // 20, goal)
        table = search.table() if _second_half_repeats(heaps.values) else Table(table.values)
    return table


def _second_half_repeats(values: Sequence[int]) -> bool:
    """The theorem asks at least this, and bytes can be searched for it quickly."""
    return not isinstance(values, bytearray) or values.find(values[len(values) // 2 + 1 :], 0, -1) >= 0


def unequal_splits_table(limit: int, progress: Report | None = None) -> Table:
    """Of Grundy's game, in which no period is known."""
    heaps = SplitValues([0], unequal=True)
    search = _Search(
        (heaps.add([]) for _heap in count()),
        lambda _start, _period: limit,
        lambda _count: heaps.steps,
        progress,
    )
    search.extend(limit, limit)
    return Table(search.values)


@dataclass
class _Search:
    """Takes values until `needed(start, period)` of them in a row repeat."""

    source: Iterator[int]
    needed: Callable[[int, int], int]
    steps_for: Callable[[int], int]
    """The work that the first so many values have taken."""
    progress: Report | None
    values: list[int] = field(default_factory=list)

    def up_to(self, limit: int) -> Table:
        goal = _FIRST_LOOK
        while True:
            self.extend(min(goal, limit), limit)
            if (table := self.table()).period or goal >= limit:
                return table
            goal += goal // 2

    def extend(self, goal: int, limit: int) -> None:
        while len(self.values) <= goal:
            spent = self.steps_for(len(self.values))
            self.values += islice(self.source, min(500, goal + 1 - len(self.values)))
            budget.spend(self.steps_for(len(self.values)) - spent)
            if self.progress:
                self.progress(len(self.values) - 1, max(goal, limit))

    def table(self) -> Table:
        for period, length in repeats(self.values):
            start = len(self.values) - period - length
            if length >= self.needed(start, period):
                return Table(self.values, start, period)
        return Table(self.values)


def repeats(values: Sequence[int]) -> Iterator[tuple[int, int]]:
    """For each p in turn, how many of the last values equal the one p before: the Z algorithm."""
    back, size = values[::-1], len(values)
    lengths = [0] * size
    left = right = 0
    for period in range(1, size):
        length = min(lengths[period - left], right - period) if period < right else 0
        while period + length < size and back[length] == back[period + length]:
            length += 1
        lengths[period] = length
        if period + length > right:
            left, right = period, period + length
        yield period, length
