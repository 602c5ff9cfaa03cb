"""A progress line on standard error: redrawn on a terminal, and rare in a log."""

import sys
import time


class Progress:
    def __init__(self, *, quiet_for: float = 0) -> None:
        self._live = sys.stderr.isatty()
        self._next = time.monotonic() + quiet_for
        self._width = 0

    def show(self, text: str) -> None:
        if time.monotonic() < self._next:
            return
        self._next = time.monotonic() + (0.1 if self._live else 2)
        if self._live:
            print("\r" + text.ljust(self._width), end="", file=sys.stderr, flush=True)
            self._width = len(text)
        else:
            print(text, file=sys.stderr, flush=True)

    def clear(self) -> None:
        if self._width:
            print("\r" + " " * self._width + "\r", end="", file=sys.stderr, flush=True)
            self._width = 0
