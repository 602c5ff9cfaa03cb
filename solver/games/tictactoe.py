"""Tic-tac-toe: three in a row wins, X begins, and a full board is a draw. The board may be of any size.

>>> [RULESET.solver.value(RULESET.notation.parse_position(board)) for board in ("3x3", "XO./.../...")]
[0, 1]
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from random import Random

from solver.core.rules import DRAW, LOSS, Payoff, Rules
from solver.core.text import IllegalMove, NotationError, _
from solver.core.writing import Notation
from solver.games import grids, kinds
from solver.games.grids import EMPTY, Board, Squares
from solver.games.ruleset import Ruleset
from solver.solving.searched import by_minimax

_MARKS = "XO"
_EXAMPLE = "X.O/.../..."


@lru_cache(maxsize=64)
def _three_in_a_row(width: int, mark: str) -> re.Pattern[str]:
    """It is matched against the rows with / between them, so that no line runs round an edge."""
    gaps = (0, width - 1, width, width + 1)
    return re.compile("|".join(f"{mark}(?:.{{{gap}}}{mark}){{2}}" for gap in gaps))


def _has_a_line(board: Board, side: int) -> bool:
    return bool(_three_in_a_row(board.width, _MARKS[side]).search("/".join(board.rows)))


def _has_lost(board: Board) -> bool:
    return _has_a_line(board, 1 - board.side)


def _moves(board: Board) -> Iterator[Squares]:
    if not _has_lost(board):
        yield from ((divmod(at, board.width),) for at, cell in enumerate(board.cells) if cell == EMPTY)


def _mark(board: Board, move: Squares) -> Board:
    return grids.marked(board, move, _MARKS[board.side])


def _play(board: Board, move: Squares) -> Board:
    if _has_lost(board):
        raise IllegalMove(_("The game is over."))
    grids.check_empty(board, move)
    return _mark(board, move)


def _parse_position(text: str) -> Board:
    board = grids.parse(text, _MARKS, _EXAMPLE)
    side = board.cells.count("X") - board.cells.count("O")
    if side not in (0, 1):
        raise NotationError(_("X begins, so it has as many marks as O, or one more."))
    if _has_a_line(board, side):
        raise NotationError(
            _("{side} has three in a row, so the game was over before that.", side=_MARKS[side])
        )
    return board._replace(side=side)


def _sample(rng: Random, size: int) -> Board:
    """The fewer marks there are, the further ahead one has to look."""
    if size < 4:
        return grids.played_in(_RULES, _parse_position("3x3"), rng, rng.randint(4, 5) - size)
    empty = _parse_position("3x4")
    RULESET.solver.value(empty)  # its table then serves every position that is drawn
    return grids.played_in(_RULES, empty, rng, rng.randint(4, 5) - (size - 4) // 2)


_RULES = Rules[Board, Squares](
    moves=_moves,
    play=_play,
    play_unchecked=_mark,
    payoff=Payoff.WITH_DRAWS,
    when_stuck=lambda board: LOSS if _has_lost(board) else DRAW,
    side=lambda board: board.side,
    size=lambda board: board.cells.count(EMPTY),
)
_NOTATION = Notation[Board, Squares](
    example=_EXAMPLE,
    parse_position=_parse_position,
    format_position=grids.written,
    parse_move=lambda text: grids.parse_move(text, "b2"),
    format_move=grids.format_move,
    describe=lambda _position, move: _("mark {square}", square=grids.format_move(move)),
)

RULESET = Ruleset[Board, Squares](
    key="tictactoe",
    name=_("Tic-tac-toe"),
    how_to_play=_("Mark an empty square; X begins. Three in a row wins, and a full board is a draw."),
    sides=(_("X"), _("O")),
    rules=_RULES,
    solver=by_minimax(_RULES, _NOTATION, grids.simplest),
    notation=_NOTATION,
    kind=kinds.Grid(),
    sample=_sample,
    usual_start="3x3",
    symmetry=grids.MIRRORED,
)
