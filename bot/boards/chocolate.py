"""A Chomp bar. What the last bite took stays as a shadow."""

from bot.boards import palette
from bot.boards.canvas import Canvas
from bot.boards.grid import Squares
from bot.boards.presenter import Presenter, Scene, Taps
from solver.core.notation import letter, spaced
from solver.core.text import Text, _
from solver.games.chomp import Bar
from solver.games.cram_floor import Square, name

_CHOCOLATE, _RIDGE = (128, 82, 54), (158, 106, 70)
_MAX_DRAWN = 16


def _has(bar: Bar, row: int, column: int) -> bool:
    return row < len(bar) and column < bar[row]


def draw(scene: Scene[Bar, Square]) -> Canvas:
    bar, first, chosen = scene.position, scene.past[0][0] if scene.past else scene.position, scene.chosen
    grid = Squares(
        range(1, len(first) + 1), [letter(column).lower() for column in range(first[0])], height=300
    )
    for row, length in enumerate(first):
        for column in range(length):
            if not _has(bar, row, column):
                just_eaten = scene.last and _has(scene.last[0], row, column)
                grid.fill(row, column, palette.LAST if just_eaten else palette.PANEL, inset=3, stroke=2)
                continue
            share = 0.35 if (row, column) in scene.picked else 0.0
            if chosen and row >= chosen[0] and column >= chosen[1]:
                share = 0.75
            grid.fill(row, column, palette.blend(_CHOCOLATE, palette.CHOSEN, share))
            grid.fill(row, column, palette.blend(_RIDGE, palette.CHOSEN, share), inset=grid.square // 10)
            if row or column:
                grid.canvas.text(*grid.centre(row, column), name((row, column)), grid.square * 0.4)
    grid.fill(0, 0, palette.RED, inset=grid.square // 10)
    (x, y), arm = grid.centre(0, 0), grid.square * 0.2
    for lean in (arm, -arm):
        grid.canvas.line([(x - arm, y - lean), (x + arm, y + lean)], palette.BACKGROUND, 6)
    return grid.canvas


def prompt(_bar: Bar, taps: Taps) -> Text:
    return (
        _("Bite at which square? All below it and to its right go too.") if taps else _("Bite in which row?")
    )


PRESENTER = Presenter[Bar, Square](
    draw=draw,
    alt=lambda bar: _("A bar whose top left square is poisoned. Its rows: {rows}.", rows=spaced(bar)),
    taps=lambda _bar, square: [(str(square[0] + 1), name(square))],
    prompt=prompt,
    drawable=lambda bar: max(len(bar), bar[0]) <= _MAX_DRAWN,
)
