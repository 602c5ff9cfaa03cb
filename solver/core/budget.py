"""Budgets for searches whose cost cannot be known beforehand. They count steps, never seconds.

A search has a budget of its own, so that its outcome is the same on any machine. A caller may also give
everything that it runs one `allowance`, to learn cheaply whether a question is a quick one.

>>> with metered(10, _("Too long.")) as meter:
...     meter.spend(11)
Traceback (most recent call last):
solver.core.text.TooLarge: Too long.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Generic, NamedTuple, TypeVar, TypeVarTuple

from solver.core.text import Text, TooLarge, _

T = TypeVar("T")
A = TypeVarTuple("A")


class AllowanceSpent(TooLarge):
    def __init__(self, *_pickled: object) -> None:
        super().__init__(_("That takes too long to search. Try smaller numbers, or fewer parts."))


class _Spent(Exception):
    pass


class Meter:
    def __init__(self, steps: float) -> None:
        self.left = steps

    def spend(self, steps: int) -> None:
        self.left -= steps
        if self.left < 0:
            raise _Spent


_allowance: ContextVar[Meter | None] = ContextVar("allowance", default=None)


@contextmanager
def metered(steps: int, refusal: Text) -> Iterator[Meter]:
    shared = _allowance.get()
    granted = min(steps, shared.left) if shared else steps
    meter = Meter(granted)
    try:
        yield meter
    except _Spent:
        raise (TooLarge(refusal) if granted - meter.left > steps else AllowanceSpent()) from None
    finally:
        if shared:
            shared.left -= granted - max(0, meter.left)


class Tried(NamedTuple, Generic[T]):
    result: T
    steps: int


def tried(work: Callable[[Meter], T], most: int) -> Tried[T] | None:
    """None if it would take more steps. Nobody is charged for them."""
    meter = Meter(most)
    try:
        return Tried(work(meter), int(most - meter.left))
    except _Spent:
        return None


def spend(steps: int) -> None:
    """For work that has a limit of another kind, and so counts only against an allowance."""
    if shared := _allowance.get():
        shared.left -= steps
        if shared.left < 0:
            raise AllowanceSpent


def has_an_allowance() -> bool:
    """If so, the work shares its machine with others."""
    return _allowance.get() is not None


def within(allowance: int, function: Callable[[*A], T], *args: *A) -> T:
    outer = _allowance.get()
    token = _allowance.set(Meter(min(allowance, outer.left) if outer else allowance))
    try:
        return function(*args)
    finally:
        _allowance.reset(token)
