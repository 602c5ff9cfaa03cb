"""`nimsolve stress`: runs a program on generated files, and shrinks its first failure."""

import sys
import time
from argparse import Namespace
from collections.abc import Callable, Sequence
from itertools import count, islice, product
from pathlib import Path
from typing import Generic, NamedTuple

from solver import problems
from solver.cli import check, process
from solver.cli.progress import progress_bar
from solver.problems.checking import Verdict, judge
from solver.problems.problem import C, Problem
from solver.problems.shrinking import fewer, shrink, weight
from solver.problems.testing import strong_cases

_SHRINK_RUNS, _SHRINK_SECONDS = 1500, 30
_SPARE_OUTPUT = 1 << 20


class Failure(NamedTuple):
    kind: str
    message: str
    stderr: str
    verdict: Verdict | None = None


class _Trial(Generic[C]):
    def __init__(self, problem: Problem[C], command: Sequence[str], time_limit: float) -> None:
        self.problem, self._command, self._time_limit = problem, command, time_limit

    def failure(self, cases: Sequence[C]) -> Failure | None:
        room = 2 * sum(len(self.problem.answer(case)) for case in cases) + _SPARE_OUTPUT
        output, status = bytearray(), None
        with process.running(self._command) as program:
            program.send(self.problem.format_input(cases).encode())
            program.send(None)
            while program.elapsed < self._time_limit and len(output) <= room:
                chunk = program.receive(0.05)
                if chunk == b"":
                    status = program.status(max(0.0, self._time_limit - program.elapsed))
                    break
                output += chunk or b""
        if len(output) > room:
            return Failure(
                "flood", f"Output limit: the program wrote more than {room >> 10} KiB.", program.stderr
            )
        if status is None:
            return Failure(
                "hang",
                f"Time limit: the program was still running after {self._time_limit:g} s.",
                program.stderr,
            )
        if status:
            return Failure("crash", f"Crash: the program {process.describe_exit(status)}.", program.stderr)
        verdict = judge(self.problem, lambda: cases, output.decode(errors="replace"))
        if verdict.accepted:
            return None
        return Failure("wrong" if verdict.smallest else "form", str(verdict.summary), program.stderr, verdict)


def run(arguments: Namespace) -> int:
    trial = _Trial(problems.get(arguments.problem), arguments.program, arguments.time_limit)
    with progress_bar("Tests", arguments.runs) as bar:
        for seed in range(arguments.seed, arguments.seed + arguments.runs):
            cases = strong_cases(trial.problem, seed)
            if failure := trial.failure(cases):
                break
            bar.update()
    if failure is None:
        print(f"Accepted: the program passed all {arguments.runs} tests.")
        return 0
    diagnosis = failure.verdict.diagnosis if failure.verdict else ()
    print(f"Failed on the test of seed {seed}. {failure.message}", *diagnosis, sep="\n", flush=True)
    cases, failure = _shrunk(trial, cases, failure)
    _report(trial.problem.format_input(cases), len(cases), failure, arguments.save)
    return 1


def _shrunk(trial: _Trial[C], cases: list[C], failure: Failure) -> tuple[list[C], Failure]:
    """Keeps to the same kind of failure. A bug that needs an earlier case keeps that case."""
    problem, bar = trial.problem, progress_bar("Shrinking")
    # Each run of a program that hangs costs the whole time limit.
    deadline = time.monotonic() + (5 if failure.kind == "hang" else _SHRINK_SECONDS)

    def fails(candidate: list[C]) -> bool:
        nonlocal cases, failure
        if time.monotonic() > deadline:
            raise TimeoutError
        bar.update()
        found = trial.failure(candidate)
        if found and found.kind == failure.kind:
            cases, failure = candidate, found
            return True
        return False

    def in_place_of(index: int) -> Callable[[C], bool]:
        return lambda case: fails([*cases[:index], case, *cases[index + 1 :]])

    try:
        if len(cases) > 1 and not any(
            fails([case]) for case in sorted(cases, key=lambda case: weight(problem, case))
        ):
            while any(map(fails, fewer(cases))):
                pass
        if len(cases) == 2:
            # Such a bug often needs the two to fit each other, so they are also replaced together.
            tiny = [list(islice(problem.simpler(case), 6)) for case in cases]
            any(fails(list(pair)) for pair in product(*tiny))
        for index in range(len(cases)):
            shrink(problem, cases[index], in_place_of(index), _SHRINK_RUNS)
    except TimeoutError:
        bar.close()
        print("Shrinking ran out of time, so a smaller failing input may exist.")
    bar.close()
    return cases, failure


def _report(text: str, cases: int, failure: Failure, save: str | None) -> None:
    print(f"\nThe smallest failing input found:\n{check.clipped(text.rstrip())}")
    if failure.verdict and failure.verdict.smallest:
        where = f"Case {failure.verdict.smallest.number} is wrong" if cases > 1 else failure.message
        alone = ", but only beside another case. Is something not reset between cases?" if cases > 1 else ""
        print(f"\n{where}{alone}")
        check.explain(failure.verdict)
    else:
        print(f"\n{failure.message}")
    if failure.stderr:
        print(f"\nThe program's standard error:\n{failure.stderr.rstrip()}", file=sys.stderr)
    names = (Path(f"stress-failure{f'-{number}' if number > 1 else ''}.in") for number in count(1))
    path = Path(save) if save else next(name for name in names if not name.exists())
    path.write_bytes(text.encode())
    print(f"\nSaved as {path}")
