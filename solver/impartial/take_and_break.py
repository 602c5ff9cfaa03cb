"""Take-and-break games: take some tokens from one heap, and perhaps leave it in two; whoever cannot move loses.

A rule gives a digit for each amount, as an octal code does: Kayles is 0.77. Once the values' period is
proven, any heap is answered at once.

>>> rule = TakeAndBreak({1: 7, 2: 7}, lambda: grundy.octal_table([0, 7, 7], 1000))
>>> rule.component.value(10**18), next(iter(rule.component.actions_to(5, 0)))
(1, Cut(first=3, last=3))
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from solver.core.explanation import MEX_RULE, Sentence, Step, Working, value_grid
from solver.core.text import Text, _
from solver.impartial import grundy, sums
from solver.impartial.sums import Component

_SIZES_SHOWN = 20


class Cut(NamedTuple):
    """The tokens that are taken, counted from 1. A split that takes none has `last` just before `first`."""

    first: int
    last: int


class TakeAndBreak:
    def __init__(self, digits: Mapping[int, int], tabulate: Callable[[], grundy.Table]) -> None:
        self.digits, self._tabulate = digits, tabulate
        self.breaks = any(digit & grundy.LEAVES_TWO for digit in digits.values())
        self.component = Component[int, Cut](
            actions=self._cuts,
            result=lambda heap, cut: [part for part in (cut.first - 1, heap - cut.last) if part],
            value=lambda heap: self.table.value(heap),
            move_theorem=self._cuts_to,
            size=lambda heap: heap,
        )

    @cached_property
    def table(self) -> grundy.Table:
        return self._tabulate()

    def lefts(self, heap: int, amount: int) -> Sequence[int]:
        """How many tokens a cut of this amount may leave on its left. Only a row has two ends to tell apart."""
        digit, rest = self.digits.get(amount, 0), heap - amount
        if rest <= 0:
            return [0] if rest == 0 and digit & grundy.LEAVES_NOTHING else []
        if digit & grundy.LEAVES_TWO:
            return range(rest + 1) if digit & grundy.LEAVES_ONE else range(1, rest)
        if digit & grundy.LEAVES_ONE:
            return [0, rest] if self.breaks else [0]
        return []

    def _cuts(self, heap: int) -> Iterator[Cut]:
        for amount in self.digits:
            yield from (Cut(left + 1, left + amount) for left in self.lefts(heap, amount))

    def _values_after(self, heap: int, amount: int) -> set[int]:
        """Past the first period, a longer left part gives no new value."""
        table, lefts = self.table, self.lefts(heap, amount)
        enough = lefts[: (table.preperiod or 0) + table.period] if table.period else lefts
        return {table.value(left) ^ table.value(heap - amount - left) for left in enough}

    def _cuts_to(self, heap: int, target: int) -> Iterator[Cut]:
        """A long row's middle repeats, so if one period of it has no such cut, the rest is skipped."""
        value, period, edge = self.table.value, self.table.period, (self.table.preperiod or 0) + 1
        for amount in self.digits:
            lefts = self.lefts(heap, amount)

            def fitting(some: Sequence[int], amount: int = amount) -> Iterator[Cut]:
                for left in some:
                    if value(left) ^ value(heap - amount - left) == target:
                        yield Cut(left + 1, left + amount)

            if period and len(lefts) > 2 * edge + period and not any(fitting(lefts[edge : edge + period])):
                lefts = [*lefts[:edge], *lefts[-edge:]]
            yield from fitting(lefts)

    def option_values(self, heap: int) -> set[int]:
        return {value for amount in self.digits for value in self._values_after(heap, amount)}


def last_step(table: grundy.Table, heap: int, left: Sequence[int]) -> list[Step]:
    lines = [sums.value_line([(part, table.value(part)) for part in left or [0]])]
    if table.period:
        start = table.preperiod or 0
        same = {
            part: start + (part - start) % table.period for part in left if part > max(start, _SIZES_SHOWN)
        }
        lines[:0] = [f"G({part}) = G({first})" for part, first in same.items() if first != part]
    leaves = _(
        "Taking {amount} from {heap} leaves {left}, which has just that value:",
        amount=heap - sum(left),
        heap=heap,
        left=" + ".join(map(str, left or [0])),
    )
    if sum(left) == heap:
        leaves = _("It can become {parts}, which has just that value:", parts=" + ".join(map(str, left)))
    return [Sentence(leaves), Working(tuple(lines))]


def reduction(
    table: grundy.Table, heaps: Sequence[int], option_values: Callable[[int], Iterable[int]], *notes: Text
) -> list[Step]:
    if not heaps:
        return []
    largest = max(heaps)
    steps: list[Step] = [*map(Sentence, (MEX_RULE, *notes))]
    steps.append(value_grid(table.values[: min(largest, _SIZES_SHOWN) + 1]))
    if table.period and largest > _SIZES_SHOWN and largest >= (table.preperiod or 0):
        repeats = _(
            "From size {start} on, the values repeat every {period}.",
            start=table.preperiod,
            period=table.period,
        )
        steps.append(Sentence(repeats))
    return [*steps, *sums.worked_values(filter(None, heaps), str, option_values)]
