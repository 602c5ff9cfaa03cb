"""Perfect play for impartial games, and answers to judge problems about them.

The public API is the names in `__all__`; every submodule is internal.

>>> nim_sum([3, 4, 5]), nim_product(2, 3)
(2, 1)
>>> analyze("nim", "3 4 5").move
'A 2'
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from solver.nimbers import nim_product, nim_sum
from solver.problems.solving import Solution, solve
from solver.text import InputError

if TYPE_CHECKING:
    from solver.analysis import Analysis

__all__ = ["InputError", "Solution", "analyze", "nim_product", "nim_sum", "solve"]


def analyze(game: str, position: str) -> Analysis:
    """Who wins `position`, by which move, and why. Bad input raises `InputError`."""
    # Imported here so that `nimsolve solve` starts without loading the games.
    from solver import analysis

    return analysis.analyze(game, position)
