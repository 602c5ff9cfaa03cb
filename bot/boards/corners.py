"""The Turning Corners board: the rows and columns that matter, or where those are too many, a map of its 0-cells."""

from collections.abc import Collection

from bot.boards import palette
from bot.boards.canvas import Canvas, Point
from bot.boards.grid import Squares
from bot.boards.palette import Colour
from bot.boards.presenter import Presenter, Scene, Taps
from solver.core.notation import format_pairs
from solver.core.text import Text, _
from solver.games.corners import Cell, Rectangle, Zeros
from solver.impartial.nimbers import nim_product

_MOST_LINES, _WITHOUT_GAPS, _LEAST_LINES = 16, 8, 3
_MOST_WITH_PRODUCTS = 8
_MAX_CORNERS_LISTED = 15


def _lines(needed: Collection[int], side: int) -> list[int | None]:
    """Those to draw, with None for each stretch that is left out."""
    last = min(side, max(_LEAST_LINES, 1 + max(needed, default=0)))
    if last <= _WITHOUT_GAPS:
        return list(range(last))
    lines: list[int | None] = []
    for number in sorted(needed):
        is_after_a_gap = lines and lines[-1] != number - 1 and len(needed) <= _WITHOUT_GAPS // 2
        lines += [None, number] if is_after_a_gap else [number]
    return lines


def draw(scene: Scene[Zeros, Rectangle]) -> Canvas:
    board = scene.position
    move = scene.chosen if scene.picked else scene.last[1] if scene.last else None
    colour = palette.CHOSEN if scene.picked else palette.LAST
    offered = {one.opposite for one in scene.picked}
    needed = board.cells | offered | (move.cells if move else frozenset())
    rows, columns = (_lines({cell[axis] for cell in needed}, board.side) for axis in (0, 1))
    if max(len(rows), len(columns)) > _MOST_LINES:
        return _draw_map(board, scene.chosen)
    grid = Squares(*([_heading(line) for line in lines] for lines in (rows, columns)), height=480)
    has_products = scene.solution is not None and max(len(rows), len(columns)) <= _MOST_WITH_PRODUCTS
    for row, x in enumerate(rows):
        for column, y in enumerate(columns):
            if x is None or y is None:
                continue
            is_flipped = bool(move and (x, y) in move.cells)
            tint = 0.45 if is_flipped else 0.18 if (x, y) in offered else 0
            grid.fill(row, column, palette.blend(palette.PANEL, colour, tint))
            if (x, y) in board.cells:
                _zero(grid, (row, column), (x, y), has_products)
            else:
                ink = palette.INK if is_flipped else palette.FAINT
                grid.canvas.text(*grid.centre(row, column), 1, grid.square * 0.4, ink)
    if scene.picked or move:
        corner, opposite = move or (scene.picked[0].corner,) * 2
        top, left = rows.index(opposite[0]), columns.index(opposite[1])
        span = rows.index(corner[0]) - top + 1, columns.index(corner[1]) - left + 1
        grid.fill(top, left, colour, span, inset=-3, stroke=4)
    return grid.canvas


def _heading(line: int | None) -> str:
    return "..." if line is None else str(line)


def _zero(grid: Squares, place: Cell, cell: Cell, has_product: bool) -> None:
    """One in row 0 or column 0 has no move, and is dimmer."""
    x, y = grid.centre(*place)
    gold = palette.GOLD if all(cell) else palette.blend(palette.PANEL, palette.GOLD, 0.6)
    radius, middle = (0.25, y - grid.square * 0.17) if has_product else (0.36, y)
    grid.canvas.disc(x, middle, grid.square * radius, gold)
    grid.canvas.text(x, middle, 0, grid.square * radius * 1.6, palette.BACKGROUND)
    if has_product:
        product = f"G={nim_product(*cell)}"
        grid.canvas.text(x, y + grid.square * 0.27, product, grid.square * min(0.32, 1.5 / len(product)))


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
