"""The positions that suit a card: what a match can hold, and random ones for matches and puzzles."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import count, product
from random import Random
from typing import Any, Generic

from solver import games
from solver.games.corners import Zeros
from solver.games.cram_floor import Floor
from solver.games.nim import Heaps
from solver.games.ruleset import AnyRuleset, P, Ruleset
from solver.games.subtraction import SetPosition
from solver.games.wythoff import Queens
from solver.sampling import draw
from solver.text import InputError, Text, _

MAX_WINNING = 3
"""The most winning moves that a puzzle may have."""
_TOP_LEVEL, _TRIES_AT_A_SIZE = 6, 600


@dataclass(frozen=True, kw_only=True)
class Starts(Generic[P]):
    fits: Callable[[P], bool]
    """Whether a card can hold the position. Whatever play can reach from one that fits, fits too."""
    limits: Text
    """The same in words."""
    for_match: Callable[[Random], P]
    """A start for a short match, won or lost."""
    for_puzzle: Callable[[Random, int], P]
    """A candidate for a puzzle, larger as the level goes from 0 to 6."""


def of(ruleset: Ruleset[P, Any]) -> Starts[P]:
    return _BY_SHAPE[ruleset.shape]


def checked_start(ruleset: AnyRuleset, text: str) -> str:
    """A user's position in standard notation, if a match can be played from it."""
    position, starts = ruleset.notation.parse_position(text), of(ruleset)
    if not starts.fits(position):
        raise InputError(
            _("A match takes {limits}. For larger positions, use /analyze.", limits=starts.limits)
        )
    if ruleset.theory.is_over(position):
        raise InputError(_("That position has no move to play."))
    return ruleset.notation.format_position(position)


def is_playable(game: str, position: str) -> bool:
    try:
        checked_start(games.get(game), position)
    except InputError:
        return False
    return True


def random_start(game: str, seed: int | str, first_wins: bool) -> str:
    ruleset, rng = games.get(game), Random(seed)
    theory = ruleset.theory
    position = draw(
        lambda: of(ruleset).for_match(rng),
        lambda position: not theory.is_over(position) and theory.is_winning(position) == first_wins,
    )
    return ruleset.notation.format_position(position)


def puzzle_start(game: str, level: int, seed: int | str) -> str:
    """A won position in which few of many moves win: at most one in 6 at level 0, one in 12 at level 6."""
    ruleset, rng = games.get(game), Random(seed)
    starts, theory = of(ruleset), ruleset.theory

    def suits(position: object) -> bool:
        if not starts.fits(position):
            return False
        moves, winning = len(list(theory.moves(position))), len(list(theory.winning_moves(position)))
        return 1 <= winning <= MAX_WINNING and moves >= max(8, winning * (6 + level))

    # A game with few moves may have no puzzle of this size, so the candidates grow as the tries go on.
    sizes = (min(_TOP_LEVEL, level + tries // _TRIES_AT_A_SIZE) for tries in count())
    return ruleset.notation.format_position(draw(lambda: starts.for_puzzle(rng, next(sizes)), suits))


def _heaps_fit(heaps: Heaps) -> bool:
    return len(heaps) <= 8 and max(heaps) <= 63


_HEAPS = Starts[Heaps](
    fits=_heaps_fit,
    limits=_("up to 8 heaps of up to 63 sticks"),
    for_match=lambda rng: draw(
        lambda: tuple(rng.randint(1, 9) for _heap in range(rng.randint(3, 5))),
        lambda heaps: 10 <= sum(heaps) <= 18 and len(set(heaps)) >= 3,
    ),
    for_puzzle=lambda rng, level: tuple(rng.sample(range(1, 8 + 2 * level), 3 + level // 2)),
)

_MATCH_SETS = [(1, 2), (1, 2, 3), (1, 3, 4), (1, 2, 4), (2, 3), (1, 4), (2, 3, 5), (1, 4, 5), (2, 4, 5)]


def _set_for_match(rng: Random) -> SetPosition:
    amounts = rng.choice(_MATCH_SETS)
    heaps = draw(
        lambda: tuple(rng.sample(range(3, 14), rng.randint(2, 3))),
        lambda heaps: 5 <= sum(heaps) * len(amounts) / sum(amounts) <= 9,
    )
    return SetPosition(amounts, heaps)


def _set_for_puzzle(rng: Random, level: int) -> SetPosition:
    amounts = tuple(sorted(rng.sample(range(1, 6 + level // 2), 3 + level // 3)))
    return SetPosition(amounts, tuple(rng.sample(range(4, 12 + level), 3 + level // 3)))


_SUBTRACTION = Starts[SetPosition](
    fits=lambda position: (
        _heaps_fit(position.heaps) and len(position.amounts) <= 8 and position.amounts[-1] <= 20
    ),
    limits=_("up to 8 heaps of up to 63 sticks, and up to 8 amounts of up to 20"),
    for_match=_set_for_match,
    for_puzzle=_set_for_puzzle,
)

_STAIRS = Starts[Heaps](
    fits=lambda stairs: len(stairs) <= 8 and sum(stairs) <= 24,
    limits=_("up to 8 stairs with 24 sticks in all"),
    for_match=lambda rng: draw(
        lambda: (0, *(rng.randint(0, 4) for _stair in range(rng.randint(3, 5)))),
        lambda stairs: (
            stairs[-1] and 11 <= sum(height * sticks for height, sticks in enumerate(stairs)) <= 18
        ),
    ),
    for_puzzle=lambda rng, level: (0, *(rng.randint(1, 6) for _stair in range(4 + level // 2))),
)

_PINS = Starts[Sequence[int]](
    # A move that adds a row takes a pin, so play never raises their sum.
    fits=lambda rows: sum(rows) <= 30 and len(rows) + sum(rows) <= 36 and max(rows, default=0) <= 13,
    limits=_("up to 30 pins in rows of up to 13, and up to 36 pins and rows together"),
    for_match=lambda rng: draw(
        lambda: tuple(rng.sample(range(2, 11), rng.randint(2, 3))), lambda rows: 10 <= sum(rows) <= 17
    ),
    for_puzzle=lambda rng, level: tuple(rng.sample(range(2, 8 + level), 2 + level // 3)),
)


def _zeros(rng: Random, side: int, cells: int) -> Zeros:
    return Zeros(side, frozenset(rng.sample(list(product(range(1, side), range(1, side))), cells)))


_CORNERS = Starts[Zeros](
    fits=lambda board: board.side <= 10,
    limits=_("a board up to 10×10"),
    for_match=lambda rng: _zeros(rng, rng.randint(5, 6), rng.randint(3, 4)),
    for_puzzle=lambda rng, level: _zeros(rng, 5 + level // 2, 2 + level // 2),
)

_OFF_DIAGONAL = [(x, y) for x in range(1, 8) for y in range(1, 8) if x != y]


def _queens_for_puzzle(rng: Random, level: int) -> Queens:
    far = 7 + level // 2
    return tuple((rng.randint(1, far), rng.randint(1, far)) for _queen in range(1 + (level + 1) // 3))


_QUEENS = Starts[Queens](
    fits=lambda queens: len(queens) <= 4 and max(map(max, queens)) <= 12,
    limits=_("up to 4 queens with coordinates up to 12"),
    for_match=lambda rng: tuple(rng.sample(_OFF_DIAGONAL, rng.randint(2, 3))),
    for_puzzle=_queens_for_puzzle,
)


def _with_holes(rng: Random, height: int, width: int, holes: int) -> Floor:
    board = Floor(height, width, 0)
    return board._replace(free=sum(map(board.bit, rng.sample(board.squares(), height * width - holes))))


_DOMINOES = Starts[Floor](
    fits=lambda board: max(board.height, board.width) <= 5,
    limits=_("a board up to 5×5"),
    for_match=lambda rng: _with_holes(rng, *rng.choice([(4, 4, 2), (4, 5, 2), (4, 5, 3), (5, 5, 6)])),
    for_puzzle=lambda rng, level: _with_holes(rng, 3 + (level + 2) // 4, 4 + (level > 3), 2 + level // 2),
)

_BY_SHAPE: dict[str, Starts[Any]] = {
    "heaps": _HEAPS,
    "corners": _CORNERS,
    "subtraction": _SUBTRACTION,
    "stairs": _STAIRS,
    "pins": _PINS,
    "queens": _QUEENS,
    "dominoes": _DOMINOES,
}
