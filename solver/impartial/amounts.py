"""The amounts of a subtraction game, written as numbers and ranges.

>>> parse("{4, 1, 3}"), written(parse("9, 3..6 7"))
((1, 3, 4), '3..7,9')
"""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, chain, groupby
from typing import Any

from solver.core import notation
from solver.core.text import NotationError, TooLarge, _, quoted

MAX_AMOUNT, MAX_RUNS = 100_000, 100


class Runs(Sequence[int]):
    """Amounts that are kept as their runs, since `1,3..100000` is far quicker to type than to list."""

    def __init__(self, runs: Iterable[range]) -> None:
        self.runs = tuple(filter(None, runs))
        self._before = [0, *accumulate(map(len, self.runs))]
        """How many amounts come before each run."""

    def __len__(self) -> int:
        return self._before[-1]

    def __getitem__(self, place: Any) -> Any:
        """A slice takes no step."""
        if isinstance(place, slice):
            start, stop, _step = place.indices(len(self))
            pairs = zip(self.runs, self._before, strict=False)
            return Runs(run[max(0, start - before) : max(0, stop - before)] for run, before in pairs)
        index = range(len(self))[place]
        which = bisect_right(self._before, index) - 1
        return self.runs[which][index - self._before[which]]

    def __iter__(self) -> Iterator[int]:
        return chain.from_iterable(self.runs)

    def __contains__(self, amount: object) -> bool:
        return any(amount in run for run in self.runs)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Runs) and self.runs == other.runs

    def __hash__(self) -> int:
        return hash(self.runs)


Amounts = tuple[int, ...] | range | Runs
"""Rising. Those that are too many or too high to be listed are a range if they are one run, and otherwise `Runs`."""

_RANGE = re.compile(r"(?<![0-9])([0-9]++)\s*+(?:\.{2,3}|[…–-])\s*+([0-9]++)")


def parse(text: str) -> Amounts:
    notation.check_length(text)
    pieces = [range(amount, amount + 1) for amount in notation.numbers(_RANGE.sub(" ", text), "1,3,4")]
    for found in _RANGE.finditer(text):
        low, high = notation.numbers(f"{found[1]} {found[2]}", "3..14")
        if low > high:
            raise NotationError(
                _("{range} is empty: write the smaller number first.", range=quoted(found[0]))
            )
        pieces.append(range(low, high + 1))
    return of(pieces)


def of(pieces: Iterable[range]) -> Amounts:
    merged = _merged(pieces)
    if not merged or merged[0].start < 1:
        raise NotationError(_("List the amounts that may be taken, each at least 1, like 1,3,4."))
    if len(merged) == 1 and (len(merged[0]) > MAX_RUNS or merged[0][-1] > MAX_AMOUNT):
        return merged[0]
    if len(merged) > MAX_RUNS or merged[-1][-1] > MAX_AMOUNT:
        raise TooLarge(
            _(
                "A set may have up to {n} amounts or ranges, each up to {limit}. One range alone may go to 10^18.",
                n=MAX_RUNS,
                limit=MAX_AMOUNT,
            )
        )
    amounts = Runs(merged)
    return amounts if len(amounts) > MAX_RUNS else tuple(amounts)


def _merged(pieces: Iterable[range]) -> list[range]:
    merged: list[range] = []
    for piece in sorted(pieces, key=lambda piece: piece.start):
        if merged and piece.start <= merged[-1].stop:
            merged[-1] = range(merged[-1].start, max(merged[-1].stop, piece.stop))
        else:
            merged.append(piece)
    return merged


def runs(amounts: Amounts) -> list[range]:
    if isinstance(amounts, range):
        return [amounts]
    if isinstance(amounts, Runs):
        return list(amounts.runs)
    grouped = (list(run) for _gap, run in groupby(enumerate(amounts), lambda pair: pair[1] - pair[0]))
    return [range(run[0][1], run[-1][1] + 1) for run in grouped]


def pieces(amounts: Amounts) -> list[str]:
    return [
        word
        for run in runs(amounts)
        for word in ([f"{run[0]}..{run[-1]}"] if len(run) > 3 else map(str, run))
    ]


def written(amounts: Amounts) -> str:
    return ",".join(pieces(amounts))


def up_to(amounts: Amounts, heap: int) -> Amounts:
    fitting: Amounts = amounts[: bisect_right(amounts, heap)]
    return fitting
