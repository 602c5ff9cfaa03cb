"""Drawing at random until something suits, within a budget."""

from collections.abc import Callable
from typing import TypeVar

from solver.core.text import TooLarge, _

T = TypeVar("T")

TRIES = 5000


def draw(
    make: Callable[[], T | None], suits: Callable[[T], object] = lambda _found: True, tries: int = TRIES
) -> T:
    """The first thing made that suits. A search that finds nothing ends in a refusal.

    >>> draw(iter(range(100)).__next__, lambda number: number * number > 50)
    8
    """
    for _try in range(tries):
        if (found := make()) is not None and suits(found):
            return found
    raise TooLarge(_("No suitable position turned up in {n} tries.", n=tries))
