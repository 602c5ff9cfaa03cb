"""What a lesson is made of. Stored progress and posted buttons name a lesson's key and a step's number."""

from dataclasses import dataclass
from functools import cached_property
from itertools import count
from random import Random

from bot.core.errors import UnknownButton
from bot.learning.model.exercises import Diagram, Exercise, Maker
from solver.core.explanation import Step
from solver.core.text import Text
from solver.interactive.guessing import Judge

RETRY = 10**9
"""Seeds from here on belong to a second try."""


@dataclass(frozen=True)
class Screen:
    text: Text
    shown: Diagram | Judge | None = None
    steps: tuple[Step, ...] = ()


@dataclass(frozen=True)
class Inserted:
    """A screen with a number of its own, from 100, so that the pages after it keep theirs."""

    step: int
    screen: Screen


@dataclass(frozen=True)
class Fixed:
    """A set exercise, and where a second try comes from."""

    first: Maker
    again: Maker


@dataclass(frozen=True)
class Lesson:
    title: Text
    pages: tuple[Screen | Inserted | Fixed | Maker, ...]

    @cached_property
    def steps(self) -> list[int]:
        """The pages' numbers in order, and last the number of the end."""
        usual = count()
        return [
            *(page.step if isinstance(page, Inserted) else next(usual) for page in self.pages),
            next(usual),
        ]

    def place_of(self, step: int) -> int:
        """Any number past the end is the end."""
        if step < 0:
            raise UnknownButton
        return self.steps.index(step) if step in self.steps else len(self.pages)

    def is_over_at(self, step: int) -> bool:
        return self.place_of(step) == len(self.pages)

    def page(self, step: int, seed: int) -> Screen | Exercise:
        rng = Random(f"{seed}/{step}")
        match self.pages[self.place_of(step)]:
            case (Screen() as screen) | Inserted(screen=screen):
                return screen
            case Fixed(first, again):
                return (again if seed >= RETRY else first)(rng)
            case maker:
                assert callable(maker)
                return maker(rng)


@dataclass(frozen=True)
class Bookmark:
    topic: str
    step: int
    done: bool
