"""A piece of homework, and what its attempts add up to."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import starmap
from typing import NamedTuple

from bot.attempts.model.attempt import Attempt
from bot.attempts.model.tasks import Task
from bot.core.errors import Refusal
from bot.core.players import Person, Place
from bot.core.spreadsheets import as_text, id_cell, mention_cell, written
from solver.core.text import _

SETTER = "homework"
MAX_DAYS, MAX_OPEN, REOPENED_DAYS = 60, 10, 7
COLUMNS = ("user", "name", "number", "game", "position", "answer", "right", "seconds", "mention", "game_name")


@dataclass(frozen=True, kw_only=True)
class Homework:
    id: int = 0
    """Given when it is stored."""
    place: Place
    name: str
    tasks: tuple[Task, ...]
    ends: float
    message_id: int | None = None

    def is_open(self, now: float) -> bool:
        return now < self.ends

    def check_open(self, now: float) -> None:
        if not self.is_open(now):
            raise Refusal(
                _("That homework closed {when}. /practice is always open.", when=f"<t:{int(self.ends)}:R>")
            )


class Progress(NamedTuple):
    done: int = 0
    right: int = 0

    @classmethod
    def of(cls, attempts: Sequence[Attempt]) -> "Progress":
        marks = [attempt.marked.is_right for attempt in attempts if attempt.marked]
        return cls(len(marks), sum(marks))


class Student(NamedTuple):
    person: Person
    name: str
    progress: Progress
    marks: Mapping[int, bool]
    """By step, whether each answer given was right."""


class Mistake(NamedTuple):
    answer: str
    names: Sequence[str]


class TaskReport(NamedTuple):
    """Of one position."""

    step: int
    task: Task
    progress: Progress
    mistakes: Sequence[Mistake]
    """The commonest first."""


@dataclass(frozen=True)
class Report:
    homework: Homework
    attempts: Sequence[Attempt]
    names: Mapping[Person, str]
    saved_names: Mapping[str, str]
    """Of the server's own rules, by their keys."""

    def students(self) -> list[Student]:
        """Those who are furthest behind come first."""
        own: dict[Person, list[Attempt]] = {}
        for attempt in self.attempts:
            own.setdefault(attempt.person, []).append(attempt)
        found = [
            Student(
                person,
                self.names.get(person, ""),
                Progress.of(theirs),
                {one.step: one.marked.is_right for one in theirs if one.marked},
            )
            for person, theirs in own.items()
        ]
        return sorted(
            found, key=lambda student: (student.progress.right, student.progress.done, student.name)
        )

    def outcome(self, step: int) -> TaskReport:
        given = [attempt for attempt in self.attempts if attempt.step == step]
        wrong: dict[str, list[str]] = {}
        for one in given:
            if one.marked and not one.marked.is_right:
                wrong.setdefault(one.marked.answer, []).append(self.names.get(one.person, ""))
        mistakes = sorted(starmap(Mistake, wrong.items()), key=lambda mistake: -len(mistake.names))
        return TaskReport(step, self.homework.tasks[step], Progress.of(given), mistakes)

    def to_csv(self) -> bytes:
        """A row for each position of each student who has started, answered or not."""
        given, rows = {(attempt.person, attempt.step): attempt for attempt in self.attempts}, []
        for person, name, _progress, _marks in sorted(self.students(), key=lambda student: student.name):
            for step, task in enumerate(self.homework.tasks):
                row: dict[str, object] = {"user": id_cell(person), "name": as_text(name), "number": step + 1}
                row |= {
                    "game": as_text(task.game),
                    "position": as_text(task.position),
                    "mention": mention_cell(person),
                    "game_name": as_text(self.saved_names.get(task.game, task.game)),
                }
                if (attempt := given.get((person, step))) and attempt.marked:
                    answer, is_right = attempt.marked
                    row |= {
                        "answer": as_text(answer),
                        "right": int(is_right),
                        "seconds": round(attempt.seconds, 1),
                    }
                rows.append(row)
        return written(COLUMNS, rows)
