"""The time that is a program's own.

Processor time decides a time limit, so that a busy machine gives the same verdict. A program that sleeps, or waits
for what will never come, uses none, so its waiting is timed too. That never counts time in which it was waiting
for the processor, or for us.
"""

from enum import Enum, auto
from typing import NamedTuple

_LONGEST_STEP = 0.2
"""Any more between two looks was our own delay."""
_SLOWEST_PIPE = 10_000
"""Bytes a second. Time in which so much passed may have gone on waiting for our end of a pipe."""
_STILL_SECONDS = 0.05
"""Processor time that a waiting program may use all the same, as a Java runtime does."""
_LONGEST_STARVED = 5
"""Seconds after which even the busiest machine has given a turn to a program that wants one."""


class State(Enum):
    WORKING = auto()
    """It has the processor, or is in line for it."""
    SLEEPING = auto()
    WAITING = auto()
    UNKNOWN = auto()
    """Only Linux tells these apart."""


class Look(NamedTuple):
    """Every figure but the state is a total so far."""

    state: State
    elapsed: float
    processor: float
    spare: float
    """Seconds in which the machine's processors had nothing to do."""
    bytes_passed: int


class Stopwatch:
    def __init__(self, first: Look) -> None:
        self.waited = 0.0
        """Seconds in all, asleep or waiting."""
        self.silent = 0.0
        """Seconds of waiting since it last worked, slept or was answered."""
        self._last = first
        self._processor_when_active = first.processor
        self._without_processor = 0.0
        self._was_answered = False

    def note_answer(self) -> None:
        """It has been waiting for us since its last line."""
        self._was_answered = True

    def note(self, look: Look) -> None:
        waiting = 0 if self._was_answered else self._waiting_until(look)
        self.waited += waiting
        self.silent += waiting
        has_worked = look.processor > self._processor_when_active + _STILL_SECONDS
        if has_worked or self._was_answered or look.state is State.SLEEPING:
            self.silent = 0
            self._processor_when_active = look.processor
        self._was_answered = False
        self._last = look

    def _waiting_until(self, look: Look) -> float:
        step = min(look.elapsed - self._last.elapsed, _LONGEST_STEP)
        worked = max(0.0, look.processor - self._last.processor)
        self._without_processor = 0 if worked else self._without_processor + step
        if look.state is State.WORKING:
            return 0
        if look.state is State.UNKNOWN and self._without_processor < _LONGEST_STARVED:
            step = min(step, look.spare - self._last.spare)  # it could have run for that long
        in_the_pipes = (look.bytes_passed - self._last.bytes_passed) / _SLOWEST_PIPE
        return max(0.0, step - worked - in_the_pipes)
