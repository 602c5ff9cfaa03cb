"""Plain values as panels: a row of coins or letters, a grid of cells, a line of named numbers."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from bot.boards import palette
from bot.boards.canvas import WIDTH, Canvas
from bot.boards.grid import Squares
from bot.boards.palette import Colour

MAX_IN_A_ROW, MAX_SIDE = 36, 12
_IN_A_LINE, _LARGEST, _MARGIN, _NAME = 12, 76, 10, 56
_LONGEST_NUMBER = 10
_WALLS = "#*"


class Token(NamedTuple):
    name: str
    colour: Colour


def _lettering_size(item: Any, room: float) -> float:
    return room * min(0.55, 1.35 / len(str(item)))


def fits_a_row(items: Sequence[Any]) -> bool:
    return len(items) <= MAX_IN_A_ROW and all(len(str(item)) <= _LONGEST_NUMBER for item in items)


def row(
    name: Token, items: Sequence[Any], marks: Mapping[int, Colour], pointers: Mapping[int, str] | None = None
) -> Canvas:
    """Numbers are coins, and letters are cells. Under each is its index, or the names that point at it."""
    places = max(len(items), 1 + max(pointers or [-1]))
    widest = max((len(str(item)) for item in items), default=1)
    lines = max(1, -(-places // (_IN_A_LINE if widest < 3 else 8 if widest < 5 else 5)))
    across = max(1, -(-places // lines))
    step = min(_LARGEST, (WIDTH - _NAME - 2 * _MARGIN) / across)
    canvas = Canvas(_MARGIN + lines * (step + 26))
    canvas.text(_NAME / 2 + 4, _MARGIN + step / 2, name.name[:3], 30, name.colour)
    for place in range(places):
        line, column = divmod(place, across)
        x = _NAME + _MARGIN + (column + 0.5) * step
        y = _MARGIN + line * (step + 26) + step / 2
        pointer = (pointers or {}).get(place)
        canvas.text(
            x,
            y + step / 2 + 11,
            pointer or place,
            26 if pointer else 19,
            palette.GOLD if pointer else palette.FAINT,
        )
        if place >= len(items):
            continue
        if isinstance(items, str):
            ground = marks.get(place, palette.WOOD if items[place] == min(items) else palette.INK)
            canvas.box(x - step / 2 + 2, y - step / 2 + 2, step - 4, step - 4, ground, 8)
        else:
            canvas.disc(x, y, step * 0.47, marks.get(place, palette.INK))
        canvas.text(x, y, items[place], _lettering_size(items[place], step), palette.BACKGROUND)
    return canvas


def fits_a_grid(rows: Sequence[Sequence[Any]]) -> bool:
    return 0 < len(rows) <= MAX_SIDE and 0 < max(map(len, rows)) <= MAX_SIDE and all(map(fits_a_row, rows))


def grid(
    rows: Sequence[Sequence[Any]],
    marks: Mapping[tuple[int, int], Colour],
    tokens: Mapping[tuple[int, int], Token],
) -> Canvas:
    squares = Squares(range(len(rows)), range(max(map(len, rows))))
    for down, cells in enumerate(rows):
        for across, cell in enumerate(cells):
            is_a_wall = isinstance(cell, str) and cell in _WALLS
            squares.fill(down, across, palette.MUTED if is_a_wall else palette.RAISED)
            if cell != "." and not is_a_wall:
                squares.canvas.text(
                    *squares.centre(down, across), cell, _lettering_size(cell, squares.square)
                )
    for (down, across), colour in marks.items():
        squares.fill(down, across, colour, stroke=5)
    for (down, across), token in tokens.items():
        squares.fill(down, across, token.colour, stroke=5)
        squares.tag(down, across, token.name, token.colour)
    return squares.canvas


def caption(name: Token, text: str) -> Canvas:
    """One line, cut short where it is too long."""
    canvas = Canvas(48)
    canvas.text(_NAME / 2 + 4, 24, name.name[:3], 30, name.colour)
    shown = text if len(text) <= 44 else text[:41] + "..."
    canvas.text_from(_NAME, 24, shown, 30 if len(shown) <= 32 else 22, palette.WOOD)
    return canvas
