"""Judging one answer to "find the winning move", as lessons and puzzles ask it."""

from dataclasses import dataclass

from solver import games
from solver.analysis import Analysis, analyze, explain_move
from solver.explanation import Step


@dataclass(frozen=True)
class Attempt:
    analysis: Analysis
    """Of the position that was set."""
    move: str
    right: bool
    effect: tuple[Step, ...]
    refutation: str | None
    """The reply that beats a wrong move, unless that move lost at once."""


def judge(game: str, position: str, text: str) -> Attempt:
    """Any winning move is right."""
    ruleset = games.get(game)
    move = ruleset.notation.parse_move(text)
    after = ruleset.theory.play(ruleset.notation.parse_position(position), move)
    reply = ruleset.theory.winning_move(after)
    return Attempt(
        analyze(game, position),
        ruleset.notation.format_move(move),
        not ruleset.theory.is_winning(after),
        explain_move(game, position, text),
        None if reply is None else ruleset.notation.format_move(reply),
    )
