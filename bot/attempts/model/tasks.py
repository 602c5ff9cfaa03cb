"""Positions to solve: generated at a level, taken from a coach, or put in disguise. Most of this may search."""

import json
from collections.abc import Collection, Sequence
from dataclasses import astuple, dataclass
from random import Random
from typing import Any

from bot.boards import starts
from solver import games
from solver.core.text import InputError, _
from solver.explaining.analysis import explain_position
from solver.games import levels
from solver.games.ruleset import AnyRuleset

MAX_WRITTEN = 200
_TRIES = 8


@dataclass(frozen=True)
class Task:
    game: str
    position: str
    level: int | None = None
    """None unless it was generated."""

    @property
    def ruleset(self) -> AnyRuleset:
        return games.known(self.game)

    @property
    def parsed(self) -> Any:
        return self.ruleset.notation.parse_position(self.position)

    @property
    def goes_by_taps(self) -> bool:
        """Otherwise it has too many moves, and the answer is typed."""
        return _fits(self.ruleset, self.parsed)


def _fits(ruleset: AnyRuleset, position: Any) -> bool:
    suitable = starts.of(ruleset)
    return (suitable.fits_a_task or suitable.fits)(position)


def packed(tasks: Sequence[Task]) -> str:
    return json.dumps(list(map(astuple, tasks)))


def unpacked(text: str) -> tuple[Task, ...]:
    return tuple(Task(*fields) for fields in json.loads(text))


def generate(game: str, level: int, seed: int | str, used: Collection[str] = ()) -> Task:
    """Unlike any of `used`, unless the level has too few positions for that."""
    ruleset, rng = games.known(game), Random(seed)
    identity, outcome = ruleset.symmetry.identity, levels.wanted_at(level, rng)
    seen = {identity(ruleset.notation.parse_position(position)) for position in used}

    def suits(position: Any) -> bool:
        return _fits(ruleset, position) and starts.passes_vetting(starts.of(ruleset), position)

    for _try in range(_TRIES):
        position = levels.at_level(ruleset, level, outcome, rng, suits)
        if identity(position) not in seen:
            break
    return Task(game, ruleset.notation.format_position(position), level)


def checked(game: str, text: str) -> Task:
    """A coach's position, which has to have a move and an answer that can be explained."""
    ruleset = games.known(game)
    suitable, position = starts.of(ruleset), ruleset.notation.read_position(text)
    written = ruleset.notation.format_position(position)
    if len(written) > MAX_WRITTEN:
        raise InputError(_("A position in a set may have up to {n} characters.", n=MAX_WRITTEN))
    if suitable.vet and not (suitable.fits(position) and starts.passes_vetting(suitable, position)):
        explain_position(ruleset, position)  # a fault in the rule is the better reason
        raise InputError(_("A set takes {limits}.", limits=suitable.limits))
    analysis = explain_position(ruleset, position)
    if not analysis.has_moves:
        raise InputError(_("That position has no move to play."))
    return Task(game, written)


def disguised(task: Task, seed: int | str) -> Task:
    """In another order or mirror image, where it has one. It never searches."""
    ruleset, position, rng = task.ruleset, task.parsed, Random(seed)
    for _try in range(_TRIES):
        disguise = ruleset.symmetry.disguise(position, rng)
        if disguise != position and _fits(ruleset, disguise) == task.goes_by_taps:
            return Task(task.game, ruleset.notation.format_position(disguise), task.level)
    return task


def reordered(task: Task, seed: int | str) -> Task:
    """In any of its orders or mirror images, its own included."""
    ruleset = task.ruleset
    disguise = ruleset.symmetry.disguise(task.parsed, Random(seed))
    return Task(task.game, ruleset.notation.format_position(disguise), task.level)
