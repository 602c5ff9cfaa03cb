"""What games on a list of numbers share."""

from random import Random

from solver.core import notation
from solver.core.rules import Symmetry

Row = tuple[int, ...]

NOTHING = "[]"


def parse(text: str, example: str) -> Row:
    if "".join(text.split()).strip("`") == NOTHING:
        return ()
    return notation.parts(text, example)


def written(row: Row) -> str:
    return notation.spaced(row) or NOTHING


def sample(rng: Random, size: int) -> Row:
    return tuple(rng.randint(1, 9 + size) for _number in range(4 + (size + rng.randint(0, 1)) * 2 // 3))


FROM_EITHER_END = Symmetry[Row](
    identity=lambda row: min(row, row[::-1]), disguise=lambda row, rng: rng.choice([row, row[::-1]])
)
"""For a game that plays the same on the reversed list."""
