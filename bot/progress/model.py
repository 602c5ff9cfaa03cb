"""What `/me` shows."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bot.homework.model import Homework, Progress

WEEKS, WEEK_SECONDS = 8, 7 * 86400
MATCHES_A_PAGE, GAMES_SHOWN = 10, 25


class GameRecord(NamedTuple):
    game: str
    name: str
    """The one that the server has saved it under, or else its key."""
    level: int
    right: int
    tried: int
    climb: Sequence[int]
    """The levels of its latest positions in practice."""


@dataclass(frozen=True, kw_only=True)
class Profile:
    games: Sequence[GameRecord]
    """The one last played first."""
    weeks: Sequence[tuple[int, int]]
    """Right and wrong answers in each span of seven days, up to now."""
    mistakes_due: int
    mistakes: int
    homework: Sequence[tuple[Homework, Progress]]
