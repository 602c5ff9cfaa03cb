"""A match and its life: pending → playing → finished. It is a play, on an occasion, between two players."""

from dataclasses import dataclass, replace
from enum import StrEnum

from bot.core.errors import Refusal, UnknownButton
from bot.core.players import BOT, OPEN_SEAT, Person, Place, Player
from bot.matches.model.play import BoardPlay, Play
from bot.matches.model.timer import Hidden, Paused, Stopped, Timer, Waiting
from solver.core.text import _

CHALLENGE_SECONDS = 10 * 60
CLOCK_AGAINST_BOT = 30 * 60
CLOCK_BETWEEN_PEOPLE = 5 * 60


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
    REPEATED = "repeated"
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


@dataclass(frozen=True)
class Win:
    seat: int


@dataclass(frozen=True)
class Draw:
    pass


Result = Win | Draw


@dataclass(frozen=True)
class Casual:
    host_seat: int
    rematch_of: int | None = None
    hinted: bool = False


@dataclass(frozen=True)
class Organised:
    """It has no hints and no rematch, and its organiser hears of every change."""

    by: str
    sealed: bool = True
    """Others are still playing its position, so it cannot be reviewed."""


Occasion = Casual | Organised


@dataclass(frozen=True, kw_only=True)
class Match:
    id: int = 0
    """Given when it is stored."""
    play: Play
    occasion: Occasion
    players: tuple[Player, Player]
    """By seat."""
    place: Place
    clock: int
    """Seconds for each move."""
    timer: Timer
    thought: tuple[float, float] = (0, 0)
    """By seat, the seconds that its clock ran for the moves made."""
    level: Level = Level.PERFECT
    seed: int = 0
    status: Status = Status.PLAYING
    ending: Ending | None = None
    result: Result | None = None
    """None while it is open, and if it is void or was stopped."""
    version: int = 0
    """Rises with every stored change, and so tells a stale button from a fresh one."""
    message_id: int | None = None
    continued_in: int | None = None
    """The match that has taken over its card."""

    @property
    def board(self) -> BoardPlay:
        """For what only a board game has buttons for."""
        if not isinstance(self.play, BoardPlay):
            raise UnknownButton
        return self.play

    @property
    def winner(self) -> int | None:
        """A seat."""
        return self.result.seat if isinstance(self.result, Win) else None

    def points(self, seat: int) -> float:
        return 0.5 if self.result == Draw() else int(self.winner == seat)

    @property
    def host(self) -> Player | None:
        return self.players[self.occasion.host_seat] if isinstance(self.occasion, Casual) else None

    @property
    def mover(self) -> Player:
        return self.players[self.play.turn]

    @property
    def people(self) -> list[Person]:
        return [player for player in self.players if isinstance(player, Person)]

    @property
    def against_bot(self) -> bool:
        return BOT in self.players

    @property
    def finished(self) -> bool:
        return self.status is Status.FINISHED

    @property
    def is_organised(self) -> bool:
        return isinstance(self.occasion, Organised)

    @property
    def is_sealed(self) -> bool:
        return isinstance(self.occasion, Organised) and self.occasion.sealed

    @property
    def came_to_nothing(self) -> bool:
        """As a challenge does that is declined, withdrawn or left unanswered."""
        return self.finished and self.result is None and not self.play.moves

    def opponent_of(self, player: Player) -> Player:
        return self.players[1 - self.players.index(player)]


def check_open(match: Match, version: int | None = None) -> None:
    """`version` is the one on the pressed button; a typed command has none."""
    if match.finished:
        raise Over
    if version not in (None, match.version):
        raise Stale


def check_seated(match: Match, user: Person) -> None:
    if user not in match.players:
        raise Refusal(_("You are not playing in this match. Start your own with /play."))


def check_not_paused(match: Match) -> None:
    if isinstance(match.timer, Paused):
        raise Refusal(_("Play is paused. Your clock starts afresh when the host resumes it."))


def check_player(match: Match, user: Person, version: int | None = None) -> None:
    check_open(match)
    check_seated(match, user)
    check_open(match, version)
    if match.status is Status.PENDING:
        raise Refusal(_("This match has not begun: the challenge is still waiting for an answer."))
    check_not_paused(match)


def check_mover(match: Match, user: Person, version: int | None = None) -> None:
    check_player(match, user, version)
    if user != match.mover:
        raise Refusal(_("It is not your turn yet."))


def with_thought(match: Match, seconds: float) -> Match:
    first, second = match.thought
    return replace(match, thought=(first, second + seconds) if match.play.turn else (first + seconds, second))


def finish(match: Match, ending: Ending, result: Result | None = None) -> Match:
    return replace(match, status=Status.FINISHED, ending=ending, result=result, timer=Stopped())


def accept(match: Match, user: Person, version: int | None) -> Match:
    check_open(match)
    if match.status is Status.PLAYING and user not in match.players:
        raise Refusal(_("The seat is already taken. Start your own match with /play."))
    check_open(match, version)
    if match.status is not Status.PENDING or match.host is None:
        raise Stale
    if user == match.host:
        raise Refusal(_("This is your own challenge. Someone else has to accept it."))
    if match.opponent_of(match.host) not in (OPEN_SEAT, user):
        raise Refusal(_("This challenge is for someone else."))
    players = (match.host, user) if match.players[0] == match.host else (user, match.host)
    return replace(match, players=players, status=Status.PLAYING, timer=Waiting(match.clock))


def decline(match: Match, user: Person, version: int | None) -> Match:
    """Turns a challenge down, or withdraws one's own."""
    check_open(match, version)
    if match.status is not Status.PENDING:
        raise Stale
    if user not in match.players:
        raise Refusal(_("This challenge is for someone else."))
    return finish(match, Ending.STOPPED if user == match.host else Ending.DECLINED)


def resign(match: Match, user: Person) -> Match:
    check_player(match, user)
    return finish(match, Ending.RESIGNED, Win(1 - match.players.index(user)))


def leave(match: Match, user: Person) -> Match:
    """A player's `/end`. Walking out on a person gives them the win."""
    if match.status is Status.PENDING:
        return decline(match, user, None)
    check_player(match, user)
    return finish(match, Ending.STOPPED) if match.against_bot else resign(match, user)


def expire(match: Match) -> Match:
    if match.status is Status.PENDING:
        return finish(match, Ending.UNANSWERED)
    if isinstance(match.timer, Hidden):
        return finish(match, Ending.STOPPED)
    return finish(match, Ending.TIMEOUT, Win(1 - match.play.turn))
