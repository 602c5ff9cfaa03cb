"""`nimsolve analyze`."""

import json
from argparse import Namespace

from solver.cli import files
from solver.cli.games import game_named, position_in
from solver.explaining.analysis import analyze_position
from solver.explaining.plain_text import render
from solver.judging.pastes.decoding import decode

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
    "lead",
    "best_moves",
)


def run(arguments: Namespace) -> int:
    ruleset, text = game_named(arguments.game), " ".join(arguments.position)
    if text == "-":
        text = decode(files.read("-"))
    analysis = analyze_position(ruleset, position_in(ruleset, text))
    if arguments.json:
        fields = {name: getattr(analysis, name) for name in _FIELDS}
        print(json.dumps({**fields, "explanation": render(analysis.steps)}))
        return 0
    print(analysis.verdict, render(analysis.steps), sep="\n")
    if analysis.after is not None:
        print(f"It leaves: {analysis.after}")
    return 0
