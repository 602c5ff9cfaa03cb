"""What a night format provides: how it plans a round, takes a result, and counts. All of it is pure."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from bot.core.players import Erased, Member, Person, Player
from bot.matches.model.match import Ending, Match, Win
from bot.nights.model import recap
from bot.nights.model.night import Night, Presence
from bot.nights.model.record import Game, Record, Result
from bot.nights.model.standings import Standings
from solver.core.text import Text, _


class Rounds(Enum):
    OF_MATCHES = auto()
    """A set gives each round one position."""
    OF_LADDERS = auto()
    """The whole set is a round's ladder."""


@dataclass(frozen=True)
class Plan:
    seats: Sequence[tuple[Player, Player]]
    """A game each. A person or the channel moves first, from a won position; the bot may sit second."""
    bye: Member | None = None


@dataclass(frozen=True)
class RaceRound:
    """A round in which each racer climbs its ladder alone."""

    racers: Sequence[Member]


@dataclass(frozen=True)
class GameChange:
    """One game, as it has just become."""

    night: Night
    game: Game
    earlier: Match | None
    """The pair's first game, if this is their second."""
    presence: Mapping[Player, Presence]
    """Of the entrants who play in it."""


@dataclass(frozen=True)
class Finish:
    match_id: int
    ending: Ending
    result: Win | None = None


@dataclass(frozen=True)
class Award:
    results: Sequence[Result]


@dataclass(frozen=True)
class SitOut:
    member: Member


@dataclass(frozen=True)
class SwapSides:
    """The pair plays the same start again, on the same card."""


Consequence = Finish | Award | SitOut | SwapSides


@dataclass(frozen=True, kw_only=True)
class Format:
    key: str
    name: Text
    title: Text
    """The lobby's heading."""
    rules: Callable[[Night], Sequence[Text]]
    stakes: Callable[[Game], Text] = lambda game: _("Round {n}", n=game.round)
    """One line on each game's card."""
    least_players: int
    default_rounds: Callable[[int], int]
    """For a number of players."""
    plan: Callable[[Record], Plan | RaceRound | None]
    """The next round, if one can be played. It runs in a worker, so it must be a module's own function."""
    follow: Callable[[GameChange], Sequence[Consequence]] = lambda _change: []
    """Is asked when a game starts, changes or ends, and when a player goes. A round ends with its last game."""
    count: Callable[[Record], Standings]
    time_to_move: Callable[[GameChange], int] = lambda change: change.night.clock
    default_clock: int = 90
    to_csv: Callable[[Record], bytes] = recap.to_csv
    rounds: Rounds = Rounds.OF_MATCHES
    counts_for_season: bool = False


def results_of(game: Game) -> list[Result]:
    """A point for a win, half for a draw, and each member's accuracy. Nothing for a game with no result."""
    match, members = (
        game.match,
        [one if isinstance(one, Person | Erased) else None for one in game.match.players],
    )
    return [
        Result(
            game.round,
            match.id,
            member,
            members[1 - seat],
            match.points(seat),
            *match.board.accuracy(seat),
        )
        for seat, member in enumerate(members)
        if member and match.result
    ]
