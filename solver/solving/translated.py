"""A solver that puts each position into another game, where it is solved already."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple

from solver.core.explanation import Reasoning, Step
from solver.core.rules import M, P, Rules
from solver.solving.solver import Solver


class Translation(NamedTuple, Generic[M]):
    solver: Solver[Any, Any]
    position: Any
    their_move: Callable[[M], Any] = lambda move: move
    our_moves: Callable[[Iterator[Any]], Iterable[M]] = iter


@dataclass(frozen=True)
class Translated(Solver[P, M]):
    rules: Rules[P, M]
    translate: Callable[[P], Translation[M]]
    cost_of: Callable[[P], int] = lambda _position: 1

    def value(self, position: P) -> int:
        other = self.translate(position)
        return other.solver.value(other.position)

    def winning_moves(self, position: P) -> Iterator[M]:
        other = self.translate(position)
        return iter(other.our_moves(other.solver.winning_moves(other.position)))

    def cost(self, position: P) -> int:
        return self.cost_of(position)

    def moves_left(self, position: P) -> int | None:
        other = self.translate(position)
        return other.solver.moves_left(other.position)

    def grundy(self, position: P) -> int | None:
        other = self.translate(position)
        return other.solver.grundy(other.position)

    def explain(self, position: P, move: M | None) -> Reasoning:
        other = self.translate(position)
        return other.solver.explain(other.position, None if move is None else other.their_move(move))

    def explain_move(self, position: P, move: M) -> Sequence[Step]:
        other = self.translate(position)
        return other.solver.explain_move(other.position, other.their_move(move))
