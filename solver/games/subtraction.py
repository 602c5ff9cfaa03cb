"""Subtraction games: take one of the listed amounts from one heap; whoever cannot move loses.

A heap acts as a Nim heap of its Grundy value, the mex of the values it can be moved to. The values
end up periodic, and once the period is proven any heap is answered at once.

>>> RULESET.parts(parse_position("1,3,4: 10 12"))
[('A', 1), ('B', 3)]
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from random import Random
from typing import NamedTuple

from solver import grundy, notation
from solver.explanation import MEX_RULE, Sentence, Step, Working, mex_line, value_grid
from solver.games import nim
from solver.games.nim import Heaps, Take
from solver.nimbers import nim_sum
from solver.ruleset import Ruleset
from solver.text import Code, IllegalMove, NotationError, _

_EXAMPLE = "1,3,4: 10 12"
BUDGET = 100_000
"""Heaps searched for a period."""


class Position(NamedTuple):
    amounts: tuple[int, ...]
    heaps: Heaps


def parse_position(text: str) -> Position:
    amounts, colon, heaps = text.partition(":")
    if not colon:
        raise NotationError(
            _("Give the amounts, a colon and the heaps, like {example}.", example=Code(_EXAMPLE))
        )
    return Position(grundy.parse_amounts(amounts), notation.parts(heaps, _EXAMPLE))


def checked(amounts: Sequence[int], heaps: Heaps) -> Position:
    """A position from a judge's input, within the limits of the notation."""
    return Position(grundy.parse_amounts(notation.spaced(amounts)), heaps)


def format_amounts(position: Position) -> str:
    return ",".join(map(str, position.amounts))


@lru_cache(maxsize=8)
def _cached_table(amounts: tuple[int, ...], limit: int) -> grundy.Table:
    return grundy.subtraction_table(amounts, limit)


def _table(position: Position) -> grundy.Table:
    return _cached_table(position.amounts, 255 if max(position.heaps) <= 255 else BUDGET)


def moves(position: Position) -> Iterator[Take]:
    amounts, heaps = position
    return (Take(heap, amount) for heap, size in enumerate(heaps) for amount in amounts if amount <= size)


def play(position: Position, move: Take) -> Position:
    if move.amount not in position.amounts:
        raise IllegalMove(_("Only these amounts may be taken: {amounts}.", amounts=format_amounts(position)))
    return Position(position.amounts, nim.play(position.heaps, move))


def winning_moves(position: Position) -> Iterator[Take]:
    value, heaps = _table(position).value, position.heaps
    total = nim_sum(map(value, heaps))
    # Heaps whose value can fall come first: they are the ones that the explanation names.
    for move in sorted(
        moves(position), key=lambda move: value(heaps[move.heap]) ^ total > value(heaps[move.heap])
    ):
        if value(heaps[move.heap] - move.amount) == value(heaps[move.heap]) ^ total:
            yield move


def reduction(position: Position) -> list[Step]:
    table, largest = _table(position), max(position.heaps)
    steps: list[Step] = [Sentence(MEX_RULE), value_grid(table.values[: min(largest, 20) + 1])]
    if largest > 20 and table.period:
        repeats = _(
            "From size {start} on, the values repeat every {period}.",
            start=table.preperiod,
            period=table.period,
        )
        steps.append(Sentence(repeats))
    worked = [
        mex_line(f"G({size})", (table.value(size - amount) for amount in position.amounts if amount <= size))
        for size in list(dict.fromkeys(filter(None, position.heaps)))[:4]
    ]
    return [*steps, Working(tuple(worked))] if worked else steps


def random_position(rng: Random) -> Position:
    amounts = rng.choice(
        [(1, 2), (1, 2, 3), (1, 3, 4), (1, 2, 4), (2, 3), (1, 4), (2, 3, 5), (1, 4, 5), (2, 4, 5)]
    )
    while True:
        heaps = tuple(rng.sample(range(3, 14), rng.randint(2, 3)))
        if 5 <= sum(heaps) * len(amounts) / sum(amounts) <= 9:
            return Position(amounts, heaps)


def puzzle_position(rng: Random, level: int) -> Position:
    amounts = tuple(sorted(rng.sample(range(1, 6 + level // 2), 3 + level // 3)))
    return Position(amounts, tuple(rng.sample(range(4, 12 + level), 3 + level // 3)))


RULESET = Ruleset[Position, Take](
    key="subtraction",
    name=_("Subtraction"),
    rules=_("Take one of the listed amounts from one heap. Whoever cannot move loses."),
    example=_EXAMPLE,
    parse_position=parse_position,
    format_position=lambda position: f"{format_amounts(position)}: {notation.spaced(position.heaps)}",
    parse_move=nim.parse_move,
    format_move=nim.format_move,
    describe=nim.RULESET.describe,
    moves=moves,
    play=play,
    winning_moves=winning_moves,
    size=lambda position: sum(position.heaps),
    random_position=random_position,
    puzzle_position=puzzle_position,
    shape="subtraction",
    fits=lambda position: (
        nim.fits(position.heaps) and len(position.amounts) <= 8 and position.amounts[-1] <= 20
    ),
    match_limits=_("up to 8 heaps of up to 20 sticks, and up to 8 amounts of up to 20"),
    parts=lambda position: notation.labelled(list(map(_table(position).value, position.heaps))),
    reduction=reduction,
)
