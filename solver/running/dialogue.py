"""One game between the judge and a running program.

The verdict follows the order of the messages, never a race between exits. The first that applies
wins: a violation in the output; a limit; a crash; too little or too much output; accepted.
"""

import sys
from argparse import Namespace
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from solver.core.text import quoted
from solver.interactive.interactor import Interactor, Outcome
from solver.running import process
from solver.running.process import Program
from solver.running.programs import Runnable

J = TypeVar("J", bound=Interactor, covariant=True)
K = TypeVar("K", bound=Interactor)

IDLE_SECONDS = 2.0
MAX_LINE = 1000
_LOOK_EVERY = 0.1

FLUSH_ADVICE = """\
A line that is written but not flushed stays in the program's buffer, and the judge never sees it.
Flush after every line:
  C++     cout << endl;  or  fflush(stdout);
  Python  print(..., flush=True)
  Java    System.out.flush();
  Pascal  flush(output);
If it does flush, check whose turn it is: the judge is waiting for a line, and sends nothing until it has one."""


@dataclass(frozen=True)
class Conversation(Generic[J]):
    judge: J
    verdict: Outcome
    why: str
    last_line: str | None
    """A line that the judge heard and did not reply to."""
    stderr: str
    lines: Sequence[tuple[str, str]]
    """Each with > if it came from the program, or < if from the judge."""


class _Limit(Exception):
    def __init__(self, verdict: Outcome) -> None:
        self.verdict = verdict


class _Listener:
    """Reads lines, and raises `_Limit` once the program is idle or out of time."""

    def __init__(self, program: Program, time_limit: float) -> None:
        self.partial, self.closed = b"", False
        self._program, self._time_limit = program, time_limit
        self._looked_at = 0.0

    def lines(self) -> Iterator[str]:
        while not self.closed:
            chunk = self._program.receive(_LOOK_EVERY)
            if chunk is not None:
                self.closed = not chunk
                *whole, self.partial = (self.partial + chunk).split(b"\n")
                if self.closed or len(self.partial) > MAX_LINE:
                    whole, self.partial = [*whole, self.partial], b""
                yield from (line.decode(errors="replace").strip() for line in whole if line.strip())
            self._check_limits()

    def exit_status(self) -> int:
        while (status := self._program.status(_LOOK_EVERY)) is None:
            self._check_limits()
        return status

    def _check_limits(self) -> None:
        now = self._program.elapsed
        if now - self._looked_at < _LOOK_EVERY:
            return
        self._looked_at = now
        self._program.look()
        if self._program.is_too_large:
            raise _Limit(Outcome.MEMORY_LIMIT)
        if self._program.stopwatch.silent > IDLE_SECONDS:
            raise _Limit(Outcome.IDLE)
        if self._program.is_too_slow(self._time_limit):
            raise _Limit(Outcome.TIME_LIMIT)


def play(runnable: Runnable, judge: K, time_limit: float) -> Conversation[K]:
    last_line = extra = limit = None
    status, verdict, why = 0, Outcome.ACCEPTED, ""
    lines = [("<", said) for said in judge.says]
    with process.scratch_folder() as folder, process.running(runnable, folder) as program:
        listener = _Listener(program, time_limit)
        _send(program, judge)
        try:
            for line in listener.lines():
                if judge.verdict:
                    extra = extra or line
                    continue
                judge = judge.hear(line)
                program.stopwatch.note_answer()
                lines += [(">", line), *(("<", said) for said in judge.says)]
                _send(program, judge)
                last_line = None if judge.says else line
                if judge.verdict:
                    program.send(None)
                if judge.verdict not in (None, Outcome.ACCEPTED):
                    break
            else:
                status = listener.exit_status()
        except _Limit as reached:
            limit = reached.verdict
    if judge.verdict and judge.verdict is not Outcome.ACCEPTED:
        verdict, why = judge.verdict, str(judge.why)
    elif limit is Outcome.IDLE:
        verdict, why = limit, _why_idle(judge, listener)
    elif limit is Outcome.MEMORY_LIMIT or program.is_too_large:
        verdict, why = Outcome.MEMORY_LIMIT, f"In all, {program.describe_memory()}"
    elif limit:
        verdict, why = limit, f"In all, {program.describe_time(time_limit)}"
        why += " Is there an endless loop?" if program.seconds > time_limit else ""
    elif status:
        verdict, why = Outcome.CRASH, f"The program {process.describe_exit(status)}."
    elif not judge.verdict:
        verdict, why = Outcome.EARLY_END, f"The program's output ended before it had {judge.goal}."
    elif extra:
        verdict, why = Outcome.EXTRA_OUTPUT, f'After the game was over, the program wrote "{quoted(extra)}".'
    return Conversation(judge, verdict, why, last_line, program.stderr, lines)


def pass_on_errors(result: Conversation[Interactor]) -> None:
    sys.stdout.flush()
    sys.stderr.write(result.stderr and f"The program's standard error:\n{result.stderr}")
    sys.stderr.flush()


def limit_flags(result: Conversation[Interactor], arguments: Namespace) -> list[str]:
    """What a replay needs in order to fail in the same way."""
    if result.verdict is Outcome.MEMORY_LIMIT:
        return ["--memory-limit", str(arguments.memory_limit)]
    return ["--time-limit", f"{arguments.time_limit:g}"] if result.verdict is Outcome.TIME_LIMIT else []


def _send(program: Program, judge: Interactor) -> None:
    for line in judge.says:
        program.send(f"{line}\n".encode())


def _why_idle(judge: Interactor, listener: _Listener) -> str:
    if judge.verdict or listener.closed:
        return "The program had nothing more to say, but did not exit."
    why = f"The program wrote no line for {IDLE_SECONDS:g} s, and is waiting rather than working."
    if unfinished := listener.partial.decode(errors="replace").strip():
        why += f' It wrote "{quoted(unfinished)}" with no line break after it.'
    return f"{why}\n{FLUSH_ADVICE}"
