"""The lists and words that a compiled rule reads, laid out in its memory.

A letter takes a byte and a number eight. A list inside a list is its address and its length, in one number.

>>> image = Image(64)
>>> grid = image.placed(("ab", "c"), List(Word()))
>>> grid.start.low, grid.length.low, chr(image.bytes[0]), chr(image.bytes[8])
(80, 2, 'a', 'c')
"""

from array import array
from typing import Any, NamedTuple

from solver.compiled.function import Unsupported
from solver.compiled.numbers import Num, number
from solver.core.notation import MAX_NUMBER
from solver.language.value_kinds import List, Tuple, ValueKind, Word, item_of

LENGTH_BITS = 32
MOST_BYTES = 1 << 25


class Span(NamedTuple):
    """A list or a word in memory."""

    start: Num
    length: Num
    kind: ValueKind
    low: int
    high: int
    """The range of all the numbers in it."""


def width_of_an_item(kind: ValueKind) -> int:
    return 1 if isinstance(kind, Word) else 8


class _Placed(NamedTuple):
    value: Any
    """It is kept, so that no other takes its `id`."""
    start: int
    low: int = 0
    high: int = 0


class Image:
    def __init__(self, base: int) -> None:
        self.bytes = bytearray()
        self._base = base
        self._placed: dict[int, _Placed] = {}

    def placed(self, value: Any, kind: ValueKind) -> Span:
        _value, start, low, high = self._place(value, kind)
        return Span(number(start), number(len(value)), kind, low, high)

    def added(self, content: bytes) -> int:
        """Gives its address."""
        start = self._base + len(self.bytes)
        self.bytes += content + bytes(-len(content) % 8)
        if len(self.bytes) > MOST_BYTES:
            raise Unsupported
        return start

    def _place(self, value: Any, kind: ValueKind) -> _Placed:
        """A list may hold one long list many times over, which is placed once."""
        if id(value) not in self._placed:
            self._placed[id(value)] = self._laid_out(value, item_of(kind))
        return self._placed[id(value)]

    def _laid_out(self, value: Any, item: ValueKind | None) -> _Placed:
        if item is None or (isinstance(value, str) and not value.isascii()):
            raise Unsupported
        if isinstance(value, str):
            return _Placed(value, self.added(value.encode()))
        if isinstance(item, List | Tuple | Word):
            inner = [self._place(one, item) for one in value]
            ends = [end for one in inner for end in (one.low, one.high)]
            numbers = [one.start << LENGTH_BITS | len(one.value) for one in inner]
        else:
            ends = numbers = value
        low, high = min(ends, default=0), max(ends, default=0)
        if max(-low, high) > MAX_NUMBER:
            raise Unsupported
        return _Placed(value, self.added(array("q", numbers).tobytes()), low, high)
