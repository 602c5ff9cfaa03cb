"""Names the pattern in a table of values, and says whether it is proven or only seen.

>>> print(*(pattern.text for pattern in in_a_row(Table([n // 2 for n in range(50)]))))
G(n + 2) = G(n) + 1 for n ≥ 0: a period of 2 that climbs.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import count, pairwise, takewhile
from math import isqrt
from typing import NamedTuple

from solver.core.text import Text, _, plural
from solver.games import theorems, wythoff
from solver.impartial import grundy
from solver.impartial.grundy import Table

_LEAST_EVIDENCE = 4
"""Repeats of a period, or members of a family of lost positions."""
_REMAINDERS_LISTED = 12


class Pattern(NamedTuple):
    text: Text
    proven: bool = False
    start: int = 0
    period: int | None = None
    """Where the values line up when folded at some length."""


def in_a_row(table: Table) -> list[Pattern]:
    """`table.values` is what has been looked at."""
    if grundy.BLANK in table.values[len(table.values) // 4 :]:
        return []
    period = _proven_period(table) or _seen_period(table.values)
    # The lost positions may repeat though the values do not.
    outcomes = Table([min(value, 1) for value in table.values])
    repeating = period if period and period.period else _seen_period(outcomes.values)
    lost = _lost_family(table) or (_lost_remainders(outcomes, repeating) if repeating else None)
    return [pattern for pattern in (period, lost) if pattern]


def of_lost(values: list[int], names: Sequence[str]) -> list[Pattern]:
    """For a game that has no Grundy values. Each value is 0 for a lost position, and otherwise 1."""
    if len(names) == 2:
        return in_a_square(values, names)
    table = Table(values)
    repeating = None if grundy.BLANK in values else _seen_period(values)
    lost = _lost_family(table) or (_lost_remainders(table, repeating) if repeating else None)
    return [lost] if lost else []


def _proven_period(table: Table) -> Pattern | None:
    if table.period is None:
        return None
    start = table.preperiod or 0
    return Pattern(_repeats(start, table.period), True, start, table.period)


def _repeats(start: int, period: int) -> Text:
    return _("G(n + {period}) = G(n) for n ≥ {start}: a period of {period}.", period=period, start=start)


def _seen_period(values: Sequence[int]) -> Pattern | None:
    """It has to hold over three quarters of the table, so that a slow climb is not taken for a level."""
    rises = [after - before for before, after in pairwise(values)]
    for period, repeats in grundy.repeats(rises):
        start = len(rises) - period - repeats
        if 4 * start <= len(values) and len(values) - start >= max(_LEAST_EVIDENCE * period, 8):
            climb = values[start + period] - values[start]
            if period == climb == 1 and values[start] == start:
                return Pattern(_("G(n) = n for n ≥ {start}: a part plays just as a Nim heap.", start=start))
            if climb > 0:
                text = _(
                    "G(n + {period}) = G(n) + {climb} for n ≥ {start}: a period of {period} that climbs.",
                    period=period,
                    climb=climb,
                    start=start,
                )
                return Pattern(text, False, start, period)
            return Pattern(_repeats(start, period), False, start, period) if climb == 0 else None
    return None


def _fibonacci() -> Iterator[int]:
    small, large = 1, 2
    while True:
        yield small
        small, large = large, small + large


def _powers(base: int, less: int) -> Iterator[int]:
    return (base**power - less for power in count(less))


def _families(first: int) -> Iterator[tuple[Text, Iterator[int]]]:
    """Those that could begin, past 1, with this number."""
    yield _("the squares"), (root * root for root in count(1))
    yield _("the Fibonacci numbers"), _fibonacci()
    yield _("the powers of {n}", n=first), _powers(first, less=0)
    for base in (2, first + 1):
        yield _("one less than the powers of {n}", n=base), _powers(base, less=1)


def _lost_family(table: Table) -> Pattern | None:
    values = table.values
    lost = [heap for heap, value in enumerate(values) if heap and not value]
    beyond_one = [heap for heap in lost if heap > 1]
    if len(beyond_one) < _LEAST_EVIDENCE:
        return None
    step = beyond_one[0]
    multiples = _("the multiples of {n}", n=step)
    for family, members in [(multiples, count(step, step)), *_families(step)]:
        expected = list(takewhile(lambda member: member < len(values), members))
        if [member for member in expected if member > 1] == beyond_one:
            start = 1 if expected == lost else 2
            proven = (
                family is multiples and _covers_a_period(table, start) and (table.period or 1) % step == 0
            )
            return Pattern(
                _("From {start} on, the lost positions are {family}.", start=start, family=family), proven
            )
    return None


def _covers_a_period(table: Table, start: int = 0) -> bool:
    return table.period is not None and max(start, table.preperiod or 0) + table.period <= len(table.values)


def _lost_remainders(table: Table, repeating: Pattern) -> Pattern | None:
    values, (_text, proven, start, period) = table.values, repeating
    if period is None or start + period >= len(values) or values[start + period :] != values[start:-period]:
        return None
    remainders = sorted(heap % period for heap in range(start, start + period) if not values[heap])
    if not remainders and not proven:
        return None
    if not remainders:
        return Pattern(_("From {start} on, no position is lost.", start=start), proven)
    if len(remainders) == period:
        return Pattern(_("From {start} on, every position is lost.", start=start), proven)
    if len(remainders) > _REMAINDERS_LISTED:
        return None
    text = plural(
        "From {start} on, n is lost when n mod {period} is {remainders}.",
        "From {start} on, n is lost when n mod {period} is one of: {remainders}.",
        len(remainders),
        start=start,
        period=period,
        remainders=", ".join(map(str, remainders)),
    )
    return Pattern(text, proven)


def in_a_square(values: Sequence[int], names: Sequence[str]) -> list[Pattern]:
    """The first that fits. `values` runs row by row."""
    side, (x, y) = isqrt(len(values)), names
    if side <= 2 * _LEAST_EVIDENCE:
        return []
    cells = [(a, b, values[a * side + b]) for a in range(side) for b in range(side)]
    cells = [cell for cell in cells if cell[2] != grundy.BLANK]
    if all(value == a ^ b for a, b, value in cells):
        return [Pattern(_("G = {x} ⊕ {y}: the two numbers play as two Nim heaps.", x=x, y=y))]
    guesses: list[tuple[Text, Callable[[int, int], bool]]] = [
        (_("The lost positions are those with {x} = {y}.", x=x, y=y), int.__eq__),
        (_("The lost positions are those in which both numbers are even."), lambda a, b: not (a | b) % 2),
        (_("The lost positions are those with an even sum."), lambda a, b: not (a + b) % 2),
        (
            _("The lost positions are Wythoff's pairs, on two rays whose slope is the golden ratio."),
            wythoff.is_lost,
        ),
    ]
    for text, is_lost in guesses:
        if all(is_lost(a, b) == (value == 0) for a, b, value in cells):
            return [Pattern(text)]
    if all((values[a * side + a - 1] == 0) == (len(theorems.zeckendorf(a)) == 1) for a in range(1, side)):
        return [Pattern(_("Where {y} is {x} − 1, the lost positions are the Fibonacci numbers.", x=x, y=y))]
    return []
