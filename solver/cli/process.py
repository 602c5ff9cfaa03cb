"""Running a user's program so that it can neither hang us nor outlive us.

Threads own the pipes, since those cannot be polled on Windows, and every buffer is bounded.
"""

import os
import queue
import shlex
import shutil
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import IO

from solver.cli.process_tree import ProcessTree
from solver.text import InputError, Text

MAX_STDERR = 16 << 10
_CHUNK = 1 << 16


def shell_words(command: Sequence[str]) -> str:
    return subprocess.list2cmdline(command) if sys.platform == "win32" else shlex.join(command)


def describe_exit(status: int) -> str:
    if status >= 0:
        return f"exited with status {status}"
    with suppress(ValueError):
        return f"was killed by {signal.Signals(-status).name}"
    return f"was killed by signal {-status}"


class Program:
    def __init__(self, process: "subprocess.Popen[bytes]", tree: ProcessTree) -> None:
        assert process.stdin and process.stdout and process.stderr
        self._process, self.tree = process, tree
        self._started = time.monotonic()
        self._stderr = bytearray()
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
        ]
        for thread in self._threads:
            thread.start()

    @property
    def elapsed(self) -> float:
        return time.monotonic() - self._started

    @property
    def stderr(self) -> str:
        text = self._stderr[:MAX_STDERR].decode(errors="replace")
        if len(self._stderr) > MAX_STDERR:
            text += f"\n[standard error cut at {MAX_STDERR >> 10} KiB]\n"
        return text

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
        self._done.set()
        self.send(None)
        for thread in self._threads:
            thread.join(1)

    def _feed(self, pipe: IO[bytes]) -> None:
        with suppress(OSError), pipe:
            while (data := self._input.get()) is not None:
                rest = memoryview(data)
                while rest:
                    rest = rest[pipe.write(rest[:_CHUNK]) :]

    def _read(self, pipe: IO[bytes]) -> None:
        with pipe:
            chunk = b"start"
            while chunk and not self._done.is_set():
                chunk = pipe.read(_CHUNK)
                while not self._done.is_set():
                    with suppress(queue.Full):
                        self._output.put(chunk, timeout=0.05)
                        break

    def _listen(self, pipe: IO[bytes]) -> None:
        with pipe:
            while chunk := pipe.read(_CHUNK):
                self._stderr += chunk[: MAX_STDERR + 1 - len(self._stderr)]


def _usage(template: str, **args: object) -> InputError:
    return InputError(Text(template, args))


@contextmanager
def running(command: Sequence[str]) -> Iterator[Program]:
    # A judge's pipes are buffered; with this set, Python would hide a missing flush.
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONUNBUFFERED"}
    tree, pipe = ProcessTree(), subprocess.PIPE
    with _stopping_on_signals():
        try:
            process = subprocess.Popen(
                [shutil.which(command[0]) or command[0], *command[1:]],
                bufsize=0,
                stdin=pipe,
                stdout=pipe,
                stderr=pipe,
                env=environment,
                start_new_session=True,
            )
        except OSError as error:
            hint = (
                " Compile it first, or name its interpreter; a program in this folder is written ./name."
                if os.path.isfile(command[0])
                else ""
            )
            raise _usage(
                "cannot run {name}: {why}.{hint}", name=command[0], why=error.strerror, hint=hint
            ) from None
        tree.adopt(process)
        program = Program(process, tree)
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
