"""A game night, its entrants, and who may do what."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from random import Random

from bot.attempts.model.tasks import Task
from bot.core.errors import Refusal
from bot.core.players import Member, Person, Place
from bot.nights.model.schedule import Schedule
from solver.core.text import _

MIXED_GAMES = ("nim", "misere", "corners", "subtraction", "staircase", "kayles", "wythoff", "cram")
"""A stored night's seed orders these, so they stay as they are."""
MIX = "mix"
MAX_ENTRANTS, MAX_ROUNDS = 100, 12


class Phase(StrEnum):
    SCHEDULED = "scheduled"
    LOBBY = "lobby"
    BREAK = "break"
    SHORT_OF_PLAYERS = "short of players"
    ROUND = "round"
    DONE = "done"


class Closing(StrEnum):
    PLAYED = "played"
    ENDED = "ended"
    IDLE = "idle"
    UNPAIRABLE = "unpairable"
    TOO_FEW = "too few"
    EMPTY = "empty"
    MISSED = "missed"
    CANCELLED = "cancelled"


class Presence(StrEnum):
    IN = "in"
    ABSENT = "absent"
    LEFT = "left"
    REMOVED = "removed"


@dataclass(frozen=True, kw_only=True)
class Night:
    id: int = 0
    """Given when it is stored."""
    place: Place
    host: Member
    game: str
    format: str
    clock: int
    seed: int
    season: int
    rounds: int | None
    """None until the number of entrants decides it."""
    round: int = 0
    phase: Phase = Phase.LOBBY
    paused_with: float | None = None
    """During a pause, the seconds that the phase will have when it ends."""
    closing: Closing | None = None
    deadline: float | None
    """None before a scheduled night begins, since that follows the calendar."""
    level: int | None = None
    set_name: str | None = None
    tasks: tuple[Task, ...] = ()
    """The positions of that set."""
    schedule: Schedule | None = None

    @property
    def guild_id(self) -> int:
        assert self.place.guild_id is not None, "nights are held only in servers"
        return self.place.guild_id

    @property
    def is_paused(self) -> bool:
        return self.paused_with is not None

    @property
    def is_to_begin(self) -> bool:
        return self.phase in (Phase.SCHEDULED, Phase.LOBBY)

    @property
    def is_weekly(self) -> bool:
        return self.schedule is not None and self.schedule.is_weekly

    @property
    def can_be_cancelled(self) -> bool:
        return self.schedule is not None and (self.is_to_begin or self.is_weekly)

    @property
    def empty_weeks(self) -> int:
        """In a row, once this night is over."""
        before = self.schedule.empty_weeks if self.schedule else 0
        return 0 if self.round else before + (self.closing is Closing.EMPTY)

    @property
    def is_between_rounds(self) -> bool:
        return self.phase in (Phase.BREAK, Phase.SHORT_OF_PLAYERS)

    @property
    def is_in_last_round(self) -> bool:
        return self.phase is Phase.ROUND and self.round == self.rounds

    def is_due(self, now: float) -> bool:
        return self.deadline is not None and self.deadline <= now

    def game_of(self, round_: int) -> str:
        if self.tasks:
            return self.tasks[round_ - 1].game
        if self.game != MIX:
            return self.game
        order = Random(self.seed).sample(MIXED_GAMES, len(MIXED_GAMES))
        return order[(round_ - 1) % len(order)]


@dataclass(frozen=True, kw_only=True)
class Wishes:
    """The options of `/night start`."""

    format: str
    game: str | None = None
    rounds: int | None = None
    clock: int | None = None
    level: int | None = None
    set_name: str | None = None
    day: str | None = None
    time: str | None = None
    is_weekly: bool = False

    @property
    def is_scheduled(self) -> bool:
        return bool(self.day or self.time or self.is_weekly)


@dataclass(frozen=True)
class Entrant:
    member: Member
    name: str
    presence: Presence


def present(entrants: Sequence[Entrant]) -> list[Member]:
    return [entrant.member for entrant in entrants if entrant.presence is Presence.IN]


def presence_of(entrants: Sequence[Entrant], member: Member) -> Presence | None:
    return next((entrant.presence for entrant in entrants if entrant.member == member), None)


def check_running(night: Night) -> None:
    if night.phase is Phase.DONE:
        raise Refusal(_("This game night is over. Start another with /night start."))


def check_begun(night: Night) -> None:
    check_running(night)
    if night.is_to_begin:
        raise Refusal(_("The night has not begun yet."))


def check_host(night: Night, user: Person, moderator: bool) -> None:
    if user != night.host and not moderator:
        raise Refusal(_("Only the host, or a moderator with Manage Messages, can do that."))


def check_may_void(night: Night, user: Person, moderator: bool) -> None:
    check_host(night, user, moderator)
    if night.phase is Phase.DONE and not moderator:
        raise Refusal(_("Once a night is over, voiding a game takes the Manage Messages permission."))


def check_join(night: Night, entrants: Sequence[Entrant], user: Person) -> None:
    check_running(night)
    presence = presence_of(entrants, user)
    if presence is Presence.REMOVED:
        raise Refusal(_("The host has removed you from this night."))
    if presence is not Presence.IN and len(present(entrants)) >= MAX_ENTRANTS:
        raise Refusal(_("This night is full: it takes {n} players.", n=MAX_ENTRANTS))
