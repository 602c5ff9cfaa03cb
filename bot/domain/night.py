"""A game night: lobby → break → round → break → ... → done.

Every phase but the last has a deadline, so nothing waits on one person for ever.
"""

from dataclasses import dataclass, replace
from enum import StrEnum
from random import Random

from bot.domain.match import Place, Refusal
from solver import games
from solver.text import _

MIX = "mix"
MAX_ENTRANTS, MAX_ROUNDS = 100, 12
CLOCK_SECONDS = 90
BREAK_SECONDS = 30
EXTENSION_SECONDS = 60
WAIT_FOR_PLAYERS_SECONDS = 120
IDLE_SECONDS = 6 * 3600
"""How long a lobby, a pause or a round may last before the night is closed."""
PAIRINGS_A_NOTICE = 10
MISSED_SHOWN = 3


class Format(StrEnum):
    SWISS = "swiss"
    TEAM = "team"


class Phase(StrEnum):
    LOBBY = "lobby"
    BREAK = "break"
    ROUND = "round"
    DONE = "done"


class Closing(StrEnum):
    PLAYED = "played"
    ENDED = "ended"
    IDLE = "idle"
    UNPAIRABLE = "unpairable"
    TOO_FEW = "too few"


class Presence(StrEnum):
    IN = "in"
    ABSENT = "absent"
    LEFT = "left"
    REMOVED = "removed"


class Kind(StrEnum):
    ROUND = "round"
    STANDINGS = "standings"
    RECAP = "recap"
    MISSED = "missed"


@dataclass(frozen=True, kw_only=True)
class Night:
    id: int = 0
    place: Place
    host: int
    game: str
    format: Format
    clock: int
    seed: int
    season: int
    rounds: int | None
    round: int = 0
    phase: Phase = Phase.LOBBY
    paused: bool = False
    silent: bool = False
    """A poll had no votes, or a break too few players, and has been given its one extension."""
    voters: int = 0
    """How many were in when the poll opened. With none, the first voter would be everybody."""
    closing: Closing | None = None
    deadline: float | None
    message_id: int | None = None

    def game_of(self, round_: int) -> str:
        if self.game != MIX:
            return self.game
        order = Random(self.seed).sample(list(games.RULESETS), len(games.RULESETS))
        return order[(round_ - 1) % len(order)]


@dataclass(frozen=True)
class Entrant:
    user: int
    name: str
    presence: Presence


@dataclass(frozen=True)
class Notice:
    id: int
    night_id: int
    kind: Kind
    round: int
    page: int


def playing(entrants: list[Entrant]) -> list[int]:
    return [entrant.user for entrant in entrants if entrant.presence is Presence.IN]


def check_running(night: Night) -> None:
    if night.phase is Phase.DONE:
        raise Refusal(_("This game night is over. Start another with /night start."))


def check_host(night: Night, user: int, moderator: bool) -> None:
    if user != night.host and not moderator:
        raise Refusal(_("Only the host, or a moderator with Manage Messages, can do that."))


def check_join(night: Night, entrants: list[Entrant], user: int) -> None:
    check_running(night)
    presence = next((entrant.presence for entrant in entrants if entrant.user == user), None)
    if presence is Presence.REMOVED:
        raise Refusal(_("The host has removed you from this night."))
    if presence is not Presence.IN and len(playing(entrants)) >= MAX_ENTRANTS:
        raise Refusal(_("This night is full: it takes {n} players.", n=MAX_ENTRANTS))


def begin(night: Night, players: int, now: float) -> Night:
    check_running(night)
    if night.phase is not Phase.LOBBY:
        raise Refusal(_("The night has already begun."))
    if night.format is Format.SWISS and players < 2:
        raise Refusal(_("A Swiss night needs at least two players. Press Join first."))
    # Enough rounds to tell a winner, but no more than there are new opponents.
    fitting = min(max(3, (players - 1).bit_length()), players - 1 + players % 2)
    rounds = night.rounds or (1 if night.format is Format.TEAM else fitting)
    return replace(night, phase=Phase.BREAK, rounds=rounds, deadline=now)


def enter(night: Night, phase: Phase, now: float) -> Night:
    wait = BREAK_SECONDS if phase is Phase.BREAK and not night.paused else IDLE_SECONDS
    return replace(night, phase=phase, deadline=now + wait)


def check_begun(night: Night) -> None:
    check_running(night)
    if night.phase is Phase.LOBBY:
        raise Refusal(_("The night has not begun yet."))


def set_paused(night: Night, paused: bool, now: float) -> Night:
    check_begun(night)
    if night.paused == paused:
        raise Refusal(_("The night is already paused.") if paused else _("The night is not paused."))
    return enter(replace(night, paused=paused), night.phase, now)
