"""What has happened in a night: its games and results."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.core.players import Member
from bot.matches.model.match import Match
from bot.nights.model.night import Entrant, Night
from bot.nights.model.runs import Run

BYE_POINTS = 1
"""What two equally good players get each from a pair's two games."""


@dataclass(frozen=True)
class Game:
    """A match, with its place in a night."""

    match: Match
    night_id: int
    round: int
    earlier_id: int | None = None
    """The pair's first game, if this is their second."""


class Result(NamedTuple):
    """What one member earned from a game, from a vote, or with no match from a race or a bye."""

    round: int
    match_id: int | None
    member: Member
    opponent: Member | None
    points: float
    """A draw brings half of one."""
    found: int = 0
    chances: int = 0

    @property
    def is_bye(self) -> bool:
        return self.match_id is None and not self.chances


@dataclass(frozen=True)
class Record:
    night: Night
    entrants: Sequence[Entrant]
    games: Sequence[Game]
    results: Sequence[Result]
    runs: Sequence[Run] = ()

    def through(self, round_: int) -> "Record":
        return replace(
            self,
            games=[game for game in self.games if game.round <= round_],
            results=[result for result in self.results if result.round <= round_],
            runs=[run for run in self.runs if run.round <= round_],
        )

    def rounds_of(self, member: Member) -> set[int]:
        """Those in which they had a game or a bye."""
        seated = {game.round for game in self.games if member in game.match.players}
        return seated | {result.round for result in self.results if result.member == member}
