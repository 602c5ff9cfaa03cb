"""Nim: take any number of sticks from one heap; whoever takes the last stick wins.

Bouton's theorem: the player to move wins exactly when the nim-sum is not 0, by leaving it 0.

>>> list(winning_moves((3, 4, 5)))
[Take(heap=0, amount=2)]
"""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from solver import notation
from solver.nimbers import nim_sum
from solver.notation import letter
from solver.ruleset import Ruleset
from solver.text import IllegalMove, _, plural

Heaps = tuple[int, ...]


class Take(NamedTuple):
    heap: int
    amount: int


def parse_move(text: str) -> Take:
    heap, (amount,) = notation.lettered(text, "A 2")
    return Take(heap, amount)


def format_move(move: Take) -> str:
    return f"{letter(move.heap)} {move.amount}"


def moves(heaps: Heaps) -> Iterator[Take]:
    return (Take(heap, amount) for heap, size in enumerate(heaps) for amount in range(1, size + 1))


def play(heaps: Heaps, move: Take) -> Heaps:
    notation.check_part(move.heap, len(heaps))
    size = heaps[move.heap]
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
    return (*heaps[: move.heap], size - move.amount, *heaps[move.heap + 1 :])


def winning_moves(heaps: Heaps) -> Iterator[Take]:
    total = nim_sum(heaps)
    return (Take(heap, size - (size ^ total)) for heap, size in enumerate(heaps) if size ^ total < size)


MATCH_LIMITS = _("up to 8 heaps of up to 20 sticks")


def fits(heaps: Heaps) -> bool:
    return len(heaps) <= 8 and max(heaps) <= 20


def random_position(rng: Random) -> Heaps:
    while True:
        heaps = tuple(rng.randint(1, 9) for _heap in range(rng.randint(3, 5)))
        if 10 <= sum(heaps) <= 18 and len(set(heaps)) >= 3:
            return heaps


def puzzle_position(rng: Random, level: int) -> Heaps:
    return tuple(rng.sample(range(1, 8 + 2 * level), 3 + level // 2))


RULESET = Ruleset[Heaps, Take](
    key="nim",
    name=_("Nim"),
    rules=_("Take any number of sticks from one heap. Whoever takes the last stick wins."),
    example="3 4 5",
    parse_position=lambda text: notation.parts(text, "3 4 5"),
    format_position=notation.spaced,
    parse_move=parse_move,
    format_move=format_move,
    describe=lambda move: _("take {amount} from {heap}", amount=move.amount, heap=letter(move.heap)),
    moves=moves,
    play=play,
    winning_moves=winning_moves,
    size=sum,
    random_position=random_position,
    puzzle_position=puzzle_position,
    shape="heaps",
    fits=fits,
    match_limits=MATCH_LIMITS,
    parts=notation.labelled,
)
