"""Grundy values by search, for parts whose moves come from a rule or a function."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic, NamedTuple

from solver.core.budget import Meter, metered
from solver.core.text import Text, TooLarge, _
from solver.solving.tables import CompiledTable, Memory, Search, paying
from solver.solving.walk import STEPS_TO_REMEMBER, TOO_LONG, USUAL, Budget, T, Walker

MAX_OPTIONS = 100_000
OPTIONS = Memory(50_000)
HOT = -1
"""In place of a Grundy value, for a part that has a move which wins at once."""


@dataclass(frozen=True, kw_only=True)
class PartMoves(Generic[T]):
    """What one part can become."""

    options: Callable[[T, Meter], Iterator[tuple[T, ...]]]
    """The parts that each move leaves. Two moves may leave the same."""
    name: Callable[[T], str]
    admit: Callable[[T], int] = lambda _part: STEPS_TO_REMEMBER
    order: Callable[[Iterable[Any]], Iterable[Any]] = iter
    """Of the parts in an option, and of the options. Sorting makes one of those that differ only in order."""
    about_cycles: Text | None = None
    evaluate: Callable[[T, Meter, dict[T, int]], Iterator[T]] | None = None
    """A quicker way to do what `evaluated` does, in the same number of steps."""
    values: Callable[[T, Meter, Sequence[int]], set[int]] | None = None
    """What the options of a number are worth, by a list of the values of all smaller numbers."""

    def evaluated(self, part: T, meter: Meter, known: dict[T, int]) -> Iterator[T]:
        seen = 0
        for option in self.options(part, meter):
            total = 0
            for left in option:
                if left not in known:
                    yield left
                total ^= known[left]
            seen |= 1 << total
        known[part] = least_missing(seen)


def least_missing(bits: int) -> int:
    """The mex of a set that is held as bits."""
    return (~bits & bits + 1).bit_length() - 1


class Extent(NamedTuple):
    """The most that any position ahead of one can ask for."""

    parts: int
    steps: float
    """To list every move."""
    option: int
    """The measure of the largest split."""
    reached: Iterable[Any]


class PartSearch(Search[T, int]):
    def __init__(
        self,
        moves: Callable[[], PartMoves[T]],
        budget: Budget = USUAL,
        compiled: Callable[[], CompiledTable | None] = lambda: None,
    ) -> None:
        """`moves` is not called until a move is asked for."""
        super().__init__(lambda *work: self.walker.explore(*work), budget, compiled)
        self._moves = moves

    @cached_property
    def moves(self) -> PartMoves[T]:
        return self._moves()

    @cached_property
    def walker(self) -> Walker[T, int]:
        moves = self.moves
        return Walker(
            evaluate=moves.evaluate or moves.evaluated,
            name=moves.name,
            admit=moves.admit,
            about_cycles=moves.about_cycles,
        )

    def options(self, part: T) -> Mapping[tuple[T, ...], None]:
        """Each different one once."""
        found: dict[tuple[T, ...], None] | None = OPTIONS.get((self, part))
        if found is None:
            found = {}
            with paying(self.budget) as meter:
                granted = meter.left
                for option in self.moves.options(part, meter):
                    found[tuple(self.moves.order(option)) if len(option) > 1 else option] = None
                    check_options(len(found))
            found = dict.fromkeys(self.moves.order(found))
            OPTIONS.make_room()
            OPTIONS.keep((self, part), found, len(found) + int(granted - meter.left) // 20)
        return found

    def extent(self, parts: Sequence[T], budget: Budget, measure: Callable[[tuple[T, ...]], int]) -> Extent:
        known = self.solved_afresh(parts, budget)
        most_parts: dict[T, int] = {}
        most_steps: dict[T, float] = {}
        longest = 0
        for part in known:
            with metered(budget.steps, TOO_LONG) as meter:
                before = meter.left
                options = set(self.moves.options(part, meter))
            most_parts[part] = max([1, *(sum(map(most_parts.__getitem__, one)) for one in options)])
            most_steps[part] = max(
                [before - meter.left, *(sum(map(most_steps.__getitem__, one)) for one in options)]
            )
            longest = max(longest, *map(measure, (one for one in options if len(one) > 1)), 0)
        return Extent(
            sum(most_parts[part] for part in parts), sum(most_steps[part] for part in parts), longest, known
        )


def check_options(count: int) -> None:
    if count > MAX_OPTIONS:
        raise TooLarge(_("A part may have at most {n} moves.", n=MAX_OPTIONS))
