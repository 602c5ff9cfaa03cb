"""The commands and flags of `nimsolve`."""

from argparse import ArgumentParser, ArgumentTypeError, HelpFormatter, Namespace
from collections.abc import Callable

from solver.judging import problems

_GAME = 'a key such as nim, a set 1,3,4, an octal code 0.137, a rule "n -> n-1; n-3", or a .py file'
_LAYOUT = (
    "with --game: cases (default: T, then n and n parts for each), single (n and n parts), "
    "each (T, then a part a case) or lines (a part a case, to the end)"
)


def _formatter(prog: str) -> HelpFormatter:
    """A fixed width, since asking for the terminal's imports shutil: a tenth of a whole `solve`."""
    return HelpFormatter(prog, width=80)


def parse(argv: list[str]) -> Namespace:
    parser = ArgumentParser(
        prog="nimsolve", formatter_class=_formatter, description="Solve, explain and test Nim-like problems."
    )
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, summary: str, *, judged: bool = False) -> ArgumentParser:
        added = commands.add_parser(name, help=summary, description=summary, formatter_class=_formatter)
        if judged:
            added.add_argument(
                "--problem",
                metavar="P",
                help=f"one of {', '.join(problems.KEYS)} (default: {problems.DEFAULT})",
            )
            added.add_argument("--game", help=f"in place of --problem: {_GAME}")
            added.add_argument("--layout", help=_LAYOUT)
            added.add_argument(
                "--words", metavar="WIN,LOSS", help="with --game: its two answers (default: first,second)"
            )
            added.add_argument(
                "--range",
                metavar="A..B",
                help="with --game: the numbers that tests use (default: 1..100 for one number)",
            )
        return added

    solve = command("solve", "print the judge's output for an input", judged=True)
    solve.add_argument("file", nargs="?", default="-", metavar="FILE", help="default: standard input")
    solve.add_argument("--explain", action="store_true", help="explain each case, on standard error")

    analyze = command("analyze", "say who wins a position, how and why")
    analyze.add_argument("game", metavar="GAME", help=_GAME)
    analyze.add_argument(
        "position", nargs="+", metavar="POSITION", help='such as "3 4 5"; - reads it from standard input'
    )
    analyze.add_argument("--json", action="store_true", help="print one JSON object")

    tests = command("tests", "print a strong test input", judged=True)
    tests.add_argument("--seed", type=int, default=1, metavar="N", help="default: %(default)s")
    tests.add_argument("--largest", action="store_true", help="the most cases allowed, to test speed")

    check = command("check", "compare a program's output with ours, and say what went wrong", judged=True)
    check.add_argument("input", metavar="INPUT")
    check.add_argument("output", metavar="OUTPUT", help="- is standard input")

    stress = command("stress", "run a program on strong tests, and shrink its first failure", judged=True)
    stress.add_argument(
        "--runs", type=_within(int, 1, 10**6), metavar="N", help="default: 20, or more where tests are small"
    )
    stress.add_argument(
        "--seed", type=int, default=1, metavar="N", help="the first test's seed (default: %(default)s)"
    )
    stress.add_argument("--save", metavar="FILE", help="default: a new stress-failure.in")
    stress.add_argument(
        "--files", metavar="NAME", help="the program reads NAME.INP and writes NAME.OUT; or IN,OUT"
    )
    stress.add_argument(
        "--generator", metavar="CMD", help="for any other problem: prints a test, given a seed"
    )
    stress.add_argument(
        "--reference", metavar="CMD", help="with --generator: a solution that is known to be right"
    )
    _add_program(stress, None, None)
    for comparing in (check, stress):
        comparing.add_argument(
            "--ignore-case", action="store_true", help="take Yes for YES, as some judges do"
        )

    for testing in (tests, stress):
        testing.add_argument(
            "--claim",
            metavar="FORMULA",
            help="with --game: a formula that answers the cases too large to search",
        )

    claim = command("claim", "test a guessed formula against search, and give its smallest counterexample")
    claim.add_argument("--game", required=True, help=_GAME)
    claim.add_argument(
        "formula",
        nargs="+",
        metavar="FORMULA",
        help="a condition for a win, or a lead or Grundy value: n%%3 != 0",
    )

    interact = command("interact", "judge an interactive program that guesses a number, or duels in a game")
    interact.add_argument(
        "--protocol",
        metavar="NAME",
        help="classic (default), reversed, codeforces, cses, kattis, dmoj, or the duel abc278g",
    )
    interact.add_argument("--secret", type=int, metavar="N", help="play this one secret")
    interact.add_argument(
        "--game", help="duel the perfect opponent in a game: a key, a set, an octal code or a rule"
    )
    interact.add_argument("--position", help="duel from this one start")
    _add_program(interact, 5.0, 1024)

    grundy = command("grundy", "print the Grundy values of a game of one or two numbers, and their pattern")
    grundy.add_argument("rule", metavar="GAME", help=_GAME)
    grundy.add_argument(
        "--upto", type=int, metavar="N", help="the last number to look at and print, however long it takes"
    )
    output = grundy.add_mutually_exclusive_group()
    output.add_argument("--json", action="store_true", help="print one JSON object")
    output.add_argument("--csv", action="store_true", help="print the values as CSV")
    output.add_argument("--mex", metavar="PART", help="show how one value comes about, such as 12 or 3,5")

    return parser.parse_args(argv)


def _add_program(parser: ArgumentParser, seconds: float | None, megabytes: int | None) -> None:
    """A default of None is the problem's own."""
    parser.add_argument(
        "--time-limit",
        type=_within(float, 0.01, 3600),
        default=seconds,
        metavar="SECONDS",
        help="of processor time (default: 5, or the judge's if that is more)",
    )
    parser.add_argument(
        "--memory-limit",
        type=_within(int, 16, 1 << 16),
        default=megabytes,
        metavar="MB",
        help="also the stack's size (default: the judge's, or 1024)",
    )
    parser.add_argument(
        "program",
        nargs="+",
        metavar="COMMAND",
        help="a .c, .cpp, .py, .java or .pas file; or after --, the command that runs the program",
    )


def _within(kind: Callable[[str], float], low: float, high: float) -> Callable[[str], float]:
    def number(text: str) -> float:
        if not low <= (value := kind(text)) <= high:
            raise ArgumentTypeError(f"expected a number from {low} to {high}")
        return value

    return number
