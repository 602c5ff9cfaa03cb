"""What a case of WINSTRAT is, and how large it may be."""

from collections.abc import Sequence

MAX_CASES, MAX_SIDE, MAX_CELLS = 20, 999, 99

Cell = tuple[int, int]
Case = tuple[int, Sequence[Cell]]
"""The side, and the 0-cells as they were listed."""
