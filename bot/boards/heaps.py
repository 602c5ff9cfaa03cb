"""Heaps of matchsticks, a row each."""

from collections.abc import Sequence

from bot.boards import palette
from bot.boards.canvas import WIDTH, Canvas
from bot.boards.palette import Colour
from bot.boards.presenter import Presenter, Scene, Taps
from solver.games.nim import Heaps, Take
from solver.notation import labelled, letter
from solver.text import Text, _

MARGIN, ROW, GAP = 8, 62, 4
_ONE_LINE, _SMALL_LINE = 21, 35
"""The most sticks in a line at full size, and at half size."""
LEFT, RIGHT = 96, 556
"""Where a row's pieces begin and end."""


def rows_canvas(count: int, spare: int = 0) -> Canvas:
    return Canvas(2 * MARGIN + count * (ROW + GAP) - GAP + spare)


def row_panel(canvas: Canvas, line: int, name: str, count: object, edge: Colour | None) -> float:
    """A row's frame, with its letter and size. Returns the height of its middle."""
    top = MARGIN + line * (ROW + GAP)
    canvas.box(
        MARGIN,
        top,
        WIDTH - 2 * MARGIN,
        ROW,
        palette.blend(palette.PANEL, edge, 0.12) if edge else palette.PANEL,
        16,
    )
    if edge:
        canvas.box(MARGIN, top, WIDTH - 2 * MARGIN, ROW, edge, 16, stroke=3)
    middle = top + ROW / 2
    if name:
        canvas.disc(52, middle, 23, edge or palette.RAISED)
        canvas.text(52, middle, name, 32, palette.BACKGROUND if edge else palette.INK)
    canvas.text(590, middle, count, 36, palette.INK if count else palette.FAINT)
    return middle


def draw_heaps(
    heaps: Heaps, last: Take | None, picked: Sequence[Take], marked: Take | None, spare: int = 0
) -> Canvas:
    canvas = rows_canvas(len(heaps), spare)
    longest = max(
        size + (last.amount if last and last.heap == heap else 0) for heap, size in enumerate(heaps)
    )
    across, scale = (longest, 1.0) if longest <= _ONE_LINE else (_SMALL_LINE, 0.5)
    step = min(40.0, (RIGHT - LEFT) / max(1, across + (across - 1) // 5 * 0.6))
    for heap, size in enumerate(heaps):
        taken = last.amount if last and last.heap == heap else 0
        edge = palette.CHOSEN if picked and picked[0].heap == heap else palette.LAST if taken else None
        middle = row_panel(canvas, heap, letter(heap), size, edge)
        doomed = marked.amount if marked and marked.heap == heap else 0
        for stick in range(size + taken):
            line, place = divmod(stick, across)
            x = LEFT + step * (place + 0.5 + place // 5 * 0.6)
            y = middle + (28 * line - 14 if size + taken > across else 0)
            wood, head = palette.WOOD, palette.RED
            if stick >= size:
                wood = head = palette.blend(palette.PANEL, palette.LAST, 0.4)
            elif stick >= size - doomed:
                wood = head = palette.CHOSEN
            left = round(x)
            canvas.box(left - 4 * scale, y - 16 * scale, 8 * scale, 40 * scale, wood, 3 * scale)
            canvas.box(left - 7 * scale, y - 24 * scale, 14 * scale, 18 * scale, head, 7 * scale)
    return canvas


def draw(scene: Scene[Heaps, Take]) -> Canvas:
    return draw_heaps(scene.position, scene.last[1] if scene.last else None, scene.picked, scene.chosen)


def sizes(heaps: Heaps) -> str:
    return ", ".join(f"{name}: {size}" for name, size in labelled(heaps))


def taps(_position: object, move: Take) -> list[Taps]:
    return [(letter(move.heap), str(move.amount))]


def prompt(_position: object, taps: Taps) -> Text:
    return _("How many from {heap}?", heap=taps[0]) if taps else _("Take from which heap?")


PRESENTER = Presenter[Heaps, Take](
    draw=draw, alt=lambda heaps: _("Heaps of sticks. {sizes}.", sizes=sizes(heaps)), taps=taps, prompt=prompt
)
