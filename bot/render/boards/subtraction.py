"""Heaps as in Nim, above a strip of the amounts that may be taken."""

from bot.render import canvas as c
from bot.render.boards import heaps
from bot.render.boards.presenter import Presenter, Scene
from bot.render.canvas import Canvas
from solver.games.nim import Take
from solver.games.subtraction import Position, format_amounts
from solver.text import Text, _


def draw(scene: Scene[Position, Take]) -> Canvas:
    amounts, sizes = scene.position
    canvas = heaps.draw_heaps(
        sizes, scene.last[1] if scene.last else None, scene.picked, scene.chosen, spare=60
    )
    for index, amount in enumerate(amounts):
        x, y = c.WIDTH / 2 + 76 * (index - (len(amounts) - 1) / 2), canvas.height - 38
        canvas.box(x - 34, y - 23, 68, 46, c.blend(c.BACKGROUND, c.GOLD, 0.22), 23)
        canvas.text(x, y, f"-{amount}", 30, c.GOLD)
    return canvas


def alt(position: Position) -> Text:
    sizes, amounts = heaps.sizes(position.heaps), format_amounts(position)
    return _("Heaps of sticks. {sizes}. Amounts that may be taken: {amounts}.", sizes=sizes, amounts=amounts)


PRESENTER = Presenter[Position, Take](draw=draw, alt=alt, taps=heaps.taps, prompt=heaps.prompt)
