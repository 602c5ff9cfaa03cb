"""Minimax: a position is worth the most that a move scores, less what the position after it is worth to the opponent.

It serves any game whose play has to end: with scores, with draws, or with two sides.

>>> def take_one_or_two(heap, meter):
...     return [(heap - taken, 0) for taken in (1, 2) if taken <= heap]
>>> search(Tree(options=take_one_or_two, when_stuck=lambda heap: -1, name=str), Budget(999, 9)).solved([7])[7]
Fate(value=1, moves_left=5)
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Generic, NamedTuple

from solver.core.budget import Meter
from solver.core.text import Text
from solver.solving.tables import CompiledTable, Search
from solver.solving.walk import STEPS_TO_REMEMBER, Budget, T, Walker


class Fate(NamedTuple):
    """What best play from a position comes to, for the player to move."""

    value: int
    moves_left: int | None
    """None where it goes on for ever."""


shared_fate = lru_cache(maxsize=1024)(Fate)
"""Most positions of a table have one of a few fates."""


@dataclass(frozen=True, kw_only=True)
class Tree(Generic[T]):
    """A game as a search sees it: whole positions, with no names for the moves between them."""

    options: Callable[[T, Meter], Iterable[tuple[T, int]]]
    """The position after each move, and what the move scores. It pays for its own work."""
    when_stuck: Callable[[T], int]
    name: Callable[[T], str]
    admit: Callable[[T], int] = lambda _position: STEPS_TO_REMEMBER
    about_cycles: Text | None = None
    evaluate: Callable[[T, Meter, dict[T, Fate]], Iterator[T] | None] | None = None
    """For the positions to which it gives one, a quicker way to do what minimax does."""


def search(
    tree: Tree[T], budget: Budget, compiled: Callable[[], CompiledTable | None] = lambda: None
) -> Search[T, Fate]:
    def evaluate(position: T, meter: Meter, known: dict[T, Fate]) -> Iterator[T]:
        best = None
        length = 0
        for after, gain in tree.options(position, meter):
            if (fate := known.get(after)) is None:
                yield after
                fate = known[after]
            worth = gain - fate[0]
            moves = (fate[1] or 0) + 1
            # Of equal moves, whoever is ahead takes the quickest, and anyone else the slowest.
            if best is None or worth > best or (worth == best and (moves < length) == (worth > 0)):
                best = worth
                length = moves
        known[position] = shared_fate(tree.when_stuck(position) if best is None else best, length)

    def quickest(position: T, meter: Meter, known: dict[T, Fate]) -> Iterator[T]:
        return (tree.evaluate and tree.evaluate(position, meter, known)) or evaluate(position, meter, known)

    walker = Walker(evaluate=quickest, name=tree.name, admit=tree.admit, about_cycles=tree.about_cycles)
    return Search(walker.explore, budget, compiled)
