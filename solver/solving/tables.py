"""Searches that keep what they find: for the next question, or for all the questions of one input."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from contextvars import ContextVar
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from solver.core.budget import Meter, metered, tried
from solver.solving.walk import STEPS_TO_REMEMBER, TOO_LONG, Budget, T, V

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

    def add(self, starts: Sequence[Any], budget: Budget) -> int | None:
        """Gives the steps that it took."""

    def square(
        self, last: int, budget: Budget, progress: Callable[[int, int], object] | None
    ) -> tuple[list[int], int] | None:
        """A chart's numbers for every part up to there, and the steps that they took."""


class _Uncompiled(dict[Any, Any]):
    """The table of a search whose compiled code has failed, and is not tried again."""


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
            table: Table[T, V] = shared.tables.setdefault(self, {})
            if not all(map(table.__contains__, starts)):
                table = shared.tables[self] = self._extended(starts, shared)
            return table
        kept: Table[T, V] | None = _TABLES.get(self)
        if kept is not None and all(map(kept.__contains__, starts)):
            return kept
        del kept
        _TABLES.make_room()
        with metered(self.budget.steps, TOO_LONG) as meter:
            granted = meter.left
            found = self._extended(starts, Sharing({self: {}}, meter, self.budget))
        size = int(granted - meter.left) // STEPS_TO_REMEMBER if isinstance(found, dict) else found.size
        _TABLES.keep(self, found, size)
        return found

    def solved_afresh(self, starts: Iterable[T], budget: Budget) -> dict[T, V]:
        """It is never compiled, so that its positions can be listed."""
        known: dict[T, V] = {}
        with metered(budget.steps, TOO_LONG) as meter:
            granted = meter.left
            self._solve(starts, known, meter, budget.depth)
        _TABLES.keep(self, known, int(granted - meter.left) // STEPS_TO_REMEMBER)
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

    def _extended(self, starts: list[T], shared: Sharing) -> "dict[T, V] | CompiledTable":
        tables, meter, budget = shared
        known: dict[T, V] | CompiledTable = tables[self]
        if not isinstance(known, dict):
            if _added(known, starts, shared, STEPS_TO_REMEMBER):
                return known
            known = tables[self] = _Uncompiled()
        patience = max(0, budget.patience - STEPS_TO_REMEMBER * len(known))
        if not isinstance(known, _Uncompiled) and patience < meter.left and (compiled := self._compiled()):
            if self._solved_within(int(patience), starts, known, shared):
                return known
            for other in [search for search, table in tables.items() if not isinstance(table, dict)]:
                del tables[other]  # one box at a time bounds the memory
            if _added(compiled, starts, shared, int(patience)):
                return compiled
            known = tables[self] = _Uncompiled(known)
        self._solve(starts, known, meter, budget.depth)
        return known

    def _solved_within(self, steps: int, starts: list[T], known: dict[T, V], shared: Sharing) -> bool:
        """If not, nothing has changed."""
        before = len(known)
        if done := tried(lambda meter: self._solve(starts, known, meter, shared.budget.depth), steps):
            shared.meter.spend(done.steps)
            return True
        while len(known) > before:
            known.popitem()
        return False


def _added(table: CompiledTable, starts: Sequence[Any], shared: Sharing, least: int) -> bool:
    """It pays at least what the search is known to have needed."""
    if (steps := table.add(starts, shared.budget._replace(steps=int(shared.meter.left)))) is None:
        return False
    shared.meter.spend(max(least, steps))
    return True
