"""What is played in a match: a board game or a dialogue. Either is its start and its moves."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property, lru_cache
from typing import Any

from solver import games
from solver.core.text import Code, NotationError, Text, _
from solver.games.ruleset import AnyRuleset


class Mark(StrEnum):
    KEPT = "k"
    THREW = "t"
    LOST = "l"


@lru_cache(maxsize=2048)
def _replayed(game: str, position: Any, written: str) -> tuple[Any, Any]:
    """The move and the position after it. Every press replays its match."""
    ruleset = games.known(game)
    move = ruleset.notation.read_move(position, written)
    return move, ruleset.theory.replay(position, move)


@dataclass(frozen=True)
class BoardPlay:
    """The position is never stored; it is replayed from the moves. Seat 0 moves first."""

    game: str
    start: str
    moves: tuple[str, ...] = ()
    marks: tuple[Mark, ...] = ()

    @property
    def ruleset(self) -> AnyRuleset:
        return games.known(self.game)

    @property
    def turn(self) -> int:
        return len(self.moves) % 2

    @cached_property
    def positions(self) -> tuple[Any, ...]:
        """The start, and the position after each move."""
        positions = [self.ruleset.notation.parse_position(self.start)]
        for move in self.moves:
            positions.append(_replayed(self.game, positions[-1], move)[1])
        return tuple(positions)

    def __getstate__(self) -> dict[str, object]:
        """It travels without its positions, which may hold a ruleset."""
        return {name: value for name, value in vars(self).items() if name != "positions"}

    @property
    def past(self) -> list[tuple[Any, Any]]:
        """Each move, after the position that it was played in."""
        played = zip(self.positions, self.moves, strict=False)
        return [(position, _replayed(self.game, position, move)[0]) for position, move in played]

    def written(self, ply: int = -1) -> str:
        return self.ruleset.notation.format_position(self.positions[ply])

    def read_move(self, text: str) -> Any:
        """One in standard notation reads the same at any point of the match."""
        return self.ruleset.notation.read_move(self.positions[-1], text)

    def check_move(self, text: str) -> None:
        """A refusal shows a move that is legal here, unless it has an example of its own."""
        notation, theory = self.ruleset.notation, self.ruleset.theory
        try:
            theory.play(self.positions[-1], self.read_move(text))
        except NotationError as error:
            if "example" in error.text.args:
                raise
            legal = Code(notation.format_move(next(theory.moves(self.positions[-1]))))
            raise NotationError(
                _("{cause} One legal move is {move}.", cause=error.text, move=legal)
            ) from None

    def describe(self, move: str) -> Text:
        return self.ruleset.notation.describe(self.read_move(move))

    def accuracy(self, seat: int) -> tuple[int, int]:
        """The winning moves that a seat found, and the turns on which it had one."""
        marks = self.marks[seat::2]
        return marks.count(Mark.KEPT), len(marks) - marks.count(Mark.LOST)


@dataclass(frozen=True)
class Dialogue:
    """Between a person in seat 0 and the bot. Only the person's lines are kept; the feature `game` knows the rest."""

    game: str
    start: str
    moves: tuple[str, ...] = ()
    turn = 0


Play = BoardPlay | Dialogue
