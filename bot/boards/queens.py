"""A chessboard with 0,0 at the bottom left, and lettered queens."""

from bot.boards import palette
from bot.boards.canvas import Canvas, Point
from bot.boards.grid import Squares
from bot.boards.palette import Colour
from bot.boards.presenter import Presenter, Scene, Taps
from solver.core.explanation import ValueMap
from solver.core.notation import letter
from solver.core.text import Text, _
from solver.games.wythoff import Queens, Square, Walk

_CROWN = ((-0.8, 0.8), (-1, -0.65), (-0.48, -0.2), (0, -0.95), (0.48, -0.2), (1, -0.65), (0.8, 0.8))
_MAX_SQUARES_LISTED = 12


def draw(scene: Scene[Queens, Walk]) -> Canvas:
    queens = scene.position
    # The board keeps the size it began with.
    top = max(4, *map(max, scene.past[0][0] if scene.past else queens))
    grid = Squares(range(top, -1, -1), range(top + 1), labels_below=True)

    def centre(square: Square) -> Point:
        return grid.centre(top - square[1], square[0])

    offered = {move.to for move in scene.picked}
    for a in range(top + 1):
        for b in range(top + 1):
            ground = (
                palette.blend(palette.PANEL, palette.GOLD, 0.3)
                if a == b == 0
                else palette.PANEL
                if (a + b) % 2
                else palette.RAISED
            )
            grid.fill(
                top - b, a, palette.blend(ground, palette.CHOSEN, 0.35) if (a, b) in offered else ground
            )
    walked = (queens, scene.chosen) if scene.chosen else scene.last
    if walked:
        (x0, y0), (x1, y1) = centre(walked[0][walked[1].queen]), centre(walked[1].to)
        short = 0.3 * grid.square / max(abs(x1 - x0), abs(y1 - y0))
        tip = (x1 - (x1 - x0) * short, y1 - (y1 - y0) * short)
        grid.canvas.arrow((x0, y0), tip, palette.CHOSEN if scene.chosen else palette.LAST)
    for queen, square in enumerate(queens):
        x, y = centre(square)
        size = grid.square * 0.4
        if queens.count(square) > 1:
            place, size = queens[:queen].count(square), size * 0.58
            x, y = x + size * (1 if place in (1, 2) else -1), y + size * (1 if place % 2 else -1)
        colour = palette.GOLD if any(square) else palette.MUTED
        if scene.picked and scene.picked[0].queen == queen:
            colour = palette.CHOSEN
        _crown(grid.canvas, x, y, size, colour, letter(queen))
    return grid.canvas


def draw_values(values: ValueMap) -> Canvas:
    """The lost squares are ringed, and the queens' squares framed and lettered."""
    top = len(values.values) - 1
    grid = Squares(range(top, -1, -1), range(top + 1), labels_below=True, height=540)
    for x, column in enumerate(values.values):
        for y, value in enumerate(column):
            grid.fill(top - y, x, palette.PANEL)
            if value == 0:
                grid.canvas.disc(*grid.centre(top - y, x), grid.square * 0.4, palette.CHOSEN, stroke=3)
            grid.canvas.text(*grid.centre(top - y, x), value, grid.square * 0.5)
    for name, (x, y) in values.pieces:
        grid.fill(top - y, x, palette.GOLD, inset=-2, stroke=4)
        grid.tag(top - y, x, name, palette.GOLD, outside=0.2)
    return grid.canvas


def _crown(canvas: Canvas, x: float, y: float, size: float, colour: Colour, name: str) -> None:
    canvas.polygon([(x + across * size, y + down * size) for across, down in _CROWN], colour)
    canvas.text(x, y + size * 0.27, name, size * 1.1, palette.BACKGROUND)


def _far(square: Square) -> bool:
    return sum(square) + min(square) > _MAX_SQUARES_LISTED


def taps(queens: Queens, move: Walk) -> list[Taps]:
    (x, y), (a, b) = queens[move.queen], move.to
    direction = ["←" if y == b else "↓" if x == a else "↙"] if _far((x, y)) else []
    return [(letter(move.queen), *direction, f"{a},{b}")]


def prompt(queens: Queens, taps: Taps) -> Text:
    if not taps:
        return _("Walk which queen?")
    if len(taps) == 1 and _far(queens[ord(taps[0]) - ord("A")]):
        return _("Queen {queen}: which way?", queen=taps[0])
    return _("Queen {queen}: to which square (across,up)?", queen=taps[0])


def alt(queens: Queens) -> Text:
    places = "; ".join(f"{letter(queen)}: {x},{y}" for queen, (x, y) in enumerate(queens))
    return _("Queens on a board with 0,0 at the bottom left. {places}.", places=places)


PRESENTER = Presenter[Queens, Walk](draw=draw, alt=alt, taps=taps, prompt=prompt)
