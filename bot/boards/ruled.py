"""The parts of a game given by its rule: heaps for one number, a grid for two, and a list beyond."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from bot.boards import heaps, palette
from bot.boards.canvas import WIDTH, Canvas, Point
from bot.boards.heaps import Heap
from bot.boards.palette import Colour
from bot.boards.presenter import Presenter, Scene, Taps
from solver.core.notation import format_numbers, letter
from solver.core.text import Text, _
from solver.games.ruled import spelled
from solver.games.searched import Become, Parts

_MAX_HEAPS, _MAX_ON_GRID, _LONGEST = 6, 8, 31
_CHIP, _MARGIN, _PIECE = 52, 8, 18

_Scene = Scene[Parts, Become]


def _edges(scene: _Scene) -> list[Colour | None]:
    edges: list[Colour | None] = [None] * len(scene.position)
    if scene.last:
        moved = scene.last[1]
        edges[moved.part : moved.part + len(moved.leaves)] = [palette.LAST] * len(moved.leaves)
    if scene.picked:
        edges[scene.picked[0].part] = palette.CHOSEN
    return edges


def draw_list(scene: _Scene, name: Callable[[Any], str] = format_numbers) -> Canvas:
    words = [
        word if len(word) <= _LONGEST else word[: _LONGEST - 3] + "..." for word in map(name, scene.position)
    ]
    columns = max(1, min(5, len(words), (WIDTH - 2 * _MARGIN) // (88 + 17 * max(map(len, words), default=0))))
    width = (WIDTH - 2 * _MARGIN) / columns
    canvas = Canvas(2 * _MARGIN + max(1, -(-len(words) // columns)) * (_CHIP + 4))
    for index, (word, edge) in enumerate(zip(words, _edges(scene), strict=True)):
        line, column = divmod(index, columns)
        x, y = _MARGIN + column * width + 2, _MARGIN + line * (_CHIP + 4) + 2
        canvas.box(
            x, y, width - 4, _CHIP, palette.blend(palette.PANEL, edge, 0.12) if edge else palette.PANEL, 14
        )
        if edge:
            canvas.box(x, y, width - 4, _CHIP, edge, 14, stroke=3)
        canvas.disc(x + 28, y + _CHIP / 2, 20, edge or palette.RAISED)
        canvas.text(
            x + 28,
            y + _CHIP / 2,
            letter(index),
            26 if index < 26 else 20,
            palette.BACKGROUND if edge else palette.INK,
        )
        canvas.text(x + 24 + width / 2, y + _CHIP / 2, word, 30, palette.WOOD)
    return canvas


def _as_heaps(scene: _Scene, sizes: Sequence[int], before: int | None, after: int | None) -> list[Heap]:
    """`before` is the size of the heap that last shrank, and `after` what the chosen move leaves."""
    rows = [Heap(size, edge=edge) for size, edge in zip(sizes, _edges(scene), strict=True)]
    if scene.last and before is not None:
        row = scene.last[1].part
        rows[row] = replace(rows[row], gone=max(0, before - rows[row].size))
    if scene.chosen and after is not None:
        row = scene.chosen.part
        rows[row] = replace(rows[row], doomed=max(0, rows[row].size - after))
    return rows


def draw_numbers(scene: _Scene) -> Canvas:
    if not 0 < len(scene.position) <= _MAX_HEAPS:
        return draw_list(scene)
    last, chosen = scene.last, scene.chosen
    before = last[0][last[1].part] if last and len(last[1].leaves) == 1 else None
    return heaps.draw_rows(
        _as_heaps(scene, scene.position, before, max(chosen.leaves, default=0) if chosen else None)
    )


def draw_limited(scene: _Scene) -> Canvas:
    if len(scene.position) > _MAX_HEAPS:
        return draw_list(scene)
    last, chosen = scene.last, scene.chosen
    before, after = last[0][last[1].part][0] if last else None, chosen.leaves[0][0] if chosen else None
    rows = _as_heaps(scene, [sticks for sticks, _most in scene.position], before, after)
    return heaps.draw_rows(
        [replace(row, limit=min(part)) for row, part in zip(rows, scene.position, strict=True)]
    )


def draw_pairs(scene: _Scene) -> Canvas:
    """The first number runs across and the second up, as in Wythoff's game."""
    parts, listed = scene.position, draw_list(scene)
    if not 0 < len(parts) <= _MAX_ON_GRID:
        return listed
    offered = {left for move in scene.picked for left in move.leaves}
    seen = [*parts, *offered, *(part for position, _move in scene.past for part in position)]
    wide, high = (max(4, *axis) for axis in zip(*seen, strict=True))
    canvas, place = _plot(wide, high)
    for part in list(offered)[:200]:
        canvas.disc(*place(part), 7, palette.blend(palette.PANEL, palette.CHOSEN, 0.7))
    if moved := (parts, scene.chosen) if scene.chosen else scene.last:
        start = place(moved[0][moved[1].part])
        for end in map(place, moved[1].leaves):
            canvas.arrow(start, end, palette.CHOSEN if scene.chosen else palette.LAST, short=_PIECE)
    for index, (part, edge) in enumerate(zip(parts, _edges(scene), strict=True)):
        x, y = place(part)
        x += _PIECE * 0.8 * parts[:index].count(part)
        canvas.disc(x, y, _PIECE, edge or palette.GOLD)
        canvas.text(x, y, letter(index), _PIECE * 1.4, palette.BACKGROUND)
    return Canvas.stacked([canvas, listed])


def _plot(wide: int, high: int) -> tuple[Canvas, Callable[[Sequence[int]], Point]]:
    """A grid with a line for every number, or for round ones where those would crowd."""
    left, top, across, down = 110, 34, 490, min(190, 36 * high)
    canvas = Canvas(top + down + 60)

    def place(part: Sequence[int]) -> Point:
        return left + part[0] * across / wide, top + down - part[1] * down / high

    canvas.box(left - 24, top - 24, across + 48, down + 48, palette.PANEL, 14)
    for x in _ticks(wide, 30):
        canvas.fill(place((x, 0))[0] - 1, top, 2, down, palette.RAISED)
    for y in _ticks(high, 14):
        canvas.fill(left, place((0, y))[1] - 1, across, 2, palette.RAISED)
    for x in _ticks(wide, 12 if wide < 100 else 5):
        canvas.text(place((x, 0))[0], top + down + 40, x, 22, palette.MUTED)
    for y in _ticks(high, 7):
        canvas.text(left - 64, place((0, y))[1], y, 22, palette.MUTED)
    return canvas, place


def _ticks(last: int, most: int) -> range:
    steps = (digit * 10**power for power in range(19) for digit in (1, 2, 5))
    return range(0, last + 1, next(step for step in steps if last // step <= most))


def _alt(parts: Parts) -> Text:
    sizes = "; ".join(f"{letter(index)}: {format_numbers(part)}" for index, part in enumerate(parts))
    return _("The parts. {sizes}.", sizes=sizes or "–")


def _prompt(_parts: Parts, taps: Taps) -> Text:
    return _("What does {part} become?", part=taps[0]) if taps else _("Move in which part?")


LIST = Presenter[Parts, Become](
    draw=draw_list,
    alt=_alt,
    taps=lambda _parts, move: [(letter(move.part), "→ " + spelled(move.leaves).replace(" ", ""))],
    prompt=_prompt,
)
NUMBERS = replace(LIST, draw=draw_numbers)
PAIRS = replace(LIST, draw=draw_pairs)
LIMITED_HEAPS = replace(
    LIST,
    draw=draw_limited,
    taps=lambda parts, move: [(letter(move.part), str(parts[move.part][0] - move.leaves[0][0]))],
    prompt=heaps.prompt,
)
