"""The games that the contract tests run on, and positions of each."""

from random import Random

import pytest

from bot.boards import starts
from solver import games
from solver.games import RULESETS

STATED = [
    "0.137",
    "4.07",
    "2..6",
    "a,b -> (a-k, b+1) for k in 1..a/2; (a, b-3)",
    "n -> [] if n > 6; [n/2, n/3] if n > 1; n-1",
]
GAMES = [*RULESETS.values(), *map(games.get, STATED)]
every_game = pytest.mark.parametrize("ruleset", GAMES, ids=lambda one: one.key)
SEARCHABLE = {
    "cram": ["3x4", "4x4", "..#../#..../..#..", "2x7"],
    "domineering": ["3x4", "..#./..../#... flat", "2x5"],
    "tictactoe": ["3x3", "X.O./..../.XO.", "1x5"],
    "dawson": ["9 7", "13"],
    "grundy": ["9 7", "13"],
    "4.07": ["7 4", "9"],
    STATED[-1]: ["9 7", "13"],
    "wythoff": ["3,5 2,4", "9,12", "1,2 3,1 2,2"],
    "corners": ["4: 3,3 1,2", "4: 2,3 3,1 2,2 0,1", "3: 1,1 2,2 1,2"],
}


def playouts(ruleset, first):
    rng = Random(0)
    for position in first:
        yield position
        while not ruleset.rules.is_over(position):
            position = ruleset.rules.play(position, ruleset.rules.random_move(position, rng))
            yield position


def positions(ruleset, count=12):
    first = [starts.for_match(ruleset, Random(seed)) for seed in range(count)]
    return list(
        dict.fromkeys(playouts(ruleset, [ruleset.notation.parse_position(ruleset.notation.example), *first]))
    )


def searchable(ruleset):
    if ruleset.key in SEARCHABLE:
        return set(playouts(ruleset, map(ruleset.notation.parse_position, SEARCHABLE[ruleset.key] * 8)))
    return positions(ruleset, 8)
