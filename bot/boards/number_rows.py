"""A row of numbers as coins. Those that have been taken keep their places, in the colour of whoever has them."""

from collections.abc import Sequence
from typing import Any

from bot.boards import palette, sheets
from bot.boards.canvas import WIDTH, Canvas
from bot.boards.presenter import Presenter, Scene, Solution
from solver.core.notation import spaced
from solver.core.text import _
from solver.core.writing import Notation
from solver.games import kinds
from solver.games.rows import Row

_IN_A_LINE, _LARGEST_COIN, _MARGIN = 10, 96, 12
_BADGE_ROOM = 40


def _places(kind: kinds.Row, scene: Scene[Row, Any]) -> tuple[Sequence[int], list[int], dict[int, int]]:
    """The numbers to draw, the places of those that are left, and the seat that has each of the others."""
    first = scene.past[0][0] if scene.past else scene.position
    left = list(range(len(first)))
    owners = {}
    seat = 0
    for row, move in scene.past:
        for index in sorted(kind.taken(row, move), reverse=True):
            owners[left.pop(index)] = seat
        seat = 1 - seat
    if tuple(first[place] for place in left) != scene.position:  # its moves do more than take
        return scene.position, list(range(len(scene.position))), {}
    return first, left, owners


def _draw(kind: kinds.Row, scene: Scene[Row, Any]) -> Canvas:
    numbers, left, owners = _places(kind, scene)
    chosen = (
        [] if scene.chosen is None else [left[index] for index in kind.taken(scene.position, scene.chosen)]
    )
    lines = max(1, -(-len(numbers) // _IN_A_LINE))
    across = max(1, -(-len(numbers) // lines))
    step = min(_LARGEST_COIN, (WIDTH - 2 * _MARGIN) / across)
    solution = scene.solution or Solution()
    worths = {
        left[index]: worth
        for move, worth in reversed(solution.worths)
        for index in kind.taken(scene.position, move)[-1:]
    }
    down = step + (_BADGE_ROOM if worths else 0)
    canvas = Canvas(4 * _MARGIN + lines * down)
    for place, number in enumerate(numbers):
        line, column = divmod(place, across)
        x = (WIDTH - across * step) / 2 + (column + 0.5) * step
        y = 2 * _MARGIN + line * down + step / 2
        size = step * min(0.52, 1.15 / len(str(number)))
        if place in owners:
            colour = palette.blend(palette.BACKGROUND, palette.SEATS[owners[place]], 0.75)
            canvas.disc(x, y, step * 0.38, colour, stroke=3)
            canvas.text(x, y, number, size * 0.8, colour)
        else:
            canvas.disc(x, y, step * 0.46, palette.CHOSEN if place in chosen else palette.INK)
            canvas.text(x, y, number, size, palette.BACKGROUND)
        if place in worths:
            badge = sheets.lead_badge if solution.has_scores else sheets.outcome_badge
            badge(canvas, (x, y + down / 2 + 2), 18, worths[place])
    return canvas


def presenter(kind: kinds.Row, notation: Notation[Row, Any]) -> Presenter[Row, Any]:
    return Presenter(
        draw=lambda scene: _draw(kind, scene),
        alt=lambda row: _("A row of coins: {numbers}.", numbers=spaced(row) or "–"),
        taps=lambda row, move: [(kind.label(row, move) if kind.label else notation.format_move(move),)],
        prompt=lambda _row, _taps: _("Pick your move:"),
        draws_picks=False,
    )
