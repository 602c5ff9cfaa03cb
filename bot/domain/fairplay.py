"""Recognising a position that someone is playing for points. It stops only casual cheating."""

from collections.abc import Collection, Hashable, Iterable
from contextlib import suppress

from bot.domain.match import Match, Refusal
from solver import games, problems
from solver.games.ruleset import AnyRuleset
from solver.problems.solving import Input
from solver.text import InputError, _

Key = Hashable


def key(ruleset: AnyRuleset, position: object) -> Key:
    return ruleset.theory.identity(position)


def at_stake(matches: Iterable[Match]) -> set[Key]:
    """A game's start counts too, since the pairing's second game begins there again."""
    return {key(match.ruleset, match.positions[ply]) for match in matches for ply in (0, -1)}


def _refusal() -> Refusal:
    return Refusal(_("You are playing that position for points right now. Ask again when your game is over."))


def check_position(stakes: Collection[Key], game: str, position: str) -> None:
    ruleset = games.get(game)
    if key(ruleset, ruleset.notation.parse_position(position)) in stakes:
        raise _refusal()


def check_input(stakes: Collection[Key], problem_key: str, data: bytes) -> None:
    problem = problems.get(problem_key)
    for case in Input(problem, data).cases():
        found = None
        with suppress(InputError):
            for game, position in problem.positions(case):
                found = key(games.get(game), position)
        if found in stakes:
            raise _refusal()
