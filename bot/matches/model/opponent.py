"""How the bot chooses a move."""

from random import Random

from bot.matches.model.match import Level
from solver.core.rules import M, P
from solver.solving import opponents
from solver.solving.solver import Solver

_SLIP_CHANCE = {Level.PERFECT: 0.0, Level.MEDIUM: 0.25, Level.EASY: 0.6}


def choose(solver: Solver[P, M], position: P, level: Level, rng: Random) -> M:
    rules = solver.rules
    if solver.is_hopeless(position):
        if level is Level.EASY:
            return rules.random_move(position, rng)
        return opponents.hardest_to_answer(solver, position, rng)
    best = opponents.perfect(solver, position, rng)
    # Nobody overlooks a win that is one move away, so the weaker levels do not either.
    if rng.random() < _SLIP_CHANCE[level] and not rules.is_over(rules.replay(position, best)):
        return opponents.near_miss(solver, position, best, rng)
    return best
