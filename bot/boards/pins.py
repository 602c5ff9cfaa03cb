"""Rows of numbered bowling pins. Those that just fell stay as shadows beside what is left."""

from itertools import count

from bot.boards import heaps, palette
from bot.boards.canvas import Canvas
from bot.boards.palette import Colour
from bot.boards.presenter import Presenter, Scene, Taps
from solver.core.notation import letter
from solver.core.text import Text, _
from solver.games.octal import Knock, Rows, format_pins

_ONE_PANEL = 14


def _lines(scene: Scene[Rows, Knock]) -> list[tuple[str, int, int, int]]:
    """Each line's letter, shadows before, pins, and shadows after."""
    lines = [(letter(row), 0, pins, 0) for row, pins in enumerate(scene.position)]
    if scene.last:
        before, (row, (first, last)) = scene.last
        fallen = last - first + 1
        if first > 1:
            lines[row] = (*lines[row][:3], fallen)
        elif last < before[row]:
            lines[row] = (letter(row), fallen, lines[row][2], 0)
        else:
            lines.insert(row, ("", fallen, 0, 0))
    return lines or [("", 0, 0, 0)]


def _rows_made(scene: Scene[Rows, Knock]) -> list[str]:
    """The letters of what the last move left of its row."""
    if not scene.last:
        return []
    before, move = scene.last
    return [letter(move.row + piece) for piece in range(len(scene.position) - len(before) + 1)]


def draw(scene: Scene[Rows, Knock]) -> Canvas:
    """A long row runs on in further panels."""
    lines = _lines(scene)
    longest = max(1, *(sum(line[1:]) for line in lines))
    across = longest if longest <= _ONE_PANEL else 10
    canvas = heaps.rows_canvas(sum(max(1, -(-sum(line[1:]) // across)) for line in lines))
    step, panels = min(52.0, (heaps.RIGHT - heaps.LEFT) / across), count()
    picked, chosen = letter(scene.picked[0].row) if scene.picked else None, scene.chosen
    made = _rows_made(scene)
    for name, before, pins, after in lines:
        edge = palette.CHOSEN if name == picked else palette.LAST if before or name in made else None
        middle = heaps.row_panel(canvas, next(panels), name, pins, edge)
        for place in range(before + pins + after):
            if place and place % across == 0:
                middle = heaps.row_panel(canvas, next(panels), "", "", edge)
            x, pin = round(heaps.LEFT + step * (place % across + 0.5)), place - before + 1
            if not 1 <= pin <= pins:
                _pin(canvas, x, middle, heaps.GONE, None)
            else:
                doomed = chosen and name == picked and chosen.pins.first <= pin <= chosen.pins.last
                _pin(canvas, x, middle, palette.CHOSEN if doomed else palette.INK, pin)
    return canvas


def _pin(canvas: Canvas, x: int, middle: float, colour: Colour, number: int | None) -> None:
    canvas.disc(x, middle - 20, 7, colour)
    canvas.box(x - 5, middle - 18, 10, 18, colour, 2)
    canvas.box(x - 16, middle - 7, 32, 34, colour, 14)
    if number:
        canvas.box(x - 5, middle - 12, 10, 4, palette.RED, 1)
        canvas.text(x, middle + 10, number, 22, palette.BACKGROUND)


def prompt(_rows: Rows, taps: Taps) -> Text:
    return _("Which pins of row {row}?", row=taps[0]) if taps else _("Bowl at which row?")


PRESENTER = Presenter[Rows, Knock](
    draw=draw,
    alt=lambda rows: _("Rows of pins. {sizes}.", sizes=heaps.sizes(rows) or "0"),
    taps=lambda _rows, move: [(letter(move.row), format_pins(move.pins))],
    prompt=prompt,
)
