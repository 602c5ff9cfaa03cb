"""The ten levels, measured by simulated players who do not know the theory."""

from functools import reduce
from operator import xor
from random import Random
from statistics import mean

import pytest

from benchmarks.levels import PLAYERS, positions_at, success
from solver import games
from solver.games import levels

STATED = ["1,3,4", "0.137", "n -> d for d in divisors(n) if d < n"]


@pytest.mark.parametrize("game", [key for key in [*games.RULESETS, *STATED] if key not in ("cram", "deque")])
def test_guessing_and_rules_of_thumb_fail_more_often_as_the_level_rises(game):
    ruleset = games.get(game)
    by_level = [positions_at(ruleset, level, 16) for level in (1, 5, 10)]
    guessing = [success(ruleset, PLAYERS["a random move"], drawn) for drawn in by_level]
    assert guessing[0] > guessing[1] > guessing[2]
    thumbs = [mean(success(ruleset, player, drawn) for player in PLAYERS.values()) for drawn in by_level]
    assert thumbs[0] > 2 * thumbs[2]
    moves = [mean(len(list(ruleset.rules.moves(one))) for one in drawn) for drawn in by_level]
    assert moves[0] < moves[1] < moves[2]


def test_nim_gets_more_and_larger_heaps_and_fewer_winning_moves():
    low, high = (positions_at(games.get("nim"), level, 100) for level in (1, 10))
    assert max(map(len, low)) < min(map(len, high)) and max(map(max, low)) < 8 and max(map(max, high)) > 63

    def winning_moves(drawn):
        totals = [(heaps, reduce(xor, heaps)) for heaps in drawn]
        return mean(sum(heap ^ total < heap for heap in heaps) for heaps, total in totals if total)

    assert winning_moves(low) > winning_moves(high)


@pytest.mark.parametrize("level", levels.LEVELS)
def test_only_the_middle_and_higher_levels_have_lost_positions(level):
    lost = sum(reduce(xor, heaps) == 0 for heaps in positions_at(games.get("nim"), level, 100))
    assert lost == 0 if level < 5 else 10 <= lost <= 30


def test_a_level_that_nothing_suits_is_refused():
    with pytest.raises(ValueError, match="no position"):
        levels.at_level(games.get("nim"), 3, levels.Wanted.LOST, Random(0), lambda _position: False)


def test_a_row_of_coins_gets_longer_and_greed_fails_more_often():
    ruleset = games.get("deque")
    low, high = (positions_at(ruleset, level, 40) for level in (1, 10))

    def greed_works(drawn):
        return mean(
            not ruleset.solver.given_up(row, "left" if row[0] > row[-1] else "right") for row in drawn
        )

    assert max(map(len, low)) < min(map(len, high)) and greed_works(low) > 1.5 * greed_works(high)
