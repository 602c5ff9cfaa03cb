"""An attempt: who was set which position, what they answered, and how long it took."""

from dataclasses import dataclass

from bot.attempts.model.marking import Marked
from bot.attempts.model.tasks import Task
from bot.core.players import Person

IN_MIND_SECONDS = 3600
"""A position shown longer ago than this is shown afresh: its time starts again, and no typed move is meant for it."""
_GAPS_IN_DAYS = (1, 3, 7, 14, 30)


@dataclass(frozen=True, kw_only=True)
class Attempt:
    id: int = 0
    """Given when it is stored."""
    person: Person
    setter: str
    """The key of the feature that set it."""
    series: int = 0
    """Which of that feature's runs or homeworks it belongs to."""
    step: int = 0
    task: Task
    guild_id: int | None
    """The server with whose data it is erased."""
    mistake_id: int | None = None
    """The mistake that it brings back."""
    message_id: int | None = None
    shown_at: float | None = None
    marked: Marked | None = None
    seconds: float = 0

    def is_in_mind(self, now: float) -> bool:
        return self.shown_at is not None and now - self.shown_at < IN_MIND_SECONDS


def gap_after(times_missed: int) -> float:
    """Seconds until a mistake returns."""
    return _GAPS_IN_DAYS[min(times_missed, len(_GAPS_IN_DAYS)) - 1] * 86400
