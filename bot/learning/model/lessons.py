"""The course: each lesson is a few screens and then exercises."""

from bot.core.errors import UnknownButton
from bot.learning.model import further_lessons, nim_lessons, searched_lessons, wider_lessons
from bot.learning.model.pages import Bookmark, Lesson

_WRITTEN = further_lessons.LESSONS | wider_lessons.LESSONS
_AFTER_NIM = ("grundy", "staircase", "sums", "mixed", "rules", "hackenbush", "coins", "winstrat", "search")
LESSONS = nim_lessons.LESSONS | {topic: _WRITTEN[topic] for topic in _AFTER_NIM} | searched_lessons.LESSONS
_GAMES = {
    "binary": ["nim"],
    "move": ["nim"],
    "misere": ["misere"],
    "grundy": ["subtraction"],
    "staircase": ["staircase"],
    "sums": ["kayles"],
    "mixed": ["sum"],
    "rules": ["squares"],
    "hackenbush": ["hackenbush"],
    "coins": ["turtles"],
    "winstrat": ["corners"],
    "positions": ["domineering"],
    "minimax": ["deque"],
    "draws": ["tictactoe"],
    "mirror": ["cram"],
}
"""What a lesson prepares its reader to practise."""


def lesson_of(topic: str) -> Lesson:
    if topic not in LESSONS:
        raise UnknownButton
    return LESSONS[topic]


def resume(progress: list[Bookmark], topic: str | None) -> tuple[str, int]:
    """The lesson and step to show. `progress` has the latest visit first."""
    under_way = {
        entry.topic: entry.step for entry in progress if not LESSONS[entry.topic].is_over_at(entry.step)
    }
    done = {entry.topic for entry in progress if entry.done}
    topic = topic or next((key for key in [*under_way, *LESSONS] if key not in done), next(iter(LESSONS)))
    return topic, under_way.get(topic, lesson_of(topic).steps[0])


def games_learnt(progress: list[Bookmark]) -> list[str]:
    done = {entry.topic for entry in progress if entry.done}
    return list(dict.fromkeys(game for topic, taught in _GAMES.items() if topic in done for game in taught))
