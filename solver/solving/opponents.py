"""The best that a player can do in a lost position."""

from fractions import Fraction
from itertools import islice
from random import Random

from solver.games.ruleset import M, P, Theory

_REPLIES_WEIGHED = 40_000
"""Bounds the work: on a crowded board only a sample of moves is compared."""
_MOVES_SEEN = 12_000


def hardest_to_answer(theory: Theory[P, M], position: P, rng: Random) -> M:
    """The move that leaves the smallest share of winning replies, and then the longest game."""

    def ease(move: M) -> tuple[Fraction, int]:
        after = theory.play(position, move)
        replies = sum(1 for _reply in islice(theory.moves(after), _MOVES_SEEN))
        winning = sum(1 for _reply in islice(theory.winning_moves(after), _MOVES_SEEN))
        return Fraction(winning, replies) if replies else Fraction(2), -theory.size(after)

    moves = list(islice(theory.moves(position), _MOVES_SEEN))
    return min(rng.sample(moves, min(len(moves), max(1, _REPLIES_WEIGHED // len(moves)))), key=ease)
