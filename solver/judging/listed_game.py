"""A game as a judge lists it: each position is some numbers, or some tuples of numbers."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from solver.core.budget import metered
from solver.core.explanation import Sentence
from solver.core.text import InputError, _
from solver.explaining.analysis import explain_position
from solver.games import kinds
from solver.games.ruleset import AnyRuleset
from solver.judging.problem import Explanation
from solver.solving.theorem import ByTheorem
from solver.solving.walk import TOO_LONG, USUAL, Budget

Parts = tuple[Any, ...]


class ListedGame:
    def __init__(self, ruleset: AnyRuleset, budget: Budget | None) -> None:
        if ruleset.listing is None:
            raise InputError(
                _(
                    "A problem needs a game whose parts are numbers: a set, a code, a rule, or a name such as nim."
                )
            )
        self.ruleset = ruleset
        self.listing = ruleset.listing
        self.names = ruleset.listing.numbers
        self._search = ruleset.kind.search if isinstance(ruleset.kind, kinds.Parts) else None
        self._budget = budget or (self._search.budget if self._search else USUAL)
        self._known: dict[Any, int] = {}
        self._steps_left = self._budget.steps

    def position(self, parts: Parts) -> Any:
        return self.listing.position(parts)

    def prepared(self, parts: Parts) -> Any:
        """The position, ready for the game's solver. One search serves every case, and they share its budget."""
        solver = self.ruleset.solver
        if self._search and not (isinstance(solver, ByTheorem) and solver.covers(parts)):
            with metered(self._steps_left, TOO_LONG) as meter:
                self._search.extended(parts, self._known, meter, self._budget.depth)
            self._steps_left = int(meter.left)
        return self.position(parts)

    def values(self, parts: Parts) -> list[int]:
        """Each part's Grundy value. Where there are none, whether the position is won stands in."""
        position = self.prepared(parts)
        if self.ruleset.nimbers is None or self.ruleset.solver.grundy(position) is None:
            return [self.wins(parts)]
        return [value for _label, value in self.ruleset.nimbers.table(position).rows]

    def wins(self, parts: Parts) -> bool:
        position = self.prepared(parts)
        if self._search and (value := self.ruleset.solver.grundy(position)) is not None:
            return value != 0  # which spares listing any moves
        return self.ruleset.solver.is_winning(position)

    def after_a_win(self, parts: Parts) -> Iterator[Parts]:
        position = self.prepared(parts)
        for move in islice(self.ruleset.solver.winning_moves(position), 4):
            yield self.listing.parts(self.ruleset.rules.replay(position, move))

    def explain(self, parts: Parts) -> Explanation:
        analysis = explain_position(self.ruleset, self.prepared(parts))
        return Explanation((Sentence(analysis.verdict), *analysis.steps), analysis)
