"""A game as a judge lists it: each position is some numbers, or some tuples of numbers."""

from collections.abc import Iterator
from functools import cached_property
from itertools import islice
from typing import Any

from solver.core.budget import metered
from solver.core.explanation import Sentence
from solver.core.text import InputError, _
from solver.explaining.analysis import explain_position
from solver.games.ruleset import AnyRuleset
from solver.games.subtraction import SetPosition
from solver.impartial import search as searching
from solver.impartial.nimbers import nim_sum
from solver.impartial.search import Budget, Search
from solver.judging.problem import Explanation

Parts = tuple[Any, ...]


def can_be_listed(ruleset: AnyRuleset) -> bool:
    return ruleset.definition is not None or ruleset.shape in ("heaps", "stairs", "queens")


class ListedGame:
    def __init__(self, ruleset: AnyRuleset, budget: Budget | None) -> None:
        if not can_be_listed(ruleset):
            raise InputError(
                _(
                    "A problem needs a game whose parts are numbers: a set, a code, a rule, or a name such as nim."
                )
            )
        self.ruleset = ruleset
        self._search = ruleset.definition if isinstance(ruleset.definition, Search) else None
        self._budget = budget or (self._search.budget if self._search else searching.USUAL)
        self._known: dict[Any, int] = {}
        self._steps_left = self._budget.steps

    @cached_property
    def names(self) -> int:
        if self.ruleset.shape == "tuples":
            return self.ruleset.key.partition(" ->")[0].count(",") + 1
        return len(self.ruleset.chart.names) if self.ruleset.chart else 1

    def position(self, parts: Parts) -> Any:
        if self._search:
            return parts
        if self.ruleset.shape == "pins":
            return tuple(filter(None, parts))
        filled = parts or ((0, 0) if self.names == 2 else 0,)
        return SetPosition(self.ruleset.definition, filled) if self.ruleset.shape == "subtraction" else filled

    def _is_searched(self, parts: Parts) -> bool:
        """One search serves every case of an input, and they share its budget."""
        if not self._search or self.ruleset.theory.exception(parts):
            return False
        if not all(part in self._known for part in parts):
            with metered(self._steps_left, searching.TOO_LONG) as meter:
                searching.explore(self._search.moves(), parts, self._known, meter, self._budget.depth)
            self._steps_left = int(meter.left)
        return True

    def values(self, parts: Parts) -> list[int]:
        """Of a position that has a table; otherwise whether it is won stands in."""
        if self._is_searched(parts):
            return [self._known[part] for part in parts]
        table = self.ruleset.theory.table(self.position(parts))
        return [value for _label, value in table.rows] if table else [self.wins(parts)]

    def wins(self, parts: Parts) -> bool:
        if self._is_searched(parts):
            return nim_sum(map(self._known.__getitem__, parts)) != 0
        return self.ruleset.theory.is_winning(self.position(parts))

    def prepared(self, parts: Parts) -> Any:
        """The position, for the ruleset's own theory to use what is known already."""
        if self._search and self._is_searched(parts):
            self._search.remember(self._known)
        return self.position(parts)

    def after_a_win(self, parts: Parts) -> Iterator[Parts]:
        theory, position = self.ruleset.theory, self.prepared(parts)
        for move in islice(theory.winning_moves(position), 4):
            after = theory.replay(position, move)
            yield after.heaps if isinstance(after, SetPosition) else after

    def explain(self, parts: Parts) -> Explanation:
        analysis = explain_position(self.ruleset, self.prepared(parts))
        return Explanation((Sentence(analysis.verdict), *analysis.steps), analysis)
