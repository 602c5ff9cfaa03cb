"""Marking an answer to an exercise, which is rebuilt from the seed in its buttons' ids."""

from dataclasses import dataclass, replace
from itertools import count

from bot.analysis.model import Judgement, judge_move
from bot.core.errors import UnknownButton
from bot.learning.model.exercises import Exercise, Feedback, FindMove, Question
from bot.learning.model.lessons import lesson_of
from bot.learning.model.pages import RETRY, Screen
from solver.core.sampling import draw


@dataclass(frozen=True)
class Page:
    topic: str
    step: int
    seed: int

    def content(self) -> Screen | Exercise | None:
        """None past the lesson's last page."""
        lesson = lesson_of(self.topic)
        return None if lesson.is_over_at(self.step) else lesson.page(self.step, self.seed)

    @property
    def place(self) -> int:
        return lesson_of(self.topic).place_of(self.step)

    def turned(self, pages: int) -> "Page":
        """Before the first page, the step is −1."""
        place = self.place + pages
        return Page(self.topic, lesson_of(self.topic).steps[place] if place >= 0 else -1, self.seed % RETRY)

    def another(self) -> "Page":
        """The same step with a different exercise."""
        seeds, current = count(RETRY + self.seed % RETRY + 1), self.content()
        return draw(
            lambda: replace(self, seed=next(seeds)), lambda page: _task(page.content()) != _task(current)
        )


def _task(content: Screen | Exercise | None) -> object:
    return (content.text, content.shown) if isinstance(content, Question) else content


@dataclass(frozen=True)
class Chosen:
    question: Question
    option: int
    feedback: Feedback

    @property
    def right(self) -> bool:
        return self.option == self.question.answer


def grade(page: Page, answer: str) -> Chosen | Judgement:
    match page.content():
        case Question() as question if answer in map(str, question.options):
            return Chosen(question, int(answer), question.feedback(int(answer)))
        case FindMove(diagram):
            return judge_move(diagram.game, diagram.position, answer)
    raise UnknownButton
