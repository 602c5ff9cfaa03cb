"""What both kinds of stress test tell of a program."""

import sys
from collections.abc import Sequence
from itertools import count
from pathlib import Path

from solver.cli.check import clipped
from solver.running.batch import Execution, Exit

_PRINTED_LINES = 20


def accepted(runs: Sequence[Execution]) -> None:
    passed = f"all {len(runs)} tests" if len(runs) > 1 else "the test"
    print(f"Accepted: the program passed {passed}.")
    usage(runs)


def usage(runs: Sequence[Execution]) -> None:
    seconds, megabytes = max(run.seconds for run in runs), max(run.megabytes for run in runs)
    print(f"Longest time: {seconds:.2f} s. Peak memory seen: {max(1, round(megabytes))} MB.")


def last_words(run: Execution) -> None:
    if run.output_file:
        print(f"\nThe program's output was read from the file {run.output_file}.")
    if run.ending not in (Exit.FINISHED, Exit.FLOODED) and run.output.strip():
        lines = run.output.rstrip().split("\n")
        skipped = [f"[{len(lines) - _PRINTED_LINES} earlier lines]"] if len(lines) > _PRINTED_LINES else []
        print("\nBefore that it printed:", *skipped, clipped("\n".join(lines[-_PRINTED_LINES:])), sep="\n")
    if run.stderr:
        sys.stdout.flush()
        print(f"\nThe program's standard error:\n{_both_ends(run.stderr.rstrip())}", file=sys.stderr)


def _both_ends(text: str) -> str:
    lines = text.split("\n")
    half = _PRINTED_LINES // 2
    if len(lines) <= 2 * _PRINTED_LINES:
        return text
    return "\n".join([*lines[:half], "[…]", *lines[-half:]])


def save(data: bytes, chosen: str | None) -> None:
    names = (Path(f"stress-failure{f'-{number}' if number > 1 else ''}.in") for number in count(1))
    path = Path(chosen) if chosen else next(name for name in names if not name.exists())
    path.write_bytes(data)
    print(f"\nSaved as {path}")
