"""Problems at their judges' limits, beside what a student would write. It needs g++.

Each figure is processor time, and the median of several runs taken in turns. Every run is a new process, and the two
sides' outputs are compared.
"""

import compileall
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from random import Random
from statistics import median
from typing import NamedTuple

import solver
from benchmarks.report import show
from benchmarks.running import LAST_RELEASE, checkout_of
from benchmarks.solving import largest

RNG = Random(0)
YARDSTICKS = Path(__file__).with_name("yardsticks")

Job = Callable[[], tuple[float, list[bytes]]]
"""Gives its seconds and the words of its output."""


def process(command: list[object], given: Path, cwd: Path | None = None) -> Job:
    def run() -> tuple[float, list[bytes]]:
        with given.open("rb") as stdin:
            child = subprocess.Popen(list(map(str, command)), stdin=stdin, stdout=subprocess.PIPE, cwd=cwd)
            output = child.stdout.read()
            _pid, status, usage = os.wait4(child.pid, 0)
        assert status == 0, command
        return usage.ru_utime + usage.ru_stime, output.split()

    return run


def call(setup: str, expression: str, given: Path) -> Job:
    """The time of one expression of `text`, after the imports."""
    script = f"""import sys, time; text = sys.stdin.read(); {setup}
started = time.process_time(); output = {expression}; print(time.process_time() - started, output)"""

    def run() -> tuple[float, list[bytes]]:
        seconds, *output = process([sys.executable, "-c", script], given)()[1]
        return float(seconds), output

    return run


def ours(problem: str, given: Path, more: str = "") -> Job:
    setup = f"import solver; problem = solver.judging.problems.get({problem!r}); {more}"
    return call(setup, "solver.solve(problem, text).output", given)


def in_python(name: str, given: Path) -> Job:
    return call(f"sys.path.append({str(YARDSTICKS)!r}); import loops", f"loops.{name}(text)", given)


def medians(*jobs: Job, rounds: int = 5) -> list[float]:
    runs = [[job() for job in jobs] for _round in range(rounds)]
    assert all(output == runs[0][0][1] for run in runs for _seconds, output in run if output), (
        "the outputs differ"
    )
    return [median(seconds for seconds, _output in of_job) for of_job in zip(*runs, strict=True)]


def numbers(count: int) -> str:
    return f"{count}\n{' '.join(str(RNG.randint(1, 10**9)) for _number in range(count))}\n"


def signs(side: int) -> str:
    return f"{side} {side}\n" + "".join("".join(RNG.choices("+-", k=side)) + "\n" for _row in range(side))


class Search(NamedTuple):
    title: str
    loop: str
    description: str
    input_of: Callable[[int], str]
    size: int
    size_for_python: int


SEARCHES = [
    Search(
        "Subtract a square",
        "squares",
        "read x; start x; n -> n-k*k for k in 1..isqrt(n); print grundy",
        str,
        10**6,
        300_000,
    ),
    Search(
        "Grundy's game",
        "grundy",
        "read x; start x; n -> [a, n-a] for a in 1..(n-1)/2; print grundy",
        str,
        30_000,
        20_000,
    ),
    Search(
        "Cutting a sheet",
        "sheet",
        "read x; start (x, x); w,h -> [(k,h),(w-k,h)] for k in 2..w-2; [(w,k),(w,h-k)] for k in 2..h-2; print grundy",
        str,
        200,
        200,
    ),
    Search(
        "DP L by indices",
        "ends",
        "read n; read a[n]; start (0, n); l,r -> (l+1,r) gain a[l] if l < r; (l,r-1) gain a[r-1] if l < r; print lead",
        numbers,
        3000,
        3000,
    ),
    Search(
        "ABC 201 D",
        "grid",
        'read h, w; read a[h] in word("+-", w); start (0, 0); r,c -> (y,x) gain (1 if a[y][x] == "+" else -1) '
        "for y,x in {(r+1,c), (r,c+1)} if y < h and x < w; print lead",
        signs,
        2000,
        2000,
    ),
]


def searches(folder: Path) -> None:
    program, given = folder / "loops", folder / "input"
    subprocess.run(["g++", "-O2", "-o", program, YARDSTICKS / "loops.cpp"], check=True)
    for one in SEARCHES:
        cold, warm = (ours(one.description, given, more) for more in ("", "import wasmtime"))
        given.write_text(one.input_of(one.size_for_python))
        mine, loaded, theirs = medians(cold, warm, in_python(one.loop, given), rounds=3)
        figures = (
            f"{mine:.3f} s, {theirs / mine:.1f}× as fast as Python (at least 10×); {theirs / loaded:.1f}×"
        )
        show(
            f"{one.title} at {one.size_for_python}",
            f"{figures} once wasmtime is imported",
            theirs >= 10 * mine,
        )
        given.write_text(one.input_of(one.size))
        mine, loaded, theirs = medians(cold, warm, process([program, one.loop], given))
        figures = f"{mine:.3f} s, {mine / theirs:.1f}× the time of C++ (at most 10×); {loaded / theirs:.1f}×"
        show(f"{one.title} at {one.size}", f"{figures} once wasmtime is imported", mine <= 10 * theirs)


def lists(folder: Path) -> None:
    given = folder / "input"
    for title, loop, rule, size in [
        ("DP L by slices at 200", "slices", "p[1:] gain p[0] if p; p[:-1] gain p[-1] if p", 200),
        ("Subsets of 16", "subsets", "p[:i] + p[i+1:] gain p[i] * len(p) % 7 for i in range(len(p))", 16),
    ]:
        given.write_text(numbers(size))
        description = f"read n; read a[n]; start a; p -> {rule}; print lead"
        mine, theirs = medians(ours(description, given), in_python(loop, given))
        show(
            title, f"{mine:.3f} s, {mine / theirs:.1f}× a memoised function (at most 2×)", mine <= 2 * theirs
        )


def heaps(folder: Path) -> None:
    """The rules of the other two formats have no formula that a description could be answered by."""
    given, reads = folder / "input", "cases T; read n; read a[n]; parts a; "
    described = {
        "cses-nim": reads + "h -> h-k for k in 1..h",
        "cses-nim2": reads + "h -> h-k for k in 1..3",
        "mmmgame": reads + "h -> h-k for k in 1..h; stuck wins; say John | Brother",
    }
    for key in (*described, "cses-stair", "cses-another"):
        given.write_text(largest(key, 1))
        for title, problem in ((key, key), ("  its description", described.get(key))):
            if problem:
                mine, theirs = medians(
                    ours(problem, given), in_python(key.replace("-", "_"), given), rounds=7
                )
                show(
                    title, f"{mine:.3f} s, {mine / theirs:.1f}× plain Python (at most 2×)", mine <= 2 * theirs
                )


def whole_processes(folder: Path) -> None:
    given = folder / "input"
    given.write_text(largest("nim-product", 1))
    command = [sys.executable, "-m", "solver", "solve", "--problem", "nim-product"]
    with checkout_of(LAST_RELEASE) as release:
        mine, theirs = medians(process(command, given), process(command, given, cwd=release), rounds=3)
    show(
        "10^6 nim-products",
        f"{mine:.2f} s, {mine / theirs:.2f}× {LAST_RELEASE} (at most 0.5×)",
        mine <= theirs / 2,
    )
    given.write_text(largest("winstrat", 1))
    commands = [Path(sys.executable).with_name("nimsolve"), "solve"], [sys.executable, "-c", "pass"]
    mine, bare = medians(*(process(command, given) for command in commands), rounds=61)
    figures = f"{mine * 1e3:.0f} ms, {mine / bare:.1f}× a bare interpreter (at most 3×)"
    show("nimsolve solve on WINSTRAT", figures, mine <= 3 * bare)


if __name__ == "__main__":
    compileall.compile_dir(Path(solver.__file__).parent, quiet=1)  # as installing a wheel does
    with tempfile.TemporaryDirectory() as scratch:
        for part in (searches, lists, heaps, whole_processes):
            if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
                part(Path(scratch))
