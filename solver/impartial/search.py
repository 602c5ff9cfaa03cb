"""Grundy values by search, for moves that nobody has vouched for: they may cycle, or never end.

A position costs the steps of every part that it can reach, each counted once, whatever is remembered from
earlier questions. So a position that follows from an accepted one is accepted too, in any process.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence, Sized
from itertools import chain, filterfalse, islice
from math import inf
from typing import Any, Generic, NamedTuple, TypeVar

from solver.core.budget import Meter, metered
from solver.core.text import AboutARule, Code, InputError, Text, TooLarge, _
from solver.impartial.nimbers import mex

T = TypeVar("T", bound=Hashable)

MAX_OPTIONS = 100_000
PART_STEPS = 50
"""What it costs to remember a part, so that a budget of steps bounds memory too."""
_PARTS_KEPT, _OPTIONS_KEPT = 100_000, 50_000
_CYCLE_SHOWN = 10

TOO_LONG = _("That takes too many steps to search. Try smaller numbers.")


class Unplayable(InputError):
    """Play from some part circles, or meets a move that makes no sense."""


class Budget(NamedTuple):
    steps: int
    depth: int
    """The longest line of play that may be followed."""


USUAL = Budget(12_000_000, 110_000)


class Moves(NamedTuple, Generic[T]):
    options: Callable[[T, Meter], Iterator[tuple[T, ...]]]
    """The parts that each move leaves. Two moves may leave the same."""
    values: Callable[[T, Meter, Any], set[int]]
    """What the options are worth, at the same cost. A part whose value is not given is looked up all the same."""
    name: Callable[[T], str]
    check: Callable[[T], None] = lambda _part: None
    order: Callable[[Iterable[Any]], Iterable[Any]] = iter
    """Of the parts in an option, and of the options. Sorting makes one of those that differ only in order."""
    note: Text | None = None
    """What may be behind a cycle."""
    tries: int = 2
    """How often a `KeyError` from `values` is taken to name a part, before the options are listed."""
    numbers: int = 1
    """In a part. Up to two count as one part to remember, and more in proportion."""


def explore(moves: Moves[T], starts: Iterable[T], known: dict[T, int], meter: Meter, depth: int) -> None:
    """Adds to `known` whatever the starts can reach, each part after all those that it can become."""
    # A part first follows what its `values` finds missing, and keeps only its tries and the steps paid for the
    # last. Listing its options is quicker where many are missing, but takes three times the memory.
    path: dict[T, tuple[int, float] | Iterator[T]] = {}
    part_steps = PART_STEPS * max(2, moves.numbers) // 2

    def missing_for(part: T) -> Sequence[T]:
        """A part that it waits for, or none once it has its value."""
        state = path[part]
        if isinstance(state, tuple):
            tries, paid = state
            left = meter.left = meter.left + paid  # the same steps are paid for again
            if tries < moves.tries:
                try:
                    known[part] = mex(moves.values(part, meter, known))
                    return ()
                except KeyError as missing:
                    path[part] = tries + 1, left - meter.left
                    return missing.args
            state = path[part] = filterfalse(
                known.__contains__, chain.from_iterable(moves.options(part, meter))
            )
        for following in state:
            return (following,)
        known[part] = mex(moves.values(part, Meter(inf), known))
        return ()

    def enter(part: T) -> None:
        if part in path:
            raise _cycle([*map(moves.name, islice(path, list(path).index(part), None))], moves.note)
        if len(path) >= depth:
            raise TooLarge(
                _(
                    "A game from there can last over {n} moves, which is too long to search. "
                    "Fixed amounts go further as a set, like 1,3.",
                    n=depth,
                )
            )
        moves.check(part)
        meter.spend(part_steps)
        path[part] = 0, 0

    for start in filterfalse(known.__contains__, starts):
        enter(start)
        while path:
            if following := missing_for(next(reversed(path))):
                enter(following[0])
            else:
                path.popitem()


def _cycle(names: list[str], note: Text | None) -> InputError:
    shown = names if len(names) <= _CYCLE_SHOWN else [*names[: _CYCLE_SHOWN - 2], "…", names[-1]]
    circle = _(
        "Play can go round in a circle, {cycle}, so it might never end. An if, such as if n > 0, can rule "
        "that move out.",
        cycle=Code(" → ".join([*shown, names[0]])),
    )
    return Unplayable(AboutARule(*(_("{cause} {more}", cause=circle, more=note) if note else circle)))


class _Memory:
    """Forgets everything once it is full, so that many rules take no more room than one."""

    def __init__(self, room: int) -> None:
        self._room, self._used = room, 0
        self._kept: dict[Hashable, Any] = {}

    def get(self, key: Hashable) -> Any:
        return self._kept.get(key)

    def make_room(self) -> None:
        if self._used > self._room:
            self._kept, self._used = {}, 0

    def keep(self, key: Hashable, found: Sized, extra: int = 0) -> None:
        self._kept[key] = found
        self._used += len(found) + extra + 4


_tables, _options = _Memory(_PARTS_KEPT), _Memory(_OPTIONS_KEPT)


class Search(Generic[T]):
    def __init__(self, moves: Callable[[], Moves[T]], budget: Budget = USUAL) -> None:
        self.moves, self.budget = moves, budget

    def solved(self, parts: Sequence[T]) -> Mapping[T, int]:
        """The values of these parts, and of all that they can become."""
        known: dict[T, int] | None = _tables.get(self)
        if known is None or not all(part in known for part in parts):
            _tables.make_room()
            _tables.keep(self, known := self.solved_afresh(parts, self.budget))
        return known

    def remember(self, known: dict[T, int]) -> None:
        """For values that a caller has found with `explore`."""
        if _tables.get(self) is not known:
            _tables.make_room()
            _tables.keep(self, known)

    def solved_afresh(self, parts: Iterable[T], budget: Budget) -> dict[T, int]:
        known: dict[T, int] = {}
        with metered(budget.steps, TOO_LONG) as meter:
            explore(self.moves(), parts, known, meter, budget.depth)
        return known

    def options(self, part: T) -> Mapping[tuple[T, ...], None]:
        """Each different one once."""
        found: dict[tuple[T, ...], None] | None = _options.get((self, part))
        if found is None:
            found, moves = {}, self.moves()
            with metered(self.budget.steps, TOO_LONG) as meter:
                for option in moves.options(part, meter):
                    found[tuple(moves.order(option)) if len(option) > 1 else option] = None
                    if len(found) > MAX_OPTIONS:
                        raise TooLarge(_("A part may have at most {n} moves.", n=MAX_OPTIONS))
            found = dict.fromkeys(moves.order(found))
            _options.make_room()
            _options.keep((self, part), found, extra=sum(map(len, found)) // 4)
        return found

    def extent(self, parts: Sequence[T], budget: Budget, measure: Callable[[tuple[T, ...]], int]) -> "Extent":
        """The most that any position ahead of this one can ask for."""
        moves, known = self.moves(), self.solved_afresh(parts, budget)
        most_parts, most_steps, longest = dict[T, int](), dict[T, float](), 0
        for part in known:
            with metered(budget.steps, TOO_LONG) as meter:
                before = meter.left
                options = set(moves.options(part, meter))
            most_parts[part] = max([1, *(sum(map(most_parts.__getitem__, one)) for one in options)])
            most_steps[part] = max(
                [before - meter.left, *(sum(map(most_steps.__getitem__, one)) for one in options)]
            )
            longest = max(longest, *map(measure, (one for one in options if len(one) > 1)), 0)
        return Extent(
            sum(most_parts[part] for part in parts), sum(most_steps[part] for part in parts), longest, known
        )


class Extent(NamedTuple):
    parts: int
    steps: float
    """To list every move."""
    option: int
    """The measure of the largest split."""
    reached: Iterable[Any]
