"""Heaps as in Nim, above a strip of the amounts that may be taken."""

from bot.boards import heaps, palette
from bot.boards.canvas import WIDTH, Canvas
from bot.boards.presenter import Presenter, Scene
from solver.core.text import Text, _
from solver.games.nim import Take
from solver.games.subtraction import SetPosition, short_name
from solver.impartial import amounts as sets


def draw(scene: Scene[SetPosition, Take]) -> Canvas:
    amounts, sizes = scene.position
    canvas = heaps.draw_heaps(
        sizes, scene.last[1] if scene.last else None, scene.picked, scene.chosen, spare=60
    )
    words = sets.pieces(amounts)
    while len(words) > 1 and sum(map(_room, words)) > WIDTH - 16:
        words = [*words[:-2], "..."]
    x, y = (WIDTH - sum(map(_room, words))) / 2, canvas.height - 38
    for word in words:
        canvas.box(
            x + 4, y - 23, _room(word) - 8, 46, palette.blend(palette.BACKGROUND, palette.GOLD, 0.22), 23
        )
        canvas.text(x + _room(word) / 2, y, word if word == "..." else f"-{word}", 30, palette.GOLD)
        x += _room(word)
    return canvas


def _room(word: str) -> int:
    return max(76, 42 + 17 * len(word))


def alt(position: SetPosition) -> Text:
    sizes, amounts = heaps.sizes(position.heaps), short_name(position.amounts)
    return _("Heaps of sticks. {sizes}. Amounts that may be taken: {amounts}.", sizes=sizes, amounts=amounts)


PRESENTER = Presenter[SetPosition, Take](draw=draw, alt=alt, taps=heaps.taps, prompt=heaps.prompt)
