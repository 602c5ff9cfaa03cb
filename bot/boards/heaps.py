"""Heaps of matchsticks, a row each."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from bot.boards import palette
from bot.boards.canvas import WIDTH, Canvas, Laid, Tile
from bot.boards.palette import Colour
from bot.boards.presenter import Presenter, Scene, Taps
from solver.core.notation import labelled, letter
from solver.core.text import Text, _
from solver.games.nim import Heaps, Take

MARGIN, ROW, GAP = 8, 62, 4
_WIDELY_SPACED = 10
"""Sticks are spaced as if the longest row had at least so many."""
_ONE_LINE, _SMALL_LINE = 21, 35
"""The most sticks in a line at full size, and at half size."""
LEFT, RIGHT = 96, 556
"""Where a row's pieces begin and end."""
GONE = palette.blend(palette.PANEL, palette.LAST, 0.4)
_CAP = palette.blend(palette.PANEL, palette.GOLD, 0.22)
_DISC, _EDGES = 23, (None, palette.LAST, palette.CHOSEN)


def _ground(edge: Colour | None) -> Colour:
    return palette.blend(palette.PANEL, edge, 0.12) if edge else palette.PANEL


_INKS = frozenset(
    {*map(_ground, _EDGES), palette.LAST, palette.CHOSEN, GONE, _CAP, palette.BACKGROUND, palette.RAISED}
    | {palette.FAINT, palette.INK, palette.WOOD, palette.RED, palette.GOLD}
)


def _top(line: int) -> int:
    return MARGIN + line * (ROW + GAP)


def _height(rows: int) -> int:
    return _top(rows) - GAP + MARGIN


def rows_canvas(count: int) -> Canvas:
    return Canvas(_height(count))


def row_panel(canvas: Canvas, line: int, name: str, count: object, edge: Colour | None) -> float:
    """A row's frame, with its letter and size. Returns the height of its middle."""
    middle = _top(line) + ROW / 2
    _frame(canvas, _top(line), count, edge)
    if name:
        _letter(canvas, 52, middle, name, edge)
    return middle


def _frame(canvas: Canvas, top: int, count: object, edge: Colour | None) -> None:
    canvas.box(MARGIN, top, WIDTH - 2 * MARGIN, ROW, _ground(edge), 16)
    if edge:
        canvas.box(MARGIN, top, WIDTH - 2 * MARGIN, ROW, edge, 16, stroke=3)
    size = min(36, 116 / max(1, len(str(count))))
    canvas.text(590, top + ROW / 2, count, size, palette.INK if count else palette.FAINT)


def _letter(canvas: Canvas, x: float, y: float, name: str, edge: Colour | None) -> None:
    canvas.disc(x, y, _DISC, edge or palette.RAISED)
    canvas.text(x, y, name, 32, palette.BACKGROUND if edge else palette.INK)


@dataclass(frozen=True)
class Heap:
    size: int
    gone: int = 0
    """What the last move took."""
    doomed: int = 0
    """What the chosen move would take."""
    edge: Colour | None = None
    limit: int | None = None
    """The most that may be taken, where each heap has its own."""


def draw_rows(heaps: Sequence[Heap], spare: int = 0) -> Canvas:
    """Where one heap has too many sticks to draw, all are bars to scale."""
    longest = max(_WIDELY_SPACED, *(heap.size + heap.gone for heap in heaps))
    tiles: list[Laid] = []
    for line, heap in enumerate(heaps):
        tiles.append((0, _top(line), _row_tile(heap, longest)))
        tiles.append((52 - _DISC, _top(line) + ROW / 2 - _DISC, _letter_tile(letter(line), heap.edge)))
    return Canvas.of_tiles(_height(len(heaps)) + spare, _INKS, tiles)


@lru_cache(maxsize=96)
def _row_tile(heap: Heap, longest: int) -> Tile:
    canvas, middle, right = Canvas(ROW), ROW / 2, RIGHT
    _frame(canvas, 0, heap.size, heap.edge)
    if heap.limit is not None:
        right -= 88
        canvas.box(right + 8, middle - 19, 80, 38, _CAP, 19)
        canvas.text(
            right + 48, middle, f"1..{heap.limit}" if heap.limit > 1 else heap.limit, 24, palette.GOLD
        )
    (_sticks if longest <= 2 * _SMALL_LINE else _bar)(canvas, heap, middle, right - LEFT, longest)
    return canvas.tile(_INKS)


@lru_cache(maxsize=64)
def _letter_tile(name: str, edge: Colour | None) -> Tile:
    canvas = Canvas(2 * _DISC, 2 * _DISC, _ground(edge))
    _letter(canvas, _DISC, _DISC, name, edge)
    return canvas.tile(_INKS)


def _sticks(canvas: Canvas, heap: Heap, middle: float, room: float, longest: int) -> None:
    across, scale = (longest, 1.0) if longest <= _ONE_LINE else (_SMALL_LINE, 0.5)
    step = min(40.0, room / max(1, across + (across - 1) // 5 * 0.6))
    for stick in range(heap.size + heap.gone):
        line, place = divmod(stick, across)
        x = round(LEFT + step * (place + 0.5 + place // 5 * 0.6))
        y = middle + (28 * line - 14 if heap.size + heap.gone > across else 0)
        wood, head = palette.WOOD, palette.RED
        if stick >= heap.size:
            wood = head = GONE
        elif stick >= heap.size - heap.doomed:
            wood = head = palette.CHOSEN
        canvas.box(x - 4 * scale, y - 16 * scale, 8 * scale, 40 * scale, wood, 3 * scale)
        canvas.box(x - 7 * scale, y - 24 * scale, 14 * scale, 18 * scale, head, 7 * scale)


def _bar(canvas: Canvas, heap: Heap, middle: float, room: float, longest: int) -> None:
    ends = [
        (heap.size + heap.gone, GONE),
        (heap.size, palette.CHOSEN),
        (heap.size - heap.doomed, palette.WOOD),
    ]
    for end, colour in ends:
        if end:
            canvas.fill(LEFT, middle - 13, max(3, (room - 10) * end / longest), 26, colour)


def draw_heaps(
    heaps: Heaps, last: Take | None, picked: Sequence[Take], marked: Take | None, spare: int = 0
) -> Canvas:
    rows = [Heap(size) for size in heaps]
    if last:
        rows[last.heap] = replace(rows[last.heap], gone=last.amount, edge=palette.LAST)
    if picked:
        row = picked[0].heap
        rows[row] = replace(rows[row], doomed=marked.amount if marked else 0, edge=palette.CHOSEN)
    return draw_rows(rows, spare)


def draw(scene: Scene[Heaps, Take]) -> Canvas:
    return draw_heaps(scene.position, scene.last[1] if scene.last else None, scene.picked, scene.chosen)


def sizes(heaps: Heaps) -> str:
    return ", ".join(f"{name}: {size}" for name, size in labelled(heaps))


def taps(_position: object, move: Take) -> list[Taps]:
    return [(letter(move.heap), str(move.amount))]


def prompt(_position: object, taps: Taps) -> Text:
    return _("How many from {heap}?", heap=taps[0]) if taps else _("Take from which heap?")


PRESENTER = Presenter[Heaps, Take](
    draw=draw,
    alt=lambda heaps: _("Heaps of sticks. {sizes}.", sizes=sizes(heaps)),
    taps=taps,
    prompt=prompt,
    draws_picks=False,
)
