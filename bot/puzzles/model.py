"""The daily puzzle: which day it is, and a position to suit it.

A puzzle runs until its stored end, and the days only ever count up. So a change of time zone moves
midnight, but never brings back a day or hands out two puzzles for one.
"""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import date, datetime, time
from zoneinfo import ZoneInfo

from solver import games

DIRECT_MESSAGES = 0
"""The `guild_id` of the puzzle that they all share."""
CARDS_COUNTING = 10
"""A puzzle's newest cards are kept up to date. Older ones give no count, so that none is wrong."""


@dataclass(frozen=True)
class Puzzle:
    guild_id: int
    day: int
    game: str
    position: str
    ends: float
    id: int = 0

    @property
    def level(self) -> int:
        return level_of(self.day)

    def is_running(self, now: float) -> bool:
        return now < self.ends


@dataclass(frozen=True)
class Turnout:
    solved: int
    tried: int


def level_of(day: int) -> int:
    """From 0 on Monday to 6 on Sunday."""
    return date.fromordinal(day).weekday()


def game_of(day: int) -> str:
    return list(games.RULESETS)[day % len(games.RULESETS)]


def local_day(now: float, zone: str) -> int:
    return datetime.fromtimestamp(now, ZoneInfo(zone)).toordinal()


def end_of(day: int, zone: str) -> float:
    return datetime.combine(date.fromordinal(day + 1), time(), ZoneInfo(zone)).timestamp()


def moved_end(puzzle: Puzzle, zone: str, now: float) -> float:
    """Where the new zone is already on the next date, the two puzzles share what is left of that day."""
    today = local_day(now, zone)
    if today <= puzzle.day:
        return end_of(puzzle.day, zone)
    return min(puzzle.ends, (now + end_of(today, zone)) / 2)


def streak(solved_days: Collection[int], today: int) -> int:
    """Days solved in a row, up to and including `today`."""
    length = 0
    while today - length in solved_days:
        length += 1
    return length
