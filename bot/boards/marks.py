"""A grid of marks: crosses, rings, and covered squares. Its buttons are laid out as its squares are."""

from bot.boards import palette, sheets
from bot.boards.canvas import Canvas
from bot.boards.grid import Squares
from bot.boards.palette import Colour
from bot.boards.presenter import Presenter, Scene, Solution, Taps
from solver.core.notation import letter
from solver.core.text import Text, _
from solver.games import grids
from solver.games.grids import EMPTY, Board

_MAX_DRAWN = 12


def _cross(grid: Squares, square: grids.Square, colour: Colour) -> None:
    x, y = grid.centre(*square)
    reach = grid.square * 0.25
    for lean in (reach, -reach):
        grid.canvas.line([(x - reach, y - lean), (x + reach, y + lean)], colour, grid.square * 0.11)


def _mark(grid: Squares, square: grids.Square, mark: str, colour: Colour) -> None:
    if mark == "X":
        _cross(grid, square, colour)
    elif mark == "O":
        grid.canvas.disc(*grid.centre(*square), grid.square * 0.31, colour, round(grid.square * 0.1))
    elif mark.isalnum():
        grid.canvas.text(*grid.centre(*square), mark, grid.square * 0.6, colour)


def _block(grid: Squares, move: grids.Squares, colour: Colour, stroke: int = 0) -> None:
    (row, column), (end_row, end_column) = move[0], move[-1]
    span = (end_row - row + 1, abs(end_column - column) + 1)
    grid.fill(row, min(column, end_column), colour, span, inset=0 if stroke else 3, stroke=stroke)


def _mark_worths(grid: Squares, solution: Solution[grids.Squares]) -> None:
    """That of one square stands in its corner, and that of a domino between its two."""
    badge = sheets.lead_badge if solution.has_scores else sheets.outcome_badge
    for move, worth in solution.worths:
        row, column = (sum(axis) / len(move) for axis in zip(*move, strict=True))
        aside = 0.26 if len(move) == 1 else 0
        badge(grid.canvas, grid.centre(row - aside, column + aside), grid.square * 0.19, worth)


def draw(scene: Scene[Board, grids.Squares]) -> Canvas:
    board = scene.position
    grid = Squares(range(1, board.height + 1), [letter(column).lower() for column in range(board.width)])
    first_side = (scene.past[0][0] if scene.past else board).side
    sides = {
        board.cells[row * board.width + column]: before.side for before, ((row, column), *_rest) in scene.past
    }
    offered = {square for move in scene.picked for square in move}
    for at, cell in enumerate(board.cells):
        square = divmod(at, board.width)
        if cell == EMPTY:
            grid.fill(*square, palette.blend(palette.RAISED, palette.CHOSEN, 0.35 * (square in offered)))
            grid.canvas.text(*grid.centre(*square), grids.name(square), grid.square * 0.34, palette.MUTED)
        elif cell.isalnum():
            grid.fill(*square, palette.PANEL)
            _mark(grid, square, cell, palette.SEATS[sides.get(cell, cell == "O") ^ first_side])
        else:
            grid.fill(*square, palette.PANEL, inset=3, stroke=2)
    for before, move in scene.past:
        if not board.cells[move[0][0] * board.width + move[0][1]].isalnum():
            _block(grid, move, palette.SEATS[before.side ^ first_side])
    if scene.last:
        _block(grid, scene.last[1], palette.INK, stroke=4)
    if scene.chosen:
        _block(grid, scene.chosen, palette.CHOSEN, stroke=6)
    if scene.solution:
        _mark_worths(grid, scene.solution)
    return grid.canvas


def _taps(_board: Board, move: grids.Squares) -> list[Taps]:
    names = tuple(map(grids.name, move))
    return list(dict.fromkeys([names, names[::-1]]))


def _prompt(_board: Board, taps: Taps) -> Text:
    return _("{square} and which neighbour?", square=taps[0]) if taps else _("Pick a square:")


PRESENTER = Presenter[Board, grids.Squares](
    draw=draw,
    alt=lambda board: _(
        "A board, row by row, with a dot for each empty square: {rows}", rows=" / ".join(board.rows)
    ),
    taps=_taps,
    prompt=_prompt,
    keypad=lambda board: [
        [grids.name((row, column)) for column in range(board.width)] for row in range(board.height)
    ],
    drawable=lambda board: max(board.height, board.width) <= _MAX_DRAWN,
)
