"""Nim: take any number of sticks from one heap; whoever takes the last stick wins.

Bouton's theorem: a heap's Grundy value is its size.

>>> list(RULESET.solver.winning_moves((3, 4, 5)))
[Take(heap=0, amount=2)]
"""

from typing import NamedTuple

from solver.core import notation
from solver.core.explanation import Worth
from solver.core.notation import letter
from solver.core.text import IllegalMove, _, plural
from solver.core.writing import Notation
from solver.games import kinds
from solver.games.ruleset import Listing, Ruleset
from solver.impartial import sums
from solver.impartial.charts import Chart, by_formula
from solver.impartial.sums import Commentary, Component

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
    value=lambda size: size,
    move_theorem=lambda size, value: [size - value] if value < size else [],
    size=lambda size: size,
)

_SUM = sums.sum_of(
    lambda _heaps: HEAP,
    sums.in_a_row(Take, check_take),
    Commentary(worth=Worth.STICKS, reduction=lambda _heaps: ()),
)
NIMBERS = _SUM.nimbers
_TOPS = (8, 10, 13, 16, 22, 28, 36, 48, 64, 100)
"""By size."""

RULESET = Ruleset[Heaps, Take](
    key="nim",
    name=_("Nim"),
    how_to_play=_("Take any number of sticks from one heap. Whoever takes the last stick wins."),
    how_to_move=_("Take any number of sticks from one heap."),
    kind=kinds.Heaps(),
    sample=lambda rng, size: tuple(rng.sample(range(1, 8 + 2 * size), 3 + size // 2)),
    sample_to_solve=lambda rng, size: tuple(rng.sample(range(1, _TOPS[size]), 3 + 4 * size // 9)),
    listing=Listing(position=lambda heaps: heaps or (0,)),
    notation=Notation(
        example="3 4 5",
        parse_position=lambda text: notation.parts(text, "3 4 5"),
        format_position=notation.spaced,
        parse_move=parse_move,
        format_move=lambda move: f"{letter(move.heap)} {move.amount}",
        describe=lambda _position, move: _(
            "take {amount} from {heap}", amount=move.amount, heap=letter(move.heap)
        ),
    ),
    rules=_SUM.rules,
    solver=_SUM.solver,
    nimbers=_SUM.nimbers,
    symmetry=_SUM.symmetry,
    chart=Chart(
        names=("n",),
        options=HEAP.worked_options,
        tabulate=by_formula(HEAP.value),
        theorem=_("G(n) = n, by Bouton's theorem."),
    ),
)
