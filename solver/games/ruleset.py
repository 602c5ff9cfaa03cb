"""What every game provides: its mathematics, and how it is written. Both are records of plain functions.

Positions and moves are immutable and hashable. One contract test holds every ruleset to the
promises written here.
"""

from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from random import Random
from typing import Any, Generic, NamedTuple, TypeVar

from solver.core.explanation import Step, XorTable
from solver.core.text import Text
from solver.impartial.charts import Chart

P = TypeVar("P")
M = TypeVar("M")

_MOVES_SAMPLED = 4096


class MovedPart(NamedTuple):
    """The row of a table that a move changes."""

    row: int
    label: str
    value: int
    becomes: tuple[int, ...]
    """The rows that are new in the table after the move."""
    cancels: tuple[int, ...] = ()
    """The rows of other parts that vanish, each with an equal part that the move made."""


@dataclass(frozen=True, kw_only=True)
class Notation(Generic[P, M]):
    example: str
    """A small position."""
    parse_position: Callable[[str], P]
    """Forgiving; raises `NotationError`, or `TooLarge` past the notation's limits."""
    format_position: Callable[[P], str]
    parse_move: Callable[[str], M]
    format_move: Callable[[M], str]
    describe: Callable[[M], Text]
    """A move in words, as an imperative without a full stop."""
    resolve: Callable[[P, M], M] = lambda _position, move: move
    """Completes a parsed move whose text means something only in its position."""

    check_plain: Callable[[str], None] = lambda _text: None
    """Refuses a text that parses, but was probably meant as something else. Stored positions are not asked."""

    def read_position(self, typed: str) -> P:
        self.check_plain(typed)
        return self.parse_position(typed)

    def read_move(self, position: P, text: str) -> M:
        return self.resolve(position, self.parse_move(text))


@dataclass(frozen=True, kw_only=True)
class Theory(Generic[P, M]):
    """The mathematics of a game. `sums.theory` makes it from a component."""

    moves: Callable[[P], Iterator[M]]
    """Every legal move once, lazily: a large position has too many to list."""
    play: Callable[[P, M], P]
    """Accepts exactly the moves of `moves`, by arithmetic; raises `IllegalMove` otherwise."""
    winning_moves: Callable[[P], Iterator[M]]
    """Every move that leaves the opponent lost, lazily. May raise `TooLarge`."""
    moves_to: Callable[[P, int], Iterator[M]]
    """Every move that leaves a given Grundy value. Only for a position that has a table."""
    size: Callable[[P], int]
    """How much play is left, roughly; it only ranks moves that are equally good."""

    table: Callable[[P], XorTable | None]
    """The Nim heaps that the position equals, or None where another theorem decides it."""
    reduction: Callable[[P], Sequence[Step]]
    """How the position becomes those heaps."""
    moved_part: Callable[[P, M], MovedPart]
    """Only for a position that has a table."""
    last_step: Callable[[P, M], Sequence[Step]] = lambda _position, _move: ()
    """Why a winning move gives its part the value that the table asks for, where that is not plain."""
    exception: Callable[[P], Text | None] = lambda _position: None
    """Why the nim-sum does not decide this position, when it does not."""

    identity: Callable[[P], Hashable]
    """Equal for positions that are one problem in different dress, so that solving one solves the other."""
    disguise: Callable[[P, Random], P]
    """The same parts in a random order or mirror image. Won stays won."""
    cost: Callable[[P], int]
    """Roughly how many steps of search an answer takes: 0 where a formula gives it. It does not search,
    and raises `TooLarge` for what would be refused."""
    lists_every_win: Callable[[P], bool] = lambda _position: True
    """False where running through `winning_moves` would take too long, or where it knows only some."""
    last_move_wins: bool = True
    is_drawn: Callable[[P], bool] = lambda _position: False
    """Whether best play goes on for ever. No match starts from where play might."""
    play_unchecked: Callable[[P, M], P] | None = None
    """For a game in which it takes work to tell a legal move."""

    searched: "Theory[P, M] | None" = None
    """The game without a theorem that gives only the winner, since a sum needs its values."""

    def replay(self, position: P, move: M) -> P:
        """A move that is known to be legal."""
        return (self.play_unchecked or self.play)(position, move)

    def is_over(self, position: P) -> bool:
        return next(self.moves(position), None) is None

    def winning_move(self, position: P) -> M | None:
        return next(self.winning_moves(position), None)

    def is_winning(self, position: P) -> bool:
        """Whether the player to move wins. A finished misère position is won without a move."""
        if self.is_over(position):
            return not self.last_move_wins
        return self.winning_move(position) is not None

    def is_lost(self, position: P) -> bool:
        return not (self.is_winning(position) or self.is_drawn(position))

    def random_move(self, position: P, rng: Random) -> M:
        return rng.choice(list(islice(self.moves(position), _MOVES_SAMPLED)))


@dataclass(frozen=True, kw_only=True)
class Ruleset(Generic[P, M]):
    key: str
    name: Text
    rules: Text
    move: Text | None = None
    """The rules without their ending, where that would mislead in a sum."""
    shape: str
    """What its positions and moves are made of. Games of one shape can share a board."""
    notation: Notation[P, M]
    theory: Theory[P, M]
    chart: Chart | None = None
    """For a game whose parts are one or two numbers."""
    definition: Any = None
    """What a member of a family was made from: its amounts, the digits of its code, or its `Search`."""
    notes: Callable[[], Sequence[Text]] = tuple
    """Ways in which a stated game may not be the one that was meant."""


AnyRuleset = Ruleset[Any, Any]
