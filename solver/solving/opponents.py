"""How a computer opponent picks among moves that are equally good, and how a weaker one slips."""

from fractions import Fraction
from itertools import islice
from random import Random

from solver.core.rules import M, P, Payoff
from solver.solving.solver import Solver

_REPLIES_WEIGHED = 40_000
"""Bounds the work: on a crowded board only a sample of moves is compared."""
_MOVES_SEEN = 12_000
_SLIPS_DRAWN_FROM = 3


def perfect(solver: Solver[P, M], position: P, rng: Random) -> M:
    """It wins as fast as it can, and otherwise keeps its value and sets the hardest problem."""
    rules = solver.rules
    if rules.payoff is Payoff.SCORE or not (winning := list(solver.winning_moves(position))):
        return hardest_to_answer(solver, position, rng)

    def length(move: M) -> tuple[int, int]:
        after = rules.replay(position, move)
        return solver.moves_left(after) or 0, rules.size(after)

    return min(winning, key=length)


def hardest_to_answer(solver: Solver[P, M], position: P, rng: Random) -> M:
    """Of the best moves, the one that leaves the smallest share of right replies, and then the longest game."""
    rules = solver.rules

    def ease(move: M) -> tuple[Fraction, int, int]:
        after = rules.replay(position, move)
        replies = sum(1 for _reply in islice(rules.moves(after), _MOVES_SEEN))
        right = sum(1 for _reply in islice(solver.right_moves(after), _MOVES_SEEN))
        share = Fraction(right, replies) if replies else Fraction(2)
        return share, -(solver.moves_left(after) or 0), -rules.size(after)

    moves = list(islice(solver.best_moves(position), _MOVES_SEEN))
    return min(rng.sample(moves, min(len(moves), max(1, _REPLIES_WEIGHED // len(moves)))), key=ease)


def near_miss(solver: Solver[P, M], position: P, best: M, rng: Random) -> M:
    """A move that gives up little and is of about the right size, as someone who slipped would play."""
    rules = solver.rules
    right = set(solver.best_moves(position))
    after = {move: rules.replay(position, move) for move in rules.moves(position) if move not in right}
    slips = [move for move in after if not rules.is_over(after[move])]
    if slips and rules.payoff is not Payoff.WIN_OR_LOSS:
        worths = {move: solver.worth(position, move) for move in slips}
        # Each larger error is a third as likely as the one before it.
        errors = sorted(set(worths.values()), reverse=True)[:_SLIPS_DRAWN_FROM]
        (chosen,) = rng.choices(errors, [3**-rank for rank in range(len(errors))])
        slips = [move for move in slips if worths[move] == chosen]
    size = rules.size(rules.replay(position, best))
    slips.sort(key=lambda move: abs(rules.size(after[move]) - size))
    return rng.choice(slips[:_SLIPS_DRAWN_FROM]) if slips else best
