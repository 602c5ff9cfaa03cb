"""Marking an answer to an exercise, which is rebuilt from the seed in its buttons' ids."""

from dataclasses import dataclass

from bot.analysis.model import Attempt, judge_move
from bot.core.errors import UnknownButton
from bot.learning.model.exercises import Exercise, Feedback, FindMove, Question
from bot.learning.model.lessons import Screen, lesson_of


@dataclass(frozen=True)
class Page:
    topic: str
    step: int
    seed: int

    def content(self) -> Screen | Exercise | None:
        """None past the lesson's last page."""
        lesson = lesson_of(self.topic)
        if self.step < 0:
            raise UnknownButton
        return lesson.page(self.step, self.seed) if self.step < len(lesson.pages) else None


@dataclass(frozen=True)
class Chosen:
    question: Question
    option: int
    feedback: Feedback

    @property
    def right(self) -> bool:
        return self.option == self.question.answer


def grade(page: Page, answer: str) -> Chosen | Attempt:
    match page.content():
        case Question() as question if answer in map(str, question.options):
            return Chosen(question, int(answer), question.feedback(int(answer)))
        case FindMove(diagram):
            return judge_move(diagram.game, diagram.position, answer)
    raise UnknownButton
