"""Wythoff's queens: walk one queen left, down or diagonally towards 0,0; whoever cannot move loses.

Alone, a queen loses exactly on the squares (⌊kφ⌋, ⌊kφ⌋ + k) and their mirror images. Several queens
are a sum of games, and need Grundy values, for which no formula is known.

>>> is_lost(3, 5), RULESET.solver.winning_move(((8, 4),))
(True, Walk(queen=0, to=(7, 4)))
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from math import isqrt
from random import Random
from typing import NamedTuple

from solver.core import notation
from solver.core.explanation import MEX_RULE, Sentence, Step, ValueMap, Working
from solver.core.notation import letter
from solver.core.text import IllegalMove, TooLarge, _
from solver.core.writing import Notation
from solver.games import kinds
from solver.games.ruleset import Listing, Ruleset
from solver.impartial import sums
from solver.impartial.charts import Chart, by_formula
from solver.impartial.sums import Arrangement, Commentary, Component
from solver.solving.theorem import ByTheorem

Square = tuple[int, int]
Queens = tuple[Square, ...]

MAX_TABULATED = 500
_MAX_MAPPED = 15


class Walk(NamedTuple):
    queen: int
    to: Square


def lower(k: int) -> int:
    """⌊kφ⌋ in integers: floating point is off by 20 at 10^17."""
    return (k + isqrt(5 * k * k)) // 2


def is_lost(x: int, y: int) -> bool:
    return min(x, y) == lower(abs(x - y))


def _partner(n: int) -> int:
    """The other coordinate of the one losing square in row n."""
    k = lower(n) - n + 1
    return n + k if lower(k) == n else k - 1


@cache
def _values(side: int) -> list[list[int]]:
    """Each line of the board keeps the values seen on it as bits; the mex is the lowest clear one."""
    columns, diagonals, table = [0] * side, [0] * (2 * side), []
    for x in range(side):
        seen, row = 0, []
        for y in range(side):
            taken = seen | columns[y] | diagonals[x - y]
            bit = ~taken & taken + 1
            seen |= bit
            columns[y] |= bit
            diagonals[x - y] |= bit
            row.append(bit.bit_length() - 1)
        table.append(row)
    return table


def value(square: Square) -> int:
    return _values(32 if max(square) < 32 else MAX_TABULATED + 1)[square[0]][square[1]]


def _is_far(queens: Queens) -> bool:
    return max(map(max, queens)) > MAX_TABULATED


def _targets(square: Square) -> Iterator[Square]:
    x, y = square
    yield from ((x - steps, y) for steps in range(1, x + 1))
    yield from ((x - steps, y - steps) for steps in range(1, min(x, y) + 1))
    yield from ((x, y - steps) for steps in range(1, y + 1))


def _reaches(start: Square, end: Square) -> bool:
    left, down = start[0] - end[0], start[1] - end[1]
    return min(left, down, *end) >= 0 and left + down > 0 and (left == down or 0 in (left, down))


def parse_position(text: str) -> Queens:
    if queens := notation.pairs(text, "3,5 2,7"):
        return queens
    raise notation.empty("3,5 2,7")


def parse_move(text: str) -> Walk:
    queen, (x, y) = notation.lettered(text, "A 1,2", counts=(2,))
    return Walk(queen, (x, y))


def _check_walk(square: Square, move: Walk) -> None:
    if not _reaches(square, move.to):
        x, y = square
        raise IllegalMove(
            _("From {x},{y} a queen walks only left, down, or diagonally between the two.", x=x, y=y)
        )


QUEEN = Component[Square, Square](
    actions=_targets,
    result=lambda _square, target: [target],
    value=value,
    size=sum,
    mirrors=lambda square: (square, square[::-1]),
)


def _disguise(queens: Queens, rng: Random) -> Queens:
    return tuple(rng.choice(QUEEN.mirrors(square)) for square in sums.shuffled(queens, rng))


def _far_winning_moves(queens: Queens) -> Iterator[Walk]:
    """Beyond the table only a lone queen can be answered, by the golden ratio."""
    walking = [queen for queen, square in enumerate(queens) if any(square)]
    if len(walking) > 1:
        raise TooLarge(
            _(
                "With several queens, coordinates go up to {limit}. One queen may go to 10^18.",
                limit=MAX_TABULATED,
            )
        )
    x, y = queens[walking[0]]
    back = min(x, y) - lower(abs(x - y))
    targets = [(_partner(y), y), (x - back, y - back), (x, _partner(x))]
    return (Walk(walking[0], target) for target in targets if _reaches((x, y), target))


def _golden_test(queens: Queens) -> list[Step]:
    x, y = max(queens)
    k = abs(x - y)
    sign = "=" if lower(k) == min(x, y) else "≠"
    return [Working((f"k = {max(x, y)} − {min(x, y)} = {k}", f"⌊kφ⌋ = {lower(k)} {sign} {min(x, y)}"))]


def reduction(queens: Queens) -> list[Step]:
    if sum(map(any, queens)) == 1:
        return [Sentence(_GOLDEN_RATIO), *_golden_test(queens), Sentence(MEX_RULE), *_worked_values(queens)]
    independent = _("Queens never block one another, so each is a game of its own.")
    return [Sentence(independent), Sentence(MEX_RULE), *_worked_values(queens)]


def _worked_values(queens: Queens) -> list[Step]:
    worked = sums.worked_values(queens, lambda square: notation.format_pairs([square]), QUEEN.option_values)
    top = max(map(max, queens))
    mapped = [value_map(max(3, top), queens)] if top <= _MAX_MAPPED else []
    return [*mapped, *worked]


def value_map(top: int, queens: Queens = ()) -> ValueMap:
    side = range(top + 1)
    values = tuple(tuple(value((x, y)) for y in side) for x in side)
    return ValueMap(values, tuple((letter(queen), square) for queen, square in enumerate(queens)))


def _to_a_lost_square(_queens: Queens, move: Walk) -> list[Step]:
    x, y = move.to
    k = abs(x - y)
    lost = _("It can walk to {x},{y}, which is lost:", x=x, y=y)
    return [Sentence(lost), Working((f"k = {k}", f"⌊kφ⌋ = {lower(k)} = min"))]


def last_step(_queens: Queens, move: Walk) -> list[Step]:
    x, y = move.to
    reaches = _("It can walk to {x},{y}, which has just that value:", x=x, y=y)
    return [Sentence(reaches), Working((sums.value_line([(f"{x},{y}", value(move.to))]),))]


_GOLDEN_RATIO = _(
    "One queen needs no table. With k the difference of its coordinates, it is lost exactly when the smaller "
    "one is ⌊kφ⌋, where φ is the golden ratio. From any other square it can walk to a lost one."
)


def _sample(rng: Random, size: int) -> Queens:
    far = 7 + size // 2
    return tuple((rng.randint(1, far), rng.randint(1, far)) for _queen in range(1 + (size + 1) // 3))


_ROW: Arrangement[Queens, Walk, Square, Square] = sums.in_a_row(Walk, _check_walk)
_SUM = sums.sum_of(
    lambda _queens: QUEEN,
    replace(_ROW, disguise=_disguise),
    Commentary(
        size=lambda square: notation.format_pairs([square]),
        size_heading="x,y",
        reduction=reduction,
        last_step=last_step,
    ),
)

RULESET = Ruleset[Queens, Walk](
    key="wythoff",
    name=_("Wythoff's queens"),
    how_to_play=_(
        "Walk one queen left, down or diagonally towards 0,0. Queens may share squares. Whoever cannot move loses."
    ),
    kind=kinds.Queens(),
    sample=_sample,
    listing=Listing(numbers=2, position=lambda queens: queens or ((0, 0),)),
    notation=Notation(
        example="3,5 2,7",
        parse_position=parse_position,
        format_position=notation.format_pairs,
        parse_move=parse_move,
        format_move=lambda move: f"{letter(move.queen)} {notation.format_pairs([move.to])}",
        describe=lambda _position, move: _(
            "walk queen {queen} to {x},{y}", queen=letter(move.queen), x=move.to[0], y=move.to[1]
        ),
    ),
    rules=_SUM.rules,
    solver=ByTheorem(
        rules=_SUM.rules,
        otherwise=_SUM.solver,
        covers=_is_far,
        wins_by=_far_winning_moves,
        words=lambda _queens: _GOLDEN_RATIO,
        working=_golden_test,
        last_step=_to_a_lost_square,
    ),
    nimbers=replace(_SUM.nimbers, has_table=lambda queens: not _is_far(queens)),
    symmetry=_SUM.symmetry,
    chart=Chart(
        names=("x", "y"),
        options=lambda square: QUEEN.worked_options(square, notation.format_numbers),
        tabulate=by_formula(value, names=2),
        theorem=_(
            "The lost squares lie on two rays: ⌊kφ⌋, ⌊kφ⌋ + k and its mirror image, with φ the golden ratio."
        ),
        largest=MAX_TABULATED,
    ),
)
