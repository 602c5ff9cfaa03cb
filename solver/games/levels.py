"""Positions to solve, at ten levels.

A level sets the size of a few candidates, and which of them is taken: the most forgiving at level 1, and at
level 10 the one with the fewest winning moves, which no rule of thumb finds.
"""

from collections.abc import Callable, Iterator
from enum import Enum, auto
from random import Random
from typing import Any

from solver import positions
from solver.core.text import TooLarge, _
from solver.games.ruleset import AnyRuleset

LEVELS = range(1, 11)
FIRST_WITH_LOST, LOST_SHARE = 5, 0.2
_CANDIDATES, _CANDIDATES_OF_A_SEARCH, _TRIES_AT_A_SIZE = 9, 4, 60
_SEARCH_COST = 1 << 17
_MOVES_WEIGHED = 300
_NIM_TOPS = (8, 10, 13, 16, 22, 28, 36, 48, 64, 100)


class Outcome(Enum):
    WON = auto()
    LOST = auto()


def outcome_at(level: int, rng: Random) -> Outcome:
    return Outcome.LOST if level >= FIRST_WITH_LOST and rng.random() < LOST_SHARE else Outcome.WON


def at_level(
    ruleset: AnyRuleset,
    level: int,
    outcome: Outcome,
    rng: Random,
    suits: Callable[[Any], bool] = lambda _position: True,
) -> Any:
    """It has a move. Where nothing of the level's size suits, it is smaller; where none is lost, it is won."""
    for size in reversed(range(level)):
        drawn = _candidates(ruleset, size, rng, suits)
        if outcome is Outcome.LOST:
            for position in _lost(ruleset, _some(ruleset, drawn, 3), suits):
                return position
        elif won := list(_some(ruleset, filter(ruleset.theory.is_winning, drawn), 1)):
            rated = [(_ease(ruleset, position), position) for position in won]
            puzzling = [pair for pair in rated if pair[0][1] < 1] or rated
            puzzling.sort(key=lambda pair: pair[0], reverse=True)
            return puzzling[round((len(puzzling) - 1) * (level - 1) / (len(LEVELS) - 1))][1]
    if outcome is Outcome.LOST:
        return at_level(ruleset, level, Outcome.WON, rng, suits)
    raise TooLarge(_("I found no position of that game to set."))


def _sized(ruleset: AnyRuleset, rng: Random, size: int) -> Any:
    if ruleset.shape == "heaps":
        return tuple(rng.sample(range(1, _NIM_TOPS[size]), 3 + 4 * size // 9))
    if ruleset.shape == "stairs":
        return (0, *(rng.randint(1, 3 + size // 3) for _stair in range(3 + (size + 1) * 2 // 5)))
    return positions.sized(ruleset, rng, size)


def _candidates(ruleset: AnyRuleset, size: int, rng: Random, suits: Callable[[Any], bool]) -> Iterator[Any]:
    for _try in range(_TRIES_AT_A_SIZE):
        position = _sized(ruleset, rng, size)
        if suits(position) and not ruleset.theory.is_over(position):
            yield position


def _some(ruleset: AnyRuleset, drawn: Iterator[Any], times: int) -> Iterator[Any]:
    """Fewer, where each takes a long search."""
    for count, position in enumerate(drawn, 1):
        yield position
        is_slow = ruleset.theory.cost(position) > _SEARCH_COST
        if count >= times * (_CANDIDATES_OF_A_SEARCH if is_slow else _CANDIDATES):
            return


def _lost(ruleset: AnyRuleset, drawn: Iterator[Any], suits: Callable[[Any], bool]) -> Iterator[Any]:
    """One that a winning move has left can look played in, so it is only the second choice."""
    theory, won = ruleset.theory, []
    for position in drawn:
        if theory.is_winning(position):
            won.append(position)
        else:
            yield position
    left = [theory.replay(position, theory.winning_move(position)) for position in won]
    for position in sorted(left, key=theory.size, reverse=True):
        if not theory.is_over(position) and suits(position):
            yield position


def _ease(ruleset: AnyRuleset, position: Any) -> tuple[float, float]:
    """How many moves win, with one more for each rule of thumb that finds one; and the share that wins."""
    theory = ruleset.theory
    moves, winning = list(theory.moves(position)), set(theory.winning_moves(position))
    weighed = moves[:: -(-len(moves) // _MOVES_WEIGHED)]
    left = {move: theory.size(theory.replay(position, move)) for move in weighed}
    thumbs = min(left, key=left.__getitem__), max(left, key=left.__getitem__)
    ways = len(winning) + sum(move in winning for move in thumbs)
    return ways / len(moves) ** 0.7, len(winning) / len(moves)
