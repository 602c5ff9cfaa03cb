"""Coins in a row: take the coin at either end, and the larger total wins (AtCoder DP L).

No theorem gives the lead, but only the stretches of the row can come up, so minimax is quick.

>>> RULESET.solver.value((4, 5, 1, 3)), list(RULESET.solver.best_moves((4, 5, 1, 3)))
(3, ['right'])
"""

from collections.abc import Iterator
from dataclasses import replace

from solver.core import notation
from solver.core.explanation import Sentence, Step
from solver.core.rules import DRAW, Payoff, Rules
from solver.core.text import IllegalMove, _
from solver.core.writing import Notation
from solver.games import kinds, rows
from solver.games.rows import Row
from solver.games.ruleset import Listing, Ruleset
from solver.solving import workings
from solver.solving.searched import by_minimax

LEFT, RIGHT = "left", "right"
_EXAMPLE = "4 5 1 3"
_STRETCHES_BACK = 7
_SPELLINGS = {
    **dict.fromkeys((LEFT, "l", "trái", "trai"), LEFT),
    **dict.fromkeys((RIGHT, "r", "phải", "phai"), RIGHT),
}


def _moves(coins: Row) -> Iterator[str]:
    return iter((LEFT, RIGHT)[: len(coins)])


def _play(coins: Row, end: str) -> Row:
    if end not in _moves(coins):
        raise IllegalMove(_("No coin is left."))
    return coins[1:] if end == LEFT else coins[:-1]


def _parse_move(text: str) -> str:
    if end := _SPELLINGS.get(text.strip(" \n`()").lower()):
        return end
    raise notation.not_a_move(text, LEFT)


_RULES = Rules[Row, str](
    moves=_moves,
    play=_play,
    payoff=Payoff.SCORE,
    gain=lambda coins, end: coins[0 if end == LEFT else -1],
    when_stuck=lambda _coins: DRAW,
    size=len,
)
_NOTATION = Notation[Row, str](
    example=_EXAMPLE,
    parse_position=lambda text: rows.parse(text, _EXAMPLE),
    format_position=rows.written,
    parse_move=_parse_move,
    resolve=lambda coins, end: LEFT if len(coins) == 1 else end,
    format_move=str,
    describe=lambda _position, end: _("take the left coin") if end == LEFT else _("take the right coin"),
)

_MINIMAX = by_minimax(_RULES, _NOTATION)


def _table_of_stretches(coins: Row) -> list[Step]:
    last = len(coins)
    near = range(min(last, _STRETCHES_BACK))
    cells = ((1 + left, last - right) for left in near for right in near if left + right < last)
    leads = {(i, j): _MINIMAX.value(coins[i - 1 : j]) for i, j in cells}
    recurrence = _("With coins i to j left, L(i,j) is the larger of a[i] − L(i+1,j) and a[j] − L(i,j−1).")
    table = workings.index_table(("i", "j"), leads, [(2, last), (1, last - 1)], Payoff.SCORE)
    return [Sentence(recurrence), *table] if last > 1 else []


RULESET = Ruleset[Row, str](
    key="deque",
    name=_("Coins in a row"),
    how_to_play=_("Take the coin at either end of the row. The larger total wins."),
    rules=_RULES,
    solver=replace(_MINIMAX, more_working=_table_of_stretches),
    notation=_NOTATION,
    kind=kinds.Row(
        label=lambda coins, end: f"◀ {coins[0]}" if end == LEFT else f"{coins[-1]} ▶",
        taken=lambda coins, end: [0 if end == LEFT else len(coins) - 1],
    ),
    sample=rows.sample,
    symmetry=rows.FROM_EITHER_END,
    listing=Listing(position=tuple),
)
