"""Subtraction games: take one of a set of amounts from one heap; whoever cannot move loses.

The values repeat, and once a period is proven any heap is answered. A plain range a..b has a formula:
G(n) = ⌊(n mod (a + b)) / a⌋. A position of `subtraction` carries its set; a set is also a game by itself.

>>> RULESET.nimbers.table(RULESET.notation.parse_position("1,3,4: 10 12")).rows
(('A', 1), ('B', 3))
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from random import Random
from typing import NamedTuple

from solver.core import notation
from solver.core.explanation import Sentence, Step, Working
from solver.core.text import Code, IllegalMove, NotationError, Text, _
from solver.core.writing import Notation
from solver.games import kinds, nim
from solver.games.nim import Heaps, Take
from solver.games.ruleset import Listing, Ruleset
from solver.impartial import amounts as sets
from solver.impartial import grundy, sums, take_and_break
from solver.impartial.amounts import Amounts
from solver.impartial.charts import Chart
from solver.impartial.sprague_grundy import SpragueGrundy
from solver.impartial.sums import Arrangement, Commentary, Component

PERIOD_BUDGET = 100_000
"""Heaps searched for a period, or four times the largest amount if that is more."""
_SMALL_HEAP, _MIDDLING_HEAP = 255, 10_000
_EXAMPLE = "1,3,4: 10 12"
_MAX_NAMED = 60


class SetPosition(NamedTuple):
    amounts: Amounts
    heaps: Heaps


def _parse_position(text: str) -> SetPosition:
    amounts, colon, heaps = text.partition(":")
    if not colon:
        raise NotationError(
            _("Give the amounts, a colon and the heaps, like {example}.", example=Code(_EXAMPLE))
        )
    return SetPosition(sets.parse(amounts), notation.parts(heaps, _EXAMPLE))


def _format_position(position: SetPosition) -> str:
    amounts, heaps = position
    listed = notation.format_numbers(amounts) if len(amounts) <= sets.MAX_RUNS else sets.written(amounts)
    return f"{listed}: {notation.spaced(heaps)}"


def short_name(amounts: Amounts) -> str:
    """For a sentence, which has to fit a message."""
    written = sets.written(amounts)
    return written if len(written) <= _MAX_NAMED else written[:_MAX_NAMED].rpartition(",")[0] + ",…"


def _limit(position: SetPosition) -> int:
    largest = max(position.heaps)
    enough = (limit for limit in (_SMALL_HEAP, _MIDDLING_HEAP) if largest <= limit)
    return next(enough, max(PERIOD_BUDGET, 4 * position.amounts[-1]))


@lru_cache(maxsize=4)
def _tabulated(amounts: Amounts, limit: int) -> grundy.Table:
    return grundy.subtraction_table(amounts, limit)


def _table(position: SetPosition) -> grundy.Table:
    return _tabulated(position.amounts, _limit(position))


def is_answered(position: SetPosition) -> bool:
    """Whether its heaps are in the table, or a period carries that on to them."""
    table = _table(position)
    return table.period is not None or max(position.heaps) < len(table.values)


def _in_range_to(amounts: range, heap: int, value: int) -> Iterator[int]:
    """The heaps within reach lie in this period or the one before, and each has one block of every value."""
    least, period = amounts[0], amounts[0] + amounts[-1]
    for start in (heap - heap % period, heap - heap % period - period):
        low, high = start + value * least, start + min(value * least + least, period) - 1
        yield from range(max(least, heap - high), min(amounts[-1], heap, heap - low) + 1)


def _component(position: SetPosition) -> Component[int, int]:
    amounts, found = position.amounts, list[grundy.Table]()

    def value(heap: int) -> int:
        if not found:  # a move needs no table, and a long set is slow to look up
            found.append(_table(position))
        return found[0].value(heap)

    def amounts_to(heap: int, wanted: int) -> Iterable[int]:
        return (amount for amount in sets.up_to(amounts, heap) if value(heap - amount) == wanted)

    return Component(
        actions=partial(sets.up_to, amounts),
        result=lambda heap, amount: [heap - amount],
        value=value,
        move_theorem=partial(_in_range_to, amounts) if isinstance(amounts, range) else amounts_to,
        size=lambda heap: heap,
    )


def _locate(position: SetPosition, move: Take) -> tuple[int, int, int]:
    if move.amount not in position.amounts:
        raise IllegalMove(
            _("Only these amounts may be taken: {amounts}.", amounts=short_name(position.amounts))
        )
    notation.check_part(move.heap, len(position.heaps))
    nim.check_take(position.heaps[move.heap], move)
    return move.heap, position.heaps[move.heap], move.amount


def _replace(position: SetPosition, index: int, _heap: int, left: Sequence[int]) -> SetPosition:
    return position._replace(heaps=(*position.heaps[:index], *left, *position.heaps[index + 1 :]))


def _cost(position: SetPosition) -> int:
    amounts, heaps = position
    if max(heaps) <= _SMALL_HEAP or isinstance(amounts, range):
        return 0
    return _limit(position) * min(len(amounts), sets.MAX_RUNS) + 4 * len(heaps) * len(amounts)


def _formula(amounts: range) -> Text:
    if amounts[0] == 1:
        return _(
            "Taking 1 to {high} repeats every {period}: G(n) is n mod {period}.",
            high=amounts[-1],
            period=amounts[-1] + 1,
        )
    return _(
        "Taking {low} to {high} repeats every {period}: G(n) is n mod {period}, divided by {low} and rounded down.",
        low=amounts[0],
        high=amounts[-1],
        period=amounts[0] + amounts[-1],
    )


def _reduction(position: SetPosition) -> list[Step]:
    amounts, heaps = position
    if not isinstance(amounts, range):
        return take_and_break.reduction(_table(position), heaps, _component(position).option_values)
    period, value = amounts[0] + amounts[-1], _table(position).value
    lines = (f"G({heap}) = {heap % period} / {amounts[0]} = {value(heap)}" for heap in heaps[:4])
    return [Sentence(_formula(amounts)), Working(tuple(lines))]


def _last_step(position: SetPosition, move: Take) -> list[Step]:
    heap = position.heaps[move.heap]
    return take_and_break.last_step(_table(position), heap, [heap - move.amount])


_ARRANGEMENT = Arrangement[SetPosition, Take, int, int](
    parts=lambda position: position.heaps,
    move=lambda index, _heap, amount: Take(index, amount),
    locate=_locate,
    replace=_replace,
    disguise=lambda position, rng: position._replace(heaps=sums.shuffled(position.heaps, rng)),
    setting=lambda position: position.amounts,
)

_SUM = sums.sum_of(
    _component,
    _ARRANGEMENT,
    Commentary[SetPosition, Take, int](size=str, reduction=_reduction, last_step=_last_step),
)
_NIMBERS = replace(_SUM.nimbers, cost=_cost)


def _sample(rng: Random, size: int) -> SetPosition:
    amounts = tuple(sorted(rng.sample(range(1, 6 + size // 2), 3 + size // 3)))
    return SetPosition(amounts, tuple(rng.sample(range(4, 12 + size), 3 + size // 3)))


def usual_amount(amounts: Amounts) -> int:
    return (amounts[0] + sets.up_to(amounts, 4 * amounts[0] + 500)[-1]) // 2 + 1


def random_heaps(amounts: Amounts, rng: Random, count: int, moves: int) -> SetPosition:
    """Each lasts for up to about that many moves."""
    sizes = range(amounts[0], min(amounts[0] + 3 + moves * usual_amount(amounts), notation.MAX_NUMBER + 1))
    return SetPosition(amounts, tuple(rng.choice(sizes) for _heap in range(count)))


RULESET = Ruleset[SetPosition, Take](
    key="subtraction",
    name=_("Subtraction"),
    how_to_play=_("Take one of the listed amounts from one heap. Whoever cannot move loses."),
    kind=kinds.HeapsOfASet(None),
    sample=_sample,
    family=lambda position: position and position.amounts,
    notation=Notation(
        example=_EXAMPLE,
        parse_position=_parse_position,
        format_position=_format_position,
        parse_move=nim.parse_move,
        format_move=nim.RULESET.notation.format_move,
        describe=lambda position, move: nim.RULESET.notation.describe(position.heaps, move),
    ),
    rules=_SUM.rules,
    solver=SpragueGrundy(_SUM.rules, _NIMBERS),
    nimbers=_NIMBERS,
    symmetry=_SUM.symmetry,
)


def for_set(amounts: Amounts) -> Ruleset[SetPosition, Take]:
    example = notation.spaced([min(times * amounts[0] + 6, notation.MAX_NUMBER) for times in (2, 3)])

    def parse_position(text: str) -> SetPosition:
        if ":" in text and (position := _parse_position(text)).amounts == amounts:
            return position
        return SetPosition(amounts, notation.parts(text, example))

    chart = Chart(
        names=("n",),
        options=lambda heap: _component(SetPosition(amounts, (heap,))).worked_options(heap),
        tabulate=lambda upto, effort: grundy.subtraction_table(
            amounts, effort.set_heaps if upto is None else upto, effort.progress
        ),
        theorem=_formula(amounts) if isinstance(amounts, range) else None,
    )
    return replace(
        RULESET,
        key=sets.written(amounts),
        name=_("Subtraction {amounts}", amounts=short_name(amounts)),
        how_to_play=_(
            "Take one of {amounts} from one heap. Whoever cannot move loses.", amounts=short_name(amounts)
        ),
        notation=replace(
            RULESET.notation,
            example=example,
            parse_position=parse_position,
            format_position=lambda position: notation.spaced(position.heaps),
        ),
        chart=chart,
        kind=kinds.HeapsOfASet(amounts),
        sample=lambda rng, size: random_heaps(amounts, rng, 3 + size // 2, 4 + size // 2),
        family=lambda _position: amounts,
        listing=Listing(
            position=lambda heaps: SetPosition(amounts, heaps or (0,)), parts=lambda position: position.heaps
        ),
    )
