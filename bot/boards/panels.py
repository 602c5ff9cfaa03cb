"""A sum of games: each game's own picture under its number, and its own taps after that number."""

from collections.abc import Callable
from typing import Any

from bot.boards import palette
from bot.boards.canvas import WIDTH, Canvas
from bot.boards.presenter import Presenter, Scene, Taps
from solver.core.text import Text, _
from solver.games.mixed import Pick, Term, Terms
from solver.games.ruleset import AnyRuleset

_HEADING, _LONGEST_KEY = 36, 38


def _heading(number: int, term: Term, colour: palette.Colour) -> Canvas:
    canvas = Canvas(_HEADING)
    key = term.game if len(term.game) <= _LONGEST_KEY else term.game[:_LONGEST_KEY] + "..."
    canvas.box(10, 6, 46, 30, colour, 8)
    canvas.text(33, 21, number, 28, palette.BACKGROUND)
    end = canvas.text_from(62, 21, key, 26, colour)
    if end < WIDTH - 40:
        canvas.box(end, 21, WIDTH - 12 - end, 2, palette.RAISED, 0)
    return canvas


def _joined(texts: list[Text], between: str) -> Text:
    parts = {f"part{index}": text for index, text in enumerate(texts)}
    return Text(between.join(f"{{{name}}}" for name in parts), parts)


def presenter(presenter_of: Callable[[AnyRuleset], Presenter[Any, Any]]) -> Presenter[Terms, Pick]:
    def draw(scene: Scene[Terms, Pick]) -> Canvas:
        panels = []
        for index, term in enumerate(scene.position):
            picked = [pick.move for pick in scene.picked if pick.term == index]
            inner = Scene(
                term.position,
                [(terms[index].position, pick.move) for terms, pick in scene.past if pick.term == index],
                picked if len(scene.taps) != 1 else [],
                scene.taps[1:] if picked else (),
                moved_last=bool(scene.last and scene.last[1].term == index),
            )
            colour = palette.CHOSEN if picked else palette.LAST if inner.last else palette.MUTED
            panels += [_heading(index + 1, term, colour), presenter_of(term.ruleset).draw(inner)]
        return Canvas.stacked(panels)

    def taps(terms: Terms, pick: Pick) -> list[Taps]:
        term = terms[pick.term]
        return [
            (str(pick.term + 1), *way) for way in presenter_of(term.ruleset).taps(term.position, pick.move)
        ]

    def prompt(terms: Terms, taps: Taps) -> Text:
        if not taps:
            return _("Move in which game?")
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

    return Presenter(draw=draw, alt=alt, taps=taps, prompt=prompt)
