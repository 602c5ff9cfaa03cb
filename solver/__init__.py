"""Perfect play for impartial games, and answers to judge problems about them.

The public API is the names in `__all__`; every submodule is internal.

>>> nim_sum([3, 4, 5]), nim_product(2, 3)
(2, 1)
>>> analyze("nim", "3 4 5").move
'A 2'
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from solver.core.text import InputError
from solver.impartial.nimbers import nim_product, nim_sum
from solver.judging.solving import Solution, solve

if TYPE_CHECKING:
    from collections.abc import Callable, Hashable, Iterable, Sequence
    from typing import Any

    from solver.explaining.analysis import Analysis

__all__ = ["InputError", "Solution", "analyze", "nim_product", "nim_sum", "solve"]


def analyze(
    game: str | Callable[[Any], Iterable[Iterable[Any]]], position: str | Sequence[Hashable]
) -> Analysis:
    """Who wins `position`, by which move, and why. Bad input raises `InputError`.

    `game` is a key, a set, an octal code or a rule; or a function from a part to the lists of parts that it
    can leave, and then `position` is a list of parts.
    """
    # Imported here so that `nimsolve solve` starts without loading the games.
    from solver.explaining import analysis

    return analysis.analyze(game, position)
