"""What every game provides. A ruleset is a frozen record of plain functions.

Positions and moves are immutable and hashable. One contract test holds every ruleset to the
promises written here.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from random import Random
from typing import Any, Generic, TypeVar

from solver.explanation import Part, Step
from solver.text import Text

P = TypeVar("P")
M = TypeVar("M")

_MOVES_SAMPLED = 4096


@dataclass(frozen=True, kw_only=True)
class Ruleset(Generic[P, M]):
    key: str
    name: Text
    rules: Text
    example: str
    """A small position in the game's notation."""

    parse_position: Callable[[str], P]
    """Forgiving; raises `NotationError`, or `TooLarge` past the notation's limits."""
    format_position: Callable[[P], str]
    parse_move: Callable[[str], M]
    format_move: Callable[[M], str]
    describe: Callable[[M], Text]
    """A move in words, as an imperative without a full stop."""

    moves: Callable[[P], Iterator[M]]
    """Every legal move once, lazily: a large position has too many to list."""
    play: Callable[[P, M], P]
    """Accepts exactly the moves of `moves`, by arithmetic; raises `IllegalMove` otherwise."""
    winning_moves: Callable[[P], Iterator[M]]
    """Every move that leaves the opponent lost, lazily. May raise `TooLarge`."""
    size: Callable[[P], int]
    """How much play is left, roughly; it only ranks moves that are equally good."""
    random_position: Callable[[Random], P]
    """A start for a short match, won or lost."""
    puzzle_position: Callable[[Random, int], P]
    """A candidate for a puzzle, larger as the level goes from 0 to 6."""
    shape: str
    """The kind of board. Games of one shape share their pictures and taps."""
    fits: Callable[[P], bool]
    """Whether a position fits a picture and a few minutes, as `match_limits` says in words."""
    match_limits: Text

    parts: Callable[[P], Sequence[Part] | None]
    """The Nim heaps that the position equals, or None where another theorem decides it."""
    reduction: Callable[[P], Sequence[Step]] = lambda _position: ()
    """How the position becomes those heaps."""
    exception: Callable[[P], Text | None] = lambda _position: None
    """Why the nim-sum does not decide this position, when it does not."""

    last_move_wins: bool = True
    searches: bool = False
    """Whether an answer can take long enough to need a process of its own."""

    def is_over(self, position: P) -> bool:
        return next(self.moves(position), None) is None

    def winning_move(self, position: P) -> M | None:
        return next(self.winning_moves(position), None)

    def is_winning(self, position: P) -> bool:
        """Whether the player to move wins. A finished misère position is won without a move."""
        if self.is_over(position):
            return not self.last_move_wins
        return self.winning_move(position) is not None

    def random_move(self, position: P, rng: Random) -> M:
        return rng.choice(list(islice(self.moves(position), _MOVES_SAMPLED)))


AnyRuleset = Ruleset[Any, Any]
