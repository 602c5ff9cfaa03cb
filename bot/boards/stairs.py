"""A staircase that rises from the floor on the left, with sticks lying on each stair."""

from bot.boards import heaps, palette
from bot.boards.canvas import WIDTH, Canvas
from bot.boards.presenter import Presenter, Scene, Taps
from solver.core.notation import letter
from solver.core.text import Text, _
from solver.games.nim import Heaps, Take

_RISE, _BASE, _LAYER, _MARGIN = 30, 62, 16, 14


def draw(scene: Scene[Heaps, Take]) -> Canvas:
    stairs, last, chosen = scene.position, scene.last[1] if scene.last else None, scene.chosen
    width = (WIDTH - 2 * _MARGIN) // len(stairs)
    tallest = max(_RISE * stair + _LAYER * sticks for stair, sticks in enumerate(stairs))
    canvas = Canvas(_BASE + tallest + 84)
    for stair, sticks in enumerate(stairs):
        left, top = _MARGIN + width * stair, canvas.height - _MARGIN - _BASE - _RISE * stair
        picked = bool(scene.picked) and scene.picked[0].heap == stair
        edge = palette.CHOSEN if picked else palette.LAST if last and last.heap == stair else None
        ground = palette.RAISED if stair else palette.PANEL
        canvas.box(
            left + 2,
            top,
            width - 4,
            _BASE + _RISE * stair,
            palette.blend(ground, edge, 0.4) if edge else ground,
            8,
        )
        middle, length = left + width // 2, min(84, width - 16)
        if stair % 2:
            canvas.disc(middle, top + 31, 26, palette.GOLD, stroke=3)  # the stairs that the table counts
        canvas.text(middle, top + 31, letter(stair), 34, palette.INK if stair else palette.MUTED)
        arrived = last.amount if last and last.heap == stair + 1 else 0
        leaving = chosen.amount if chosen and chosen.heap == stair else 0
        for stick in range(sticks):
            y, from_top = top - _LAYER * (stick + 1), sticks - stick
            tint = None if stair else palette.FAINT
            if from_top <= max(leaving, arrived):
                tint = palette.CHOSEN if from_top <= leaving else palette.LAST
            canvas.box(middle - length // 2, y + 3, length - 8, 8, tint or palette.WOOD, 3)
            canvas.box(middle + length // 2 - 20, y, 20, 14, tint or palette.RED, 7)
        canvas.text(
            middle, top - _LAYER * sticks - 28, sticks, 32, palette.INK if sticks and stair else palette.FAINT
        )
    return canvas


def prompt(_stairs: Heaps, taps: Taps) -> Text:
    return (
        _("How many down from {stair}?", stair=taps[0]) if taps else _("Move sticks down from which stair?")
    )


PRESENTER = Presenter[Heaps, Take](
    draw=draw,
    alt=lambda stairs: _("A staircase whose floor is A. {sizes}.", sizes=heaps.sizes(stairs)),
    taps=heaps.taps,
    prompt=prompt,
)
