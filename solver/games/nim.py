"""Nim: take any number of sticks from one heap; whoever takes the last stick wins.

Bouton's theorem: a heap's Grundy value is its size.

>>> list(RULESET.theory.winning_moves((3, 4, 5)))
[Take(heap=0, amount=2)]
"""

from typing import NamedTuple

from solver.core import notation
from solver.core.explanation import Worth
from solver.core.notation import letter
from solver.core.text import IllegalMove, _, plural
from solver.games.ruleset import Notation, Ruleset
from solver.impartial import sums
from solver.impartial.charts import Chart, by_formula
from solver.impartial.sums import Component, Telling

Heaps = tuple[int, ...]


class Take(NamedTuple):
    heap: int
    amount: int


def parse_move(text: str) -> Take:
    heap, (amount,) = notation.lettered(text, "A 2")
    return Take(heap, amount)


def check_take(size: int, move: Take) -> None:
    if move.amount < 1:
        raise IllegalMove(_("A move needs at least one stick."))
    if move.amount > size:
        raise IllegalMove(
            plural(
                "{name} has {n} stick, fewer than {amount}.",
                "{name} has {n} sticks, fewer than {amount}.",
                size,
                name=letter(move.heap),
                amount=move.amount,
            )
        )


HEAP = Component[int, int](
    actions=lambda size: range(1, size + 1),
    result=lambda size, amount: [size - amount],
    value_theorem=lambda size: size,
    move_theorem=lambda size, value: [size - value] if value < size else [],
    size=lambda size: size,
)

RULESET = Ruleset[Heaps, Take](
    key="nim",
    name=_("Nim"),
    rules=_("Take any number of sticks from one heap. Whoever takes the last stick wins."),
    move=_("Take any number of sticks from one heap."),
    shape="heaps",
    notation=Notation(
        example="3 4 5",
        parse_position=lambda text: notation.parts(text, "3 4 5"),
        format_position=notation.spaced,
        parse_move=parse_move,
        format_move=lambda move: f"{letter(move.heap)} {move.amount}",
        describe=lambda move: _("take {amount} from {heap}", amount=move.amount, heap=letter(move.heap)),
    ),
    theory=sums.theory(
        lambda _heaps: HEAP,
        sums.in_a_row(Take, check_take),
        Telling(worth=Worth.STICKS, reduction=lambda _heaps: ()),
    ),
    chart=Chart(
        names=("n",),
        options=HEAP.worked_options,
        tabulate=by_formula(HEAP.value),
        theorem=_("G(n) = n, by Bouton's theorem."),
    ),
)
