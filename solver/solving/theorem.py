"""A theorem in front of another solver. It gives the winner of the positions that it covers, and says why."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from solver.core.explanation import Reasoning, Sentence, Step
from solver.core.rules import LOSS, WIN, M, P, Rules
from solver.core.text import Text
from solver.solving.solver import Solver


@dataclass(frozen=True, kw_only=True)
class ByTheorem(Solver[P, M]):
    rules: Rules[P, M]
    otherwise: Solver[P, M]
    covers: Callable[[P], bool]

    wins_by: Callable[[P], Iterator[M]]
    """The winning moves."""
    knows_every_win: Callable[[P], bool] = lambda _position: True

    words: Callable[[P], Text]
    working: Callable[[P], Sequence[Step]] = lambda _position: ()
    """What stands before the words."""
    last_step: Callable[[P, M], Sequence[Step]] = lambda _position, _move: ()
    """Why a move wins."""
    change: Callable[[P, M], Sequence[Step]] = lambda _position, _move: ()
    """What stands before the words when a move is explained."""

    def value(self, position: P) -> int:
        if not self.covers(position):
            return self.otherwise.value(position)
        if (payoff := self.rules.ending(position)) is not None:
            return payoff
        return LOSS if self.winning_move(position) is None else WIN

    def winning_moves(self, position: P) -> Iterator[M]:
        return self.wins_by(position) if self.covers(position) else self.otherwise.winning_moves(position)

    def lists_every_win(self, position: P) -> bool:
        if self.covers(position):
            return self.knows_every_win(position)
        return self.otherwise.lists_every_win(position)

    def cost(self, position: P) -> int:
        return 0 if self.covers(position) else self.otherwise.cost(position)

    def moves_left(self, position: P) -> int | None:
        return None if self.covers(position) else self.otherwise.moves_left(position)

    def grundy(self, position: P) -> int | None:
        return None if self.covers(position) else self.otherwise.grundy(position)

    def explain(self, position: P, move: M | None) -> Reasoning:
        if not self.covers(position):
            return self.otherwise.explain(position, move)
        last_step = () if move is None else self.last_step(position, move)
        return Reasoning((*self.working(position), Sentence(self.words(position))), tuple(last_step))

    def explain_move(self, position: P, move: M) -> Sequence[Step]:
        for covered in filter(self.covers, (position, self.rules.replay(position, move))):
            return (*self.change(position, move), Sentence(self.words(covered)))
        return self.otherwise.explain_move(position, move)
