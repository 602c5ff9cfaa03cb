"""Where workers come from: one process imports the solver and forks them, so that they share that memory.

The bot cannot fork, since it has threads. `multiprocessing`'s fork server would import the program's main module again,
and run a second process to track resources, which takes much of what is saved. On Windows each worker starts alone.
"""

import gc
import os
import signal
import socket
import subprocess
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from importlib import import_module
from pathlib import Path
from threading import Lock
from typing import NoReturn

from bot.core.serving import leave_stopping_to_the_bot, serve

NICENESS = 10
"""Presses come first."""
_SHARED = ("solver.explaining.surveys", "solver.judging.checking", "solver.judging.described")
_PID_BYTES = 8


def _launched(function: str, stdin: int, stdout: int = subprocess.DEVNULL) -> "subprocess.Popen[bytes]":
    code = f"import sys; sys.path.append(sys.argv[1]); from {__name__} import {function}; {function}()"
    command = [sys.executable, "-P", "-c", code, str(Path(__file__).resolve().parents[2])]
    process = subprocess.Popen(command, stdin=stdin, stdout=stdout)
    with suppress(AttributeError, OSError):
        os.setpriority(os.PRIO_PROCESS, process.pid, os.nice(0) + NICENESS)
    return process


def _end(process: "subprocess.Popen[bytes]") -> None:
    process.kill()
    process.wait()


class Nursery:
    """The bot's end, for any thread. Its process runs only while it has workers."""

    def __init__(self) -> None:
        self._lock = Lock()
        self._running: _Running | None = None

    def start(self, stdin: int, stdout: int) -> Callable[[], None]:
        """Starts a worker on those ends of two pipes, and gives what ends it."""
        if sys.platform == "win32":
            return partial(_end, _launched("serve", stdin, stdout))
        with self._lock:
            if self._running is None or self._running.has_ended:
                self._running = _Running()
            return partial(self._end, self._running, self._running.fork(stdin, stdout))

    def _end(self, running: "_Running", worker: bytes) -> None:
        with self._lock:
            running.end(worker)


class _Running:
    def __init__(self) -> None:
        self._line, theirs = socket.socketpair()
        with theirs:
            self._process = _launched("nurse", theirs.fileno())
        self._workers: set[bytes] = set()

    @property
    def has_ended(self) -> bool:
        return self._process.poll() is not None

    def _ask(self, worker: bytes, pipes: list[int]) -> bytes:
        """It answers nothing if it has been killed."""
        with suppress(OSError):
            socket.send_fds(self._line, [worker], pipes)
            return self._line.recv(_PID_BYTES)
        return b""

    def fork(self, stdin: int, stdout: int) -> bytes:
        worker = self._ask(bytes(_PID_BYTES), [stdin, stdout])
        self._workers.add(worker)
        return worker

    def end(self, worker: bytes) -> None:
        if worker in self._workers:
            self._workers.remove(worker)
            self._ask(worker, [])
        if not self._workers:
            self._line.close()
            _end(self._process)


def nurse() -> NoReturn:
    """Given two pipes, it forks a worker; given a worker, it ends that one. When the bot goes, they all do."""
    leave_stopping_to_the_bot()
    for module in _SHARED:
        import_module(module)
    gc.freeze()  # a collection writes to every object that it looks at, which would copy its page
    line, workers = socket.socket(fileno=sys.stdin.fileno()), set[int]()
    with suppress(OSError):
        while (request := socket.recv_fds(line, _PID_BYTES, 2))[0]:
            if pipes := request[1]:
                workers.add(worker := _forked(pipes))
            else:
                workers.remove(worker := int.from_bytes(request[0]))
                os.kill(worker, signal.SIGKILL)
                os.waitpid(worker, 0)
            line.sendall(worker.to_bytes(_PID_BYTES))
    for worker in workers:
        os.kill(worker, signal.SIGKILL)
    os._exit(0)


def _forked(pipes: list[int]) -> int:
    worker = os.fork()
    for standard, pipe in enumerate(pipes):
        if not worker:
            os.dup2(pipe, standard)
        os.close(pipe)
    if not worker:
        try:
            serve()
        except BaseException:  # it must never go on as a second nursery
            traceback.print_exc()
            os._exit(1)
    return worker
