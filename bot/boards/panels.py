"""A sum of games: each game's own picture under its number, and its own taps after that number.

A game that is over is left out.
"""

from collections.abc import Callable
from typing import Any

from bot.boards import palette
from bot.boards.canvas import WIDTH, Canvas
from bot.boards.presenter import Presenter, Scene, Taps
from solver.core.text import Text, _
from solver.games.mixed import Pick, Term, Terms
from solver.games.ruleset import AnyRuleset

_HEADING = 30


def _heading(number: int, colour: palette.Colour) -> Canvas:
    canvas = Canvas(_HEADING)
    canvas.box(10, 2, 58, 28, colour, 8)
    canvas.text(39, 16, f"#{number}", 26, palette.BACKGROUND)
    canvas.box(78, 15, WIDTH - 90, 2, palette.RAISED, 0)
    return canvas


def _in_play(terms: Terms) -> list[tuple[int, Term]]:
    return [(at, term) for at, term in enumerate(terms) if not term.ruleset.rules.is_over(term.position)]


def _shown(scene: Scene[Terms, Pick]) -> list[tuple[int, Term]]:
    """Once a game has been tapped, it alone. Once all are over, the one that ended last."""
    if scene.taps and scene.picked:
        return [(scene.picked[0].term, scene.position[scene.picked[0].term])]
    last = scene.last[1].term if scene.last else 0
    return _in_play(scene.position) or [(last, scene.position[last])]


def _joined(texts: list[Text], between: str) -> Text:
    parts = {f"part{index}": text for index, text in enumerate(texts)}
    return Text(between.join(f"{{{name}}}" for name in parts), parts)


def presenter(presenter_of: Callable[[AnyRuleset], Presenter[Any, Any]]) -> Presenter[Terms, Pick]:
    def draw(scene: Scene[Terms, Pick]) -> Canvas:
        panels = []
        for index, term in _shown(scene):
            picked = [pick.move for pick in scene.picked if pick.term == index]
            inner = Scene(
                term.position,
                [(terms[index].position, pick.move) for terms, pick in scene.past if pick.term == index],
                picked if len(scene.taps) != 1 else [],
                scene.taps[1:] if picked else (),
                moved_last=bool(scene.last and scene.last[1].term == index),
            )
            colour = palette.CHOSEN if picked else palette.LAST if inner.last else palette.MUTED
            panels += [_heading(index + 1, colour), presenter_of(term.ruleset).draw(inner)]
        return Canvas.stacked(panels)

    def taps(terms: Terms, pick: Pick) -> list[Taps]:
        term = terms[pick.term]
        return [
            (str(pick.term + 1), *way) for way in presenter_of(term.ruleset).taps(term.position, pick.move)
        ]

    def prompt(terms: Terms, taps: Taps) -> Text:
        if not taps:
            names = [_("#{n} {game}", n=at + 1, game=term.ruleset.name) for at, term in _in_play(terms)]
            return _("Move in which game? {games}", games=_joined(names, " · "))
        term = terms[int(taps[0]) - 1]
        return _(
            "{game}: {rules}",
            game=term.ruleset.name,
            rules=presenter_of(term.ruleset).prompt(term.position, taps[1:]),
        )

    def alt(terms: Terms) -> Text:
        each = [
            _("{game}: {rules}", game=number, rules=presenter_of(term.ruleset).alt(term.position))
            for number, term in enumerate(terms, 1)
        ]
        return _joined(each, " ")

    def label(taps: Taps) -> Text | None:
        return _("Game {n}", n=taps[0]) if len(taps) == 1 else None

    return Presenter(draw=draw, alt=alt, taps=taps, prompt=prompt, label=label)
