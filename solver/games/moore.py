"""Moore's Nim: take sticks from up to k heaps at once; whoever takes the last stick wins.

Moore's theorem: write the heaps in binary. The player to move loses exactly when the 1s of every column number a
multiple of k + 1. A move may change several heaps, so they are no sum of games.

>>> RULESET.solver.is_winning(parse_position("2: 3 5 6 7")), format_move(next(_winning_moves(Table(2, (1, 2, 4)))))
(False, 'B 1 C 3')
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, pairwise
from random import Random
from typing import NamedTuple

from solver.core import notation
from solver.core.explanation import Legend, Matrix, Reasoning, Sentence, Step, Working
from solver.core.notation import letter
from solver.core.rules import LOSS, WIN, Rules, Symmetry
from solver.core.text import Code, IllegalMove, NotationError, Text, _
from solver.core.writing import Notation
from solver.games import kinds, nim
from solver.games.nim import Heaps, Take
from solver.games.ruleset import Ruleset
from solver.solving.solver import Solver

_EXAMPLE, _A_MOVE = "2: 3 5 6 7", "A 2 C 1"
_MOVES_TRIED = 20_000
"""Past this many moves, only the one that the proof builds is found."""
_HEAPS_SHOWN, _COLUMNS_SHOWN, _TAKES_TOLD = 10, 8, 6


class Table(NamedTuple):
    most: int
    """The heaps that one move may take from."""
    heaps: Heaps


Takes = tuple[Take, ...]
"""In the order of their heaps."""


def parse_position(text: str) -> Table:
    head, colon, rest = text.partition(":")
    most = notation.numbers(head.strip().removeprefix("k").lstrip(" ="), _EXAMPLE) if colon else ()
    if len(most) != 1 or most[0] < 1:
        raise NotationError(
            _(
                "Give how many heaps a move may touch, a colon and the heaps, like {example}.",
                example=Code(_EXAMPLE),
            )
        )
    return Table(most[0], notation.parts(rest, _EXAMPLE))


def _parse_move(text: str) -> Takes:
    notation.check_length(text)
    pieces = re.split(r"(?<=[0-9])[\s,;+]*+(?=[A-Za-z])", text)
    return tuple(
        sorted(Take(heap, amount) for heap, (amount,) in (notation.lettered(one, _A_MOVE) for one in pieces))
    )


def format_move(move: Takes) -> str:
    return " ".join(map(nim.RULESET.notation.format_move, move))


def _describe(_table: Table, move: Takes) -> Text:
    told = {
        f"take{at}": _("{amount} from {heap}", amount=amount, heap=letter(heap))
        for at, (heap, amount) in enumerate(move[:_TAKES_TOLD])
    }
    more = ", …" if len(move) > _TAKES_TOLD else ""
    return _("take {takes}", takes=Text(", ".join(f"{{{name}}}" for name in told) + more, told))


def _takes_from(heaps: Heaps, chosen: Sequence[int]) -> Iterator[Takes]:
    """Lazily, as a heap may have 10^18 sticks."""
    if not chosen:
        yield ()
        return
    for amount in range(1, heaps[chosen[0]] + 1):
        yield from ((Take(chosen[0], amount), *rest) for rest in _takes_from(heaps, chosen[1:]))


def _moves(table: Table) -> Iterator[Takes]:
    live = [heap for heap, size in enumerate(table.heaps) if size]
    for count in range(1, min(table.most, len(live)) + 1):
        for chosen in combinations(live, count):
            yield from _takes_from(table.heaps, chosen)


def has_at_most(table: Table, moves: int) -> bool:
    by_count = [1] + [0] * min(table.most, moves.bit_length())
    for size in table.heaps:
        by_count[1:] = [ways + size * fewer for fewer, ways in pairwise(by_count)]
        if sum(by_count) - 1 > moves:
            return False
    return True


def _taken(table: Table, move: Takes) -> Table:
    amounts = dict(move)
    return Table(table.most, tuple(size - amounts.get(heap, 0) for heap, size in enumerate(table.heaps)))


def _play(table: Table, move: Takes) -> Table:
    if len(dict(move)) < len(move):
        raise IllegalMove(_("Name each heap once."))
    if not 1 <= len(move) <= table.most:
        raise IllegalMove(_("A move takes from at most {n} of the heaps.", n=table.most))
    for take in move:
        notation.check_part(take.heap, len(table.heaps))
        nim.check_take(table.heaps[take.heap], take)
    return _taken(table, move)


def _bits(table: Table) -> list[int]:
    return list(reversed(range(max(1, max(table.heaps).bit_length()))))


def _ones(table: Table) -> list[int]:
    """In each column, from the highest."""
    return [sum(size >> bit & 1 for size in table.heaps) for bit in _bits(table)]


def _is_lost(table: Table) -> bool:
    return not any(count % (table.most + 1) for count in _ones(table))


def _by_the_proof(table: Table) -> Takes:
    """From the highest column down. A heap that has lost a 1 is smaller whatever its lower digits become."""
    after: dict[int, int] = {}
    for bit in _bits(table):
        others = [heap for heap, size in enumerate(table.heaps) if heap not in after and size >> bit & 1]
        missing = -len(others) % (table.most + 1)
        if missing <= len(after):
            for heap in list(after)[:missing]:
                after[heap] |= 1 << bit
        else:
            for heap in others[: len(others) % (table.most + 1)]:
                after[heap] = table.heaps[heap] >> bit + 1 << bit + 1
    return tuple(Take(heap, table.heaps[heap] - after[heap]) for heap in sorted(after))


def _winning_moves(table: Table) -> Iterator[Takes]:
    if first := _by_the_proof(table):
        yield first
        if has_at_most(table, _MOVES_TRIED):
            yield from (move for move in _moves(table) if move != first and _is_lost(_taken(table, move)))


def _columns(table: Table) -> list[Step]:
    bits, ones, modulus = _bits(table), _ones(table), table.most + 1
    if len(bits) > _COLUMNS_SHOWN:
        pairs = zip(bits, ones, strict=True)
        return [
            Working(
                tuple(f"2^{bit}: {count} % {modulus} = {count % modulus}" for bit, count in pairs if count)
            )
        ]
    listed = table.heaps if len(table.heaps) <= _HEAPS_SHOWN else ()
    rows = [
        (f"{letter(heap)} {size}", *(str(size >> bit & 1) for bit in bits))
        for heap, size in enumerate(listed)
    ]
    rows += [("+", *map(str, ones)), (f"% {modulus}", *(str(count % modulus) for count in ones))]
    spoilt = frozenset((len(rows) - 1, column) for column, count in enumerate(ones) if count % modulus)
    return [Matrix(corner="", columns=tuple(str(1 << bit) for bit in bits), rows=tuple(rows), marked=spoilt)]


@dataclass(frozen=True)
class _ByColumns(Solver[Table, Takes]):
    rules: Rules[Table, Takes]

    def value(self, position: Table) -> int:
        return LOSS if _is_lost(position) else WIN

    def winning_moves(self, position: Table) -> Iterator[Takes]:
        return _winning_moves(position)

    def lists_every_win(self, position: Table) -> bool:
        return _is_lost(position) or has_at_most(position, _MOVES_TRIED)

    def cost(self, position: Table) -> int:
        return len(position.heaps) * len(_bits(position))

    def explain(self, position: Table, move: Takes | None) -> Reasoning:
        modulus = position.most + 1
        why = _(
            "A move may change several heaps, so they are not separate games and a nim-sum cannot add them."
        )
        how = _("Write the heaps in binary, and count each column's 1s modulo {n}:", n=modulus)
        legend = _("The last row has the remainders. The position is lost exactly when all are 0.")
        shown = (Sentence(why), Sentence(how), *_columns(position), Legend(legend))
        if move is None:
            return Reasoning(
                (*shown, Sentence(_("Any move spoils a column, and the opponent mends it."))), ()
            )
        mended = _("Mend the columns from the left. After the move, every remainder is 0:")
        return Reasoning(shown, (Sentence(mended), *_columns(_taken(position, move))))

    def explain_move(self, position: Table, move: Takes) -> Sequence[Step]:
        after, modulus = _taken(position, move), position.most + 1
        effect = _("A column's count is no multiple of {n}. A winning move leaves none such.", n=modulus)
        if _is_lost(after):
            effect = _("Every column's count of 1s is now a multiple of {n}.", n=modulus)
        elif _is_lost(position):
            effect = _("Every column's count was a multiple of {n}, so no move could win.", n=modulus)
        return (*_columns(after), Sentence(effect))


def _sample(rng: Random, size: int) -> Table:
    return Table(2, tuple(rng.randint(1, 5 + size) for _heap in range(4 + size // 6)))


_RULES = Rules[Table, Takes](
    moves=_moves, play=_play, play_unchecked=_taken, size=lambda table: sum(table.heaps)
)

RULESET = Ruleset[Table, Takes](
    key="moore",
    name=_("Moore's Nim"),
    how_to_play=_(
        "Take any sticks from up to k heaps at once; k stands before the colon. Whoever takes the last stick wins."
    ),
    rules=_RULES,
    solver=_ByColumns(_RULES),
    notation=Notation(
        example=_EXAMPLE,
        parse_position=parse_position,
        format_position=lambda table: f"{table.most}: {notation.spaced(table.heaps)}",
        parse_move=_parse_move,
        format_move=format_move,
        describe=_describe,
    ),
    kind=kinds.HeapsAtOnce(),
    sample=_sample,
    symmetry=Symmetry(
        identity=lambda table: (table.most, *sorted(filter(None, table.heaps))),
        disguise=lambda table, rng: Table(table.most, tuple(rng.sample(table.heaps, len(table.heaps)))),
    ),
)
