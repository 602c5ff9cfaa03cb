"""A rule that plainly is Nim, misère Nim or a subtraction set is answered by their theorems, at any size."""

from collections.abc import Iterator, Sequence
from itertools import chain, groupby, islice
from typing import Any

from solver.core.budget import AllowanceSpent
from solver.core.notation import MAX_NUMBER
from solver.core.text import InputError
from solver.games import misere, nim, subtraction
from solver.games.nim import Take
from solver.games.ruleset import AnyRuleset
from solver.games.subtraction import SetPosition
from solver.impartial import amounts as sets
from solver.language import checker
from solver.language.compiler import Data, Program
from solver.language.plain_taking import amounts_of
from solver.solving.tables import paying
from solver.solving.walk import USUAL

SEARCHED_UP_TO = 1000
"""A smaller heap of a subtraction set is explained by its own rule's values."""
_LISTED = 6000
"""More than a search can follow from every heap up to there, so that its order of moves is kept."""


class Taking:
    def __init__(self, amounts: sets.Amounts, is_misere: bool) -> None:
        self.amounts = amounts
        self._is_misere = is_misere

    def as_released(self, heaps: Sequence[int]) -> tuple[AnyRuleset, Any] | None:
        """The same position in a game that has a theorem."""
        if not heaps or min(heaps) < 0:
            return None
        if isinstance(self.amounts, range) and self.amounts[0] == 1 and self.amounts[-1] >= max(heaps):
            return (misere if self._is_misere else nim).RULESET, tuple(heaps)
        return None if self._is_misere else (subtraction.RULESET, SetPosition(self.amounts, tuple(heaps)))


def taking_in(program: Program, data: Data) -> Taking | None:
    description = program.description
    is_normal = checker.method_of(description) is checker.Method.GRUNDY
    is_misere = description.stuck == "wins" and not (description.loops_draw or checker.has_sides(description))
    if not (is_normal or is_misere) or not (moves := amounts_of(description)):
        return None
    pieces = []
    try:
        with paying(USUAL) as meter:
            for amounts in moves:
                if isinstance(amounts, tuple):
                    low, high = (program.formula(end)(data, meter, None, 0) for end in amounts)
                    pieces.append(range(low, min(high, MAX_NUMBER) + 1))
                else:
                    pieces += (range(one, one + 1) for one in program.formula(amounts)(data, meter, None, 0))
        return Taking(sets.of(filter(None, pieces)), is_misere)
    except AllowanceSpent:
        raise
    except InputError:  # as for an amount of 0, which the search will point out
        return None


def largest_first(takes: Iterator[Take]) -> Iterator[Take]:
    """Within each heap, which is the order of a rule's moves. A flood of moves is left as it comes."""
    for _heap, of_heap in groupby(takes, lambda take: take.heap):
        rest = iter(of_heap)
        first = list(islice(rest, _LISTED))
        yield from reversed(first) if len(first) < _LISTED else chain(first, rest)
