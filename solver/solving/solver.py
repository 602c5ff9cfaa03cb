"""All that the bot and the judge tools may ask about best play, whatever the method behind it."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from typing import Generic

from solver.core.explanation import Reasoning, Step
from solver.core.rules import M, P, Payoff, Rules


class Solver(ABC, Generic[P, M]):
    """Any method may raise `TooLarge`. Whatever follows from a position that it accepts is accepted too."""

    rules: Rules[P, M]

    @abstractmethod
    def value(self, position: P) -> int:
        """What best play brings the player to move: 1, 0 or -1, or in a game with scores a lead."""

    @abstractmethod
    def winning_moves(self, position: P) -> Iterator[M]:
        """Every move that is worth more than 0, lazily. The first is the one to explain."""

    @abstractmethod
    def cost(self, position: P) -> int:
        """Roughly how many steps an answer takes, found without searching.

        It is 0 where a formula gives the answer, and 1 where the search counts its own steps.
        """

    @abstractmethod
    def explain(self, position: P, move: M | None) -> Reasoning:
        """Why a position that has moves has its value. `move` is a best one, unless there is none to recommend."""

    @abstractmethod
    def explain_move(self, position: P, move: M) -> Sequence[Step]:
        """What any move did, in short."""

    def lists_every_win(self, position: P) -> bool:
        """False where running through `winning_moves` would take too long, or where it knows only some."""
        return True

    def moves_left(self, position: P) -> int | None:
        """How long best play lasts, if the method knows: the winner hurries, and the loser holds out."""
        return None

    def grundy(self, position: P) -> int | None:
        """The Grundy value, if the method finds one on its way."""
        return None

    def worth(self, position: P, move: M) -> int:
        """The value that a legal move keeps for the player who makes it."""
        return self.rules.gain(position, move) - self.value(self.rules.replay(position, move))

    def given_up(self, position: P, move: M) -> int:
        """The one measure of a move: 0 for a best one, and more for a worse."""
        return self.value(position) - self.worth(position, move)

    def best_moves(self, position: P) -> Iterator[M]:
        """Every move that gives up nothing, lazily. In a lost position that is all of them."""
        value = self.value(position)
        if self.rules.payoff is not Payoff.SCORE and value:
            return self.winning_moves(position) if value > 0 else self.rules.moves(position)
        return (move for move in self.rules.moves(position) if self.worth(position, move) == value)

    def winning_move(self, position: P) -> M | None:
        return next(self.winning_moves(position), None)

    def is_winning(self, position: P) -> bool:
        return self.value(position) > 0

    def is_hopeless(self, position: P) -> bool:
        """Whether it is lost, so that no move is better than another. With scores there is always more to lose."""
        return self.rules.payoff is not Payoff.SCORE and self.value(position) < 0

    def right_moves(self, position: P) -> Iterator[M]:
        """The answers to "find a best move", of which a hopeless position has none."""
        if self.rules.payoff is Payoff.WIN_OR_LOSS:
            return self.winning_moves(position)
        return iter(()) if self.is_hopeless(position) else self.best_moves(position)
