"""Where a position lies in a dense table.

A number has an axis. A list or word that play only ever slices has two: its *anchor* in the *whole*, which is what
the starts have there, end to end; and its length. The turn comes last, if the sides differ.

The anchor is how many items of the whole come before it; or after it, where play cuts only the front. So where play
cuts only one end the anchor never moves, and takes no room.

>>> whole = Whole(["abcab", "c"], Cut.BOTH)
>>> whole.value, list(whole.places_of("ab")), list(whole.places_of("x"))
('abcabc', [(0, 2), (3, 2)], [])
>>> list(Whole(["abcab", "c"], Cut.FRONT).places_of("ab"))
[(1, 2)]
"""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from enum import Enum, auto
from itertools import accumulate, chain
from typing import Any, NamedTuple

from solver.language import checker, pieces, syntax
from solver.language.compiler import Program
from solver.language.moves import listed_parts
from solver.language.syntax import Apply, Name, Node, Rule
from solver.language.value_kinds import List, Number, Word

MOST_AXES = 6
LONGEST_WHOLE = 1 << 20

Place = tuple[int, ...]


class Cut(Enum):
    """The ends of a list or word that play may cut."""

    FRONT = auto()
    BACK = auto()
    BOTH = auto()

    def corner(self, lengths: Collection[int]) -> Place:
        """No slice of starts that are so long lies past it."""
        return sum(lengths) - (0 if self is Cut.BOTH else min(lengths)), max(lengths)


class Axes(NamedTuple):
    names: Sequence[Name]
    sliced: Mapping[int, Cut]
    """For those of the names that are lists or words."""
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
    sliced = {}
    for at, name in enumerate(rule.names):
        if isinstance(name.kind, Number):
            continue
        if (slices := _slices(rule, at)) is None:
            return None
        sliced[at] = _cut_by(slices)
    axes = Axes(rule.names, sliced, checker.has_sides(program.description))
    return axes if axes.in_all <= MOST_AXES else None


def _slices(rule: Rule, at: int) -> list[Node] | None:
    """What the moves make of that name, if each is a slice of it or all of it."""
    name, found = rule.names[at], []
    for move in rule.moves:
        if (parts := listed_parts(move)) is None or not isinstance(name.kind, List | Word):
            return None
        for part in parts:
            if len(rule.names) > 1:
                if not (isinstance(part, Apply) and part.operator == syntax.TUPLE):
                    return None
                part = part.operands[at]
            if pieces.copies_in(part, {name.name}) != 1:
                return None
            found.append(part)
    return found


def _cut_by(slices: Iterable[Node]) -> Cut:
    ends = [one.operands[1:] for one in slices if isinstance(one, Apply)]
    if all(_is_omitted(last) for _first, last in ends):
        return Cut.FRONT
    return Cut.BACK if all(_is_omitted(first) for first, _last in ends) else Cut.BOTH


def _is_omitted(end: Node) -> bool:
    return isinstance(end, Apply) and end.operator == syntax.OMITTED


class Whole:
    def __init__(self, starts: Iterable[Any], cut: Cut) -> None:
        different = list(dict.fromkeys(starts))
        items = chain.from_iterable(different)
        self.value: Any = "".join(items) if isinstance(different[0], str) else tuple(items)
        self.origin = len(self.value) if cut is Cut.FRONT else 0
        """Where anchors are counted from."""
        self._cut = cut
        self._letters = {item: chr(at) for at, item in enumerate(dict.fromkeys(self.value), 1)}
        self._spelling = self._spelled(self.value)
        spellings = list(map(self._spelled, different[::-1] if cut is Cut.FRONT else different))
        self._anchors = dict(zip(spellings, accumulate(map(len, spellings), initial=0), strict=False))
        """Those of the starts."""

    def _spelled(self, items: Sequence[Any]) -> str:
        """With a letter for each item, since Python can search a text but not a list. It runs from the origin."""
        return "".join([self._letters.get(item, "\0") for item in (items[::-1] if self.origin else items)])

    def places_of(self, piece: Sequence[Any]) -> Iterator[Place]:
        """Play need not have reached all of them."""
        wanted = self._spelled(piece)
        return ((anchor, len(wanted)) for anchor in self._anchors_of(wanted))

    def _anchors_of(self, wanted: str) -> Iterator[int]:
        """A start's own comes first, since a search for each of many starts would be slow."""
        if wanted in self._anchors:
            yield self._anchors[wanted]
        if self._cut is Cut.BOTH:
            at = -1
            while (at := self._spelling.find(wanted, at + 1)) >= 0:
                yield at
        else:
            yield from (at for at in self._anchors.values() if self._spelling.startswith(wanted, at))
