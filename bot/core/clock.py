"""The time that deadlines are measured in. It runs only while the bot can hear and answer a press.

It is a dead man's switch: the upkeep loop renews it a beat at a time, so it stops by itself when the
process is frozen or the gateway is down, and it never follows a step of the system clock. What it
has lost against that clock is its drift. Countdowns are shown in the system's time, so the loop
moves the clock and every stored deadline by the drift together, in one transaction.
"""

import time
from collections.abc import Callable

_LATE_BEAT_SECONDS = 0.5
_AFTER_A_STALL_SECONDS = 1.5
"""Given back on top of a stall, so that the presses which piled up are read before anything expires."""


class Clock:
    def __init__(self, wall: Callable[[], float]) -> None:
        self._wall = wall
        self._runs_until = time.monotonic()
        self._stalled = 0.0
        self._offset = wall() - self.elapsed()
        self._has_run = False

    def elapsed(self) -> float:
        """Seconds of running, from an arbitrary start. Unlike `now`, it is never moved."""
        return min(time.monotonic(), self._runs_until) - self._stalled

    def now(self) -> float:
        """Unix seconds, but for the drift. It agrees with the stored deadlines inside a transaction."""
        return self.elapsed() + self._offset

    def drift(self) -> float:
        return self._wall() - self.now()

    def move(self, seconds: float) -> None:
        self._offset += seconds

    def run_for(self, seconds: float) -> None:
        stall = time.monotonic() - self._runs_until
        if stall > 0:
            self._stalled += stall + (_AFTER_A_STALL_SECONDS if self._has_run else 0)
        self._runs_until, self._has_run = time.monotonic() + seconds + _LATE_BEAT_SECONDS, True

    def stop(self) -> None:
        self._runs_until = min(self._runs_until, time.monotonic())
