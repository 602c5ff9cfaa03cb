"""The table of board shapes."""

from dataclasses import replace
from functools import lru_cache
from typing import Any

from bot.boards import (
    arrows,
    bushes,
    chocolate,
    coins,
    corners,
    dominoes,
    heaps,
    panels,
    pins,
    queens,
    ruled,
    stairs,
    starts,
    subtraction,
)
from bot.boards.presenter import Presenter, Scene
from bot.core.cards import Picture
from bot.core.language import Voice
from solver import games
from solver.core.text import _
from solver.games.ruleset import M, P, Ruleset

_PRESENTERS: dict[str, Presenter[Any, Any]] = {
    "heaps": heaps.PRESENTER,
    "corners": corners.PRESENTER,
    "subtraction": subtraction.PRESENTER,
    "stairs": stairs.PRESENTER,
    "pins": pins.PRESENTER,
    "queens": queens.PRESENTER,
    "dominoes": dominoes.PRESENTER,
    "numbers": ruled.NUMBERS,
    "pairs": ruled.PAIRS,
    "tuples": ruled.LIST,
    "limited heaps": ruled.LIMITED_HEAPS,
    "turtles": coins.TURTLES,
    "mock-turtles": coins.MOCK_TURTLES,
    "ruler": coins.RULER,
    "bushes": bushes.PRESENTER,
    "bar": chocolate.PRESENTER,
    "graph": arrows.PRESENTER,
    "panels": panels.presenter(lambda ruleset: presenter(ruleset)),
}


def presenter(ruleset: Ruleset[P, M]) -> Presenter[P, M]:
    return _PRESENTERS[ruleset.shape]


def picture(say: Voice, ruleset: Ruleset[P, M], scene: Scene[P, M]) -> Picture:
    shape = presenter(ruleset)
    alt = say.plain(shape.alt(scene.position))
    if scene.last:
        alt += " " + say.plain(_("Last move: {what}.", what=ruleset.notation.describe(scene.last[1])))
    return Picture(_png(ruleset.key, replace(scene, past=tuple(scene.past), picked=tuple(scene.picked))), alt)


@lru_cache(maxsize=256)
def _png(game: str, scene: Scene[Any, Any]) -> bytes:
    return presenter(games.known(game)).draw(scene).png()


def position_picture(
    say: Voice, ruleset: Ruleset[P, M], position: str, move: str | None = None
) -> list[Picture]:
    """A position with a move marked on it; nothing if it is too large to draw."""
    try:
        parsed = ruleset.notation.parse_position(position)
    except ValueError:
        return []
    suitable = starts.of(ruleset)
    if not (presenter(ruleset).drawable or suitable.fits_a_task or suitable.fits)(parsed):
        return []
    return [
        picture(
            say, ruleset, Scene(parsed, picked=[ruleset.notation.read_move(parsed, move)] if move else [])
        )
    ]
