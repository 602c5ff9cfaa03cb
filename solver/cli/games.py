"""Games and positions as the command line gives them: there, a game may also be a `.game` or a Python file."""

import ast
import runpy
import sys
import traceback
from collections.abc import Iterable
from functools import cache
from typing import Any

from solver import games
from solver.cli import files
from solver.core.text import InputError, Text, quoted
from solver.games import functions
from solver.games.ruleset import AnyRuleset
from solver.judging.pastes.decoding import decode


def _is_file(game: str) -> bool:
    return game.lower().endswith(".py")


def _failure(path: str, error: Exception) -> InputError:
    lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == path]
    place = f"{path}, line {lines[-1]}" if lines else path
    return InputError(
        Text("{place}: {kind}: {error}", {"place": place, "kind": type(error).__name__, "error": error})
    )


def stated_game(game: str) -> AnyRuleset:
    """It says how a rule may have been misread."""
    text = decode(files.read(game)) if game.lower().endswith(".game") else game
    if game.strip() and not text.strip():
        raise InputError(Text("{file} is empty.", {"file": game}))
    ruleset = games.get(text)
    for note in ruleset.notes():
        print(f"warning: {note}", file=sys.stderr)
    return ruleset


@cache
def game_named(game: str) -> AnyRuleset:
    if not _is_file(game):
        return stated_game(game)
    try:
        function = runpy.run_path(game).get("moves")
    except OSError:
        raise
    except Exception as error:
        raise _failure(game, error) from None
    if not callable(function):
        raise InputError(Text("{path} has to define a function moves(part).", {"path": game}))

    def moves(part: Any) -> Any:
        try:
            options = function(part)
            return list(options) if isinstance(options, Iterable) else options
        except Exception as error:
            raise _failure(game, error) from None

    moves.__name__ = game
    return functions.ruleset(moves)


def position_in(ruleset: AnyRuleset, text: str) -> Any:
    if not _is_file(ruleset.key) or "->" in ruleset.key:
        return ruleset.notation.read_position(text)
    try:
        return functions.checked_parts(ast.literal_eval(text.strip()))
    except InputError:
        raise
    except (ValueError, SyntaxError, RecursionError):
        template = (
            "{text} is not a Python literal. Write the position as a list of parts, like \"[5, 'abc']\"."
        )
        raise InputError(Text(template, {"text": quoted(text)})) from None
