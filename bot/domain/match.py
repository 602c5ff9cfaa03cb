"""A match and its life: pending → playing → finished.

The position is never stored; it is replayed from the moves. Seat 0 moves first.
"""

from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from typing import Any

from solver import games
from solver.games.ruleset import AnyRuleset
from solver.text import InputError, _

BOT = 0
"""The player id of the bot."""
TEAM = -1
"""The player id of a whole channel. Lower ids stand for people who had their data erased."""
GUESS = "guess"
"""The one `game` that is no ruleset; see `guessing`."""

CHALLENGE_SECONDS = 10 * 60
CLOCK_AGAINST_BOT = 30 * 60
CLOCK_BETWEEN_PEOPLE = 5 * 60
FIRST_MOVE_SECONDS = (60, 180)


class Refusal(InputError):
    """A request that changes nothing, with the reason to tell its sender."""


class Stale(Refusal):
    def __init__(self, *_pickled: object) -> None:
        super().__init__(
            _("That button was out of date, so nothing changed. The card shows the current state.")
        )


class Over(Refusal):
    def __init__(self, *_pickled: object) -> None:
        super().__init__(_("This match is over."))


class Status(StrEnum):
    PENDING = "pending"
    PLAYING = "playing"
    FINISHED = "finished"


class Ending(StrEnum):
    PLAYED = "played"
    RESIGNED = "resigned"
    TIMEOUT = "timeout"
    DECLINED = "declined"
    UNANSWERED = "unanswered"
    STOPPED = "stopped"
    FORFEIT = "forfeit"
    VOID = "void"


class Level(StrEnum):
    PERFECT = "perfect"
    MEDIUM = "medium"
    EASY = "easy"


class Mark(StrEnum):
    KEPT = "k"
    THREW = "t"
    LOST = "l"


@dataclass(frozen=True)
class Place:
    guild_id: int | None
    channel_id: int
    language: str


@dataclass(frozen=True)
class Fixture:
    """A match's place in a game night."""

    id: int
    round: int
    sealed: bool = True
    """Its round is still on, and others are playing the same position."""
    paused: bool = False


@dataclass(frozen=True, kw_only=True)
class Match:
    id: int = 0
    game: str
    start: str
    players: tuple[int | None, int | None]
    """By seat. None is an open seat."""
    host: int
    place: Place
    clock: int
    """Seconds for each move."""
    level: Level = Level.PERFECT
    seed: int = 0
    rematch_of: int | None = None
    status: Status = Status.PLAYING
    moves: tuple[str, ...] = ()
    marks: tuple[Mark, ...] = ()
    ending: Ending | None = None
    winner: int | None = None
    """A seat."""
    deadline: float | None = None
    version: int = 0
    """Rises with every stored change, and so tells a stale button from a fresh one."""
    hinted: bool = False
    message_id: int | None = None
    night: Fixture | None = None

    @property
    def ruleset(self) -> AnyRuleset:
        return games.get(self.game)

    @cached_property
    def positions(self) -> tuple[Any, ...]:
        """The start, and the position after each move."""
        ruleset = self.ruleset
        positions = [ruleset.notation.parse_position(self.start)]
        for move in self.moves:
            positions.append(ruleset.theory.play(positions[-1], ruleset.notation.parse_move(move)))
        return tuple(positions)

    def notation(self, ply: int = -1) -> str:
        return self.ruleset.notation.format_position(self.positions[ply])

    @property
    def turn(self) -> int:
        return 0 if self.game == GUESS else len(self.moves) % 2

    @property
    def mover(self) -> int | None:
        return self.players[self.turn]

    @property
    def time_to_move(self) -> int:
        """In a Swiss game each side's first move is kept long enough to find the card, and short for a no-show."""
        if self.night and TEAM not in self.players and len(self.moves) < 2:
            return min(max(self.clock, FIRST_MOVE_SECONDS[0]), FIRST_MOVE_SECONDS[1])
        return self.clock

    @property
    def is_no_show(self) -> bool:
        return self.ending is Ending.TIMEOUT and len(self.moves) < 2

    @property
    def against_bot(self) -> bool:
        return BOT in self.players

    @property
    def finished(self) -> bool:
        return self.status is Status.FINISHED

    def accuracy(self, seat: int) -> tuple[int, int]:
        """The winning moves that a seat found, and the turns on which it had one."""
        marks = self.marks[seat::2]
        return marks.count(Mark.KEPT), len(marks) - marks.count(Mark.LOST)

    def opponent_of(self, user: int) -> int | None:
        return self.players[1 - self.players.index(user)]


def check_open(match: Match, version: int | None = None) -> None:
    """`version` is the one on the pressed button; a typed command has none."""
    if match.finished:
        raise Over
    if version not in (None, match.version):
        raise Stale


def check_player(match: Match, user: int, version: int | None = None) -> None:
    check_open(match)
    if user not in match.players:
        raise Refusal(_("You are not playing in this match. Start your own with /play."))
    check_open(match, version)
    if match.status is Status.PENDING:
        raise Refusal(_("This match has not begun: the challenge is still waiting for an answer."))


def check_not_paused(match: Match) -> None:
    if match.night and match.night.paused:
        raise Refusal(_("The night is paused. Your clock starts afresh when the host resumes it."))


def check_mover(match: Match, user: int, version: int | None = None) -> None:
    check_player(match, user, version)
    check_not_paused(match)
    if user != match.mover:
        raise Refusal(_("It is not your turn yet."))


def finish(match: Match, ending: Ending, winner: int | None = None) -> Match:
    return replace(match, status=Status.FINISHED, ending=ending, winner=winner, deadline=None)


def accept(match: Match, user: int, version: int | None, now: float) -> Match:
    check_open(match)
    if match.status is Status.PLAYING and user not in match.players:
        raise Refusal(_("The seat is already taken. Start your own match with /play."))
    check_open(match, version)
    if match.status is not Status.PENDING:
        raise Stale
    if user == match.host:
        raise Refusal(_("This is your own challenge. Someone else has to accept it."))
    if match.opponent_of(match.host) not in (None, user):
        raise Refusal(_("This challenge is for someone else."))
    players = (match.host, user) if match.players[0] == match.host else (user, match.host)
    return replace(match, players=players, status=Status.PLAYING, deadline=now + match.clock)


def decline(match: Match, user: int, version: int | None) -> Match:
    """Turns a challenge down, or withdraws one's own."""
    check_open(match, version)
    if user not in match.players:
        raise Refusal(_("This challenge is for someone else."))
    return finish(match, Ending.STOPPED if user == match.host else Ending.DECLINED)


def resign(match: Match, user: int, version: int | None) -> Match:
    check_player(match, user, version)
    return finish(match, Ending.RESIGNED, 1 - match.players.index(user))


def leave(match: Match, user: int) -> Match:
    """A player's `/end`. Walking out on a person gives them the win."""
    if match.status is Status.PENDING:
        return decline(match, user, None)
    check_player(match, user)
    return finish(match, Ending.STOPPED) if match.against_bot else resign(match, user, None)


def expire(match: Match) -> Match:
    if match.status is Status.PENDING:
        return finish(match, Ending.UNANSWERED)
    return finish(match, Ending.TIMEOUT, 1 - match.turn)


def second_game(first: Match) -> Match:
    """A night pairing's return game. It takes over the first game's card, so the round's link still leads to it."""
    return Match(
        game=first.game,
        start=first.start,
        players=(first.players[1], first.players[0]),
        host=first.host,
        place=first.place,
        clock=first.clock,
        rematch_of=first.id,
        message_id=first.message_id,
        night=first.night,
    )
