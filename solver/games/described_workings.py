"""What follows the table of moves when a described game is explained."""

from collections.abc import Callable

from solver.core.explanation import Cell, Sentence, Step
from solver.core.rules import Rules
from solver.core.text import _
from solver.games.described_positions import Choice, Game, Position
from solver.impartial.search import HOT
from solver.language import checker
from solver.language.checker import Method
from solver.language.value_kinds import Number
from solver.solving import workings
from solver.solving.minimax import Fate

_POSITIONS_IN_ROUNDS, _POSITIONS_IN_A_TABLE, _LONGEST_NAME = 60, 120, 24


def of(
    game: Game, rules: Rules[Position, Choice], fate: Callable[[Position], Fate], position: Position
) -> list[Step]:
    description = game.description
    if description.loops_draw:
        return _rounds(game, rules, fate, position)
    if len(position.parts) > 1:
        return _part_values(game, position)
    names = description.rule.names
    if len(names) == 2 and all(isinstance(name.kind, Number) for name in names):
        return _index_table((names[0].name, names[1].name), rules, fate, position)
    return []


def _part_values(game: Game, position: Position) -> list[Step]:
    case = game.of_case(position.data)
    if checker.method_of(game.description) is not Method.GRUNDY_WITH_WINS or HOT in case.part_values(
        position.parts
    ):
        return []
    return [case.as_a_sum.nimbers.table(position.parts)]


def _rounds(
    game: Game, rules: Rules[Position, Choice], fate: Callable[[Position], Fate], start: Position
) -> list[Step]:
    def name(position: Position) -> str:
        side = f" ({position.turn + 1})" if rules.side else ""
        return " ".join(map(game.program.name, position.parts))[:_LONGEST_NAME] + side

    near = workings.nearest(rules, start, _POSITIONS_IN_ROUNDS)
    intro = [_("Backward analysis settles the positions in rounds.")]
    if len(near) > _POSITIONS_IN_ROUNDS:
        intro.append(_("Only the nearest positions are named here."))
    if rules.side:
        intro.append(_("The side to move is in brackets."))
    return [*map(Sentence, intro), *workings.rounds((one for one in near if one.payoff is None), fate, name)]


def _index_table(
    names: tuple[str, str], rules: Rules[Position, Choice], fate: Callable[[Position], Fate], start: Position
) -> list[Step]:
    """There is none where two numbers do not tell the value, as when either side may be to move."""
    values: dict[Cell, int] = {}
    for position in workings.nearest(rules, start, _POSITIONS_IN_A_TABLE)[:_POSITIONS_IN_A_TABLE]:
        if len(position.parts) > 1:
            return []
        for cell in position.parts:
            if values.setdefault(cell, fate(position).value) != fate(position).value:
                return []
    sources = [cell for after in workings.nearest(rules, start, 0)[1:] for cell in after.parts]
    return workings.index_table(names, values, sources, rules.payoff) if sources else []
