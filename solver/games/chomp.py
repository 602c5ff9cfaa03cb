"""Chomp: eat a square with all below it and to its right, but never the top left one; whoever cannot move loses.

No formula is known, so every smaller bar is searched. A bar is its rows' lengths, from the top.

>>> RULESET.notation.format_move(RULESET.solver.winning_move(parse_position("3x4")))
'c2'
"""

import re
from collections.abc import Iterator
from itertools import accumulate, pairwise
from random import Random

from solver.core import budget, notation
from solver.core.explanation import MEX_RULE, Sentence, Step, Working, mex_line
from solver.core.text import IllegalMove, NotationError, TooLarge, _
from solver.core.writing import Notation
from solver.games import kinds
from solver.games.cram_floor import Square, name
from solver.games.ruleset import Ruleset
from solver.impartial import sums
from solver.impartial.charts import Chart, Effort, parts_up_to
from solver.impartial.grundy import Table
from solver.impartial.nimbers import mex
from solver.impartial.sums import Arrangement, Commentary, Component

Bar = tuple[int, ...]

MAX_SIDE = 200
MAX_STEPS = 20_000_000
"""The smaller bars, times the squares: 10x10 and 3x75 are within it."""
_VALUES_WORKED = 8


def parse_position(text: str) -> Bar:
    notation.check_length(text)
    if size := re.fullmatch(r"([0-9]{1,9})\s*[xX×*]\s*([0-9]{1,9})", text.strip(" \n\t`()[]\"'")):
        rows = (int(size[2]),) * min(int(size[1]), MAX_SIDE + 1)
    else:
        rows = notation.parts(text, "8 5 1")
    if not any(rows) or any(upper < lower for upper, lower in pairwise(rows)):
        raise NotationError(
            _(
                "Write a Chomp bar as 3x8, or as its rows from the top, none longer than the one above, like 8 5 1."
            )
        )
    if max(rows[0], len(rows)) > MAX_SIDE:
        raise TooLarge(_("A Chomp bar may have up to {limit} rows and columns.", limit=MAX_SIDE))
    return tuple(filter(None, rows))


def _parse_bite(text: str) -> Square:
    column, (row,) = notation.lettered(text, "c2")
    return row - 1, column


def _squares(bar: Bar) -> Iterator[Square]:
    return ((row, column) for row, length in enumerate(bar) for column in range(length) if row or column)


def _bitten(bar: Bar, square: Square) -> Bar:
    row, column = square
    return bar[:row] + tuple(min(length, column) for length in bar[row:] if column)


def _steps(bar: Bar) -> int:
    """Counts the bars that fit inside this one, a row at a time from the bottom."""
    ending_below = [1]
    for length in reversed(bar):
        ending_below = list(accumulate(ending_below + [0] * (length + 1 - len(ending_below))))
    steps = sum(ending_below) * sum(bar)
    if steps > MAX_STEPS:
        raise TooLarge(
            _(
                "That bar is too large to search. Its squares, times the bars that fit inside it, may come to "
                "{n} million, as in 10x10 or 3x75.",
                n=MAX_STEPS // 10**6,
            )
        )
    return steps


class _BarValues:
    """The values of every bar inside one. A bar is a bit for each square, and a bite is a mask."""

    def __init__(self, bar: Bar) -> None:
        self.bar, self._offsets = bar, [0, *accumulate(bar)]
        self._values = self._solved()

    def holds(self, bar: Bar) -> bool:
        return len(bar) <= len(self.bar) and all(map(int.__le__, bar, self.bar))

    def _bits(self, bar: Bar) -> int:
        return sum((1 << length) - 1 << offset for length, offset in zip(bar, self._offsets, strict=False))

    def _solved(self) -> dict[int, int]:
        budget.spend(_steps(self.bar) // 3)
        bites = [self._bits(_bitten(self.bar, square)) for square in _squares(self.bar)]
        inside = [(0, self.bar[0])]
        for length, offset in zip(self.bar, self._offsets, strict=False):
            inside = [
                (bits | (1 << row) - 1 << offset, row)
                for bits, above in inside
                for row in range(min(above, length) + 1)
            ]
        values: dict[int, int] = {}
        for bits, _last_row in inside[1:]:
            values[bits] = -1  # a bite that misses this bar leaves it as it is, and counts for nothing
            values[bits] = mex({values[bits & bite] for bite in bites})
        return values

    def value(self, bar: Bar) -> int:
        return self._values[self._bits(bar)]


_latest = [_BarValues((1,))]


def _search(bar: Bar) -> _BarValues:
    if not (search := _latest[0]).holds(bar):
        search = _latest[0] = _BarValues(bar)
    return search


def _value(bar: Bar) -> int:
    return _search(bar).value(bar)


def _transposed(bar: Bar) -> Bar:
    return tuple(sum(length > column for length in bar) for column in range(bar[0]))


BAR = Component[Bar, Square](
    actions=_squares,
    result=lambda bar, square: [_bitten(bar, square)],
    value=_value,
    size=sum,
    mirrors=lambda bar: (bar, _transposed(bar)),
    cost=_steps,
)


def _locate(bar: Bar, square: Square) -> tuple[int, Bar, Square]:
    row, column = square
    if square == (0, 0):
        raise IllegalMove(_("The top left square is poisoned, and is never eaten."))
    if not (0 <= row < len(bar) and column < bar[row]):
        raise IllegalMove(_("Square {name} is eaten, or off the bar.", name=name(square)))
    return 0, bar, square


def _reduction(bar: Bar) -> list[Step]:
    _value(bar)  # one search then holds every option
    bites = {_value(_bitten(bar, square)): square for square in _squares(bar)}
    # The bite that leaves 0 is the answer, which a table must not give away.
    lines = [f"{name(bites[left]) if left else '?'} → {left}" for left in sorted(bites)[:_VALUES_WORKED]]
    searched = _(
        "Chomp has no formula, so the values come from a search. Here is a bite for each of the smallest; "
        "? stands for a winning one."
    )
    return [Sentence(MEX_RULE), Sentence(searched), Working((*lines, mex_line("G(A)", bites)))]


def _last_step(bar: Bar, square: Square) -> list[Step]:
    left = _bitten(bar, square)
    leaves = _(
        "Biting at {square} leaves the rows {rows}, worth {value}.",
        square=name(square),
        rows=notation.spaced(left),
        value=_value(left),
    )
    return [Sentence(leaves)]


def _disguise(bar: Bar, rng: Random) -> Bar:
    return rng.choice(BAR.mirrors(bar))


def _tabulate(upto: int | None, _effort: Effort) -> Table:
    side = 7 if upto is None else upto
    search = _search((side,) * side or (1,))
    return Table([search.value((n,) * m) if m and n else 0 for m, n in parts_up_to(side, 2)])


def _options(size: tuple[int, int]) -> Iterator[list[tuple[object, int]]]:
    if all(size):
        _value(bar := (size[1],) * size[0])
        yield from BAR.worked_options(bar, notation.spaced)


_ARRANGEMENT = Arrangement[Bar, Square, Bar, Square](
    parts=lambda bar: [bar],
    move=lambda _index, _bar, square: square,
    locate=_locate,
    replace=lambda _bar, _index, _part, left: left[0],
    disguise=_disguise,
)

_SUM = sums.sum_of(
    lambda _bar: BAR,
    _ARRANGEMENT,
    Commentary[Bar, Square, Bar](size=sum, reduction=_reduction, last_step=_last_step),
)


def random_bar(rng: Random, rows: int, columns: int) -> Bar:
    return (columns, *sorted((rng.randint(1, columns) for _row in range(rows - 1)), reverse=True))


RULESET = Ruleset[Bar, Square](
    key="chomp",
    name=_("Chomp"),
    how_to_play=_(
        "Eat a square of the bar, with all below it and to its right. The top left one is poisoned: "
        "whoever is left with only that loses."
    ),
    how_to_move=_("Eat a square of the bar, with all below it and to its right, but never the top left one."),
    kind=kinds.Chocolate(),
    sample=lambda rng, size: random_bar(rng, 3 + size // 3, 5 + size // 2),
    notation=Notation(
        example="3x4",
        parse_position=parse_position,
        format_position=lambda bar: (
            f"{len(bar)}x{bar[0]}" if len(bar) > 1 and bar[0] == bar[-1] else notation.spaced(bar)
        ),
        parse_move=_parse_bite,
        format_move=name,
        describe=lambda _position, square: _("bite at {square}", square=name(square)),
    ),
    rules=_SUM.rules,
    solver=_SUM.solver,
    nimbers=_SUM.nimbers,
    symmetry=_SUM.symmetry,
    chart=Chart(
        names=("m", "n"),
        tabulate=_tabulate,
        options=_options,
        theorem=_(
            "Every full bar but 1x1 is won: a winning reply to the smallest bite could have been played first."
        ),
        largest=10,
    ),
)
