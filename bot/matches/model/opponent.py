"""How the bot chooses a move."""

from fractions import Fraction
from random import Random

from bot.matches.model.match import Level
from solver.games.ruleset import M, P, Theory

_SLIP_CHANCE = {Level.PERFECT: 0.0, Level.MEDIUM: 0.25, Level.EASY: 0.6}
_REPLIES_WEIGHED = 40_000
"""Bounds the work in a lost position: on a crowded board only a sample of moves is compared."""


def choose(theory: Theory[P, M], position: P, level: Level, rng: Random) -> M:
    winning = list(theory.winning_moves(position))
    if not winning:
        if level is Level.EASY:
            return theory.random_move(position, rng)
        return _hardest_to_answer(theory, position, rng)
    best = min(winning, key=lambda move: theory.size(theory.play(position, move)))
    # Nobody overlooks a win that is one move away, so the weaker levels do not either.
    if rng.random() < _SLIP_CHANCE[level] and not theory.is_over(theory.play(position, best)):
        return _near_miss(theory, position, best, set(winning), rng)
    return best


def _hardest_to_answer(theory: Theory[P, M], position: P, rng: Random) -> M:
    """The move that leaves the smallest share of winning replies, and then the longest game."""

    def ease(move: M) -> tuple[Fraction, int]:
        after = theory.play(position, move)
        replies = sum(1 for _reply in theory.moves(after))
        winning = sum(1 for _reply in theory.winning_moves(after))
        return Fraction(winning, replies) if replies else Fraction(2), -theory.size(after)

    moves = list(theory.moves(position))
    return min(rng.sample(moves, min(len(moves), max(1, _REPLIES_WEIGHED // len(moves)))), key=ease)


def _near_miss(theory: Theory[P, M], position: P, best: M, winning: set[M], rng: Random) -> M:
    """A losing move of about the right size, as someone who slipped in the sum would play."""
    target = theory.size(theory.play(position, best))
    after = {move: theory.play(position, move) for move in theory.moves(position) if move not in winning}
    slips = [move for move in after if not theory.is_over(after[move])]
    slips.sort(key=lambda move: abs(theory.size(after[move]) - target))
    return rng.choice(slips[:3]) if slips else best
