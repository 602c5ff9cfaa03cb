"""Positions to solve, at ten levels.

A level sets the size of a few candidates, and which of them is taken: the most forgiving at level 1, and at
level 10 the one with the fewest winning moves, which no rule of thumb finds.
"""

from collections.abc import Callable, Iterator
from enum import Enum, auto
from random import Random
from typing import Any

from solver.core.rules import Payoff
from solver.core.text import TooLarge, _
from solver.games.ruleset import AnyRuleset

LEVELS = range(1, 11)
FIRST_WITH_LOST, LOST_SHARE = 5, 0.2
_CANDIDATES, _CANDIDATES_OF_A_SEARCH, _TRIES_AT_A_SIZE = 9, 4, 60
_SEARCH_COST = 1 << 17
_MOVES_WEIGHED = 300


class Wanted(Enum):
    """Whether a position is to have a right move, or to be hopeless."""

    WON = auto()
    LOST = auto()


def wanted_at(level: int, rng: Random) -> Wanted:
    return Wanted.LOST if level >= FIRST_WITH_LOST and rng.random() < LOST_SHARE else Wanted.WON


def at_level(
    ruleset: AnyRuleset,
    level: int,
    wanted: Wanted,
    rng: Random,
    suits: Callable[[Any], bool] = lambda _position: True,
) -> Any:
    """It has a move. Where nothing of the level's size suits, it is smaller; where none is lost, it is won."""
    for size in reversed(range(level)):
        drawn = _candidates(ruleset, size, rng, suits)
        if wanted is Wanted.LOST:
            for position in _lost(ruleset, _some(ruleset, drawn, 3), suits):
                return position
        elif won := list(_some(ruleset, filter(ruleset.solver.is_winning, drawn), 1)):
            rated = [(_ease(ruleset, position), position) for position in won]
            puzzling = [pair for pair in rated if pair[0][1] < 1] or rated
            puzzling.sort(key=lambda pair: pair[0], reverse=True)
            return puzzling[round((len(puzzling) - 1) * (level - 1) / (len(LEVELS) - 1))][1]
    if wanted is Wanted.LOST:
        return at_level(ruleset, level, Wanted.WON, rng, suits)
    raise TooLarge(_("I found no position of that game to set."))


def _candidates(ruleset: AnyRuleset, size: int, rng: Random, suits: Callable[[Any], bool]) -> Iterator[Any]:
    for _try in range(_TRIES_AT_A_SIZE):
        position = (ruleset.sample_to_solve or ruleset.sample)(rng, size)
        if suits(position) and not ruleset.rules.is_over(position):
            yield position


def _some(ruleset: AnyRuleset, drawn: Iterator[Any], times: int) -> Iterator[Any]:
    """Fewer, where each takes a long search."""
    for count, position in enumerate(drawn, 1):
        yield position
        is_slow = ruleset.solver.cost(position) > _SEARCH_COST
        if count >= times * (_CANDIDATES_OF_A_SEARCH if is_slow else _CANDIDATES):
            return


def _lost(ruleset: AnyRuleset, drawn: Iterator[Any], suits: Callable[[Any], bool]) -> Iterator[Any]:
    """One that a winning move has left can look played in, so it is only the second choice."""
    rules, solver = ruleset.rules, ruleset.solver
    won = []
    for position in drawn:
        if solver.is_hopeless(position):
            yield position
        elif solver.is_winning(position):
            won.append(position)
    left = [rules.replay(position, solver.winning_move(position)) for position in won]
    for position in sorted(left, key=rules.size, reverse=True):
        if solver.is_hopeless(position) and not rules.is_over(position) and suits(position):
            yield position


def with_outcome(ruleset: AnyRuleset, rng: Random, size: int, wins: bool) -> Any | None:
    """One try. Lost positions are rare, so a won one gives the largest that its winning moves leave."""
    rules, solver = ruleset.rules, ruleset.solver
    position = ruleset.sample(rng, size)
    if solver.is_winning(position) == wins:
        return position
    left = () if wins else (rules.replay(position, move) for move in solver.winning_moves(position))
    return max(left, key=rules.size, default=None)


def _ease(ruleset: AnyRuleset, position: Any) -> tuple[float, float]:
    """How many moves win, with one more for each rule of thumb that finds one; and the share that wins."""
    rules = ruleset.rules
    moves = list(rules.moves(position))
    winning = set(ruleset.solver.right_moves(position))
    weighed = moves[:: -(-len(moves) // _MOVES_WEIGHED)]
    left = {move: rules.size(rules.replay(position, move)) - rules.gain(position, move) for move in weighed}
    thumbs = [min(left, key=left.__getitem__)]
    if rules.payoff is not Payoff.SCORE:  # there the only rule of thumb is greed
        thumbs.append(max(left, key=left.__getitem__))
    ways = len(winning) + sum(move in winning for move in thumbs)
    return ways / len(moves) ** 0.7, len(winning) / len(moves)
