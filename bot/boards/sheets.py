"""Drawn tables of values: a matrix under its headings, and the moves of a position with what each comes to.

Green is good for the player who moves and red is bad. A shape or a sign says the same.
"""

from collections.abc import Sequence

from bot.boards import palette
from bot.boards.canvas import WIDTH, Canvas, Point
from bot.boards.palette import Colour
from solver.core.explanation import Matrix, MoveRow, MoveTable

_MARGIN, _ROW, _FONT, _CHARACTER = 10, 48, 30, 16
_WIDEST_CELL, _MOST_ROWS = 110, 14
_LONGEST_MOVE, _SHORT_MOVE, _ONE_COLUMN = 18, 8, 4
_INSIDE = WIDTH - 2 * _MARGIN


def colour_of(worth: int) -> Colour:
    return palette.CHOSEN if worth > 0 else palette.RED if worth else palette.MUTED


def signed(lead: int) -> str:
    return f"{lead:+}" if lead else "0"


def outcome_badge(canvas: Canvas, centre: Point, radius: float, worth: int) -> None:
    """A tick for a win, an equals sign for a draw, and a cross for a loss."""
    strokes = [[(-5, -2), (5, -2)], [(-5, 2), (5, 2)]]
    if worth:
        strokes = [[(-5, 0), (-1, 4), (5, -4)]] if worth > 0 else [[(-4, -4), (4, 4)], [(-4, 4), (4, -4)]]
    canvas.disc(*centre, radius, colour_of(worth))
    for stroke in strokes:
        points = [(centre[0] + x * radius / 10, centre[1] + y * radius / 10) for x, y in stroke]
        canvas.line(points, palette.BACKGROUND, radius / 4.5)


def lead_badge(canvas: Canvas, centre: Point, radius: float, lead: int) -> None:
    width = max(2 * radius, radius * (0.8 + 0.8 * len(signed(lead))))
    canvas.box(centre[0] - width / 2, centre[1] - radius, width, 2 * radius, colour_of(lead), radius)
    canvas.text(*centre, signed(lead), radius * 1.5, palette.BACKGROUND)


def _room(texts: Sequence[str]) -> int:
    return 14 + _CHARACTER * max(2, *map(len, texts))


def _widths(matrix: Matrix) -> tuple[int, int]:
    """The least for the column of headings, and for each other."""
    cells = [*matrix.columns, *(cell for row in matrix.rows for cell in row[1:])]
    return _room([matrix.corner, *(row[0] for row in matrix.rows)]), _room(cells)


def can_draw(step: Matrix | MoveTable) -> bool:
    if isinstance(step, MoveTable):
        return all(
            row.move.isascii() and len(row.move) <= _LONGEST_MOVE and abs(row.gain) + abs(row.worth) < 5000
            for row in step.rows
        )
    heading, cell = _widths(step)
    return len(step.rows) <= _MOST_ROWS and heading + cell * len(step.columns) <= _INSIDE


def draw_matrix(matrix: Matrix) -> Canvas:
    heading = max(_widths(matrix)[0], min(80, _INSIDE // (len(matrix.columns) + 1)))
    cell = min(_WIDEST_CELL, (_INSIDE - heading) // len(matrix.columns))
    left = (WIDTH - heading - cell * len(matrix.columns)) / 2
    canvas = Canvas(2 * _MARGIN + _ROW * (len(matrix.rows) + 1))
    _corner(canvas, (left + heading / 2, _MARGIN + _ROW / 2), matrix.corner)
    for column, name in enumerate(matrix.columns):
        canvas.text(left + heading + cell * (column + 0.5), _MARGIN + _ROW / 2, name, _FONT, palette.GOLD)
    for row, (name, *values) in enumerate(matrix.rows):
        top = _MARGIN + _ROW * (row + 1)
        canvas.text(left + heading / 2, top + _ROW / 2, name, _FONT, palette.GOLD)
        for column, value in enumerate(values):
            x, is_marked = left + heading + cell * column, (row, column) in matrix.marked
            if value:
                canvas.box(x + 2, top + 2, cell - 4, _ROW - 4, palette.INK if is_marked else palette.PANEL, 8)
                canvas.text(
                    x + cell / 2, top + _ROW / 2, value, _FONT, palette.PANEL if is_marked else palette.INK
                )
            if (row, column) in matrix.sources:
                canvas.box(x + 2, top + 2, cell - 4, _ROW - 4, palette.INK, 8, stroke=3)
    return canvas


def _corner(canvas: Canvas, centre: Point, text: str) -> None:
    x, y = centre
    if text != "⊗":
        canvas.text(x, y, text, 26, palette.MUTED)
        return
    canvas.disc(x, y, 15, palette.MUTED, stroke=3)
    for lean in (9, -9):
        canvas.line([(x - 9, y - lean), (x + 9, y + lean)], palette.MUTED, 3)


def draw_moves(table: MoveTable) -> Canvas:
    """Many short moves stand in two columns, to be read downwards."""
    is_narrow = not table.has_scores and all(len(row.move) <= _SHORT_MOVE for row in table.rows)
    columns = 2 if is_narrow and len(table.rows) > _ONE_COLUMN else 1
    down, width = -(-len(table.rows) // columns), _INSIDE / columns
    canvas = Canvas(2 * _MARGIN + _ROW * down)
    for at, row in enumerate(table.rows):
        left, top = _MARGIN + width * (at // down), _MARGIN + _ROW * (at % down)
        canvas.box(left + 2, top + 2, width - 4, _ROW - 4, palette.RAISED if row.is_marked else palette.PANEL)
        if row.is_marked:
            canvas.box(left + 2, top + 2, width - 4, _ROW - 4, palette.INK, stroke=3)
        canvas.text_from(left + 12, top + _ROW / 2, row.move, _FONT if len(row.move) <= 14 else 24)
        (_lead if table.has_scores else _outcome)(canvas, left + width, top + _ROW / 2, row)
    return canvas


def _lead(canvas: Canvas, right: float, y: float, row: MoveRow) -> None:
    reply = row.gain - row.worth
    working = f"{row.gain} - {f'({reply})' if reply < 0 else reply} ="
    canvas.text(right - 240, y, working, _FONT, palette.WOOD)
    lead_badge(canvas, (right - 66, y), 18, row.worth)


def _outcome(canvas: Canvas, right: float, y: float, row: MoveRow) -> None:
    outcome_badge(canvas, (right - 106, y), 17, row.worth)
    if row.worth and row.moves_left:
        canvas.text(right - 46, y, row.moves_left, _FONT, palette.MUTED)
