"""The nim-sum table, drawn: a row for each part, split under the columns 4, 2, 1.

Whatever colour says, a shape says too: an odd column has a frame and a pointer, a moved row has a
frame and an arrow, and a nim-sum of 0 has a tick.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache

from bot.boards import palette
from bot.boards.canvas import WIDTH, Canvas, Laid, Tile
from bot.boards.palette import Colour
from solver.core.explanation import Change, Worth, XorTable

_MARGIN, _HEAD, _ROW, _FOOT, _BETWEEN = 10, 38, 44, 14, 34
_FONT, _CHARACTER, _ARROW = 28, 16, 12
_MAX_ROWS, _MAX_BUNDLE = 20, 32
_STICK_STEP, _STICKS_IN_A_LINE, _BESIDE_STICKS = 8, 16, 16


def _ground(moved: Colour | None) -> Colour:
    return palette.blend(palette.PANEL, moved, 0.25) if moved else palette.PANEL


_INKS = frozenset(
    {*map(_ground, (None, palette.LAST, palette.CHOSEN)), palette.LAST, palette.CHOSEN, palette.BACKGROUND}
    | {palette.FAINT, palette.MUTED, palette.INK, palette.WOOD, palette.RED, palette.GOLD}
)


def _room(texts: list[str], least: int = 40) -> int:
    return max(least, 12 + _CHARACTER * max(map(len, texts), default=0))


@dataclass(frozen=True)
class _Columns:
    """The least widths of a table's columns. Tables on either side of a move share them."""

    label: int
    size: int
    value: int
    bits: tuple[int, ...]
    """Highest first."""
    has_sticks: bool

    @property
    def width(self) -> int:
        return self.label + self.size + self.value + sum(self.bits) + 6


def _columns(*tables: XorTable) -> _Columns:
    groups = [1 << bit for bit in reversed(range(max(table.bits for table in tables)))]
    has_sticks = tables[0].worth is Worth.STICKS and groups[0] <= _MAX_BUNDLE
    sizes = [size for table in tables for size in table.sizes]
    return _Columns(
        label=_room([label for table in tables for label, _value in table.rows]),
        size=_room(sizes) if sizes else 0,
        value=_room([str(2 * groups[0] - 1)]),
        bits=tuple(
            max(
                37,
                _BESIDE_STICKS + _STICK_STEP * min(group, _STICKS_IN_A_LINE)
                if has_sticks
                else 8 + 13 * len(str(group)),
            )
            for group in groups
        ),
        has_sticks=has_sticks,
    )


def _tables(step: XorTable | Change) -> list[XorTable]:
    return [step] if isinstance(step, XorTable) else [step.before, step.after]


def can_draw(step: XorTable | Change) -> bool:
    tables = _tables(step)
    return (
        all(len(table.rows) <= _MAX_ROWS for table in tables)
        and _columns(*tables).width <= WIDTH - 2 * _MARGIN
    )


def _height(rows: int) -> int:
    return _HEAD + _ROW * (rows + 1) + 6 + _FOOT


def draw(step: XorTable | Change) -> Canvas:
    """Before and after stand side by side where they fit, and otherwise one above the other."""
    tables, full = _tables(step), WIDTH - 2 * _MARGIN
    columns, rows = _columns(*tables), max(len(table.rows) for table in tables)
    height, half = _height(rows) + _MARGIN, (full - _BETWEEN) // 2
    if isinstance(step, XorTable):
        return Canvas.of_tiles(
            height, _INKS, _panel(step, _Grid(columns, full), _MARGIN, 4, rows, palette.CHOSEN)
        )
    if columns.width <= half:
        grid, second = _Grid(columns, half), (WIDTH - _MARGIN - half, 4)
        y = 4 + _HEAD + _ROW * (min(step.before.marked, default=0) + 0.5)
        arrow = _MARGIN + half + 3 - _ARROW, y - _ARROW, _arrow(_BETWEEN - 5, 0)
    else:
        grid, second, height = (
            _Grid(columns, full),
            (_MARGIN, 18 + _height(rows)),
            height + _height(rows) + 14,
        )
        arrow = _MARGIN + columns.label + 34 - _ARROW, _height(rows) - 4 - _ARROW, _arrow(0, 50)
    before = _panel(step.before, grid, _MARGIN, 4, rows, palette.LAST)
    after = _panel(step.after, grid, *second, rows, palette.LAST)
    return Canvas.of_tiles(height, _INKS, [*before, *after, arrow])


@dataclass(frozen=True)
class _Grid:
    """The columns, spread over a width."""

    columns: _Columns
    width: int

    @cached_property
    def places(self) -> list[tuple[float, float]]:
        """The middle and the width of the label, the size, the value and each bit."""
        columns = self.columns
        least = [columns.label, columns.size, columns.value, *columns.bits]
        spare = (self.width - columns.width) / sum(map(bool, least))
        rooms = [room + spare if room else 0 for room in least]
        return [(sum(rooms[:index]) + room / 2, room) for index, room in enumerate(rooms)]

    def bits(self) -> Iterator[tuple[int, float, float]]:
        """Each one's worth, middle and width."""
        return ((1 << bit, x, room) for bit, (x, room) in enumerate(reversed(self.places[3:])))


def _panel(table: XorTable, grid: _Grid, left: int, top: int, rows: int, moved: Colour) -> Iterator[Laid]:
    total, (label_x, label_room) = table.total, grid.places[0]
    value_heading = table.worth.value if table.worth is Worth.GRUNDY else ""
    yield left, top, _headings(grid, table.size_heading if table.sizes else "", value_heading, total)
    for row, (label, value) in enumerate(table.rows):
        y, edge = top + _HEAD + _ROW * row, moved if row in table.marked else None
        yield left, y, _part(grid, table.sizes[row] if table.sizes else "", value, edge)
        yield left + label_x - round(label_room) / 2, y, _label(label, round(label_room), edge)
    yield left, top + _HEAD + _ROW * rows, _total(grid, total)
    for group, x, room in grid.bits():
        if total & group:
            yield left + x - room / 2, top, _odd_column(round(room), _HEAD + _ROW * (rows + 1))


@lru_cache(maxsize=2)
def _arrow(across: int, down: int) -> Tile:
    canvas = Canvas(down + 2 * _ARROW, across + 2 * _ARROW)
    canvas.arrow((_ARROW, _ARROW), (_ARROW + across, _ARROW + down), palette.LAST)
    return canvas.cut_out(_INKS)


@lru_cache(maxsize=40)
def _headings(grid: _Grid, size: str, value: str, total: int) -> Tile:
    canvas, y = Canvas(_HEAD, grid.width), _HEAD / 2 + 1
    for heading, (x, _room) in zip((size, value), grid.places[1:3], strict=True):
        canvas.text(x, y, heading, 24, palette.MUTED)
    for group, x, _room in grid.bits():
        canvas.text(x, y, group, 26 if group < 100 else 22, palette.GOLD if total & group else palette.MUTED)
    if not total:
        x, tick = grid.places[0][0] - 2, [(-12, 0), (-8, -4), (-2, 3), (11, -12), (15, -8), (-2, 12)]
        canvas.polygon([(x + across, y - 1 + down) for across, down in tick], palette.CHOSEN)
    return canvas.tile(_INKS)


@lru_cache(maxsize=64)
def _label(label: str, room: int, moved: Colour | None) -> Tile:
    canvas = Canvas(_ROW, room, _ground(moved))
    canvas.text(room / 2, _ROW / 2, label, _FONT)
    return canvas.cut_out(_INKS)


@lru_cache(maxsize=96)
def _part(grid: _Grid, size: str, value: int, moved: Colour | None) -> Tile:
    canvas, y = Canvas(_ROW, grid.width), _ROW / 2
    canvas.box(0, 2, grid.width, _ROW - 4, _ground(moved))
    if moved:
        canvas.box(0, 2, grid.width, _ROW - 4, moved, stroke=3)
    canvas.text(grid.places[1][0], y, size, _FONT, palette.MUTED)
    canvas.text(grid.places[2][0], y, value, _FONT, palette.WOOD)
    for group, x, room in grid.bits():
        if not value & group:
            canvas.text(x, y, 0, 24, palette.FAINT)
        elif grid.columns.has_sticks:
            _bundle(canvas, x, y, group, room)
        else:
            canvas.text(x, y, 1, _FONT)
    return canvas.tile(_INKS)


def _bundle(canvas: Canvas, x: float, y: float, sticks: int, room: float) -> None:
    """Tied with a band, since the bundle counts as one."""
    across = min(sticks, _STICKS_IN_A_LINE)
    step, height = min(13, (room - _BESIDE_STICKS) // across), 32 * across // sticks
    left = round(x - step * (across - 1) / 2)
    for stick in range(sticks):
        centre, top = left + step * (stick % across), y - 16 + height * (stick // across)
        canvas.box(centre - 2, top + 2, 5, height - 3, palette.WOOD, 2)
        canvas.box(centre - 3, top, 7, height // 4 + 1, palette.RED, 3)
    if sticks > 1:
        canvas.box(left - 5, y + 4, step * (across - 1) + 11, 4, palette.INK, 1)


@lru_cache(maxsize=40)
def _total(grid: _Grid, total: int) -> Tile:
    canvas, x, y = Canvas(_ROW + 6, grid.width), grid.places[0][0], _ROW / 2 + 6
    colour = palette.GOLD if total else palette.CHOSEN
    canvas.box(0, 3, grid.width, 3, palette.MUTED, 0)
    canvas.disc(x, y, 14, palette.INK, stroke=3)
    canvas.box(x - 13, y - 1, 26, 3, palette.INK, 0)
    canvas.box(x - 1, y - 13, 3, 26, palette.INK, 0)
    canvas.text(grid.places[2][0], y, total, 32, colour)
    for group, x, _room in grid.bits():
        is_odd = bool(total & group)
        canvas.text(x, y, int(is_odd), _FONT, colour if is_odd or not total else palette.MUTED)
    return canvas.tile(_INKS)


@lru_cache(maxsize=32)
def _odd_column(room: int, height: int) -> Tile:
    canvas, x, bottom = Canvas(height + 6 + _FOOT, room), room / 2, height + 2
    canvas.box(2, 2, room - 4, height, palette.GOLD, 8, stroke=3)
    canvas.polygon([(x, bottom + 3), (x + 11, bottom + 17), (x - 11, bottom + 17)], palette.GOLD)
    return canvas.cut_out(_INKS)
