"""Staircase Nim: move any number of sticks one stair down; whoever cannot move loses.

A is the floor. Only B, D, F, ... count: a move from any other stair is undone by pushing the same
sticks down once more. So a part is a stair that counts with the one above it, and is worth its sticks.

>>> RULESET.solver.winning_move((0, 2, 1))
Take(heap=1, amount=2)
"""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from itertools import zip_longest
from random import Random

from solver.core import notation
from solver.core.explanation import Sentence, Step, Worth
from solver.core.notation import letter
from solver.core.text import IllegalMove, _
from solver.games import kinds, nim
from solver.games.nim import Heaps, Take
from solver.games.ruleset import Ruleset
from solver.impartial import sums
from solver.impartial.sums import Arrangement, Commentary, Component

Flight = tuple[int, int]
"""The sticks on a stair that counts, and on the one above it. An action is the change in the first."""

_WHY = _(
    "Only every other stair counts: B, D, F and so on. Sticks moved onto one of them can be pushed straight off "
    "again, so those stairs are Nim heaps and the rest do not matter."
)


def _changes(flight: Flight) -> Iterator[int]:
    yield from range(-1, -flight[0] - 1, -1)
    yield from range(1, flight[1] + 1)


FLIGHT = Component[Flight, int](
    actions=_changes,
    result=lambda flight, change: [(flight[0] + change, flight[1] - max(change, 0))],
    value=lambda flight: flight[0],
    move_theorem=lambda flight, value: [value - flight[0]] if value <= sum(flight) else [],
)


def _locate(stairs: Heaps, move: Take) -> tuple[int, Flight, int]:
    if move.heap == 0:
        raise IllegalMove(_("A is the floor: its sticks cannot move."))
    notation.check_part(move.heap, len(stairs))
    nim.check_take(stairs[move.heap], move)
    index = (move.heap - 1) // 2
    counted, above = (*stairs[2 * index + 1 : 2 * index + 3], 0)[:2]
    return index, (counted, above), -move.amount if move.heap % 2 else move.amount


def _replace(stairs: Heaps, index: int, flight: Flight, left: Sequence[Flight]) -> Heaps:
    below = stairs[2 * index] + sum(flight) - sum(left[0])
    return (*stairs[: 2 * index], below, *left[0], *stairs[2 * index + 3 :])[: len(stairs)]


def _disguise(stairs: Heaps, rng: Random) -> Heaps:
    """A staircase has no mirror image, but the stairs that count can trade places, and so can the others."""
    mixed = list(stairs)
    mixed[1::2], mixed[2::2] = sums.shuffled(stairs[1::2], rng), sums.shuffled(stairs[2::2], rng)
    return tuple(mixed)


def _identity(stairs: Heaps) -> Hashable:
    """Here the order matters, since sticks pass from part to part."""
    top = next((stair for stair in reversed(range(len(stairs))) if stairs[stair]), 0)
    return stairs[1 : top + 1]


def _last_step(_stairs: Heaps, move: Take) -> list[Step]:
    if move.heap % 2:
        return []
    gains = _(
        "{stair} gains its {amount} from the stair above it, {above}.",
        stair=letter(move.heap - 1),
        amount=move.amount,
        above=letter(move.heap),
    )
    return [Sentence(gains)]


_COMMENTARY = Commentary[Heaps, Take, Flight](
    worth=Worth.STICKS, reduction=lambda _stairs: [Sentence(_WHY)], last_step=_last_step
)
_ARRANGEMENT = Arrangement[Heaps, Take, Flight, int](
    parts=lambda stairs: list(zip_longest(stairs[1::2], stairs[2::2], fillvalue=0)),
    move=lambda index, _flight, change: Take(2 * index + 1 + (change > 0), abs(change)),
    locate=_locate,
    replace=_replace,
    disguise=_disguise,
    label=lambda index, _flight: letter(2 * index + 1),
)

_SUM = sums.sum_of(lambda _stairs: FLIGHT, _ARRANGEMENT, _COMMENTARY)


def _sample(rng: Random, size: int) -> Heaps:
    return (0, *(rng.randint(1, 3 + size // 3) for _stair in range(3 + (size + 1) * 2 // 5)))


RULESET = Ruleset[Heaps, Take](
    key="staircase",
    name=_("Staircase Nim"),
    how_to_play=_(
        "Move any number of sticks from one stair to the next below. A is the floor. Whoever cannot move loses."
    ),
    kind=kinds.Stairs(),
    sample=lambda rng, size: (0, *(rng.randint(1, 6) for _stair in range(4 + size // 2))),
    sample_to_solve=_sample,
    listing=nim.RULESET.listing,
    notation=replace(
        nim.RULESET.notation,
        example="0 2 1",
        parse_position=lambda text: notation.parts(text, "0 2 1"),
        describe=lambda _position, move: _(
            "move {amount} down from {stair}", amount=move.amount, stair=letter(move.heap)
        ),
    ),
    rules=replace(
        _SUM.rules, size=lambda stairs: sum(height * sticks for height, sticks in enumerate(stairs))
    ),
    solver=_SUM.solver,
    nimbers=_SUM.nimbers,
    symmetry=replace(_SUM.symmetry, identity=_identity),
)
