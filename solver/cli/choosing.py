"""Which problem the flags name, and what to say when the input is for another."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from solver.core.text import InputError, Text
from solver.judging import problems
from solver.judging.problem import AnyProblem

if TYPE_CHECKING:
    from argparse import Namespace


def problem_from(arguments: Namespace) -> AnyProblem:
    claim = getattr(arguments, "claim", None)
    if not arguments.game:
        if arguments.layout or arguments.words or arguments.range or claim:
            raise InputError(Text("--layout, --words, --range and --claim go with --game.", {}))
        return problems.format_named(arguments.problem or problems.DEFAULT)
    if arguments.problem:
        raise InputError(Text("Give either --problem or --game.", {}))
    # Imported here so that a built-in format starts without loading the games.
    from solver.cli.claim import passed
    from solver.cli.games import game_named
    from solver.judging import by_game

    ruleset = game_named(arguments.game)
    statement = by_game.Statement(arguments.layout, arguments.words, arguments.range)
    budget = by_game.LIFTED_BUDGET if arguments.range or has_its_own_layout(arguments) else None
    problem = by_game.problem(ruleset, statement, budget, passed(ruleset, claim) if claim else None)
    return problem._replace(notes=())  # game_named has printed them


def has_its_own_layout(arguments: Namespace) -> bool:
    from solver.cli.games import game_named
    from solver.games.described import Described

    kind = game_named(arguments.game).kind
    return isinstance(kind, Described) and bool(kind.game.description.reads)


def other_formats(arguments: Namespace, problem: AnyProblem, data: bytes) -> str:
    from solver.judging import recognising

    if arguments.game:
        from solver.cli.games import game_named
        from solver.judging import by_game

        statement = by_game.Statement(arguments.layout, arguments.words)
        return str(by_game.other_layouts(game_named(arguments.game), statement, data) or "")
    if not (keys := recognising.other_formats(problem, data)):
        return ""
    assumed = "" if arguments.problem else f"{recognising.assumed(problem)} "
    return f"{assumed}{recognising.suggestion(keys)} Name one, as in --problem {keys[0]}."


def what_was_assumed(arguments: Namespace, problem: AnyProblem) -> str:
    from solver.judging import recognising

    if arguments.game and not (arguments.layout or has_its_own_layout(arguments)):
        return "The layout was taken to be cases: T, then n and n parts for each. For another, give --layout."
    if arguments.game or arguments.problem:
        return ""
    return f"{recognising.assumed(problem)} For another, give --problem, or its rules as --game."


@contextmanager
def advising(arguments: Namespace, problem: AnyProblem, data: bytes) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        fitting = other_formats(arguments, problem, data)
        assumed = what_was_assumed(arguments, problem) if arguments.game or not fitting else ""
        more = f"{assumed} {fitting}".strip()
        raise (
            InputError(Text("{error}\n{more}", {"error": error.text, "more": more})) if more else error
        ) from None
