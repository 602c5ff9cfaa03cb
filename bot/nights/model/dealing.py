"""A round's starts: one fresh position, in a different order or mirror image for each pair."""

from collections import Counter
from collections.abc import Collection
from random import Random
from typing import Any

from bot.attempts.model.tasks import Task
from bot.boards.starts import random_start, start_at_level
from bot.matches.model import opponent
from bot.matches.model.match import Level
from solver import games
from solver.core.budget import AllowanceSpent, within
from solver.core.text import InputError
from solver.games.ruleset import AnyRuleset

_CANDIDATES = 40
_TRIED_SEED, _TRIAL_STEPS = "trial", 3_000_000
_REPEATS = 100
"""Disguises in a row that are nothing new, after which there are taken to be no more."""


def deal(game: str, seed: str, count: int, used: Collection[str], level: int | None = None) -> list[str]:
    """Won starts unlike any of `used`. Where no position has disguises enough, further positions make up the number."""
    ruleset, rng = games.known(game), Random(seed)
    identity, parse = ruleset.symmetry.identity, ruleset.notation.parse_position
    seen = {identity(parse(start)) for start in used}
    candidates: list[list[Any]] = []
    for attempt in range(_CANDIDATES + 2 * count):
        if attempt >= _CANDIDATES and sum(map(len, candidates)) >= count:
            break
        position = parse(_start(game, f"{seed}/{attempt}", level))
        if identity(position) not in seen or (attempt == _CANDIDATES - 1 and not candidates):
            seen.add(identity(position))
            candidates.append(_disguises(ruleset, position, rng, enough=3 * count))
            if len(candidates[-1]) >= count:
                break
    starts: dict[Any, None] = {}  # two staircases can share a disguise
    for disguises in sorted(candidates, key=len, reverse=True):
        if len(starts) < count:
            starts |= dict.fromkeys(disguises)
    chosen = _hardest_to_copy(ruleset, list(starts), count)
    return [ruleset.notation.format_position(chosen[index % len(chosen)]) for index in range(count)]


def deal_task(task: Task, seed: str, count: int) -> list[str]:
    """A position of the host's own, first as they wrote it."""
    disguises = _disguises(task.ruleset, task.parsed, Random(seed), enough=count)
    return [
        task.ruleset.notation.format_position(disguises[index % len(disguises)]) for index in range(count)
    ]


def deal_against_the_bot(task: Task, seed: str, _count: int) -> list[str]:
    """Nobody can beat it from a lost position, so there it has made the first move."""
    rules, solver = task.ruleset.rules, task.ruleset.solver
    position = task.parsed
    if solver.is_hopeless(position):
        after = rules.replay(position, opponent.choose(solver, position, Level.PERFECT, Random(seed)))
        position = position if rules.is_over(after) else after
    return [task.ruleset.notation.format_position(position)]


def try_dealing(game: str, level: int | None) -> None:
    """Refuses a game whose starts are slow to find, with room to spare for an unlucky round."""
    random_start(game, _TRIED_SEED, first_wins=True)
    within(_TRIAL_STEPS, deal, game, _TRIED_SEED, _CANDIDATES, [], None)
    if level:
        within(_TRIAL_STEPS, _start, game, _TRIED_SEED, level)


def _start(game: str, seed: str, level: int | None) -> str:
    """A rule may fail at a number that its trial never met."""
    try:
        return start_at_level(game, level, seed) if level else random_start(game, seed, first_wins=True)
    except AllowanceSpent:
        raise
    except InputError:
        return random_start(game, _TRIED_SEED, first_wins=True)


def _disguises(ruleset: AnyRuleset, position: Any, rng: Random, enough: int) -> list[Any]:
    found, repeats = {position: None}, 0
    while len(found) < enough and repeats < _REPEATS:
        disguise = ruleset.symmetry.disguise(position, rng)
        repeats = repeats + 1 if disguise in found else 0
        found[disguise] = None
    return list(found)


def _hardest_to_copy(ruleset: AnyRuleset, starts: list[Any], count: int) -> list[Any]:
    """Those whose winning moves are the least alike."""
    answers = {start: list(ruleset.solver.right_moves(start)) for start in starts}
    given, chosen = Counter[Any](), list[Any]()
    while answers and len(chosen) < count:
        chosen.append(min(answers, key=lambda start: sum(given[move] for move in answers[start])))
        given.update(answers.pop(chosen[-1]))
    return chosen
