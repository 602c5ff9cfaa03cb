"""A worker's own end: it runs the calls that come on its input, one at a time, and ends when that does."""

import os
import pickle
import signal
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, NoReturn, TypeVar, TypeVarTuple

from solver.core.text import InputError, TooLarge, _

T = TypeVar("T")
A = TypeVarTuple("A")

MAX_MEGABYTES = 256
"""Of a worker's data. The solver's budgets keep it to half of this; only Linux enforces it."""
_MEGABYTES_KEPT = 42
"""Python gives little memory back, so a worker that has more after a call makes way for a new one."""


class WorkerError(Exception):
    """A bug in the worker. Its text is the traceback, without the message, which could quote a user."""


def _out_of_memory(megabytes: int) -> TooLarge:
    return TooLarge(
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


def _has_grown() -> bool:
    if sys.platform != "linux":
        return False
    pages = int(Path("/proc/self/statm").read_bytes().split()[1])
    return pages * os.sysconf("SC_PAGE_SIZE") > _MEGABYTES_KEPT << 20


def leave_stopping_to_the_bot() -> None:
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.SIG_IGN)


def serve() -> NoReturn:
    """A reply is a result, an error, and whether the worker should be ended."""
    leave_stopping_to_the_bot()
    _limit_memory(MAX_MEGABYTES)
    out_of_memory = pickle.dumps((None, _out_of_memory(MAX_MEGABYTES), True))
    with suppress(EOFError, BrokenPipeError):
        while True:
            call = pickle.load(sys.stdin.buffer)
            try:
                reply = pickle.dumps((*_outcome(*call), _has_grown()))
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
