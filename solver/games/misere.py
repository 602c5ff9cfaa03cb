"""Misère Nim: the moves of Nim, but whoever takes the last stick loses.

Play as in Nim while two heaps have more than one stick. From then on, leave an odd number of
single sticks. Misère games have no Grundy values, so this one is no sum.

>>> RULESET.solver.is_winning((1, 1, 1)), RULESET.solver.winning_move((1, 1, 5))
(False, Take(heap=2, amount=4))
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import reduce
from operator import xor

from solver.core.explanation import HOW_TO_READ, Legend, Sentence
from solver.core.rules import WIN
from solver.core.text import Text, _
from solver.games import nim
from solver.games.nim import Heaps, Take
from solver.impartial.sprague_grundy import SpragueGrundy
from solver.solving.theorem import ByTheorem


def winning_moves(heaps: Heaps) -> Iterator[Take]:
    large = [heap for heap, size in enumerate(heaps) if size > 1]
    singles = heaps.count(1)
    if large:
        kept = 1 - singles % 2
        yield Take(large[0], heaps[large[0]] - kept)
    elif singles % 2 == 0:
        yield from nim.RULESET.rules.moves(heaps)


def is_winning(heaps: Sequence[int]) -> bool:
    nim_sum = reduce(xor, heaps, 0)
    return bool(nim_sum) if max(heaps, default=0) > 1 else not nim_sum


def _is_endgame(heaps: Heaps) -> bool:
    return sum(size > 1 for size in heaps) <= 1


def _in_words(heaps: Heaps) -> Text:
    if max(heaps) > 1:
        return _(
            "The endgame exception: only one heap has more than one stick, so the nim-sum is no longer the aim. "
            "Whoever moves there wins by leaving an odd number of single sticks."
        )
    return _(
        "The endgame exception: with only single sticks left, the players take one each in turn. "
        "Whoever faces an odd number takes the last and loses."
    )


_UNTIL = _(
    "The nim-sum decides as in Nim, but only while two heaps have more than one stick. "
    "The move that ends that must leave an odd number of single sticks instead."
)
_RULES = replace(nim.RULESET.rules, when_stuck=lambda _heaps: WIN)

RULESET = replace(
    nim.RULESET,
    key="misere",
    name=_("Misère Nim"),
    how_to_play=_("Take any number of sticks from one heap. Whoever takes the last stick loses."),
    rules=_RULES,
    solver=ByTheorem(
        rules=_RULES,
        otherwise=SpragueGrundy(_RULES, replace(nim.NIMBERS, reduction=lambda _heaps: [Sentence(_UNTIL)])),
        covers=_is_endgame,
        wins_by=winning_moves,
        words=_in_words,
        working=lambda heaps: (nim.NIMBERS.table(heaps), Legend(HOW_TO_READ)),
        change=lambda heaps, move: [nim.NIMBERS.change(heaps, move, _RULES.play(heaps, move))],
    ),
    family=lambda _heaps: "nim",  # with two large heaps, the one game's answer is the other's
    nimbers=None,
    chart=None,
)
