"""How the bot chooses a move."""

from random import Random

from bot.matches.model.match import Level
from solver.games.ruleset import M, P, Theory
from solver.solving.opponents import hardest_to_answer

_SLIP_CHANCE = {Level.PERFECT: 0.0, Level.MEDIUM: 0.25, Level.EASY: 0.6}


def choose(theory: Theory[P, M], position: P, level: Level, rng: Random) -> M:
    winning = list(theory.winning_moves(position))
    if not winning:
        if level is Level.EASY:
            return theory.random_move(position, rng)
        return hardest_to_answer(theory, position, rng)
    best = min(winning, key=lambda move: theory.size(theory.play(position, move)))
    # Nobody overlooks a win that is one move away, so the weaker levels do not either.
    if rng.random() < _SLIP_CHANCE[level] and not theory.is_over(theory.play(position, best)):
        return _near_miss(theory, position, best, set(winning), rng)
    return best


def _near_miss(theory: Theory[P, M], position: P, best: M, winning: set[M], rng: Random) -> M:
    """A losing move of about the right size, as someone who slipped in the sum would play."""
    target = theory.size(theory.play(position, best))
    after = {move: theory.play(position, move) for move in theory.moves(position) if move not in winning}
    slips = [move for move in after if not theory.is_over(after[move])]
    slips.sort(key=lambda move: abs(theory.size(after[move]) - target))
    return rng.choice(slips[:3]) if slips else best
