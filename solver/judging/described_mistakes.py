"""The wrong programs that fit any game. Any of them may happen to be right for a given one."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial

from solver.core.budget import AllowanceSpent
from solver.core.rules import LOSS, WIN
from solver.core.text import InputError, Text, _
from solver.games.described_case import Option, size_of
from solver.games.described_positions import Game
from solver.games.searched import Parts
from solver.judging.described_answers import Answerer, Case, Oracle, by_search
from solver.judging.problem import UNANSWERED, Mistake
from solver.language import checker
from solver.language.checker import Method
from solver.language.compiler import Data
from solver.solving.tables import paying
from solver.solving.walk import USUAL

_STEPS = 600_000
_STEPS_A_MOVE = 30


def _in_32_bits(number: int) -> int:
    return (number + (1 << 31)) % (1 << 32) - (1 << 31)


def _greedily(game: Game, data: Data, parts: Parts, turn: int) -> int:
    """Both players win at once if they can, and otherwise take the most that they can."""
    case = game.of_case(data)
    lead, sign = 0, 1
    while moves := [(at, option) for at, part in enumerate(parts) for option in case.options(part, turn)]:
        with paying(USUAL) as meter:
            meter.spend(_STEPS_A_MOVE * len(moves))

        def appeal(move: tuple[int, Option], parts: Parts = parts) -> tuple[int, int, int]:
            at, (leaves, gain, _label) = move
            if isinstance(leaves, int):
                return 2 * leaves - 1, 0, 0
            return 0, gain, 0 if case.method is Method.MINIMAX else size_of(parts[at]) - size_of(leaves)

        at, (leaves, gain, _label) = max(moves, key=appeal)
        if isinstance(leaves, int):
            return sign * leaves
        lead += sign * gain
        parts = case.after(parts, at, leaves)
        turn = case.next_turn(turn)
        sign = -sign
    return lead + sign * case.when_stuck


def _oracles(game: Game) -> list[tuple[Text, Oracle]]:
    description = game.description
    method = checker.method_of(description)
    right = by_search(game)
    other_ending = cache(
        lambda: by_search(Game(replace(description, stuck=None if description.stuck else "wins")))
    )

    def each_part(data: Data, parts: Parts) -> list[int]:
        return [right.grundy(data, (part,), 0) for part in parts]

    values: list[tuple[Text, Callable[[Data, Parts, int], int]]] = [
        (_("the two players swapped"), lambda *position: -right.value(*position)),
        (_("greedy play, which takes the most that it can"), partial(_greedily, game)),
    ]
    if checker.has_sides(description):
        values.append(
            (
                _("giving each player the other's moves"),
                lambda data, parts, turn: right.value(data, parts, 1 - turn),
            )
        )
    if method is Method.GRUNDY:
        values += [
            (
                _("keeping only whether each part is won, and not its Grundy value"),
                lambda data, parts, _turn: WIN if sum(map(bool, each_part(data, parts))) % 2 else LOSS,
            ),
            (
                _("adding the values instead of XOR-ing them"),
                lambda data, parts, _turn: WIN if sum(each_part(data, parts)) else LOSS,
            ),
        ]
    if method is Method.MINIMAX:
        values.append(
            (_("a total that overflows 32 bits"), lambda *position: _in_32_bits(right.value(*position)))
        )
    else:
        wrong_ending = _("the wrong ending, for the player who cannot move")
        values.append((wrong_ending, lambda *position: other_ending().value(*position)))
    if checker.can_be_drawn(description) or (method is Method.MINIMAX and not description.prints):
        values += [
            (_("a missed draw, counted as a loss"), lambda *position: right.value(*position) or LOSS),
            (_("a missed draw, counted as a win"), lambda *position: right.value(*position) or WIN),
        ]
    return [(name, right._replace(value=value)) for name, value in values]


def usual_mistakes(game: Game) -> list[Mistake[Case]]:
    answerer = Answerer(game, USUAL)

    def program(oracle: Oracle) -> Callable[[Case], str]:
        def answer(case: Case) -> str:
            try:
                return answerer.answer(case._replace(steps=_STEPS), oracle)
            except AllowanceSpent:
                raise
            except InputError:  # such as min(best), where the wrong program thinks that there is a best
                return UNANSWERED

        return answer

    return [Mistake(name, program(oracle), rare=True) for name, oracle in _oracles(game)]
