"""The table of presenters, by the kind of a position."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache, partial
from typing import Any

from bot.boards import (
    arrows,
    bushes,
    chocolate,
    coins,
    corners,
    described,
    dominoes,
    heaps,
    marks,
    number_rows,
    panels,
    pins,
    queens,
    ruled,
    several_heaps,
    stairs,
    starts,
    subtraction,
)
from bot.boards.presenter import Presenter, Scene, Solution
from bot.core.cards import Picture
from bot.core.language import Voice
from solver import games
from solver.core.explanation import MoveTable, Step
from solver.core.rules import M, P, Payoff
from solver.core.text import _
from solver.games import kinds
from solver.games.described import Described
from solver.games.kinds import Kind
from solver.games.ruleset import AnyRuleset, Ruleset

_PRESENTERS: dict[type[Kind], Presenter[Any, Any]] = {
    kinds.Heaps: heaps.PRESENTER,
    kinds.HeapsAtOnce: several_heaps.PRESENTER,
    kinds.Corners: corners.PRESENTER,
    kinds.HeapsOfASet: subtraction.PRESENTER,
    kinds.Stairs: stairs.PRESENTER,
    kinds.Pins: pins.PRESENTER,
    kinds.Queens: queens.PRESENTER,
    kinds.Dominoes: dominoes.PRESENTER,
    kinds.LimitedHeaps: ruled.LIMITED_HEAPS,
    kinds.Bushes: bushes.PRESENTER,
    kinds.Chocolate: chocolate.PRESENTER,
    kinds.Arrows: arrows.PRESENTER,
    kinds.Grid: marks.PRESENTER,
    kinds.Games: panels.presenter(lambda ruleset: presenter(ruleset)),
}


def presenter(ruleset: AnyRuleset) -> Presenter[Any, Any]:
    match ruleset.kind:
        case kind if type(kind) in _PRESENTERS:
            return _PRESENTERS[type(kind)]
        case kinds.Parts(numbers):
            return {1: ruled.NUMBERS, 2: ruled.PAIRS}.get(numbers, ruled.LIST)
        case kinds.Coins(most):
            return {2: coins.TURTLES, 3: coins.MOCK_TURTLES, None: coins.RULER}[most]
        case kinds.Row() as row:
            return number_rows.presenter(row, ruleset.notation)
        case Described(game):
            return described.presenter(game)
    raise TypeError(f"{ruleset.kind} has no presenter")


def picture(say: Voice, ruleset: Ruleset[P, M], scene: Scene[P, M]) -> Picture:
    shape = presenter(ruleset)
    alt = say.plain(shape.alt(scene.position))
    if scene.last:
        alt += " " + say.plain(_("Last move: {what}.", what=ruleset.notation.describe(*scene.last)))
    return Picture(_png(ruleset.key, replace(scene, past=tuple(scene.past), picked=tuple(scene.picked))), alt)


@lru_cache(maxsize=256)
def _png(game: str, scene: Scene[Any, Any]) -> bytes:
    return presenter(games.known(game)).draw(scene).png()


def position_picture(
    say: Voice,
    ruleset: Ruleset[P, M],
    position: str,
    move: str | None = None,
    working: Sequence[Step] | None = None,
) -> list[Picture]:
    """A position with a move to play marked on it; nothing if it is too large to draw.

    Given the working that goes with it, the picture shows values as well.
    """
    try:
        parsed = starts.read_quickly(ruleset, position)
    except ValueError:
        return []
    suitable, read = starts.of(ruleset), partial(ruleset.notation.read_move, parsed)
    if not (presenter(ruleset).drawable or suitable.fits_a_task or suitable.fits)(parsed):
        return []
    rows = [row for step in working or () if isinstance(step, MoveTable) for row in step.rows]
    worths = tuple((read(row.move), row.worth) for row in rows)
    solution = None if working is None else Solution(worths, ruleset.rules.payoff is Payoff.SCORE)
    return [picture(say, ruleset, Scene(parsed, picked=[read(move)] if move else [], solution=solution))]
