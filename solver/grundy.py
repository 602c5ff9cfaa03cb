"""Grundy values of one heap in a subtraction game or an octal game, and proofs of their periods.

A subtraction game's next value depends only on the last max(S) values, so a repeat of that window
proves a period. For an octal game that removes at most t, the Guy–Smith theorem applies: if
G(n + p) = G(n) for n0 ≤ n < 2·n0 + p + t, with n0 ≥ 1, then it holds for every n ≥ n0.

>>> table("1,3,4")[1:], table("0.77")[1:]
((0, 7), (71, 12))
"""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import count, islice
from operator import xor
from typing import NamedTuple

from solver import notation
from solver.nimbers import mex
from solver.text import NotationError, Text, TooLarge, _, quoted

MAX_AMOUNT, MAX_AMOUNTS = 10_000, 100
SUBTRACTION_HEAPS, OCTAL_HEAPS = 1_000_000, 25_000
"""How far to look for a period unless told otherwise."""
MAX_HEAPS = 10_000_000
_FIRST_LOOK = 127

LEAVES_NOTHING, LEAVES_ONE, LEAVES_TWO = 1, 2, 4
"""The bits of an octal code's k-th digit: the heaps that taking k may leave."""

Report = Callable[[int, int], object]
"""Is told the heap that a search has reached, and its limit."""


class Table(NamedTuple):
    values: Sequence[int]
    """From heap 0."""
    preperiod: int | None = None
    period: int | None = None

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


def parse_amounts(text: str) -> tuple[int, ...]:
    amounts = sorted(set(notation.numbers(text, "1,3,4")))
    if not amounts or amounts[0] < 1:
        raise NotationError(_("List the amounts that may be taken, each at least 1, like 1,3,4."))
    if len(amounts) > MAX_AMOUNTS or amounts[-1] > MAX_AMOUNT:
        raise TooLarge(
            _("A set may have up to {n} amounts, each up to {limit}.", n=MAX_AMOUNTS, limit=MAX_AMOUNT)
        )
    return tuple(amounts)


def parse_code(text: str) -> list[int]:
    """
    >>> parse_code("0.137")
    [0, 1, 3, 7]
    """
    code = re.fullmatch(r"([04]?)\.([0-7]{0,32})", text.strip())
    if not code:
        template = "{rule} is not an octal code: 0 or 4, a point, then up to 32 digits from 0 to 7."
        raise NotationError(Text(template, {"rule": quoted(text)}))
    return [int(digit) for digit in (code[1] or "0") + code[2].rstrip("0")]


def table(rule: str, upto: int | None = None, progress: Report | None = None) -> Table:
    """For a subtraction set such as `1,3,4` or, with a point in it, an octal code such as `0.77`."""
    if upto is not None and not 0 <= upto <= MAX_HEAPS:
        raise TooLarge(Text("--upto takes a number from 0 to {limit}.", {"limit": MAX_HEAPS}))
    if re.fullmatch(r"0[0-7]+", rule.strip()):
        raise NotationError(
            Text("An octal code needs its point: did you mean 0.{digits}?", {"digits": rule.strip()[1:]})
        )
    if "." not in rule:
        found = subtraction_table(parse_amounts(rule), SUBTRACTION_HEAPS if upto is None else upto, progress)
    else:
        found = octal_table(parse_code(rule), OCTAL_HEAPS if upto is None else upto, progress)
    return found if upto is None else found._replace(values=list(map(found.value, range(upto + 1))))


def subtraction_table(amounts: Sequence[int], limit: int, progress: Report | None = None) -> Table:
    def values() -> Iterator[int]:
        known = [-1] * amounts[-1]  # heaps below 0 are no options
        while True:
            known.append(mex([known[-amount] for amount in amounts]))
            yield known[-1]

    return _search(values(), limit, lambda _start, _period: amounts[-1], progress)


def octal_table(digits: Sequence[int], limit: int, progress: Report | None = None) -> Table:
    def values() -> Iterator[int]:
        known: list[int] = []
        splits: dict[int, set[int]] = {}
        for heap in count():
            if any(digit & LEAVES_TWO for digit in digits):
                half = heap // 2
                splits[heap] = set(map(xor, known[1 : half + 1], reversed(known[heap - half :])))
                splits.pop(heap - len(digits), None)
            options: set[int] = set()
            for taken, digit in enumerate(digits[: heap + 1]):
                rest = heap - taken
                if digit & LEAVES_NOTHING and not rest:
                    options.add(0)
                if digit & LEAVES_ONE and rest:
                    options.add(known[rest])
                if digit & LEAVES_TWO:
                    options |= splits[rest]
            known.append(mex(options))
            yield known[-1]

    def needed(start: int, period: int) -> int:
        return 2 * max(start, 1) - start + period + len(digits) - 1

    return _search(values(), limit, needed, progress)


def _search(
    source: Iterator[int], limit: int, needed: Callable[[int, int], int], progress: Report | None
) -> Table:
    """Takes values until `needed(start, period)` of them in a row repeat, or heap `limit` is reached."""
    values: list[int] = []
    goal = _FIRST_LOOK
    while True:
        goal = min(goal, limit)
        while len(values) <= goal:
            values += islice(source, min(500, goal + 1 - len(values)))
            if progress:
                progress(len(values) - 1, limit)
        for period, repeats in _repeats(values):
            start = len(values) - period - repeats
            if repeats >= needed(start, period):
                return Table(values, start, period)
        if goal == limit:
            return Table(values)
        goal += goal // 2


def _repeats(values: Sequence[int]) -> Iterator[tuple[int, int]]:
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
