"""Domineering: the first player places upright dominoes, the second flat ones; whoever cannot move loses.

The sides have different moves, so no Grundy value decides it. A board with the second player to move ends in `flat`.

>>> [RULESET.solver.value(RULESET.notation.parse_position(board)) for board in ("2x1", "2x1 flat", "3x3")]
[1, -1, 1]
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from random import Random

from solver.core.rules import Rules
from solver.core.text import IllegalMove, _
from solver.core.writing import Notation
from solver.games import grids, kinds
from solver.games.grids import EMPTY, Board, Squares
from solver.games.ruleset import Ruleset
from solver.solving.searched import by_minimax

UPRIGHT, FLAT = 0, 1
_COVERED = "#"
_EXAMPLE = "..#./..../...."
_SIDE = re.compile(r"(?i)[\s,;:]+(?:(flat|ngang)|upright|dọc|doc)[\s`]*$")


@lru_cache(maxsize=64)
def _places(length: int, width: int, side: int) -> list[tuple[int, int, Squares]]:
    """Each with the indices of its two cells."""
    if side == UPRIGHT:
        pairs = [(at, at + width) for at in range(length - width)]
    else:
        pairs = [(at, at + 1) for at in range(length) if (at + 1) % width]
    return [(first, second, (divmod(first, width), divmod(second, width))) for first, second in pairs]


def _moves(board: Board) -> Iterator[Squares]:
    cells, width, side = board
    places = _places(len(cells), width, side)
    return (move for first, second, move in places if cells[first] == cells[second] == EMPTY)


def _cover(board: Board, move: Squares) -> Board:
    return grids.marked(board, move, _COVERED)


def _play(board: Board, move: Squares) -> Board:
    grids.check_empty(board, move)
    if move not in _moves(board):
        upright = _("Your dominoes stand upright: one square and the one below it, like a1 a2.")
        flat = _("Your dominoes lie flat: one square and the one beside it, like a1 b1.")
        raise IllegalMove(flat if board.side == FLAT else upright)
    return _cover(board, move)


def _parse_position(text: str) -> Board:
    side = _SIDE.search(text[-20:])
    board = grids.parse(text[: len(text) - len(side[0])] if side else text, _COVERED, _EXAMPLE)
    return board._replace(side=FLAT if side and side[1] else UPRIGHT)


def _sample(rng: Random, size: int) -> Board:
    height = 3 + (size > 1)
    width = 4 + (size > 5)
    holes = rng.sample(range(height * width), 2 + size // 4)
    return Board("".join(_COVERED if at in holes else EMPTY for at in range(height * width)), width)


_RULES = Rules[Board, Squares](
    moves=_moves,
    play=_play,
    play_unchecked=_cover,
    side=lambda board: board.side,
    size=lambda board: board.cells.count(EMPTY),
)
_NOTATION = Notation[Board, Squares](
    example=_EXAMPLE,
    parse_position=_parse_position,
    format_position=lambda board: grids.written(board) + (" flat" if board.side == FLAT else ""),
    parse_move=lambda text: grids.parse_move(text, "a1 a2"),
    format_move=grids.format_move,
    describe=lambda _position, move: _(
        "cover {first} and {second}", first=grids.name(move[0]), second=grids.name(move[1])
    ),
)

RULESET = Ruleset[Board, Squares](
    key="domineering",
    name=_("Domineering"),
    how_to_play=_("One player places upright dominoes, and the other flat ones. Whoever cannot move loses."),
    sides=(_("upright ▯"), _("flat ▭")),
    rules=_RULES,
    solver=by_minimax(_RULES, _NOTATION, grids.simplest),
    notation=_NOTATION,
    kind=kinds.Grid(),
    sample=_sample,
    symmetry=grids.MIRRORED,
)
