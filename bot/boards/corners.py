"""The Turning Corners board: a grid when it is small, a map of its 0-cells when it is not."""

from bot.boards import palette
from bot.boards.canvas import Canvas, Point
from bot.boards.grid import Squares
from bot.boards.palette import Colour
from bot.boards.presenter import Presenter, Scene, Taps
from solver.core.notation import format_pairs
from solver.core.text import Text, _
from solver.games.corners import Cell, Rectangle, Zeros, live_cells

_MAX_GRID, _MAX_TAGGED = 16, 10
_MAX_CORNERS_LISTED = 20


def draw(scene: Scene[Zeros, Rectangle]) -> Canvas:
    board = scene.position
    if board.side > _MAX_GRID:
        return _draw_map(board, scene.chosen)
    grid = Squares(range(board.side), range(board.side), height=400)
    shown, colour = (
        (scene.chosen, palette.CHOSEN)
        if scene.picked
        else (scene.last[1] if scene.last else None, palette.LAST)
    )
    offered = {move.opposite for move in scene.picked}
    for x in range(board.side):
        for y in range(board.side):
            ground = palette.PANEL if x and y else palette.blend(palette.BACKGROUND, palette.PANEL, 0.6)
            if shown and (x, y) in shown.cells:
                ground = palette.blend(palette.PANEL, colour, 0.5)
            elif (x, y) in offered or (shown and _covers(shown, x, y)):
                ground = palette.blend(palette.PANEL, palette.CHOSEN if scene.picked else colour, 0.18)
            grid.fill(x, y, ground)
            _digit(grid, (x, y), (x, y) in board.cells, bright=bool(shown and (x, y) in shown.cells))
    if shown:
        (x, y), (a, b) = shown
        grid.fill(a, b, colour, (x - a + 1, y - b + 1), inset=-2, stroke=4)
    elif scene.picked:
        grid.fill(*scene.picked[0].corner, palette.CHOSEN, inset=-2, stroke=4)
    for x, y in live_cells(board) if board.side <= _MAX_TAGGED else ():
        grid.tag(x, y, f"{x},{y}", palette.INK, outside=0.1)
    return grid.canvas


def _covers(move: Rectangle, x: int, y: int) -> bool:
    return move.opposite[0] <= x <= move.corner[0] and move.opposite[1] <= y <= move.corner[1]


def _digit(grid: Squares, cell: Cell, zero: bool, bright: bool) -> None:
    x, y = grid.centre(*cell)
    if zero:
        x, y = (x + grid.square * 0.08, y + grid.square * 0.12) if all(cell) else (x, y)  # clear of its tag
        grid.canvas.disc(
            x,
            y,
            grid.square * 0.32,
            palette.GOLD if all(cell) else palette.blend(palette.PANEL, palette.GOLD, 0.5),
        )
        grid.canvas.text(x, y, 0, grid.square * 0.5, palette.BACKGROUND)
    else:
        grid.canvas.text(x, y, 1, grid.square * 0.38, palette.INK if bright else palette.FAINT)


def _draw_map(board: Zeros, move: Rectangle | None) -> Canvas:
    """Shows the part of the board that holds 0-cells, to scale."""
    left, top, span = 100, 60, 470
    last = max([1, *map(max, board.cells)])
    canvas = Canvas(top + span + 40)
    canvas.box(left - 14, top - 14, span + 28, span + 28, palette.PANEL, 14)

    def place(cell: Cell) -> Point:
        return left + span * cell[1] / last, top + span * cell[0] / last

    def dot(cell: Cell, radius: int, colour: Colour, stroke: int = 0) -> None:
        canvas.disc(*place(cell), radius, colour, stroke)

    for tick in {0, last // 2, last}:
        canvas.text(left - 52, place((tick, 0))[1], tick, 24, palette.MUTED)
        canvas.text(place((0, tick))[0], top - 34, tick, 24, palette.MUTED)
    if move:
        (x0, y0), (x1, y1) = place(move.opposite), place(move.corner)
        canvas.box(
            x0 - 2, y0 - 2, x1 - x0 + 5, y1 - y0 + 5, palette.blend(palette.PANEL, palette.CHOSEN, 0.18), 2
        )
        canvas.box(x0 - 2, y0 - 2, x1 - x0 + 5, y1 - y0 + 5, palette.CHOSEN, 2, stroke=3)
    for cell in board.cells:
        dot(cell, 6, palette.GOLD)
    for cell in move.cells if move else ():
        dot(cell, 12, palette.CHOSEN, 3)
    return canvas


def taps(_board: Zeros, move: Rectangle) -> list[Taps]:
    (x, y), (a, b) = move
    by_row = [str(a)] if x * y > _MAX_CORNERS_LISTED else []
    return [(f"{x},{y}", *by_row, f"{a},{b}")]


def prompt(_board: Zeros, taps: Taps) -> Text:
    if not taps:
        return _("Pick a 0-cell (row,column):")
    x, y = map(int, taps[0].split(","))
    if len(taps) == 1 and x * y > _MAX_CORNERS_LISTED:
        return _("From {cell}: which row is the opposite corner in?", cell=taps[0])
    return _("From {cell}: pick the opposite corner.", cell=taps[0])


def alt(board: Zeros) -> Text:
    cells = format_pairs(sorted(board.cells)) or "–"
    return _("A {n}×{n} board of 1s. Its 0-cells: {cells}.", n=board.side, cells=cells)


PRESENTER = Presenter[Zeros, Rectangle](
    draw=draw, alt=alt, taps=taps, prompt=prompt, confirm=True, drawable=lambda _board: True
)
