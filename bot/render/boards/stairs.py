"""A staircase that rises from the floor on the left, with sticks lying on each stair."""

from bot.render import canvas as c
from bot.render.boards import heaps
from bot.render.boards.presenter import Presenter, Scene, Taps
from bot.render.canvas import Canvas
from solver.games.nim import Heaps, Take
from solver.notation import letter
from solver.text import Text, _

_RISE, _BASE, _LAYER, _MARGIN = 30, 62, 16, 14


def draw(scene: Scene[Heaps, Take]) -> Canvas:
    stairs, last, chosen = scene.position, scene.last[1] if scene.last else None, scene.chosen
    width = (c.WIDTH - 2 * _MARGIN) // len(stairs)
    tallest = max(_RISE * stair + _LAYER * sticks for stair, sticks in enumerate(stairs))
    canvas = Canvas(_BASE + tallest + 84)
    for stair, sticks in enumerate(stairs):
        left, top = _MARGIN + width * stair, canvas.height - _MARGIN - _BASE - _RISE * stair
        picked = bool(scene.picked) and scene.picked[0].heap == stair
        edge = c.CHOSEN if picked else c.LAST if last and last.heap == stair else None
        ground = c.RAISED if stair else c.PANEL
        canvas.box(
            left + 2, top, width - 4, _BASE + _RISE * stair, c.blend(ground, edge, 0.4) if edge else ground, 8
        )
        middle, length = left + width // 2, min(84, width - 16)
        canvas.text(middle, top + 31, letter(stair), 34, c.INK if stair else c.MUTED)
        arrived = last.amount if last and last.heap == stair + 1 else 0
        leaving = chosen.amount if chosen and chosen.heap == stair else 0
        for stick in range(sticks):
            y, from_top = top - _LAYER * (stick + 1), sticks - stick
            tint = (
                c.CHOSEN
                if from_top <= leaving
                else c.LAST
                if from_top <= arrived
                else None
                if stair
                else c.FAINT
            )
            canvas.box(middle - length // 2, y + 3, length - 8, 8, tint or c.WOOD, 3)
            canvas.box(middle + length // 2 - 20, y, 20, 14, tint or c.RED, 7)
        canvas.text(middle, top - _LAYER * sticks - 28, sticks, 32, c.INK if sticks and stair else c.FAINT)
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
