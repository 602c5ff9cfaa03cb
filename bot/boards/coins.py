"""A row of numbered coins. A head is gold and says H, and a tail is dull and says T."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from bot.boards import palette
from bot.boards.canvas import WIDTH, Canvas
from bot.boards.presenter import Presenter, Scene, Taps
from solver.core.notation import spaced
from solver.core.text import Text, _
from solver.games.coins import Coins, Turn, heads, run_of

_IN_A_LINE, _MAX_DRAWN = 10, 60
_MAX_PAIRS_LISTED = 5
"""From a head further right, Mock Turtles picks its two other coins one at a time."""


def _drawing(turned: Callable[[Turn], Sequence[int]]) -> Callable[[Scene[Coins, Turn]], Canvas]:
    def draw(scene: Scene[Coins, Turn]) -> Canvas:
        coins = scene.position
        step = min(88, (WIDTH - 20) // min(len(coins), _IN_A_LINE))
        left, line_height = (WIDTH - step * min(len(coins), _IN_A_LINE)) / 2, step + 38
        canvas = Canvas(20 + line_height * -(-len(coins) // _IN_A_LINE))
        rings = dict.fromkeys(turned(scene.last[1]), palette.LAST) if scene.last else {}
        if scene.picked:
            certain = set(turned(scene.picked[0])).intersection(*map(turned, scene.picked))
            rings = dict.fromkeys(certain, palette.CHOSEN)
        for coin, side in enumerate(coins, 1):
            line, place = divmod(coin - 1, _IN_A_LINE)
            x, y, is_head = left + step * (place + 0.5), 14 + line * line_height + step / 2, side == "H"
            if coin in rings:
                canvas.disc(x, y, step * 0.5, rings[coin], stroke=4)
            face = palette.GOLD if is_head else palette.RAISED
            canvas.disc(x, y, step * 0.41, face)
            canvas.disc(x, y, step * 0.34, palette.blend(face, palette.BACKGROUND, 0.25), stroke=2)
            canvas.text(x, y, side, step * 0.46, palette.BACKGROUND if is_head else palette.MUTED)
            canvas.text(
                x, y + step / 2 + 17, coin, 28, rings.get(coin, palette.INK if is_head else palette.MUTED)
            )
        return canvas

    return draw


def _label(turn: Turn) -> str:
    return "+".join(map(str, turn))


def _mock_taps(_coins: Coins, turn: Turn) -> list[Taps]:
    second = [_label(turn[:2])] if turn[0] > _MAX_PAIRS_LISTED else []
    return [(str(turn[0]), *second, _label(turn))]


def _prompt(_coins: Coins, taps: Taps) -> Text:
    if not taps:
        return _("Turn which head?")
    return (
        _("Turn {head} alone, or with which coin?", head=taps[0])
        if len(taps) == 1
        else _("Just those, or with one more?")
    )


TURTLES = Presenter[Coins, Turn](
    draw=_drawing(tuple),
    alt=lambda coins: _(
        "A row of {n} coins. The heads: {heads}.", n=len(coins), heads=spaced(heads(coins)) or "–"
    ),
    taps=lambda _coins, turn: [(str(turn[0]), _label(turn))],
    prompt=_prompt,
    drawable=lambda coins: len(coins) <= _MAX_DRAWN,
)
MOCK_TURTLES = replace(TURTLES, taps=_mock_taps)
RULER = replace(
    TURTLES,
    draw=_drawing(run_of),
    taps=lambda _coins, turn: [(str(turn[0]), "-".join(map(str, reversed(turn))))],
    prompt=lambda _coins, taps: _("Which run of coins?") if taps else _("Which head does your run end at?"),
)
