"""What the local judge needs of any interactive problem: a state machine that hears lines and says lines."""

from enum import StrEnum
from typing import Protocol, Self

from solver.core.text import Text


class Outcome(StrEnum):
    ACCEPTED = "accepted"
    WRONG_ANSWER = "wrong answer"
    MALFORMED = "malformed output"
    ILLEGAL_MOVE = "illegal move"
    OUT_OF_RANGE = "out of range"
    TOO_MANY_QUERIES = "too many queries"
    IDLE = "idle"
    TIME_LIMIT = "time limit"
    MEMORY_LIMIT = "memory limit"
    CRASH = "crash"
    EARLY_END = "early end"
    EXTRA_OUTPUT = "extra output"


class Interactor(Protocol):
    """Each state is immutable."""

    @property
    def says(self) -> tuple[str, ...]:
        """The lines to send on reaching this state. The first state may have some, and so speak first."""

    @property
    def verdict(self) -> Outcome | None:
        """None while the dialogue goes on."""

    @property
    def why(self) -> Text | None:
        """The reason for any verdict but acceptance."""

    @property
    def goal(self) -> str:
        """Completes "The program's output ended before it had ..."."""

    def hear(self, line: str) -> Self:
        """The state after one line from the program."""
