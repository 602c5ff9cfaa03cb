"""Subtraction games: take-and-break games that never break a heap. The position carries the set of amounts.

>>> RULESET.theory.table(RULESET.notation.parse_position("1,3,4: 10 12")).rows
(('A', 1), ('B', 3))
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from solver import grundy, notation
from solver.games import nim, sums
from solver.games.nim import Heaps, Take
from solver.games.ruleset import Notation, Ruleset
from solver.games.sums import Layout, Telling
from solver.games.take_and_break import Cut, Rule
from solver.grundy import LEAVES_NOTHING, LEAVES_ONE
from solver.text import Code, IllegalMove, NotationError, _

PERIOD_BUDGET = 100_000
"""Heaps searched for a period."""
_SMALL_HEAP = 255
_EXAMPLE = "1,3,4: 10 12"


class SetPosition(NamedTuple):
    amounts: tuple[int, ...]
    heaps: Heaps


def _parse_position(text: str) -> SetPosition:
    amounts, colon, heaps = text.partition(":")
    if not colon:
        raise NotationError(
            _("Give the amounts, a colon and the heaps, like {example}.", example=Code(_EXAMPLE))
        )
    return SetPosition(grundy.parse_amounts(amounts), notation.parts(heaps, _EXAMPLE))


def format_amounts(position: SetPosition) -> str:
    return ",".join(map(str, position.amounts))


@lru_cache(maxsize=8)
def _rule(amounts: tuple[int, ...], limit: int) -> Rule:
    digits = dict.fromkeys(amounts, LEAVES_NOTHING | LEAVES_ONE)
    return Rule(digits, lambda: grundy.subtraction_table(amounts, limit))


def _rule_of(position: SetPosition) -> Rule:
    return _rule(position.amounts, _SMALL_HEAP if max(position.heaps) <= _SMALL_HEAP else PERIOD_BUDGET)


def _locate(position: SetPosition, move: Take) -> tuple[int, int, Cut]:
    if move.amount not in position.amounts:
        raise IllegalMove(_("Only these amounts may be taken: {amounts}.", amounts=format_amounts(position)))
    notation.check_part(move.heap, len(position.heaps))
    nim.check_take(position.heaps[move.heap], move)
    return move.heap, position.heaps[move.heap], Cut(1, move.amount)


def _replace(position: SetPosition, index: int, _heap: int, left: Sequence[int]) -> SetPosition:
    return position._replace(heaps=(*position.heaps[:index], sum(left), *position.heaps[index + 1 :]))


def _cost(position: SetPosition) -> int:
    return 0 if max(position.heaps) <= _SMALL_HEAP else PERIOD_BUDGET * len(position.amounts)


_LAYOUT = Layout[SetPosition, Take, int, Cut](
    parts=lambda position: position.heaps,
    move=lambda index, _heap, cut: Take(index, cut.last),
    locate=_locate,
    replace=_replace,
    disguise=lambda position, rng: position._replace(heaps=sums.shuffled(position.heaps, rng)),
    setting=lambda position: position.amounts,
)

_TELLING = Telling[SetPosition, Take, int](
    size=str,
    reduction=lambda position: _rule_of(position).reduction(position.heaps),
    last_step=lambda position, move: _rule_of(position).last_step(*_locate(position, move)[1:]),
)

RULESET = Ruleset[SetPosition, Take](
    key="subtraction",
    name=_("Subtraction"),
    rules=_("Take one of the listed amounts from one heap. Whoever cannot move loses."),
    shape="subtraction",
    notation=Notation(
        example=_EXAMPLE,
        parse_position=_parse_position,
        format_position=lambda position: f"{format_amounts(position)}: {notation.spaced(position.heaps)}",
        parse_move=nim.parse_move,
        format_move=nim.RULESET.notation.format_move,
        describe=nim.RULESET.notation.describe,
    ),
    theory=replace(
        sums.theory(lambda position: _rule_of(position).component, _LAYOUT, _TELLING),
        cost=_cost,
    ),
)
