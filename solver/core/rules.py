"""The rules of a two-player game: its moves, what they score, and how it ends. They know nothing of who wins.

The players take turns. Positions and moves are immutable and hashable, and where the two sides have different
moves, a position says whose turn it is. One contract test holds every game to the promises written here.

>>> take_one = Rules[int, int](moves=lambda heap: iter([1][:heap]), play=lambda heap, taken: heap - taken)
>>> take_one.advance(State(1), 1), take_one.ending(1), take_one.ending(0)
(State(position=0, mover=1, scores=(0, 0)), None, -1)
"""

from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass
from enum import Enum, auto
from itertools import islice
from random import Random
from typing import Generic, NamedTuple, TypeVar

P = TypeVar("P")
"""A position."""
M = TypeVar("M")
"""A move."""

WIN, DRAW, LOSS = 1, 0, -1
_MOVES_SAMPLED = 4096


class Payoff(Enum):
    """What a game's values are. Each is for the player to move."""

    WIN_OR_LOSS = auto()
    WITH_DRAWS = auto()
    SCORE = auto()
    """The lead that the mover will add from here on."""


class State(NamedTuple, Generic[P]):
    """A moment of one playing of a game. Whoever made its first move sits in seat 0."""

    position: P
    mover: int = 0
    scores: tuple[int, int] = (0, 0)
    """By seat."""


@dataclass(frozen=True, kw_only=True)
class Rules(Generic[P, M]):
    moves: Callable[[P], Iterator[M]]
    """Every legal move once, lazily: a large position has too many to list. A game that is over has none."""
    play: Callable[[P, M], P]
    """Accepts exactly the moves of `moves`, and raises `IllegalMove` for any other."""
    play_unchecked: Callable[[P, M], P] | None = None
    """For a game in which it takes work to tell a legal move."""

    payoff: Payoff = Payoff.WIN_OR_LOSS
    when_stuck: Callable[[P], int] = lambda _position: LOSS
    """What a position with no move pays the player to move."""
    gain: Callable[[P, M], int] = lambda _position, _move: 0
    """What a move scores for the player who makes it."""
    side: Callable[[P], int] | None = None
    """Which side is to move, 0 or 1, in a game whose sides have different moves."""
    can_circle: Callable[[P], bool] = lambda _position: False
    """Whether play from here might go on for ever."""
    size: Callable[[P], int] = lambda _position: 0
    """How much play is left, roughly. It only ranks moves that are equally good."""

    def replay(self, position: P, move: M) -> P:
        """Plays a move that is known to be legal."""
        return (self.play_unchecked or self.play)(position, move)

    def is_over(self, position: P) -> bool:
        return next(self.moves(position), None) is None

    def ending(self, position: P) -> int | None:
        """The payoff of the player to move, or None while play goes on."""
        return self.when_stuck(position) if self.is_over(position) else None

    def advance(self, state: State[P], move: M) -> State[P]:
        """The state after a move that is known to be legal."""
        scores = list(state.scores)
        scores[state.mover] += self.gain(state.position, move)
        return State(self.replay(state.position, move), 1 - state.mover, (scores[0], scores[1]))

    def final_lead(self, state: State[P]) -> int | None:
        """How far seat 0 has finished ahead, or None while play goes on. A win counts 1."""
        payoff = self.ending(state.position)
        if payoff is None:
            return None
        return state.scores[0] - state.scores[1] + (-payoff if state.mover else payoff)

    def random_move(self, position: P, rng: Random) -> M:
        return rng.choice(list(islice(self.moves(position), _MOVES_SAMPLED)))


@dataclass(frozen=True, kw_only=True)
class Symmetry(Generic[P]):
    """The ways in which a position can look different, and be the same problem."""

    identity: Callable[[P], Hashable] = lambda position: position
    """Equal for two positions of one game if solving either solves the other."""
    disguise: Callable[[P, Random], P] = lambda position, _rng: position
    """The same problem in a random order or mirror image, with the same side to move."""
