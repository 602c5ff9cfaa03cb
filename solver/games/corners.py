"""Turning Corners (WINSTRAT): flip the four corners of a rectangle whose last corner holds 0.

A 0-cell at (x, y) is worth x ⊗ y, and is a part of its own: where two meet they cancel, as equal
parts do. The move from (x, y) with opposite corner (a, b) changes the nim-sum by
(x ⊕ a) ⊗ (y ⊕ b), so for each a there is one b that wins, found by a division.

>>> RULESET.solver.winning_move(parse_position("10: 1,2 2,3"))
Rectangle(corner=(1, 2), opposite=(0, 1))
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product
from random import Random
from typing import NamedTuple

from solver.core import notation
from solver.core.explanation import Sentence, Step, Working
from solver.core.text import Code, IllegalMove, NotationError, TooLarge, _
from solver.core.writing import Notation
from solver.games import kinds
from solver.games.ruleset import Ruleset
from solver.impartial import sums
from solver.impartial.charts import Chart, by_formula
from solver.impartial.nimbers import nim_inverse, nim_product
from solver.impartial.products import explain_product
from solver.impartial.sprague_grundy import SpragueGrundy
from solver.impartial.sums import Arrangement, Commentary, Component

Cell = tuple[int, int]
_EXAMPLE = "10: 1,2 2,3"
MAX_SIDE = 10_000
"""Finding the rectangle walks one side of the board."""
_STEPS_TO_COUNT = 20_000


class Zeros(NamedTuple):
    """A board, as its side and the cells that hold 0."""

    side: int
    cells: frozenset[Cell]


class Rectangle(NamedTuple):
    corner: Cell
    opposite: Cell

    @property
    def cells(self) -> frozenset[Cell]:
        (x, y), (a, b) = self
        return frozenset({(x, y), (x, b), (a, y), (a, b)})


def parse_position(text: str) -> Zeros:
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
    return Zeros(side, frozenset(cells))


def format_position(board: Zeros) -> str:
    return f"{board.side}: {notation.format_pairs(sorted(board.cells))}".rstrip()


def parse_move(text: str) -> Rectangle:
    cells = notation.pairs(text, "2,3 0,1")
    if len(cells) != 2:
        raise notation.not_a_move(text, "2,3 0,1")
    return Rectangle(*cells)


def live_cells(board: Zeros) -> list[Cell]:
    """The 0-cells that can start a move: those off row 0 and column 0."""
    return sorted(cell for cell in board.cells if all(cell))


def _opposites_to(cell: Cell, value: int) -> Iterator[Cell]:
    """Each (a, b) with a < x and b < y that leaves this value, walking the shorter side."""
    x, y = cell
    change = nim_product(x, y) ^ value
    for a in range(min(x, y)):
        b = max(x, y) ^ nim_product(change, nim_inverse(min(x, y) ^ a))
        if b < max(x, y):
            yield (a, b) if x <= y else (b, a)


CELL = Component[Cell, Cell](
    actions=lambda cell: ((a, b) for a in range(cell[0]) for b in range(cell[1])),
    result=lambda cell, opposite: [(cell[0], opposite[1]), (opposite[0], cell[1]), opposite],
    value=lambda cell: nim_product(*cell),
    move_theorem=_opposites_to,
    size=lambda cell: cell[0] * cell[1],
    mirrors=lambda cell: (cell, cell[::-1]),
)


def _locate(board: Zeros, move: Rectangle) -> tuple[int, Cell, Cell]:
    (x, y), (a, b) = move
    if move.corner not in board.cells:
        raise IllegalMove(_("Cell {x},{y} does not hold 0. Name the 0-corner first.", x=x, y=y))
    if not (0 <= a < x and 0 <= b < y):
        raise IllegalMove(
            _("The opposite corner needs a smaller row and a smaller column than {x},{y}.", x=x, y=y)
        )
    return live_cells(board).index(move.corner), move.corner, move.opposite


def _replace(board: Zeros, _index: int, cell: Cell, flipped: Sequence[Cell]) -> Zeros:
    return Zeros(board.side, board.cells ^ {cell, *flipped})


def _disguise(board: Zeros, rng: Random) -> Zeros:
    """Each cell may cross the diagonal, unless its mirror image is there already."""
    cells = board.cells
    return Zeros(
        board.side,
        frozenset(cell if cell[::-1] in cells else rng.choice(CELL.mirrors(cell)) for cell in sorted(cells)),
    )


def reduction(board: Zeros) -> list[Step]:
    steps: list[Step] = [
        Sentence(
            _(
                "A 0-cell in row x and column y acts as a Nim heap of size x⊗y, the nim-product. "
                "Cells in row 0 or column 0 are worth 0 and are left out."
            )
        )
    ]
    if cells := live_cells(board):
        steps += explain_product(*_example(cells))
    return steps


def _example(cells: Sequence[Cell]) -> Cell:
    """The smallest product that is more than "1 ⊗ y = y"."""
    return min(cells, key=lambda cell: (min(cell) == 1, max(cell)))


def last_step(board: Zeros, move: Rectangle) -> list[Step]:
    (x, y), (a, b) = move
    steps: list[Step] = []
    if move.corner != _example(live_cells(board)):
        steps += [Sentence(_("That cell's value:")), *explain_product(x, y)[1:]]
    across, down = x ^ a, y ^ b
    how = _(
        "A rectangle from x,y to a,b changes the nim-sum by (x⊕a)⊗(y⊕b), and that has to be {total}. "
        "Try each a below {x} until some b below {y} fits:",
        total=nim_product(across, down),
        x=x,
        y=y,
    )
    fit = (f"a = {a}, b = {b}", f"({x}⊕{a})⊗({y}⊕{b}) = {across}⊗{down} = {nim_product(across, down)}")
    others = [(f"{row},{column}", CELL.value((row, column))) for row, column in CELL.result(*move)]
    check = _("As a check, the other three corners together have the value that is wanted:")
    return [*steps, Sentence(how), Working(fit), Sentence(check), Working((sums.value_line(others),))]


_ARRANGEMENT = Arrangement[Zeros, Rectangle, Cell, Cell](
    parts=live_cells,
    move=lambda _index, cell, opposite: Rectangle(cell, opposite),
    locate=_locate,
    replace=_replace,
    disguise=_disguise,
    label=lambda _index, cell: f"{cell[0]},{cell[1]}",
    new_rows=sums.not_there_before,
)
_SUM = sums.sum_of(lambda _board: CELL, _ARRANGEMENT, Commentary(reduction=reduction, last_step=last_step))


def _moves_to(board: Zeros, value: int) -> Iterator[Rectangle]:
    if board.side > MAX_SIDE:
        raise TooLarge(_("Rectangles are found on boards up to {limit}×{limit}.", limit=MAX_SIDE))
    return _SUM.nimbers.moves_to(board, value)


_NIMBERS = replace(
    _SUM.nimbers,
    moves_to=_moves_to,
    lists_every_move=lambda board: sum(map(min, board.cells)) <= _STEPS_TO_COUNT,
)


def random_board(rng: Random, side: int, cells: int) -> Zeros:
    return Zeros(side, frozenset(rng.sample(list(product(range(1, side), range(1, side))), cells)))


RULESET = Ruleset[Zeros, Rectangle](
    key="corners",
    name=_("Turning Corners (WINSTRAT)"),
    how_to_play=_(
        "Pick a rectangle whose bottom right corner holds 0, and flip its four corners. "
        "Whoever cannot move loses."
    ),
    kind=kinds.Corners(),
    sample=lambda rng, size: random_board(rng, 5 + size // 2, 2 + size // 2),
    notation=Notation(
        example=_EXAMPLE,
        parse_position=parse_position,
        format_position=format_position,
        parse_move=parse_move,
        format_move=notation.format_pairs,
        describe=lambda _position, move: _(
            "flip the rectangle from {corner} to {opposite}",
            corner=notation.format_pairs(move[:1]),
            opposite=notation.format_pairs(move[1:]),
        ),
    ),
    rules=_SUM.rules,
    solver=SpragueGrundy(_SUM.rules, _NIMBERS),
    nimbers=_NIMBERS,
    symmetry=_SUM.symmetry,
    chart=Chart(
        names=("x", "y"),
        options=lambda cell: CELL.worked_options(cell, notation.format_numbers),
        tabulate=by_formula(CELL.value, names=2),
        theorem=_("A 0-cell at x,y is worth the nim-product x⊗y."),
    ),
)
