"""Searches that keep what they find: for the next question, or for all the questions of one input."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from solver.core.budget import Meter, metered, tried
from solver.solving.walk import STEPS_TO_REMEMBER, TOO_LONG, Budget, T, V

_PLAINLY_LONG = 8
"""A search that looks this many times as long as our patience gets that much less of it."""

_Key = TypeVar("_Key", contravariant=True)
_Found = TypeVar("_Found", covariant=True)


class Table(Protocol[_Key, _Found]):
    def __contains__(self, position: object, /) -> bool: ...

    def __getitem__(self, position: _Key, /) -> _Found: ...


class CompiledTable(Table[Any, Any], Protocol):
    """One that compiled code fills. Where that cannot answer it gives None, and is of no more use."""

    @property
    def size(self) -> int:
        """In entries of a dictionary that would take as much memory."""

    @property
    def serves_any_start(self) -> bool: ...

    def serves(self, starts: Sequence[Any]) -> bool:
        """Whether they belong with those that it has."""

    def likely_cells(self, starts: Sequence[Any]) -> int: ...

    def add(self, starts: Sequence[Any], budget: Budget) -> int | None:
        """Gives the steps that it took."""

    def square(
        self, last: int, budget: Budget, progress: Callable[[int, int], object] | None
    ) -> tuple[list[int], int] | None:
        """A chart's numbers for every part up to there, and the steps that they took."""


@dataclass
class _Findings:
    """What one search has found so far."""

    searched: dict[Any, Any] = field(default_factory=dict)
    compiled: CompiledTable | None = None
    compiling_has_failed: bool = False

    def holding(self, starts: Sequence[Any]) -> Table[Any, Any] | None:
        for table in (self.searched, self.compiled):
            if table is not None and all(map(table.__contains__, starts)):
                return table
        return None


class Memory:
    """What searches have found. It forgets all once it is full, so that many games take no more room than one."""

    def __init__(self, room: int) -> None:
        self._room = room
        self._used = 0
        self._kept: dict[Hashable, Any] = {}

    def get(self, key: Hashable) -> Any:
        return self._kept.get(key)

    def make_room(self) -> None:
        if self._used > self._room:
            self._kept = {}
            self._used = 0

    def keep(self, key: Hashable, found: object, size: int) -> None:
        self._kept[key] = found
        self._used += size + 4


_TABLES = Memory(100_000)


class Sharing(NamedTuple):
    """One budget and one set of tables, for many questions."""

    tables: dict[Any, Any]
    meter: Meter
    budget: Budget


_sharing: ContextVar[Sharing | None] = ContextVar("sharing", default=None)


@contextmanager
def sharing(tables: dict[Any, Any], budget: Budget) -> Iterator[Meter]:
    """Every search inside it adds to these tables, and pays from this budget in place of its own."""
    with metered(budget.steps, TOO_LONG) as meter:
        token = _sharing.set(Sharing(tables, meter, budget))
        try:
            yield meter
        finally:
            _sharing.reset(token)


def paying(budget: Budget) -> AbstractContextManager[Meter]:
    """The shared budget if there is one, and otherwise this."""
    shared = _sharing.get()
    return nullcontext(shared.meter) if shared else metered(budget.steps, TOO_LONG)


class Search(Generic[T, V]):
    """One game's positions, solved on demand. Its latest table is kept for the next question.

    If it can be compiled, that is tried once the search has proved long. Should that fail, the search goes on as if it
    had never been tried, and so it is the search that refuses a position and says why.
    """

    def __init__(
        self,
        solve: Callable[[Iterable[T], dict[T, V], Meter, int], None],
        budget: Budget,
        compiled: Callable[[], CompiledTable | None] = lambda: None,
    ) -> None:
        """`solve` adds to a table whatever some positions can reach, within a depth."""
        self._solve = solve
        self.budget = budget
        self._compiled = compiled

    def solved(self, starts: Iterable[T]) -> Table[T, V]:
        """A table that holds these positions, and all that they can become."""
        starts = list(starts)
        if shared := _sharing.get():
            found = shared.tables.get(self) or shared.tables.setdefault(self, _Findings())
            return (
                self._extended(found, starts, shared) if (table := found.holding(starts)) is None else table
            )
        if (table := (_TABLES.get(self) or _Findings()).holding(starts)) is not None:
            return table
        _TABLES.make_room()
        found = _Findings()
        with metered(self.budget.steps, TOO_LONG) as meter:
            granted = meter.left
            table = self._extended(found, starts, Sharing({}, meter, self.budget))
        size = found.compiled.size if found.compiled else int(granted - meter.left) // STEPS_TO_REMEMBER
        _TABLES.keep(self, found, size)
        return table

    def solved_afresh(self, starts: Iterable[T], budget: Budget) -> dict[T, V]:
        """It is never compiled, so that its positions can be listed."""
        known: dict[T, V] = {}
        with metered(budget.steps, TOO_LONG) as meter:
            granted = meter.left
            self._solve(starts, known, meter, budget.depth)
        _TABLES.keep(self, _Findings(known), int(granted - meter.left) // STEPS_TO_REMEMBER)
        return known

    def square(
        self, last: int, names: int, steps: int, progress: Callable[[int, int], object] | None
    ) -> list[int] | None:
        """A chart's numbers by compiled code, if they are enough to be worth it and it can give them."""
        if (last + 1) ** names * STEPS_TO_REMEMBER < self.budget.patience or not (table := self._compiled()):
            return None
        with metered(steps, TOO_LONG) as meter:
            if (found := table.square(last, self.budget._replace(steps=int(meter.left)), progress)) is None:
                return None
            meter.spend(found[1])
        return found[0]

    def _extended(self, found: _Findings, starts: list[T], shared: Sharing) -> Table[T, V]:
        if found.compiled and found.compiled.serves(starts):
            if _added(found.compiled, starts, shared, STEPS_TO_REMEMBER):
                return found.compiled
            found.compiling_has_failed = True
        found.compiled = None
        compiled = None if found.compiling_has_failed else self._compiled()
        if compiled and (patience := _patience(compiled, starts, found, shared.budget)) < shared.meter.left:
            if self._solved_within(int(patience), starts, found.searched, shared):
                return found.searched
            for other in shared.tables.values():
                other.compiled = None  # one box at a time bounds the memory
            if _added(compiled, starts, shared, int(patience)):
                found.compiled = compiled
                return compiled
            found.compiling_has_failed = True
        self._solve(starts, found.searched, shared.meter, shared.budget.depth)
        return found.searched

    def _solved_within(self, steps: int, starts: list[T], known: dict[T, V], shared: Sharing) -> bool:
        """If not, nothing has changed."""
        before = len(known)
        if done := tried(lambda meter: self._solve(starts, known, meter, shared.budget.depth), steps):
            shared.meter.spend(done.steps)
            return True
        while len(known) > before:
            known.popitem()
        return False


def _patience(table: CompiledTable, starts: Sequence[Any], found: _Findings, budget: Budget) -> float:
    """The steps that the search gets before it is compiled."""
    patience = budget.patience
    if table.likely_cells(starts) * STEPS_TO_REMEMBER > _PLAINLY_LONG * patience:
        patience /= _PLAINLY_LONG
    if table.serves_any_start:  # then many small questions add up
        patience -= STEPS_TO_REMEMBER * len(found.searched)
    return max(0, patience)


def _added(table: CompiledTable, starts: Sequence[Any], shared: Sharing, least: int) -> bool:
    """It pays at least what the search is known to have needed."""
    if (steps := table.add(starts, shared.budget._replace(steps=int(shared.meter.left)))) is None:
        return False
    shared.meter.spend(max(least, steps))
    return True
