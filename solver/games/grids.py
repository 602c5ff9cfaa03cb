"""What games on a grid of marks share. Squares are named by column letter and row number, from a1 at the top left.

>>> board = parse("X.O/...", "XO", "X.O/...")
>>> written(marked(board, parse_move("b2", "a1"), "X"))
'X.O/.X.'
"""

import re
from collections.abc import Callable, Iterable
from functools import lru_cache
from operator import itemgetter
from random import Random
from typing import NamedTuple

from solver.core import notation
from solver.core.rules import Rules, Symmetry
from solver.core.text import Code, IllegalMove, NotationError, TooLarge, _

EMPTY = "."
MAX_SIDE = 26

Square = tuple[int, int]
"""Its row and its column, from 0."""
Squares = tuple[Square, ...]
"""A move: the squares that it marks, in order."""


class Board(NamedTuple):
    cells: str
    """A character for each square, row by row."""
    width: int
    side: int = 0
    """Whose turn it is."""

    @property
    def height(self) -> int:
        return len(self.cells) // self.width

    @property
    def rows(self) -> list[str]:
        return [self.cells[start : start + self.width] for start in range(0, len(self.cells), self.width)]


def name(square: Square) -> str:
    return f"{notation.letter(square[1]).lower()}{square[0] + 1}"


def parse(text: str, marks: str, example: str) -> Board:
    """Rows with / between them, or the size of an empty board."""
    notation.check_length(text)
    bare = text.strip(" \n\t`()[]\"'").replace("…", "...")
    if size := re.fullmatch(r"([0-9]{1,9})\s*[xX×*]\s*([0-9]{1,9})", bare):
        rows = [EMPTY * min(int(size[2]), MAX_SIDE + 1)] * min(int(size[1]), MAX_SIDE + 1)
    else:
        between = r"[/\n]" if re.search(r"[/\n]", bare) else r"\s+"
        rows = ["".join(row.upper().split()) for row in re.split(between, bare)]
    if not (rows and rows[0]) or set("".join(rows)) - {EMPTY, *marks} or len(set(map(len, rows))) > 1:
        raise NotationError(
            _(
                "Write the board as its size, like 3x4, or as rows of equal length, like {example}.",
                example=Code(example),
            )
        )
    if max(len(rows), len(rows[0])) > MAX_SIDE:
        raise TooLarge(_("A board may have up to {limit} rows and columns.", limit=MAX_SIDE))
    return Board("".join(rows), len(rows[0]))


def written(board: Board) -> str:
    return "/".join(board.rows) if board.cells.strip(EMPTY) else f"{board.height}x{board.width}"


def parse_move(text: str, example: str) -> Squares:
    """`example` has as many squares as a move."""
    words = re.findall(r"([a-z]) ?([0-9]{1,2})(?![0-9])|([^\s,`()\[\]-])", text[:40].lower())
    if len(words) != len(example.split()) or any(stray for _letter, _number, stray in words):
        raise notation.not_a_move(text, example)
    return tuple(sorted((int(number) - 1, ord(letter) - ord("a")) for letter, number, _stray in words))


def format_move(move: Squares) -> str:
    return " ".join(map(name, move))


def check_empty(board: Board, move: Squares) -> None:
    for row, column in move:
        is_inside = 0 <= row < board.height and column < board.width
        if not is_inside or board.cells[row * board.width + column] != EMPTY:
            raise IllegalMove(_("Square {name} is taken, or off the board.", name=name((row, column))))


def marked(board: Board, move: Squares, mark: str) -> Board:
    """The board after a move, with the other side to play."""
    cells, width, side = board
    for row, column in move:
        at = row * width + column
        cells = cells[:at] + mark + cells[at + 1 :]
    return Board(cells, width, 1 - side)


@lru_cache(maxsize=64)
def _mirrorings(length: int, width: int) -> list[Callable[[str], Iterable[str]]]:
    rows = [range(start, start + width) for start in range(0, length, width)]
    orders = [(rows, -1), (rows[::-1], 1), (rows[::-1], -1)]
    return [itemgetter(*(at for row in order for at in row[::step])) for order, step in orders]


def mirrors(board: Board) -> list[str]:
    """Its cells as they are, and flipped each way. A quarter turn is left out, since it could swap the sides."""
    cells = board.cells
    return [cells, *("".join(flip(cells)) for flip in _mirrorings(len(cells), board.width))]


def simplest(board: Board) -> Board:
    return Board(min(mirrors(board)), board.width, board.side)


MIRRORED = Symmetry[Board](
    identity=simplest, disguise=lambda board, rng: board._replace(cells=rng.choice(mirrors(board)))
)


def played_in(rules: Rules[Board, Squares], board: Board, rng: Random, moves: int) -> Board:
    """After so many random moves, or fewer where that would end the game."""
    for _move in range(moves):
        after = rules.replay(board, rules.random_move(board, rng))
        if rules.is_over(after):
            break
        board = after
    return board
