"""What a game of one or two numbers provides so that its values can be laid out and studied."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from enum import Enum
from itertools import product
from typing import Any

from solver.core.text import Text
from solver.impartial import grundy
from solver.impartial.grundy import Table

USUAL_HEAPS, USUAL_SIDE = 1000, 20


@dataclass(frozen=True)
class Effort:
    """How far to look for a period when nobody says, and how much work a stated size may take."""

    set_heaps: int = grundy.SUBTRACTION_HEAPS
    octal_heaps: int = grundy.OCTAL_HEAPS
    octal_steps: int = 0
    """For looking further than that."""
    rule_steps: int | None = None
    """None stands for a rule's usual budget."""
    progress: grundy.Report | None = None


Tabulate = Callable[[int | None, Effort], Table]


class Measure(Enum):
    """What a table holds. Each is the heading of its column in a file."""

    GRUNDY = "grundy"
    OUTCOME = "outcome"
    """1, 0 or -1, for the first player to move."""
    LEAD = "lead"


@dataclass(frozen=True, kw_only=True)
class Chart:
    """A part is a number, or with two names a pair."""

    names: tuple[str, ...]
    tabulate: Tabulate
    """The values up to a number, or as far as suits the game. With two names, a square of them, row by row.
    It may stop short only where it proves a period."""
    options: Callable[[Any], Iterable[Sequence[tuple[object, int]]]]
    """For each move of a part, the parts that it leaves: each one's name and value."""
    measure: Measure = Measure.GRUNDY
    theorem: Text | None = None
    largest: int | None = None
    """Where the game sets a limit of its own."""


def parts_up_to(last: int, names: int) -> Iterable[Any]:
    return range(last + 1) if names == 1 else product(range(last + 1), repeat=2)


def usual_size(names: int) -> int:
    return USUAL_HEAPS if names == 1 else USUAL_SIDE


def by_formula(value: Callable[[Any], int], names: int = 1, usual: int | None = None) -> Tabulate:
    def tabulate(upto: int | None, _effort: Effort) -> Table:
        last = (usual or usual_size(names)) if upto is None else upto
        return Table(list(map(value, parts_up_to(last, names))))

    return tabulate
