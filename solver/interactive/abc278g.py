"""AtCoder ABC 278 G, as an interactor: remove from L to R neighbouring cards of N; whoever cannot move loses.

The judge writes `N L R`, and the program `First` or `Second`. A move `x y` removes the cards x to x+y−1. The judge
replies with its own, with `0 0` when it has none, or with `-1 -1` after an illegal one.

>>> begin("3 1 3").hear("First").hear("1 3").says
('0 0',)
"""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache, reduce
from operator import or_, xor
from random import Random
from typing import NamedTuple

from solver.core import notation
from solver.core.explanation import Change, Sentence, Step, Worth, XorTable, table_rows
from solver.core.text import InputError, Text, quoted
from solver.interactive.interactor import Outcome

KEY = "abc278g"
MAX_CARDS = 2000
STARTS = (
    *(
        "6 1 2",
        "1 1 1",
        "4 1 1",
        "5 2 2",
        "9 2 2",
        "7 2 2",
        "8 3 3",
        "14 3 3",
        "10 2 5",
        "21 2 2",
        "50 7 8",
        "99 4 4",
    ),
    *("101 50 50", "1999 2 2", "2000 7 7", "2000 1 2000", "2000 13 40", "2000 2000 2000"),
)
"""With L = R and N − L odd there is no mirror strategy, and Grundy values are needed."""
_MOVES_WEIGHED = 10

Row = range
Take = tuple[int, int]


class _Values(NamedTuple):
    amounts: range
    of_row: list[int]
    of_split: list[int]
    """For each number of cards, a bit for each value that they can have in at most two rows."""

    def total(self, rows: tuple[Row, ...]) -> int:
        return reduce(xor, (self.of_row[len(row)] for row in rows), 0)

    def winning_amounts(self, length: int, total: int) -> Iterator[int]:
        wanted = self.of_row[length] ^ total
        return (
            amount
            for amount in self.amounts[: max(0, length - self.amounts.start + 1)]
            if self.of_split[length - amount] >> wanted & 1
        )


@lru_cache(maxsize=2)
def _values(cards: int, least: int, most: int) -> _Values:
    of_row, of_split = list[int](), list[int]()
    for length in range(cards + 1):
        options = reduce(or_, of_split[max(0, length - most) : max(0, length - least + 1)], 0)
        of_row.append((~options & options + 1).bit_length() - 1)
        of_split.append(
            sum(1 << value for value in set(map(xor, of_row[: length // 2 + 1], reversed(of_row))))
        )
    return _Values(range(least, most + 1), of_row, of_split)


def _without(rows: tuple[Row, ...], take: Take) -> tuple[Row, ...]:
    first, after = take[0], take[0] + take[1]
    pieces = (
        piece
        for row in rows
        for piece in ((range(row.start, first), range(after, row.stop)) if first in row else (row,))
    )
    return tuple(filter(None, pieces))


@dataclass(frozen=True)
class CardGame:
    start: str
    values: _Values
    rows: tuple[Row, ...]
    says: tuple[str, ...]
    side: str | None = None
    moves_made: int = 0
    verdict: Outcome | None = None
    why: Text | None = None
    lesson: tuple[Step, ...] = ()
    goal = "won the game"

    def hear(self, line: str) -> "CardGame":
        return self._move(line.strip()) if self.side else self._choose(line.strip())

    def _choose(self, side: str) -> "CardGame":
        if side not in ("First", "Second"):
            return self._ended(Outcome.MALFORMED, f'Expected First or Second, not "{quoted(side)}".')
        if bool(self.values.total(self.rows)) != (side == "First"):
            lost = self._ended(Outcome.WRONG_ANSWER, f"Moving {side.lower()} from {self.start} loses.")
            return replace(lost, lesson=(self._table(self.rows), *self._advice()))
        chosen = replace(self, side=side.lower(), says=())
        return chosen if side == "First" else chosen._reply(self.rows)

    def _move(self, line: str) -> "CardGame":
        if not (found := re.fullmatch(r"(-?[0-9]{1,9})\s+(-?[0-9]{1,9})", line)):
            return self._ended(Outcome.MALFORMED, f'Expected a move x y, not "{quoted(line)}".')
        first, amount = take = int(found[1]), int(found[2])
        index = next(
            (index for index, row in enumerate(self.rows) if first in row and first + amount - 1 in row), None
        )
        if index is None or amount not in self.values.amounts:
            return self._ended(
                Outcome.ILLEGAL_MOVE,
                f"{line} is no move: y has to be from L to R, and the cards x to x+y−1 still there.",
            )
        after = _without(self.rows, take)
        if not self.values.total(after):
            return replace(self, moves_made=self.moves_made + 1)._reply(after)
        threw = self._ended(
            Outcome.WRONG_ANSWER, f"Its move {self.moves_made + 1}, {line}, threw the win away."
        )
        left = range(index, index + len(after) - len(self.rows) + 1)
        change = Change(self._table(self.rows).marking(index), self._table(after).marking(*left))
        return replace(threw, lesson=(change, *self._advice()))

    def _reply(self, rows: tuple[Row, ...]) -> "CardGame":
        """Of some moves, the one after which the fewest amounts can win."""
        values, rng = self.values, Random(f"{self.start}/{self.moves_made}")
        live = [row for row in rows if len(row) >= values.amounts.start]
        if not live:
            return replace(self, rows=rows, says=("0 0",), verdict=Outcome.ACCEPTED)

        def some_move() -> Take:
            row = rng.choice(live)
            amount = rng.choice(
                values.amounts[: min(len(row) - values.amounts.start + 1, rng.choice([3, MAX_CARDS]))]
            )
            return rng.randint(row.start, row.stop - amount), amount

        def ease(take: Take) -> int:
            after = _without(rows, take)
            total, lengths = values.total(after), Counter(map(len, after))
            return sum(
                count
                for length, count in lengths.items()
                for _amount in values.winning_amounts(length, total)
            )

        take = min((some_move() for _move in range(_MOVES_WEIGHED)), key=ease)
        return replace(self, rows=_without(rows, take), says=(f"{take[0]} {take[1]}",))

    def _table(self, rows: tuple[Row, ...]) -> XorTable:
        worth = (self.values.of_row[len(row)] for row in rows)
        return XorTable(
            table_rows(len(rows), lambda index: f"{rows[index].start}-{rows[index][-1]}", worth), Worth.GRUNDY
        )

    def _advice(self) -> list[Step]:
        total = self.values.total(self.rows)
        takes = (
            (first, amount)
            for row in self.rows
            for amount in self.values.winning_amounts(len(row), total)
            for first in row[: len(row) - amount + 1]
            if total and not self.values.total(_without(self.rows, (first, amount)))
        )
        take = next(takes, None)
        words = (
            f"A winning move was {take[0]} {take[1]}." if take else "So the first player has no winning move."
        )
        return [
            Sentence(
                Text("Each run of cards is a game of its own, with the value G. {words}", {"words": words})
            )
        ]

    def _ended(self, verdict: Outcome, why: str) -> "CardGame":
        says = () if verdict is Outcome.WRONG_ANSWER else ("-1 -1",)
        return replace(self, verdict=verdict, why=Text("{why}", {"why": why}), says=says)


def begin(start: str) -> CardGame:
    numbers = notation.numbers(start, "6 1 2")
    if len(numbers) != 3 or not 1 <= numbers[1] <= numbers[2] <= numbers[0] <= MAX_CARDS:
        raise InputError(Text("A start is N L R, with 1 ≤ L ≤ R ≤ N ≤ {limit}.", {"limit": MAX_CARDS}))
    written = notation.spaced(numbers)
    return CardGame(written, _values(*numbers), (range(1, numbers[0] + 1),), (written,))
