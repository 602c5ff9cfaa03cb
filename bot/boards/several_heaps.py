"""Heaps of which one move may take from several. Each take is two taps, and ✓ ends a move that could go on."""

from itertools import permutations

from bot.boards import heaps, palette
from bot.boards.canvas import Canvas
from bot.boards.heaps import Heap
from bot.boards.presenter import Presenter, Scene, Taps
from solver.core.notation import letter
from solver.core.text import Text, _
from solver.games.moore import Table, Takes

_DONE = "✓"


def _draw(scene: Scene[Table, Takes]) -> Canvas:
    gone = dict(scene.last[1]) if scene.last else {}
    doomed = dict(zip(scene.taps[::2], map(int, scene.taps[1::2]), strict=False))
    if scene.chosen and not scene.taps:
        doomed = {letter(heap): amount for heap, amount in scene.chosen}

    def row(heap: int, size: int) -> Heap:
        is_picked = letter(heap) in (*doomed, *scene.taps)
        edge = palette.CHOSEN if is_picked else palette.LAST if heap in gone else None
        return Heap(size, gone.get(heap, 0), doomed.get(letter(heap), 0), edge)

    return heaps.draw_rows([row(heap, size) for heap, size in enumerate(scene.position.heaps)])


def _taps(table: Table, move: Takes) -> list[Taps]:
    could_go_on = len(move) < min(table.most, sum(map(bool, table.heaps)))
    ending = [_DONE] if could_go_on else []
    return [
        (*(tap for heap, amount in order for tap in (letter(heap), str(amount))), *ending)
        for order in permutations(move)
    ]


def _prompt(table: Table, taps: Taps) -> Text:
    if len(taps) % 2:
        return _("How many from {heap}?", heap=taps[-1])
    if taps:
        return _("Take from another heap too, or press Done.")
    return _("Take from which heap? You may take from up to {n}.", n=table.most)


PRESENTER = Presenter[Table, Takes](
    draw=_draw,
    alt=lambda table: _("Heaps of sticks. {sizes}.", sizes=heaps.sizes(table.heaps)),
    taps=_taps,
    prompt=_prompt,
    label=lambda taps: _("Done") if taps[-1] == _DONE else None,
)
