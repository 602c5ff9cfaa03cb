"""The commands and flags of `nimsolve`."""

from argparse import ArgumentParser, Namespace

from solver import problems


def parse(argv: list[str]) -> Namespace:
    parser = ArgumentParser(prog="nimsolve", description="Solve, explain and test Nim-like problems.")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, summary: str, *, judged: bool = False) -> ArgumentParser:
        added = commands.add_parser(name, help=summary, description=summary)
        if judged:
            added.add_argument(
                "--problem",
                default=problems.DEFAULT,
                metavar="P",
                help=f"one of {', '.join(problems.KEYS)} (default: %(default)s)",
            )
        return added

    solve = command("solve", "print the judge's output for an input", judged=True)
    solve.add_argument("file", nargs="?", default="-", metavar="FILE", help="default: standard input")
    solve.add_argument("--explain", action="store_true", help="explain each case, on standard error")

    analyze = command("analyze", "say who wins a position, how and why")
    analyze.add_argument("game", metavar="GAME", help="nim, misere, corners, ...")
    analyze.add_argument("position", nargs="+", metavar="POSITION", help='such as "3 4 5"')
    analyze.add_argument("--json", action="store_true", help="print one JSON object")

    return parser.parse_args(argv)
