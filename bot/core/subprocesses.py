"""The bot's end of a process that runs the calls sent to it, one at a time."""

import os
import pickle
from collections.abc import Callable
from contextlib import suppress
from typing import Any, BinaryIO, NamedTuple

from bot.core.nursery import Nursery
from bot.core.serving import WorkerError


class _Started(NamedTuple):
    calls: BinaryIO
    replies: BinaryIO
    kill: Callable[[], None]


class WorkerProcess:
    """`call` blocks, and only one thread may use it."""

    def __init__(self, nursery: Nursery) -> None:
        self._nursery = nursery
        self._started: _Started | None = None
        self.closed = False

    def call(self, function: Callable[..., Any], *args: object) -> Any:
        try:
            result, error, has_grown = self._exchange(function, args)
        except (EOFError, OSError, pickle.UnpicklingError):
            self.end()  # it was killed, perhaps long ago; calls are pure, so try once more
            result, error, has_grown = self._exchange(function, args)
        if has_grown:
            self.end()
        if error:
            raise error
        return result

    def _exchange(self, function: Callable[..., Any], args: tuple[object, ...]) -> Any:
        if not self._started and not self.closed:
            self._started = self._start()
        if not self._started or self.closed:
            raise WorkerError("the worker is closed")
        pickle.dump((function, args), self._started.calls)
        self._started.calls.flush()
        return pickle.load(self._started.replies)

    def _start(self) -> _Started:
        (stdin, calls), (replies, stdout) = os.pipe(), os.pipe()
        ours = os.fdopen(calls, "wb"), os.fdopen(replies, "rb")
        try:
            return _Started(*ours, self._nursery.start(stdin, stdout))
        finally:
            os.close(stdin)
            os.close(stdout)

    def end(self) -> None:
        """Ends the process and so frees its memory. The next call starts another."""
        started, self._started = self._started, None
        if started:
            started.kill()
            with suppress(OSError), started.replies, started.calls:
                pass

    def close(self) -> None:
        """Any thread may do this, to cut a call short."""
        self.closed = True
        if started := self._started:
            started.kill()
