"""A game: one record that holds its rules, its solver, its notation, and what else there is to know of it."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any, Generic

from solver.core.rules import M, P, Rules, Symmetry
from solver.core.text import Text
from solver.core.writing import Notation
from solver.games.kinds import Kind
from solver.impartial.charts import Chart
from solver.impartial.sprague_grundy import Nimbers
from solver.solving.solver import Solver

SIZES = range(10)


@dataclass(frozen=True, kw_only=True)
class Listing(Generic[P]):
    """How a judge's input gives a position: as parts, each of which is one number or a few."""

    numbers: int = 1
    position: Callable[[tuple[Any, ...]], P]
    parts: Callable[[Any], tuple[Any, ...]] = tuple


@dataclass(frozen=True, kw_only=True)
class Ruleset(Generic[P, M]):
    key: str
    name: Text
    how_to_play: Text
    how_to_move: Text | None = None
    """The same without the ending, where that would mislead in a sum."""
    sides: tuple[Text, Text] | None = None
    """Their names, in a game whose sides have different moves."""
    notes: Callable[[], Sequence[Text]] = tuple
    """Ways in which a stated game may not be the one that was meant."""

    rules: Rules[P, M]
    solver: Solver[P, M]
    notation: Notation[P, M]
    kind: Kind
    """What its positions are made of. Games of one kind share a picture and its taps."""
    sample: Callable[[Random, int], P]
    """A random position of one of `SIZES`. A larger one has larger numbers or more parts."""
    sample_to_solve: Callable[[Random, int], P] | None = None
    """For the ten levels, in a game whose samples all make easy problems."""
    usual_start: str | None = None
    """Where everyone begins this game, if not at random."""
    symmetry: Symmetry[P] = field(default_factory=Symmetry)
    family: Callable[[P | None], Hashable] | None = None
    """Equal for games that are one game under two names, such as `kayles` and `0.77`. By default it is the key."""

    nimbers: Nimbers[P, M] | None = None
    """Only a normal impartial game has them. They let it stand in a sum."""
    chart: Chart | None = None
    """For a game whose parts are one or two numbers."""
    listing: Listing[P] | None = None

    def family_of(self, position: P | None) -> Hashable:
        return self.family(position) if self.family else self.key


AnyRuleset = Ruleset[Any, Any]
