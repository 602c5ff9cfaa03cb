"""A process that runs the calls sent to it, one at a time.

`multiprocessing` is not used: it would import the program's main module again in the worker, and
its workers outlive a parent that is killed. This one ends when its input does.
"""

import os
import pickle
import signal
import subprocess
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar, TypeVarTuple

from solver.core.text import InputError, TooLarge, _

T = TypeVar("T")
A = TypeVarTuple("A")

MAX_MEGABYTES = 256
"""Of a worker's data. The solver's budgets keep it to half of this; only Linux enforces it."""
NICENESS = 10
"""Presses come first."""
_START = "import sys; sys.path.append(sys.argv[1]); from bot.core.subprocesses import serve; serve()"


class WorkerError(Exception):
    """A bug in the worker. Its text is the traceback, without the message, which could quote a user."""


class OutOfMemory(TooLarge):
    pass


def _out_of_memory(megabytes: int) -> OutOfMemory:
    return OutOfMemory(
        _(
            "That needs more than the {n} MB of memory that I give one request. Try smaller numbers.",
            n=megabytes,
        )
    )


def _limit_memory(megabytes: int) -> None:
    if sys.platform == "linux":
        import resource

        with suppress(ValueError):  # the host has set a lower one
            resource.setrlimit(resource.RLIMIT_DATA, (megabytes << 20, megabytes << 20))


def within_memory(megabytes: int, function: Callable[[*A], T], *args: *A) -> T:
    """For a worker that serves only this call."""
    _limit_memory(megabytes)
    with suppress(MemoryError):
        return function(*args)
    raise _out_of_memory(megabytes)


class WorkerProcess:
    """The bot's end. `call` blocks, and only one thread may use it."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self.closed = False

    def call(self, function: Callable[..., Any], *args: object) -> Any:
        try:
            result, error = self._exchange(function, args)
        except (EOFError, OSError, pickle.UnpicklingError):
            self.end()  # it was killed, perhaps long ago; calls are pure, so try once more
            result, error = self._exchange(function, args)
        if isinstance(error, OutOfMemory):
            self.end()
        if error:
            raise error
        return result

    def _exchange(self, function: Callable[..., Any], args: tuple[object, ...]) -> Any:
        if self.closed:
            raise WorkerError("the worker is closed")
        if self._process is None:
            command = [sys.executable, "-P", "-c", _START, str(Path(__file__).resolve().parents[2])]
            self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
            with suppress(AttributeError, OSError):
                os.setpriority(os.PRIO_PROCESS, self._process.pid, os.nice(0) + NICENESS)
        process = self._process
        assert process.stdin and process.stdout
        pickle.dump((function, args), process.stdin)
        process.stdin.flush()
        return pickle.load(process.stdout)

    def end(self) -> None:
        """Ends the process and so frees its memory. The next call starts another."""
        process, self._process = self._process, None
        if process:
            process.kill()
            with suppress(OSError), process:
                pass

    def close(self) -> None:
        self.closed = True
        if process := self._process:
            process.kill()


def serve() -> None:
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.SIG_IGN)  # the bot decides when to stop
    _limit_memory(MAX_MEGABYTES)
    out_of_memory = pickle.dumps((None, _out_of_memory(MAX_MEGABYTES)))
    with suppress(EOFError, BrokenPipeError):
        while True:
            call = pickle.load(sys.stdin.buffer)
            try:
                reply = pickle.dumps(_outcome(*call))
            except MemoryError:
                reply = out_of_memory
            sys.stdout.buffer.write(reply)
            sys.stdout.flush()
            del call, reply
    os._exit(0)


def _outcome(function: Callable[..., Any], args: tuple[object, ...]) -> tuple[object, Exception | None]:
    try:
        return function(*args), None
    except InputError as error:
        return None, error
    except MemoryError:
        raise
    except Exception as error:
        return None, WorkerError(
            f"{type(error).__name__}\n{''.join(traceback.format_tb(error.__traceback__))}"
        )
