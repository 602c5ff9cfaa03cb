"""Long periods of octal games, and what it costs to refuse a runaway."""

import json
import subprocess
import sys
from collections.abc import Callable
from operator import xor
from pathlib import Path
from typing import Any

from benchmarks.report import show
from benchmarks.solving import best, fresh
from tests.solver.language.test_safety import RUNAWAYS


def least_missing(seen: set[int]) -> int:
    value = 0
    while value in seen:
        value += 1
    return value


def plain_16(last: int) -> list[int]:
    """The octal game .16, with each heap's splits done at the speed of `map`."""
    values = [0, 1, 0]
    for n in range(3, last + 1):
        rest = n - 2
        splits = map(xor, values[1 : rest // 2 + 1], values[rest - 1 : (rest - 1) // 2 : -1])
        values.append(least_missing({values[rest], *splits}))
    return values


def long_periods() -> None:
    def command(*arguments: str) -> Callable[[], object]:
        def run() -> None:
            program = Path(sys.executable).with_name("nimsolve")
            output = subprocess.run(
                [program, "grundy", *arguments, "--json"], capture_output=True, check=True
            )
            found[arguments[0]] = json.loads(output.stdout)

        return run

    found: dict[str, Any] = {}
    ours, theirs = best(command("0.16"), lambda: plain_16(25_000), rounds=1)
    assert plain_16(99) == found["0.16"]["values"][:100]
    figures = f"{ours:.1f} s, {ours / theirs:.1f}× the plain method to 25,000 (at most 2×)"
    show("nimsolve grundy 0.16", figures, ours <= 2 * theirs and found["0.16"]["period"] == 149459)
    for code, period in (("0.56", 144), ("0.127", 4)):
        (seconds,) = best(command(code), rounds=1)
        show(
            f"nimsolve grundy {code}",
            f"{seconds:.1f} s, period {found[code]['period']}",
            found[code]["period"] == period,
        )
    (seconds,) = best(command("grundy", "--upto", "100000"), rounds=1)
    show("nimsolve grundy grundy --upto 100000", f"{seconds:.1f} s")


def runaways() -> None:
    setup = "import contextlib, solver.explaining.analysis, solver.language.parser"
    costs = [
        fresh(setup, f"with contextlib.suppress(ValueError): solver.analyze({rule!r}, {position!r})", 1)
        for rule, position, _cause in RUNAWAYS
    ]
    seconds, megabytes = map(max, zip(*costs, strict=True))
    figures = f"{seconds:.1f} s and {megabytes:.0f} MB at most, of {len(costs)} (about 5 s and 150 MB)"
    show("Refusing a runaway rule", figures, seconds <= 5 and megabytes <= 150)


if __name__ == "__main__":
    long_periods()
    runaways()
