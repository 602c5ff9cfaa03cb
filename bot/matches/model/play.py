"""What is played in a match: a board game or a dialogue. Either is its start and its moves."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from solver import games
from solver.core.rules import Payoff, State
from solver.core.text import Code, NotationError, Text, _
from solver.games.ruleset import AnyRuleset


class Worth(NamedTuple):
    """What a position was worth to its mover with best play, and how much of that their move kept."""

    best: int
    kept: int


class Mark(StrEnum):
    KEPT = "k"
    THREW = "t"
    """It gave up some value: a win, a draw, or points."""
    LOST = "l"
    """There was nothing to give up."""


@lru_cache(maxsize=2048)
def _replayed(game: str, state: State[Any], written: str) -> tuple[Any, State[Any]]:
    """The move and the state after it. Every press replays its match."""
    ruleset = games.known(game)
    move = ruleset.notation.read_move(state.position, written)
    return move, ruleset.rules.advance(state, move)


@dataclass(frozen=True)
class BoardPlay:
    """The position is never stored; it is replayed from the moves. Seat 0 moves first."""

    game: str
    start: str
    moves: tuple[str, ...] = ()
    worths: tuple[Worth, ...] = ()
    """Of each move."""

    @property
    def ruleset(self) -> AnyRuleset:
        return games.known(self.game)

    @property
    def turn(self) -> int:
        """The seat that is to move."""
        return self.states[-1].mover

    @cached_property
    def states(self) -> tuple[State[Any], ...]:
        """The start, and the state after each move."""
        states = [State(self.ruleset.notation.parse_position(self.start))]
        for move in self.moves:
            states.append(_replayed(self.game, states[-1], move)[1])
        return tuple(states)

    @property
    def positions(self) -> tuple[Any, ...]:
        return tuple(state.position for state in self.states)

    def __getstate__(self) -> dict[str, object]:
        """It travels without its states, which may hold a ruleset."""
        return {name: value for name, value in vars(self).items() if name != "states"}

    @property
    def past(self) -> list[tuple[Any, Any]]:
        """Each move, after the position that it was played in."""
        played = zip(self.states, self.moves, strict=False)
        return [(state.position, _replayed(self.game, state, move)[0]) for state, move in played]

    def plies_of(self, seat: int) -> list[int]:
        """The numbers of a seat's moves, from 0."""
        return [ply for ply, state in enumerate(self.states[:-1]) if state.mover == seat]

    @property
    def has_scores(self) -> bool:
        return self.ruleset.rules.payoff is Payoff.SCORE

    @property
    def marks(self) -> tuple[Mark, ...]:
        def mark(worth: Worth) -> Mark:
            if worth.kept < worth.best:
                return Mark.THREW
            return Mark.LOST if worth.best < 0 and not self.has_scores else Mark.KEPT

        return tuple(map(mark, self.worths))

    def lead_after(self, ply: int) -> int:
        """How far ahead seat 0 would finish with best play after a move. A win counts 1."""
        before = self.states[ply]
        kept = self.worths[ply].kept
        return before.scores[0] - before.scores[1] + (-kept if before.mover else kept)

    def written(self, ply: int = -1) -> str:
        return self.ruleset.notation.format_position(self.positions[ply])

    def read_move(self, text: str) -> Any:
        return self.ruleset.notation.read_move(self.positions[-1], text)

    def check_move(self, text: str) -> None:
        """A refusal shows a move that is legal here, unless it has an example of its own."""
        notation, rules = self.ruleset.notation, self.ruleset.rules
        try:
            rules.play(self.positions[-1], self.read_move(text))
        except NotationError as error:
            if "example" in error.text.args:
                raise
            legal = Code(notation.format_move(next(rules.moves(self.positions[-1]))))
            raise NotationError(
                _("{cause} One legal move is {move}.", cause=error.text, move=legal)
            ) from None

    def describe(self, move: str) -> Text:
        """A move that could be played next."""
        return self.ruleset.notation.describe(self.positions[-1], self.read_move(move))

    def describe_ply(self, ply: int) -> Text:
        return self.ruleset.notation.describe(*self.past[ply])

    def accuracy(self, seat: int) -> tuple[int, int]:
        """The best moves that a seat found, and the turns on which it had something to lose."""
        every = self.marks
        marks = [every[ply] for ply in self.plies_of(seat)]
        return marks.count(Mark.KEPT), len(marks) - marks.count(Mark.LOST)


@dataclass(frozen=True)
class Dialogue:
    """Between a person in seat 0 and the bot. Only the person's lines are kept; the feature `game` knows the rest."""

    game: str
    start: str
    moves: tuple[str, ...] = ()
    turn = 0


Play = BoardPlay | Dialogue
