"""What positions are made of. A kind decides a game's picture and taps, and how large a position a card can hold.

`Row` and `Grid` suit most new games: `rows.py` and `grids.py` have their notation, symmetry and samplers.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from solver.impartial.amounts import Amounts
from solver.impartial.search import PartSearch


class Kind:
    pass


@dataclass(frozen=True)
class Row(Kind):
    """A tuple of numbers whose order matters."""

    label: Callable[[Any, Any], str] | None = None
    """For a move's button, given the row and the move: signs and digits, but no words. By default its notation."""
    taken: Callable[[Any, Any], Sequence[int]] = lambda _row, _move: ()
    """The places of the numbers that a move takes away, so that the picture can show who has them."""


class Grid(Kind):
    """A `grids.Board`. A move is the squares that it marks."""


class Heaps(Kind):
    """A tuple of sizes. A move is a `nim.Take`."""


class HeapsAtOnce(Kind):
    """Heaps, of which a move may take from several."""


class Stairs(Kind):
    pass


@dataclass(frozen=True)
class HeapsOfASet(Kind):
    amounts: Amounts | None
    """None where each position brings its own."""


@dataclass(frozen=True)
class Pins(Kind):
    digits: Sequence[int]
    """Of the octal code."""


@dataclass(frozen=True)
class Parts(Kind):
    """The parts of a game that is given by its rule or its function."""

    numbers: int
    """In each part."""
    search: PartSearch[Any]


class LimitedHeaps(Parts):
    """Each is its size and the most that may be taken."""


@dataclass(frozen=True)
class Coins(Kind):
    most: int | None
    """How many a move may turn, or None where it turns a run."""


class Queens(Kind):
    pass


class Corners(Kind):
    pass


class Dominoes(Kind):
    pass


class Chocolate(Kind):
    pass


class Bushes(Kind):
    pass


class Arrows(Kind):
    pass


class Games(Kind):
    """A sum of different games."""
