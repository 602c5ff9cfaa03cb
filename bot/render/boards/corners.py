"""The Turning Corners board: a grid when it is small, a map of its 0-cells when it is not."""

from bot.render import canvas as c
from bot.render.boards.grid import Grid
from bot.render.boards.presenter import Presenter, Scene, Taps
from bot.render.canvas import Canvas, Colour, Point
from solver.games.corners import Board, Cell, Rectangle
from solver.notation import format_pairs
from solver.text import Text, _

_MAX_GRID = 16
_MAX_CORNERS_LISTED = 20


def draw(scene: Scene[Board, Rectangle]) -> Canvas:
    board = scene.position
    if board.side > _MAX_GRID:
        return _draw_map(board, scene.chosen)
    grid = Grid(range(board.side), range(board.side))
    shown, colour = (
        (scene.chosen, c.CHOSEN) if scene.picked else (scene.last[1] if scene.last else None, c.LAST)
    )
    offered = {move.opposite for move in scene.picked}
    for x in range(board.side):
        for y in range(board.side):
            ground = c.PANEL if x and y else c.blend(c.BACKGROUND, c.PANEL, 0.6)
            if shown and (x, y) in shown.cells:
                ground = c.blend(c.PANEL, colour, 0.5)
            elif (x, y) in offered or (shown and _covers(shown, x, y)):
                ground = c.blend(c.PANEL, c.CHOSEN if scene.picked else colour, 0.18)
            grid.fill(x, y, ground)
            _digit(grid, (x, y), (x, y) in board.zeros, bright=bool(shown and (x, y) in shown.cells))
    if shown:
        (x, y), (a, b) = shown
        grid.fill(a, b, colour, (x - a + 1, y - b + 1), inset=-2, stroke=4)
    elif scene.picked:
        grid.fill(*scene.picked[0].corner, c.CHOSEN, inset=-2, stroke=4)
    return grid.canvas


def _covers(move: Rectangle, x: int, y: int) -> bool:
    return move.opposite[0] <= x <= move.corner[0] and move.opposite[1] <= y <= move.corner[1]


def _digit(grid: Grid, cell: Cell, zero: bool, bright: bool) -> None:
    x, y = grid.centre(*cell)
    if zero:
        grid.canvas.disc(x, y, grid.square * 0.36, c.GOLD if all(cell) else c.blend(c.PANEL, c.GOLD, 0.5))
        grid.canvas.text(x, y, 0, grid.square * 0.5, c.BACKGROUND)
    else:
        grid.canvas.text(x, y, 1, grid.square * 0.38, c.INK if bright else c.FAINT)


def _draw_map(board: Board, move: Rectangle | None) -> Canvas:
    """Shows the part of the board that holds 0-cells, to scale."""
    left, top, span = 100, 60, 470
    last = max([1, *map(max, board.zeros)])
    canvas = Canvas(top + span + 40)
    canvas.box(left - 14, top - 14, span + 28, span + 28, c.PANEL, 14)

    def place(cell: Cell) -> Point:
        return left + span * cell[1] / last, top + span * cell[0] / last

    def dot(cell: Cell, radius: int, colour: Colour, stroke: int = 0) -> None:
        canvas.disc(*place(cell), radius, colour, stroke)

    for tick in {0, last // 2, last}:
        canvas.text(left - 52, place((tick, 0))[1], tick, 24, c.MUTED)
        canvas.text(place((0, tick))[0], top - 34, tick, 24, c.MUTED)
    if move:
        (x0, y0), (x1, y1) = place(move.opposite), place(move.corner)
        canvas.box(x0 - 2, y0 - 2, x1 - x0 + 5, y1 - y0 + 5, c.blend(c.PANEL, c.CHOSEN, 0.18), 2)
        canvas.box(x0 - 2, y0 - 2, x1 - x0 + 5, y1 - y0 + 5, c.CHOSEN, 2, stroke=3)
    for cell in board.zeros:
        dot(cell, 6, c.GOLD)
    for cell in move.cells if move else ():
        dot(cell, 12, c.CHOSEN, 3)
    return canvas


def taps(_board: Board, move: Rectangle) -> list[Taps]:
    (x, y), (a, b) = move
    by_row = [str(a)] if x * y > _MAX_CORNERS_LISTED else []
    return [(f"{x},{y}", *by_row, f"{a},{b}")]


def prompt(_board: Board, taps: Taps) -> Text:
    if not taps:
        return _("Pick a 0-cell (row,column):")
    x, y = map(int, taps[0].split(","))
    if len(taps) == 1 and x * y > _MAX_CORNERS_LISTED:
        return _("From {cell}: which row is the opposite corner in?", cell=taps[0])
    return _("From {cell}: pick the opposite corner.", cell=taps[0])


def alt(board: Board) -> Text:
    cells = format_pairs(sorted(board.zeros)) or "–"
    return _("A {n}×{n} board of 1s. Its 0-cells: {cells}.", n=board.side, cells=cells)


PRESENTER = Presenter[Board, Rectangle](
    draw=draw, alt=alt, taps=taps, prompt=prompt, confirm=True, drawable=lambda _board: True
)
