"""Misère Nim: the moves of Nim, but whoever takes the last stick loses.

Play as in Nim while two heaps have more than one stick. From then on, leave an odd number of
single sticks. Misère games have no Grundy values, so this one is no sum.

>>> RULESET.theory.is_winning((1, 1, 1)), RULESET.theory.winning_move((1, 1, 5))
(False, Take(heap=2, amount=4))
"""

from collections.abc import Iterator
from dataclasses import replace

from solver.core.explanation import Sentence, Step
from solver.core.text import Text, _
from solver.games import nim
from solver.games.nim import Heaps, Take


def winning_moves(heaps: Heaps) -> Iterator[Take]:
    large = [heap for heap, size in enumerate(heaps) if size > 1]
    singles = heaps.count(1)
    if len(large) > 1:
        yield from nim.RULESET.theory.winning_moves(heaps)
    elif large:
        kept = 1 - singles % 2
        yield Take(large[0], heaps[large[0]] - kept)
    elif singles % 2 == 0:
        yield from nim.RULESET.theory.moves(heaps)


def exception(heaps: Heaps) -> Text | None:
    large = sum(size > 1 for size in heaps)
    if large > 1:
        return None
    if large:
        return _(
            "The endgame exception: only one heap has more than one stick, so the nim-sum is no longer the aim. "
            "Whoever moves there wins by leaving an odd number of single sticks."
        )
    return _(
        "The endgame exception: with only single sticks left, the players take one each in turn. "
        "Whoever faces an odd number takes the last and loses."
    )


def reduction(heaps: Heaps) -> list[Step]:
    if exception(heaps):
        return []
    until = _(
        "The nim-sum decides as in Nim, but only while two heaps have more than one stick. "
        "The move that ends that must leave an odd number of single sticks instead."
    )
    return [Sentence(until)]


RULESET = replace(
    nim.RULESET,
    key="misere",
    name=_("Misère Nim"),
    rules=_("Take any number of sticks from one heap. Whoever takes the last stick loses."),
    chart=None,
    # It keeps Nim's identities: with two large heaps, the one game's answer is the other's.
    theory=replace(
        nim.RULESET.theory,
        winning_moves=winning_moves,
        reduction=reduction,
        exception=exception,
        last_move_wins=False,
    ),
)
