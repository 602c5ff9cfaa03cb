"""Running a user's program so that it can neither hang us nor outlive us.

Threads own the pipes, since those cannot be polled on Windows, and every buffer is bounded.
"""

import os
import queue
import shlex
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, NamedTuple

import psutil

from solver.core.text import InputError, Text
from solver.running.process_tree import ProcessTree
from solver.running.programs import Runnable
from solver.running.stopwatch import Look, State, Stopwatch

if sys.platform != "win32":
    import resource

MAX_STDERR = 16 << 10
"""Half of it is the start, and half the end, where a crash is named."""
JUDGES_FILE = "output.ans"
"""HackerRank's templates write to the file that OUTPUT_PATH names."""
_CHUNK = 1 << 16
_SPARE_WAITING_SECONDS = 2
"""On top of the time limit, since waiting is only sampled."""
_DRAIN_SECONDS = 10
"""For the pipes of a program that has ended. Only a child that got away can keep them open."""


def shell_words(command: Sequence[str]) -> str:
    return subprocess.list2cmdline(command) if sys.platform == "win32" else shlex.join(command)


def describe_exit(status: int) -> str:
    if status >= 0:
        return f"exited with status {status}"
    with suppress(ValueError):
        return f"was killed by {signal.Signals(-status).name}"
    return f"was killed by signal {-status}"


class _Spent(NamedTuple):
    seconds: float
    """By all the children that have ended."""
    megabytes: float
    """The largest peak among them. A child's begins at our own, so only a record above both is surely its."""
    own_megabytes: float


def _spent() -> _Spent:
    if sys.platform == "win32":
        return _Spent(0, 0, 0)
    own, children = map(resource.getrusage, (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    unit = 2**20 if sys.platform == "darwin" else 2**10
    return _Spent(children.ru_utime + children.ru_stime, children.ru_maxrss / unit, own.ru_maxrss / unit)


class Program:
    def __init__(
        self, process: "subprocess.Popen[bytes]", tree: ProcessTree, limit: int, spent: "_Spent"
    ) -> None:
        assert process.stdout and process.stderr
        self._process, self.tree = process, tree
        self.seconds = self.megabytes = 0.0
        """Processor time and peak memory: as last seen, and once it has stopped, as the system counted them."""
        self._limit, self._spent_before = limit, spent
        self._started = time.monotonic()
        self._bytes_fed = self._bytes_read = 0
        self.stopwatch = Stopwatch(self._look_at(State.WORKING))
        self._stderr = bytearray()
        self._stderr_left_out = 0
        self._input: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        self._output: queue.Queue[bytes] = queue.Queue(maxsize=16)
        self._done = threading.Event()
        self._threads = [
            threading.Thread(target=work, args=[pipe], daemon=True)
            for work, pipe in [
                (self._feed, process.stdin),
                (self._read, process.stdout),
                (self._listen, process.stderr),
            ]
            if pipe
        ]
        for thread in self._threads:
            thread.start()

    @property
    def elapsed(self) -> float:
        return time.monotonic() - self._started

    @property
    def stderr(self) -> str:
        gap = f"\n[{self._stderr_left_out} bytes left out]\n".encode() if self._stderr_left_out else b""
        middle = MAX_STDERR // 2
        return (self._stderr[:middle] + gap + self._stderr[middle:]).decode(errors="replace")

    @property
    def is_too_large(self) -> bool:
        return self.megabytes > self._limit

    def describe_memory(self) -> str:
        return f"the program used at least {self.megabytes:.0f} MB, and the limit is {self._limit} MB."

    def is_too_slow(self, limit: float) -> bool:
        return self.seconds > limit or self.stopwatch.waited > limit + _SPARE_WAITING_SECONDS

    def describe_time(self, limit: float) -> str:
        used = f"{self.seconds:.2f} s of processor time"
        if self.seconds > limit:
            return f"the program used {used}, and the limit is {limit:g} s."
        waited = f"{self.stopwatch.waited:.1f} s"
        return f"the program slept or waited for {waited}, and the limit is {limit:g} s. It used only {used}."

    def look(self) -> None:
        activity = self.tree.activity()
        self.seconds = max(self.seconds, activity.cpu_seconds)
        self.megabytes = max(self.megabytes, activity.resident_bytes / 2**20)
        self.stopwatch.note(self._look_at(activity.state))

    def _look_at(self, state: State) -> Look:
        passed = self._bytes_fed + self._bytes_read
        return Look(state, self.elapsed, self.seconds, psutil.cpu_times().idle, passed)

    def send(self, data: bytes | None) -> None:
        """Never blocks. None closes the program's input."""
        self._input.put(data)

    def receive(self, timeout: float) -> bytes | None:
        """More output; empty at its end; None if nothing came in time."""
        try:
            return self._output.get(timeout=timeout)
        except queue.Empty:
            if self._process.poll() is not None:
                self.tree.kill()  # a child may be holding the pipe open
            return None

    def status(self, timeout: float) -> int | None:
        with suppress(subprocess.TimeoutExpired):
            return self._process.wait(timeout)
        return None

    def stop(self) -> None:
        self.tree.kill()
        self._process.wait()
        before, after = self._spent_before, _spent()
        self.seconds = max(self.seconds, after.seconds - before.seconds)
        if after.megabytes > max(before.megabytes, after.own_megabytes):
            self.megabytes = max(self.megabytes, after.megabytes)
        self._done.set()
        self.send(None)
        for thread in self._threads:
            thread.join(_DRAIN_SECONDS)

    def _feed(self, pipe: IO[bytes]) -> None:
        with suppress(OSError), pipe:
            while (data := self._input.get()) is not None:
                rest = memoryview(data)
                while rest:
                    written = pipe.write(rest[:_CHUNK])
                    self._bytes_fed += written
                    rest = rest[written:]

    def _read(self, pipe: IO[bytes]) -> None:
        with pipe:
            chunk = b"start"
            while chunk and not self._done.is_set():
                chunk = pipe.read(_CHUNK)
                self._bytes_read += len(chunk)
                while not self._done.is_set():
                    with suppress(queue.Full):
                        self._output.put(chunk, timeout=0.05)
                        break

    def _listen(self, pipe: IO[bytes]) -> None:
        with pipe:
            while chunk := pipe.read(_CHUNK):
                self._stderr += chunk
                excess = max(0, len(self._stderr) - MAX_STDERR)
                del self._stderr[MAX_STDERR // 2 : MAX_STDERR // 2 + excess]
                self._stderr_left_out += excess


def _usage(template: str, **args: object) -> InputError:
    return InputError(Text(template, args))


@contextmanager
def scratch_folder() -> Iterator[Path]:
    with TemporaryDirectory(prefix="nimsolve-", ignore_cleanup_errors=True) as folder:
        yield Path(folder)


def _environment() -> dict[str, str]:
    """Modules and classes are still found in the student's folder, and nothing is cached there."""
    # A judge's pipes are buffered; with this set, Python would hide a missing flush.
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONUNBUFFERED"}
    for name in ("PYTHONPATH", "CLASSPATH"):
        folders = [*filter(None, environment.get(name, "").split(os.pathsep)), os.curdir]
        environment[name] = os.pathsep.join(map(os.path.abspath, folders))
    return {**environment, "PYTHONDONTWRITEBYTECODE": "1"}


@contextmanager
def _stack_of(megabytes: int) -> Iterator[None]:
    """For a child to inherit. Windows and macOS fix a program's stack when it is linked."""
    if sys.platform == "win32" or sys.platform == "darwin":
        yield
        return
    soft, hard = resource.getrlimit(resource.RLIMIT_STACK)
    with suppress(ValueError, OSError):
        resource.setrlimit(
            resource.RLIMIT_STACK, (megabytes << 20 if hard < 0 else min(hard, megabytes << 20), hard)
        )
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_STACK, (soft, hard))


@contextmanager
def running(runnable: Runnable, folder: Path, given: IO[bytes] | None = None) -> Iterator[Program]:
    """`given` is its whole input, as a file, which fast readers measure or map. Otherwise it is sent its input."""
    command, tree, pipe, spent = runnable.command, ProcessTree(), subprocess.PIPE, _spent()
    with _stopping_on_signals():
        try:
            with _stack_of(runnable.megabytes):
                process = subprocess.Popen(
                    command,
                    bufsize=0,
                    stdin=given or pipe,
                    stdout=pipe,
                    stderr=pipe,
                    cwd=folder,
                    env={**_environment(), "OUTPUT_PATH": str(folder / JUDGES_FILE)},
                    start_new_session=True,
                )
        except OSError as error:
            hint = (
                " Name its interpreter, or give its source: .c, .cpp, .py, .java or .pas."
                if os.path.isfile(command[0])
                else ""
            )
            raise _usage(
                "cannot run {name}: {why}.{hint}", name=command[0], why=error.strerror, hint=hint
            ) from None
        tree.adopt(process)
        program = Program(process, tree, runnable.megabytes, spent)
        try:
            yield program
        finally:
            program.stop()


@contextmanager
def _stopping_on_signals() -> Iterator[None]:
    """Turns the signals that would end us into an exit that cleans up first."""
    numbers = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
    previous = [signal.signal(number, lambda number, _frame: sys.exit(128 + number)) for number in numbers]
    try:
        yield
    finally:
        for number, handler in zip(numbers, previous, strict=True):
            signal.signal(number, handler)
