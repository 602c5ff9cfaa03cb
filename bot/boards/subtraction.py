"""Heaps as in Nim, above a strip of the amounts that may be taken."""

from bot.boards import heaps, palette
from bot.boards.canvas import WIDTH, Canvas
from bot.boards.presenter import Presenter, Scene
from solver.games.nim import Take
from solver.games.subtraction import SetPosition, format_amounts
from solver.text import Text, _


def draw(scene: Scene[SetPosition, Take]) -> Canvas:
    amounts, sizes = scene.position
    canvas = heaps.draw_heaps(
        sizes, scene.last[1] if scene.last else None, scene.picked, scene.chosen, spare=60
    )
    for index, amount in enumerate(amounts):
        x, y = WIDTH / 2 + 76 * (index - (len(amounts) - 1) / 2), canvas.height - 38
        canvas.box(x - 34, y - 23, 68, 46, palette.blend(palette.BACKGROUND, palette.GOLD, 0.22), 23)
        canvas.text(x, y, f"-{amount}", 30, palette.GOLD)
    return canvas


def alt(position: SetPosition) -> Text:
    sizes, amounts = heaps.sizes(position.heaps), format_amounts(position)
    return _("Heaps of sticks. {sizes}. Amounts that may be taken: {amounts}.", sizes=sizes, amounts=amounts)


PRESENTER = Presenter[SetPosition, Take](draw=draw, alt=alt, taps=heaps.taps, prompt=heaps.prompt)
