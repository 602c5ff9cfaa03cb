"""Turning Corners (WINSTRAT): flip the four corners of a rectangle whose last corner holds 0.

A 0-cell at (x, y) is worth x ⊗ y, and a position is worth the nim-sum S of its 0-cells. The move
from (x, y) with opposite corner (a, b) changes S by (x ⊕ a) ⊗ (y ⊕ b), so for each a there is
one b that wins, found by a division.

>>> RULESET.format_move(RULESET.winning_move(parse_position("10: 1,2 2,3")))
'1,2 0,1'
"""

from collections.abc import Iterator
from itertools import product
from random import Random
from typing import NamedTuple

from solver import notation
from solver.explanation import Part, Sentence, Step
from solver.nimbers import nim_inverse, nim_product, nim_sum
from solver.products import explain_product
from solver.ruleset import Ruleset
from solver.text import Code, IllegalMove, NotationError, TooLarge, _

Cell = tuple[int, int]
_EXAMPLE = "10: 1,2 2,3"
MAX_SIDE = 10_000
"""Finding the rectangle walks one side of the board."""


class Board(NamedTuple):
    side: int
    zeros: frozenset[Cell]


class Rectangle(NamedTuple):
    corner: Cell
    opposite: Cell

    @property
    def cells(self) -> frozenset[Cell]:
        (x, y), (a, b) = self
        return frozenset({(x, y), (x, b), (a, y), (a, b)})


def parse_position(text: str) -> Board:
    head, colon, rest = text.partition(":")
    sides = notation.numbers(head, _EXAMPLE) if colon else ()
    if len(sides) != 1 or sides[0] < 1:
        raise NotationError(
            _("Give the board's size, a colon and the 0-cells, like {example}.", example=Code(_EXAMPLE))
        )
    side, cells = sides[0], notation.pairs(rest, _EXAMPLE)
    for index, (x, y) in enumerate(cells):
        if max(x, y) >= side:
            raise NotationError(
                _(
                    "Cell {x},{y} is off the board: rows and columns run from 0 to {last}.",
                    x=x,
                    y=y,
                    last=side - 1,
                )
            )
        if (x, y) in cells[:index]:
            raise NotationError(_("Cell {x},{y} is listed twice.", x=x, y=y))
    return Board(side, frozenset(cells))


def format_position(board: Board) -> str:
    return f"{board.side}: {notation.format_pairs(sorted(board.zeros))}".rstrip()


def parse_move(text: str) -> Rectangle:
    cells = notation.pairs(text, "2,3 0,1")
    if len(cells) != 2:
        raise notation.not_a_move(text, "2,3 0,1")
    return Rectangle(*cells)


def live_cells(board: Board) -> list[Cell]:
    """The 0-cells that can start a move: those off row 0 and column 0."""
    return sorted(cell for cell in board.zeros if all(cell))


def moves(board: Board) -> Iterator[Rectangle]:
    return (Rectangle((x, y), (a, b)) for x, y in live_cells(board) for a in range(x) for b in range(y))


def play(board: Board, move: Rectangle) -> Board:
    (x, y), (a, b) = move
    if move.corner not in board.zeros:
        raise IllegalMove(_("Cell {x},{y} does not hold 0. Name the 0-corner first.", x=x, y=y))
    if not (0 <= a < x and 0 <= b < y):
        raise IllegalMove(
            _("The opposite corner needs a smaller row and a smaller column than {x},{y}.", x=x, y=y)
        )
    return Board(board.side, board.zeros ^ move.cells)


def winning_moves(board: Board) -> Iterator[Rectangle]:
    if board.side > MAX_SIDE:
        raise TooLarge(_("Rectangles are found on boards up to {limit}×{limit}.", limit=MAX_SIDE))
    worth = {cell: nim_product(*cell) for cell in live_cells(board)}
    total = nim_sum(worth.values())
    if total == 0:
        return
    # A cell that the theorem promises a move from comes first; the others may have none.
    for x, y in sorted(worth, key=lambda cell: worth[cell] ^ total > worth[cell]):
        for a, b in _opposites(x, y, total):
            yield Rectangle((x, y), (a, b))


def _opposites(x: int, y: int, total: int) -> Iterator[Cell]:
    """Each (a, b) with a < x, b < y and (x ⊕ a) ⊗ (y ⊕ b) = total, walking the shorter side."""
    for a in range(min(x, y)):
        b = max(x, y) ^ nim_product(total, nim_inverse(min(x, y) ^ a))
        if b < max(x, y):
            yield (a, b) if x <= y else (b, a)


def parts(board: Board) -> list[Part]:
    return [(f"{x}⊗{y}", nim_product(x, y)) for x, y in live_cells(board)]


def reduction(board: Board) -> list[Step]:
    steps: list[Step] = [
        Sentence(
            _(
                "A 0-cell in row x and column y acts as a Nim heap of size x⊗y, the nim-product. "
                "Cells in row 0 or column 0 are worth 0 and are left out."
            )
        )
    ]
    if cells := live_cells(board):
        # The smallest product that is more than "1 ⊗ y = y" makes the best example.
        steps += explain_product(*min(cells, key=lambda cell: (min(cell) == 1, max(cell))))
    return steps


def random_position(rng: Random) -> Board:
    side = rng.randint(5, 6)
    cells = list(product(range(1, side), range(1, side)))
    return Board(side, frozenset(rng.sample(cells, rng.randint(3, 4))))


def puzzle_position(rng: Random, level: int) -> Board:
    side = 5 + level // 2
    return Board(side, frozenset(rng.sample(list(product(range(1, side), range(1, side))), 2 + level // 2)))


RULESET = Ruleset[Board, Rectangle](
    key="corners",
    name=_("Turning Corners (WINSTRAT)"),
    rules=_(
        "Pick a rectangle whose bottom right corner holds 0, and flip its four corners. "
        "Whoever cannot move loses."
    ),
    example=_EXAMPLE,
    parse_position=parse_position,
    format_position=format_position,
    parse_move=parse_move,
    format_move=notation.format_pairs,
    describe=lambda move: _(
        "flip the rectangle from {corner} to {opposite}",
        corner=notation.format_pairs(move[:1]),
        opposite=notation.format_pairs(move[1:]),
    ),
    moves=moves,
    play=play,
    winning_moves=winning_moves,
    size=lambda board: sum(x * y for x, y in board.zeros),
    random_position=random_position,
    puzzle_position=puzzle_position,
    shape="corners",
    fits=lambda board: board.side <= 10 and len(board.zeros) <= 12,
    match_limits=_("a board up to 10×10 with up to 12 cells"),
    parts=parts,
    reduction=reduction,
)
