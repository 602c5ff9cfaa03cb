"""Starts for games on a row or a grid, which are solved by a search of whole positions."""

from bot.boards.starts.kind import Starts
from solver.core.text import _
from solver.games.grids import Board
from solver.games.rows import Row
from solver.games.ruleset import AnyRuleset

_MAX_COINS, _MAX_NUMBER = 16, 999
_MAX_SIDE = 5
_MATCH_SIZE = 4


def for_row(ruleset: AnyRuleset) -> Starts[Row]:
    return Starts(
        fits=lambda row: len(row) <= _MAX_COINS and max(row, default=0) <= _MAX_NUMBER,
        vet=ruleset.solver.value,
        limits=_("up to {n} numbers below 1000", n=_MAX_COINS),
        for_match=lambda rng: ruleset.sample(rng, _MATCH_SIZE),
        puzzle_odds=lambda _level: 2,
    )


def for_grid(ruleset: AnyRuleset) -> Starts[Board]:
    return Starts(
        fits=lambda board: max(board.height, board.width) <= _MAX_SIDE,
        vet=ruleset.solver.value,
        limits=_("a board up to 5×5"),
        for_match=lambda rng: ruleset.sample(rng, _MATCH_SIZE),
        puzzle_odds=lambda _level: 3,
    )
