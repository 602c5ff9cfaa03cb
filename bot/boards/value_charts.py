"""A game's table, drawn so that its pattern shows. A lost position is bright, and the others dark."""

from bot.boards import palette
from bot.boards.canvas import WIDTH, Canvas, Point
from bot.boards.palette import Colour
from solver.explaining.surveys import Survey
from solver.impartial.grundy import BLANK

_HUES = [
    (66, 104, 190),
    (170, 92, 60),
    (128, 84, 172),
    (150, 124, 44),
    (178, 70, 108),
    (48, 122, 150),
    (104, 108, 128),
]
_RAMP = (40, 52, 104), (168, 70, 120)
_USUAL_FOLD, _LONGEST_FOLD, _LINES = 12, 150, 10
_DIGITS_FROM = 15
"""The narrowest cell that holds a number."""


def _cell(survey: Survey, canvas: Canvas, corner: Point, size: Point, value: int, colour: Colour) -> None:
    if value == BLANK:
        return
    (x, y), (width, height) = corner, size
    gap = 2 if width >= _DIGITS_FROM else 0
    is_lost, text = survey.is_lost(value), survey.cell(value)
    canvas.fill(x, y, width - gap, height - min(2, height // 8), palette.INK if is_lost else colour)
    if width >= _DIGITS_FROM:
        font = min(28, height * 0.72, width * 1.45 / len(text))
        canvas.text(
            x + (width - gap) / 2,
            y + (height - 2) / 2,
            text,
            font,
            palette.BACKGROUND if is_lost else palette.INK,
        )


def folding(survey: Survey) -> tuple[int, list[int]]:
    """The length of a line, and where each drawn line starts: from 0, and again where a late period begins."""
    repeating = next((one for one in survey.patterns if one.period and one.period <= _LONGEST_FOLD), None)
    period = repeating.period or 1 if repeating else _USUAL_FOLD
    fold = period if period >= 5 else period * (_USUAL_FOLD // period)
    starts = range(0, survey.last + 1, fold)
    if not repeating:
        return fold, list(starts[:_LINES])
    settled = -(-repeating.start // fold)
    if settled + 3 <= _LINES:
        return fold, list(starts[: max(5, settled + 3)])
    return fold, [*starts[: _LINES - 5], *starts[settled : settled + 4]]


def _strip(survey: Survey) -> Canvas:
    values, (fold, starts) = survey.table.values, folding(survey)
    left, top = 26 + 14 * len(str(starts[-1])), 40
    width = min(70, (WIDTH - left - 10) / fold)
    height = 44 if width >= 30 else 34
    canvas, y = Canvas(top + height * len(starts) + 12 + 24 * (starts[-1] != fold * (len(starts) - 1))), top
    for column in range(0, fold, 1 if width >= 34 else 5 if width >= 10 else 25):
        canvas.text(left + width * (column + 0.5), 20, f"+{column}", 20, palette.MUTED)
    for line, start in enumerate(starts):
        if line and start != starts[line - 1] + fold:
            canvas.text(WIDTH / 2, y + 4, ". . .", 28, palette.MUTED)
            y += 24
        canvas.text(left / 2, y + height / 2, start, 24, palette.MUTED)
        for column, value in enumerate(values[start : start + fold]):
            _cell(
                survey,
                canvas,
                (left + width * column, y),
                (width, height),
                value,
                _HUES[(value - 1) % len(_HUES)],
            )
        y += height
    return canvas


def _square(survey: Survey) -> Canvas:
    rows, names = survey.rows, survey.names
    side, left, top, highest = len(rows), 56, 36, max(1, *map(max, rows))
    size = min(64, (WIDTH - left - 24) / side)
    bottom = top + size * side
    canvas = Canvas(bottom + 64)
    for x, row in enumerate(rows):
        for y, value in enumerate(row):
            _cell(
                survey,
                canvas,
                (left + size * x, bottom - size * (y + 1)),
                (size, size),
                value,
                palette.blend(*_RAMP, max(0, value) / highest),
            )
    for tick in range(0, side, 1 if size >= 34 else 5 if size >= 10 else 20):
        canvas.text(left + size * (tick + 0.5), bottom + 16, tick, 22, palette.MUTED)
        canvas.text(left - 24, bottom - size * (tick + 0.5), tick, 22, palette.MUTED)
    canvas.text(left + size * side / 2, bottom + 44, names[0], 26)
    canvas.text_from(12, 16, names[1], 26)
    return canvas


def draw(survey: Survey) -> Canvas:
    return _strip(survey) if len(survey.names) == 1 else _square(survey)
