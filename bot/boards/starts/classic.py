"""Starts for Nim and its nearest relatives, Turning Corners, Wythoff's queens and Cram."""

from collections.abc import Sequence
from random import Random

from bot.boards.starts.kind import Starts
from solver.core.sampling import draw
from solver.core.text import _
from solver.games import corners, cram, moore
from solver.games.corners import Zeros
from solver.games.cram_floor import Floor
from solver.games.nim import Heaps
from solver.games.subtraction import SetPosition
from solver.games.wythoff import Queens
from solver.impartial import amounts as sets

MAX_SET_HEAP = 10_000


def _heaps_fit(heaps: Heaps) -> bool:
    return len(heaps) <= 8 and max(heaps) <= 63


HEAPS = Starts[Heaps](
    fits=_heaps_fit,
    fits_a_task=lambda heaps: len(heaps) <= 10 and sum(heaps) <= 5000,
    limits=_("up to 8 heaps of up to 63 sticks"),
    for_match=lambda rng: draw(
        lambda: tuple(rng.randint(1, 9) for _heap in range(rng.randint(3, 5))),
        lambda heaps: 10 <= sum(heaps) <= 18 and len(set(heaps)) >= 3,
    ),
)

HEAPS_AT_ONCE = Starts[moore.Table](
    fits=lambda table: table.most <= 3 and _heaps_fit(table.heaps) and moore.has_at_most(table, 2000),
    limits=_("k up to 3, and up to 8 heaps that allow up to 2,000 moves"),
    for_match=lambda rng: moore.Table(2, tuple(rng.randint(1, 7) for _heap in range(5))),
)

_MATCH_SETS = [(1, 2), (1, 2, 3), (1, 3, 4), (1, 2, 4), (2, 3), (1, 4), (2, 3, 5), (1, 4, 5), (2, 4, 5)]


def _set_for_match(rng: Random) -> SetPosition:
    amounts = rng.choice(_MATCH_SETS)
    heaps = draw(
        lambda: tuple(rng.sample(range(3, 14), rng.randint(2, 3))),
        lambda heaps: 5 <= sum(heaps) * len(amounts) / sum(amounts) <= 9,
    )
    return SetPosition(amounts, heaps)


def _set_fits(position: SetPosition) -> bool:
    amounts, heaps = position
    is_small = len(heaps) <= 8 and max(heaps) <= MAX_SET_HEAP
    return is_small and sum(len(sets.up_to(amounts, heap)) for heap in heaps) <= 5000


SUBTRACTION = Starts[SetPosition](
    fits=_set_fits,
    limits=_("up to 8 heaps of up to 10,000 sticks, with up to 5,000 moves to choose from"),
    for_match=_set_for_match,
)

STAIRS = Starts[Heaps](
    fits=lambda stairs: len(stairs) <= 8 and sum(stairs) <= 24,
    fits_a_task=lambda stairs: len(stairs) <= 8 and max(stairs) <= 24,
    limits=_("up to 8 stairs with 24 sticks in all"),
    for_match=lambda rng: draw(
        lambda: (0, *(rng.randint(0, 4) for _stair in range(rng.randint(3, 5)))),
        lambda stairs: (
            stairs[-1] and 11 <= sum(height * sticks for height, sticks in enumerate(stairs)) <= 18
        ),
    ),
)

PINS = Starts[Sequence[int]](
    # A move that adds a row takes a pin, so play never raises their sum.
    fits=lambda rows: sum(rows) <= 40 and len(rows) + sum(rows) <= 46,
    limits=_("up to 40 pins, and up to 46 pins and rows together"),
    for_match=lambda rng: draw(
        lambda: tuple(rng.sample(range(2, 11), rng.randint(2, 3))), lambda rows: 10 <= sum(rows) <= 17
    ),
)


CORNERS = Starts[Zeros](
    fits=lambda board: board.side <= 10,
    limits=_("a board up to 10×10"),
    for_match=lambda rng: corners.random_board(rng, rng.randint(5, 6), rng.randint(3, 4)),
)

_OFF_DIAGONAL = [(x, y) for x in range(1, 8) for y in range(1, 8) if x != y]


QUEENS = Starts[Queens](
    fits=lambda queens: len(queens) <= 4 and max(map(max, queens)) <= 12,
    limits=_("up to 4 queens with coordinates up to 12"),
    for_match=lambda rng: tuple(rng.sample(_OFF_DIAGONAL, rng.randint(2, 3))),
)


DOMINOES = Starts[Floor](
    fits=lambda board: max(board.height, board.width) <= 5,
    limits=_("a board up to 5×5"),
    for_match=lambda rng: cram.with_holes(rng, *rng.choice([(4, 4, 2), (4, 5, 2), (4, 5, 3), (5, 5, 6)])),
)
