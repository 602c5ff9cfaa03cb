"""Heaps of matchsticks, a row each."""

from collections.abc import Sequence

from bot.boards import palette
from bot.boards.canvas import WIDTH, Canvas
from bot.boards.palette import Colour
from bot.boards.presenter import Presenter, Scene, Taps
from solver.games.nim import Heaps, Take
from solver.notation import labelled, letter
from solver.text import Text, _

MARGIN, ROW, GAP = 14, 84, 8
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
        canvas.disc(52, middle, 26, edge or palette.RAISED)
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
    step = min(40.0, (RIGHT - LEFT) / max(1, longest + (longest - 1) // 5 * 0.6))
    for heap, size in enumerate(heaps):
        taken = last.amount if last and last.heap == heap else 0
        edge = palette.CHOSEN if picked and picked[0].heap == heap else palette.LAST if taken else None
        middle = row_panel(canvas, heap, letter(heap), size, edge)
        doomed = marked.amount if marked and marked.heap == heap else 0
        for stick in range(size + taken):
            x = LEFT + step * (stick + 0.5 + stick // 5 * 0.6)
            if stick >= size:
                ghost = palette.blend(palette.PANEL, palette.LAST, 0.4)
                _stick(canvas, x, middle, ghost, ghost)
            elif stick >= size - doomed:
                _stick(canvas, x, middle, palette.CHOSEN, palette.CHOSEN)
            else:
                _stick(canvas, x, middle, palette.WOOD, palette.RED)
    return canvas


def _stick(canvas: Canvas, x: float, middle: float, wood: Colour, head: Colour) -> None:
    canvas.box(round(x) - 4, middle - 22, 8, 54, wood, 3)
    canvas.box(round(x) - 7, middle - 32, 14, 21, head, 7)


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
