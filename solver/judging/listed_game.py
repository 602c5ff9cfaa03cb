"""A game as a judge lists it: each position is some numbers, or some tuples of numbers."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from typing import Any

from solver.core.explanation import Sentence
from solver.core.text import InputError, _
from solver.explaining.analysis import explain_position
from solver.games import kinds
from solver.games.ruleset import AnyRuleset
from solver.judging.problem import Explanation
from solver.solving.tables import sharing
from solver.solving.walk import USUAL, Budget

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
        self._is_searched = isinstance(ruleset.kind, kinds.Parts)
        self._budget = budget or (
            ruleset.kind.search.budget if isinstance(ruleset.kind, kinds.Parts) else USUAL
        )
        self._tables: dict[Any, dict[Any, Any]] = {}

    def position(self, parts: Parts) -> Any:
        return self.listing.position(parts)

    @contextmanager
    def _searching(self) -> Iterator[None]:
        """One search serves every case, and they share its budget."""
        with sharing(self._tables, self._budget) as meter:
            granted = meter.left
            yield
        self._budget = self._budget._replace(steps=self._budget.steps - int(granted - meter.left))

    def values(self, parts: Parts) -> list[int]:
        """Each part's Grundy value. Where there are none, whether the position is won stands in."""
        with self._searching():
            values = [self.ruleset.solver.grundy(self.position((part,))) for part in parts]
        if self.ruleset.nimbers is None or None in values:
            return [self.wins(parts)]
        return [value or 0 for value in values]

    def wins(self, parts: Parts) -> bool:
        position = self.position(parts)
        with self._searching():
            if self._is_searched and (value := self.ruleset.solver.grundy(position)) is not None:
                return value != 0  # which spares listing any moves
            return self.ruleset.solver.is_winning(position)

    def after_a_win(self, parts: Parts) -> Iterator[Parts]:
        position = self.position(parts)
        with sharing(self._tables, USUAL):
            moves = list(islice(self.ruleset.solver.winning_moves(position), 4))
        return (self.listing.parts(self.ruleset.rules.replay(position, move)) for move in moves)

    def explain(self, parts: Parts) -> Explanation:
        with sharing(self._tables, USUAL):
            analysis = explain_position(self.ruleset, self.position(parts))
        return Explanation((Sentence(analysis.verdict), *analysis.steps), analysis)
