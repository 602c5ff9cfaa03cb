"""One racer's climb of a ladder, and its clock.

The clock runs from the moment that a position has been shown to the moment that its answer arrives.
In between it is `Hidden`: it stands still, but not for ever.
"""

from dataclasses import dataclass, replace

from bot.core.players import Member
from bot.matches.model import timer
from bot.matches.model.timer import Hidden, Paused, Running, Stopped, Timer, Waiting
from solver.games.levels import LEVELS

SETTER = "race"
MAX_MISTAKES, RUNGS, RUNGS_A_LEVEL = 3, 60, 3
START_SECONDS = 300
"""For pressing Start."""
_LEAST_TO_COME_BACK = 120


@dataclass(frozen=True)
class Start:
    """Where a racer's private card is, and in which language."""

    language: str
    message_id: int | None = None
    """None if a crash left it unrecorded."""


@dataclass(frozen=True, kw_only=True)
class Run:
    id: int = 0
    """Given when it is stored."""
    night_id: int
    round: int
    member: Member
    timer: Timer
    solved: int = 0
    missed: int = 0
    spent: float = 0
    """Seconds, up to the last answer."""
    solved_in: float = 0
    """Up to the last right one."""
    carried: float = 0
    """On the open position, before the timer last stood still."""
    start: Start | None = None
    """None until the racer has pressed Start."""

    @property
    def step(self) -> int:
        return self.solved + self.missed

    @property
    def has_started(self) -> bool:
        return self.start is not None

    @property
    def is_over(self) -> bool:
        return isinstance(self.timer, Stopped)

    @property
    def points(self) -> int:
        """For the season: about what a Swiss night gives."""
        return -(-self.solved // RUNGS_A_LEVEL)


def level_of(rung: int, first: int) -> int:
    return min(first + rung // RUNGS_A_LEVEL, LEVELS[-1])


def called(run: Run, now: float) -> Run:
    """Its racer has been told that they may start, or go on."""
    if isinstance(run.timer, Waiting | Paused):
        return replace(run, timer=Hidden(run.timer.seconds, now + START_SECONDS))
    return run


def held(run: Run, at: float, now: float) -> Run:
    """Its clock stands still from `at`, until the racer is shown their position."""
    if not isinstance(run.timer, Running):
        return run
    used = min(timer.used(run.timer, at), run.timer.seconds)
    left = run.timer.seconds - used
    return replace(run, carried=run.carried + used, timer=Hidden(left, now + max(left, _LEAST_TO_COME_BACK)))


def paused(run: Run, now: float) -> Run:
    still = held(run, now, now)
    return still if isinstance(still.timer, Stopped) else replace(still, timer=Paused(still.timer.seconds))


def shown(run: Run, waited: float, now: float) -> Run:
    """`waited` is how long the bot has taken over the press."""
    if isinstance(run.timer, Running):
        return replace(run, timer=timer.refunded(run.timer, min(waited, timer.used(run.timer, now))))
    return replace(run, timer=timer.shown(run.timer, now))


def answered(run: Run, is_right: bool, at: float, now: float) -> Run:
    still = held(run, at, now)
    spent = still.spent + still.carried
    if is_right:
        return replace(still, solved=run.solved + 1, spent=spent, solved_in=spent, carried=0)
    return replace(still, missed=run.missed + 1, spent=spent, carried=0)
