"""The solver beside its yardsticks, in one run. Each time is the best of several, taken in turns."""

import compileall
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from itertools import combinations
from pathlib import Path
from random import Random
from statistics import mean, median

import ogdoad

import solver
from benchmarks.report import show
from solver import games
from solver.judging import problems
from solver.judging.testing import largest_cases

RNG = Random(0)
_DRAWN_GAMES, _SCALING_SECONDS, _FEWEST_RUNS = ("graph", "hackenbush"), 4, 1


def best(*jobs: Callable[[], object], rounds: int) -> list[float]:
    def timed(job: Callable[[], object]) -> float:
        started = time.perf_counter()
        job()
        return time.perf_counter() - started

    return [min(times) for times in zip(*([timed(job) for job in jobs] for _ in range(rounds)), strict=True)]


def fresh(setup: str, statement: str, rounds: int) -> tuple[float, float]:
    """Seconds for a statement in a new interpreter, and the MB by which it raised the peak memory."""
    script = f"""
import time
def peak():
    return int(next(line for line in open("/proc/self/status") if line.startswith("VmHWM")).split()[1]) / 1024
{setup}
open("/proc/self/clear_refs", "w").write("5")
before, started = peak(), time.perf_counter()
{statement}
print(time.perf_counter() - started, peak() - before)
"""
    runs = [
        subprocess.run([sys.executable, "-c", script], capture_output=True, check=True) for _ in range(rounds)
    ]
    seconds, megabytes = zip(*(map(float, run.stdout.split()) for run in runs), strict=True)
    return min(seconds), min(megabytes)


def largest(key: str, scale: int) -> str:
    """An input at `scale` times the judge's limit on its size."""

    def numbers(count: int, top: int, low: int = 1) -> str:
        return " ".join(str(RNG.randint(low, top)) for _ in range(count))

    def board() -> str:
        return "999\n99\n" + "".join(
            f"{100 + n // 899} {100 + n % 899}\n" for n in RNG.sample(range(899**2), 99)
        )

    match key:
        case "winstrat":
            return f"{20 * scale}\n" + "".join(board() for _ in range(20 * scale))
        case "cses-sticks":  # odd moves make every other heap lost, the most work
            return f"{10**6 * scale} 100\n{' '.join(map(str, range(1, 200, 2)))}\n"
        case "mmmgame":
            return f"{474 * scale}\n" + "".join(f"47\n{numbers(47, 4747)}\n" for _ in range(474)) * scale
        case "poj-wythoff":  # its statement sets no limit on the lines
            return "".join(f"{numbers(2, 10**9)}\n" for _ in range(10**5)) * scale
        case "cses-grundy":
            return f"{10**5 * scale}\n" + f"{numbers(10**5, 10**6)}\n" * scale
        case "dp-k":
            return f"100 {10**5 * scale}\n{' '.join(map(str, range(1, 200, 2)))}\n"
        case "snim" | "bachet" | "euclid" | "bowling-pins" | "deforestation" | "parigame":
            problem = problems.get(key)
            return problem.format_input(largest_cases(problem, 1) * scale)
        case "nim-product":
            return f"{10**6 * scale}\n" + "".join(f"{numbers(2, 2**64 - 1)}\n" for _ in range(10**6)) * scale
    return f"{200_000 * scale}\n" + "".join(f"1\n{numbers(1, 10**9)}\n" for _ in range(200_000)) * scale


def winstrat(file: Path) -> None:
    file.write_text(data := largest("winstrat", 1))
    ours, split = best(
        lambda: solver.solve("winstrat", data), lambda: list(map(int, data.split())), rounds=300
    )
    show(
        "solve, largest WINSTRAT",
        f"{ours * 1e3:.2f} ms, {ours / split:.1f}× splitting (at most 10×)",
        ours <= 10 * split,
    )
    cold, _ = fresh(f"import solver; data = open({str(file)!r}).read()", "solver.solve('winstrat', data)", 5)
    show("  its first call", f"{cold * 1e3:.1f} ms (the judge allows 19)")
    commands = [Path(sys.executable).with_name("nimsolve"), "solve", file], [sys.executable, "-c", "pass"]
    whole, bare = best(
        *(lambda c=c: subprocess.run(c, stdout=subprocess.DEVNULL, check=True) for c in commands), rounds=40
    )
    show(
        "nimsolve solve",
        f"{whole * 1e3:.0f} ms, {whole / bare:.1f}× python -c pass (at most 3.5×)",
        whole <= 3.5 * bare,
    )


def products() -> None:
    pairs = [(RNG.getrandbits(64), RNG.getrandbits(64)) for _ in range(50_000)]

    def with_(multiply: Callable[[int, int], int]) -> Callable[[], list[int]]:
        return lambda: [multiply(a, b) for a, b in pairs]

    assert with_(solver.nim_product)() == with_(ogdoad.nim_mul)()
    ours, theirs = best(with_(solver.nim_product), with_(ogdoad.nim_mul), rounds=9)
    figures = f"{ours / len(pairs) * 1e6:.2f} µs, {theirs / ours:.2f}× as fast as ogdoad (at least 1.2×)"
    show("64-bit nim_product", figures, theirs >= 1.2 * ours)


def with_holes(*holes: int) -> str:
    """A 5×5 Cram board."""
    return "/".join("".join("#" if 5 * row + n in holes else "." for n in range(5)) for row in range(5))


def _boards_with_holes(count: int) -> list[str]:
    """One of each, up to symmetry."""
    cram = games.get("cram")
    boards = (with_holes(*holes) for holes in combinations(range(25), count))
    return list(
        {cram.symmetry.identity(cram.notation.parse_position(board)): board for board in boards}.values()
    )


def cram() -> None:
    ours, _ = fresh("import solver.explaining.analysis", "solver.analyze('cram', '4x5').value", 3)
    theirs, _ = fresh("from pycgt import rulesets", "rulesets.cram.rectangle(4, 5)", 3)
    show(
        "Cram 4×5, cold",
        f"{ours * 1e3:.0f} ms, {theirs / ours:.0f}× as fast as pycgt (at least 20×)",
        theirs >= 20 * ours,
    )
    setup = """
from bot.core.players import BOT, Person, Place
from bot.matches.model import match, play, timer, turns
def start(board, *players):
    terms = {"place": Place(1, 1, "en"), "clock": 60, "timer": timer.Waiting(60), "occasion": match.Casual(0)}
    return turns.begin(match.Match(play=play.BoardPlay("cram", board), players=players, **terms)).match
"""
    # Up to symmetry, every first domino, and every board with at most two holes.
    dominoes = ["a1 b1", "b1 c1", "a2 b2", "b2 c2", "a3 b3", "b3 c3"]
    boards = [board for count in range(3) for board in _boards_with_holes(count)]
    jobs = {
        f"the reply to {move}": f"turns.advance(start('5x5', Person(1), BOT), {move!r})" for move in dominoes
    }
    jobs |= {f"the first move on {board}": f"start({board!r}, BOT, Person(1))" for board in boards}
    suspects = sorted(jobs, key=lambda job: fresh(setup, jobs[job], 1)[0])[-3:]
    seconds, slowest = max((fresh(setup, jobs[job], 3)[0], job) for job in suspects)
    show(
        f"Cram, the slowest of {len(jobs)} moves, cold", f"{seconds:.1f} s (under 2), {slowest}", seconds < 2
    )


def _pieces(game: str, size: int) -> str:
    """A cycle with a random tree on it, or a long graph with two arrows out of each vertex."""
    if game == "hackenbush":
        tree = (f"{RNG.randrange(vertex)}-{vertex}" for vertex in range(size // 2, size - 1000))
        stalk = "-".join(
            map(str, [0, *range(size - 1000, size)])
        )  # makes it won, so the cycle's cuts are tried
        return f"{'-'.join(map(str, range(size // 2)))}-0 {' '.join(tree)} {stalk}"
    arrows = (f"{vertex}>{vertex + step}" for vertex in range(size // 2) for step in (1, RNG.randint(2, 9)))
    return " ".join(arrows) + ": 0 1"


def scaling(folder: Path) -> None:
    for key in (*problems.KEYS, *_DRAWN_GAMES):
        if sys.argv[2:] and key not in sys.argv[2:]:
            continue
        files = [folder / "limit", folder / "tenfold"]
        for file, scale in zip(files, (1, 10), strict=True):
            file.write_text(_pieces(key, 10**5 * scale) if key in _DRAWN_GAMES else largest(key, scale))
        # Imports and tables come first, so that they do not pad the cost at the limit.
        if key in _DRAWN_GAMES:
            # Every winning move, since the first may be found early by luck.
            setup = "import solver.explaining.analysis"
            statement = f"solver.analyze({key!r}, open({{!r}}).read()).winning_moves"
        else:
            operand = 2**63 if key == "nim-product" else 2
            setup = f"import solver; solver.judging.problems.get({key!r}); solver.nim_product({operand}, 3)"
            statement = f"solver.solve({key!r}, open({{!r}}, 'rb').read())"
        # A shared machine's speed drifts, so each long run is set beside the short runs on either side of it.
        runs, ends = [], time.perf_counter() + _SCALING_SECONDS
        while len(runs) < _FEWEST_RUNS or time.perf_counter() < ends:
            before, tenfold, after = (fresh(setup, statement.format(str(files[n])), 1) for n in (0, 1, 0))
            runs.append((*map(mean, zip(before, after, strict=True)), *tenfold))
        seconds, memory, _seconds_10, memory_10 = map(median, zip(*runs, strict=True))
        # Below a few megabytes the peak does not move, as the interpreter has that much to spare.
        times, more = median(run[2] / run[0] for run in runs), memory_10 / max(memory, 1)
        figures = (
            f"{seconds:.3f} s and {memory:.0f} MB at the limit; "
            f"at ten times it, {times:.1f}× and {more:.1f}× (at most 12×)"
        )
        show(key, figures, max(times, more) <= 12)


if __name__ == "__main__":
    print(f"Python {sys.version.split()[0]}, {os.cpu_count()} cores")
    compileall.compile_dir(Path(solver.__file__).parent, quiet=1)  # as installing a wheel does
    with tempfile.TemporaryDirectory() as folder:
        parts = {
            "winstrat": lambda: winstrat(Path(folder, "input")),
            "products": products,
            "cram": cram,
            "scaling": lambda: scaling(Path(folder)),
        }
        for name in sys.argv[1:2] or parts:
            parts[name]()
