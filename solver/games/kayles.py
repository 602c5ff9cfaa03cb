"""Kayles: knock down one pin or two neighbours; whoever knocks down the last pin wins.

It is the octal game 0.77. A move may split a row in two, and the two are worth the nim-sum of their
values. From 71 pins on, the values repeat every 12.

>>> RULESET.play((5, 3), parse_move("A 2-3"))
(1, 2, 3)
"""

from collections.abc import Iterator
from functools import cache
from random import Random
from typing import NamedTuple

from solver import grundy, notation
from solver.explanation import MEX_RULE, Sentence, Step, Working, mex_line, value_grid
from solver.nimbers import nim_sum
from solver.notation import letter
from solver.ruleset import Ruleset
from solver.text import IllegalMove, Text, _

Rows = tuple[int, ...]
"""Row lengths. Empty rows are dropped, so the letters move up."""

_ENOUGH_SPLITS = 71 + 12
"""Any split of a row has the same value as one with fewer pins than this on its left."""


class Knock(NamedTuple):
    row: int
    first: int
    last: int
    """Pins count from 1."""


@cache
def _table() -> grundy.Table:
    return grundy.table("0.77")


def value(pins: int) -> int:
    return _table().value(pins)


def parse_move(text: str) -> Knock:
    head, dash, tail = text.replace("–", "-").rpartition("-")
    spaced = f"{head} {tail}" if dash and head.rstrip()[-1:].isdigit() else text
    row, pins = notation.lettered(spaced, "A 2-3", counts=(1, 2))
    return Knock(row, min(pins), max(pins))


def format_pins(move: Knock) -> str:
    return str(move.first) if move.first == move.last else f"{move.first}-{move.last}"


def describe(move: Knock) -> Text:
    if move.first == move.last:
        return _("knock down pin {pin} of row {row}", pin=move.first, row=letter(move.row))
    return _(
        "knock down pins {first} and {last} of row {row}",
        first=move.first,
        last=move.last,
        row=letter(move.row),
    )


def moves(rows: Rows) -> Iterator[Knock]:
    for row, pins in enumerate(rows):
        for width in (1, 2):
            yield from (Knock(row, left + 1, left + width) for left in range(pins - width + 1))


def play(rows: Rows, move: Knock) -> Rows:
    notation.check_part(move.row, len(rows) or 1)
    pins = rows[move.row] if rows else 0
    if not 1 <= move.first <= move.last <= pins:
        raise IllegalMove(_("The pins of row {row} run from 1 to {n}.", row=letter(move.row), n=pins))
    if move.last - move.first > 1:
        raise IllegalMove(_("Knock down one pin, or two that stand side by side."))
    return (*rows[: move.row], *filter(None, (move.first - 1, pins - move.last)), *rows[move.row + 1 :])


def _split_values(pins: int) -> set[int]:
    return {value(left) ^ value(pins - left) for left in range(min(pins + 1, _ENOUGH_SPLITS))}


def winning_moves(rows: Rows) -> Iterator[Knock]:
    total = nim_sum(map(value, rows))
    # Rows whose value can fall come first: they are the ones that the explanation names.
    for row, pins in sorted(enumerate(rows), key=lambda item: value(item[1]) ^ total > value(item[1])):
        target = value(pins) ^ total
        for width in (1, 2):
            rest = pins - width
            if target in _split_values(rest):
                lefts = (left for left in range(rest + 1) if value(left) ^ value(rest - left) == target)
                yield from (Knock(row, left + 1, left + width) for left in lefts)


def reduction(rows: Rows) -> list[Step]:
    if not rows:
        return []
    split = _("A move that splits a row leaves two rows, worth the nim-sum of their values.")
    steps: list[Step] = [
        Sentence(MEX_RULE),
        Sentence(split),
        value_grid(_table().values[: min(max(rows), 20) + 1]),
    ]
    if max(rows) >= 71:
        steps.append(
            Sentence(_("From size {start} on, the values repeat every {period}.", start=71, period=12))
        )
    worked = (
        mex_line(f"G({n})", _split_values(n - 1) | _split_values(n - 2))
        for n in list(dict.fromkeys(rows))[:4]
    )
    return [*steps, Working(tuple(worked))]


def random_position(rng: Random) -> Rows:
    while True:
        rows = tuple(rng.sample(range(2, 11), rng.randint(2, 3)))
        if 10 <= sum(rows) <= 17:
            return rows


def puzzle_position(rng: Random, level: int) -> Rows:
    return tuple(rng.sample(range(2, 8 + level), 2 + level // 3))


RULESET = Ruleset[Rows, Knock](
    key="kayles",
    name=_("Kayles"),
    rules=_("Knock down one pin, or two that stand side by side. Whoever knocks down the last pin wins."),
    example="5 3",
    parse_position=lambda text: tuple(filter(None, notation.parts(text, "5 3"))),
    format_position=lambda rows: notation.spaced(rows) or "0",
    parse_move=parse_move,
    format_move=lambda move: f"{letter(move.row)} {format_pins(move)}",
    describe=describe,
    moves=moves,
    play=play,
    winning_moves=winning_moves,
    size=sum,
    random_position=random_position,
    puzzle_position=puzzle_position,
    shape="pins",
    fits=lambda rows: len(rows) <= 6 and sum(rows) <= 30 and max(rows, default=0) <= 13,
    match_limits=_("up to 6 rows of up to 13 pins, 30 in all"),
    parts=lambda rows: notation.labelled(list(map(value, rows))),
    reduction=reduction,
)
