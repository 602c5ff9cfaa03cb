"""`nimsolve analyze`."""

import json
from argparse import Namespace

from solver.analysis import analyze
from solver.layout import render

_FIELDS = (
    "game",
    "position",
    "winning",
    "move",
    "after",
    "value",
    "outcome",
    "winning_moves",
    "winning_move_count",
)


def run(arguments: Namespace) -> int:
    analysis = analyze(arguments.game, " ".join(arguments.position))
    if arguments.json:
        fields = {name: getattr(analysis, name) for name in _FIELDS}
        print(json.dumps({**fields, "explanation": render(analysis.steps)}))
        return 0
    print(analysis.verdict, render(analysis.steps), sep="\n")
    if analysis.after is not None:
        print(f"It leaves: {analysis.after}")
    return 0
