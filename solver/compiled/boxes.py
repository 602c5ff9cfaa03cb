"""Choosing the box of a dense table. Nothing says how far a rule's numbers go, so a box grows when play leaves it.

>>> grown([1, 3001], [1, 3000], 10**7), grown([256, 3001], [256, 3000], 10**7)
([257, 3001], [3332, 3001])
>>> grown([9], [10**9], 10**7) is None
True
"""

from collections.abc import Sequence
from math import prod

from solver.compiled.module import LONGEST_SIDE

_GROWTH, _LEAST_GROWN = 16, 256


def fits(sides: Sequence[int], most_cells: int) -> bool:
    return max(sides) <= LONGEST_SIDE and prod(sides) <= most_cells


def grown(
    sides: Sequence[int], furthest: Sequence[int], most_cells: int, likely_side: int = 0
) -> list[int] | None:
    """A box that holds the furthest numbers, with room to go on along the axes on which they are outside this one."""
    needed = [number + 1 for number in furthest]
    if not fits(needed, most_cells):
        return None
    outgrown = [axis for axis, side in enumerate(sides) if needed[axis] > side]
    # Where there is no room for all, the axes that have any to spare share it evenly.
    flexible = sum(side != need for side, need in zip(sides, needed, strict=True))
    share = (most_cells / prod(needed)) ** (1 / flexible)
    box = [max(need, min(side, int(need * share))) for side, need in zip(sides, needed, strict=True)]
    for left, axis in zip(range(len(outgrown), 0, -1), outgrown, strict=True):
        room = int(box[axis] * (most_cells / prod(box)) ** (1 / left))
        wanted = max(_LEAST_GROWN, _GROWTH * needed[axis], likely_side)
        wanted |= 1  # or a column would share one line of the cache
        box[axis] = max(box[axis], min(wanted, room, LONGEST_SIDE))
    return box
