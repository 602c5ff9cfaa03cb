"""A Cram board and its notation. Squares are named by column letter and row number, from a1 at the top left."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from solver.core import notation
from solver.core.notation import letter
from solver.core.text import NotationError, TooLarge, _

Square = tuple[int, int]
Domino = tuple[Square, Square]

MAX_SIDE = 100
_COLUMNS = {letter(column).lower(): column for column in range(MAX_SIDE)}


class Floor(NamedTuple):
    """A board, with a bit for each square that is still free."""

    height: int
    width: int
    free: int

    @property
    def side(self) -> int:
        """All boards of a match share one size of bitboard, and so one memory of regions."""
        longer = max(self.height, self.width)
        return 5 if longer <= 5 else 12 if longer <= 12 else MAX_SIDE

    def bit(self, square: Square) -> int:
        row, column = square
        return (
            1 << row * (self.side + 1) + column if 0 <= row < self.height and 0 <= column < self.width else 0
        )

    def is_free(self, square: Square) -> bool:
        return bool(self.free & self.bit(square))

    def squares(self) -> list[Square]:
        return [(row, column) for row in range(self.height) for column in range(self.width)]

    def free_squares(self) -> list[Square]:
        stride, bits = self.side + 1, f"{self.free:b}"[::-1]
        return [divmod(place, stride) for place, bit in enumerate(bits) if bit == "1"]

    def freeing(self, squares: Iterable[Square]) -> "Floor":
        """The board with just these squares free."""
        stride = self.side + 1
        bits = ["0"] * (stride * self.height)
        for row, column in squares:
            bits[row * stride + column] = "1"
        return self._replace(free=int("".join(reversed(bits)), 2))

    def coverable(self) -> "Floor":
        """Without the squares that have no free neighbour."""
        free, stride = self.free, self.side + 1
        return self._replace(free=free & (free << 1 | free >> 1 | free << stride | free >> stride))

    def without(self, domino: Domino) -> "Floor":
        return self._replace(free=self.free ^ self.bit(domino[0]) ^ self.bit(domino[1]))


def name(square: Square) -> str:
    return f"{letter(square[1]).lower()}{square[0] + 1}"


def parse_position(text: str) -> Floor:
    notation.check_length(text)
    bare = text.strip(" \n\t`()[]\"'").replace("…", "...")
    if size := re.fullmatch(r"([0-9]{1,9})\s*[xX×*]\s*([0-9]{1,9})", bare):
        lines = ["." * min(int(size[2]), MAX_SIDE + 1)] * min(int(size[1]), MAX_SIDE + 1)
    else:
        lines = [
            "".join(line.split())
            for line in re.split(r"[/\n]" if re.search(r"[/\n]", bare) else r"\s+", bare)
        ]
    if not lines or not lines[0] or set("".join(lines)) - set(".#") or len(set(map(len, lines))) > 1:
        raise NotationError(
            _("Write a Cram board as 4x5, or as rows of equal length like ..#./.... with # for covered.")
        )
    if max(len(lines), len(lines[0])) > MAX_SIDE:
        raise TooLarge(_("A Cram board may have up to {limit} rows and columns.", limit=MAX_SIDE))
    board = Floor(len(lines), len(lines[0]), 0)
    return board.freeing((r, c) for r, c in board.squares() if lines[r][c] == ".")


def format_position(board: Floor) -> str:
    free = set(board.free_squares())
    if len(free) == board.height * board.width:
        return f"{board.height}x{board.width}"
    rows = ("".join("#."[(r, c) in free] for c in range(board.width)) for r in range(board.height))
    return "/".join(rows)


def parse_move(text: str) -> Domino:
    found = re.fullmatch(
        r"[\s`(\[]*+([a-z]{1,2}) ?([0-9]{1,3})[\s,-]*+([a-z]{1,2}) ?([0-9]{1,3})[\s`)\]]*+", text.lower()
    )
    if not found:
        raise notation.not_a_move(text, "a1 b1")
    first, second = sorted((int(found[i + 1]) - 1, _COLUMNS.get(found[i], MAX_SIDE)) for i in (1, 3))
    return first, second


def format_move(move: Domino) -> str:
    return " ".join(map(name, move))


def dominoes(board: Floor) -> Iterator[Domino]:
    for row, column in board.free_squares():
        for end in ((row, column + 1), (row + 1, column)):
            if board.is_free(end):
                yield (row, column), end
