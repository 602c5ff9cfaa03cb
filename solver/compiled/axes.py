"""Where a position lies in a dense table.

A number has an axis. A list or word that play only ever slices has two: where it begins in the *whole*, which is what
the starts have there, end to end; and its length. The turn comes last, if the sides differ.

>>> whole = Whole(["abcab", "c"])
>>> whole.value, list(whole.places_of("ab")), list(whole.places_of("x"))
('abcabc', [(0, 2), (3, 2)], [])
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import Any, NamedTuple

from solver.language import checker, pieces, syntax
from solver.language.compiler import Program, listed_parts
from solver.language.syntax import Apply, Move, Name
from solver.language.value_kinds import List, Number, Word

MOST_AXES = 6
LONGEST_WHOLE = 1 << 20

Place = tuple[int, ...]


class Axes(NamedTuple):
    names: Sequence[Name]
    sliced: Sequence[int]
    """Which of the names are lists or words."""
    has_sides: bool

    @property
    def of_a_part(self) -> int:
        return len(self.names) + len(self.sliced)

    @property
    def in_all(self) -> int:
        return self.of_a_part + self.has_sides


def axes_of(program: Program) -> Axes | None:
    """None unless a part is a few numbers and slices."""
    rule = program.description.rule
    sliced = [at for at, name in enumerate(rule.names) if not isinstance(name.kind, Number)]
    axes = Axes(rule.names, sliced, checker.has_sides(program.description))
    only_slices = all(_only_slices(move, rule.names, at) for at in sliced for move in rule.moves)
    return axes if only_slices and axes.in_all <= MOST_AXES else None


def _only_slices(move: Move, names: Sequence[Name], at: int) -> bool:
    if (parts := listed_parts(move)) is None or not isinstance(names[at].kind, List | Word):
        return False
    for part in parts:
        if len(names) > 1:
            if not (isinstance(part, Apply) and part.operator == syntax.TUPLE):
                return False
            part = part.operands[at]
        if pieces.copies_in(part, {names[at].name}) != 1:
            return False
    return True


class Whole:
    def __init__(self, starts: Iterable[Any]) -> None:
        different = list(dict.fromkeys(starts))
        items = chain.from_iterable(different)
        self.value: Any = "".join(items) if isinstance(different[0], str) else tuple(items)
        self._letters = {item: chr(at) for at, item in enumerate(dict.fromkeys(self.value), 1)}
        self._spelling = self._spelled(self.value)

    def _spelled(self, items: Iterable[Any]) -> str:
        """With a letter for each item, since Python can search a text but not a list."""
        return "".join([self._letters.get(item, "\0") for item in items])

    def places_of(self, piece: Sequence[Any]) -> Iterator[Place]:
        """Play need not have reached all of them."""
        wanted = self._spelled(piece)
        at = -1
        while (at := self._spelling.find(wanted, at + 1)) >= 0:
            yield at, len(wanted)
