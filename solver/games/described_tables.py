"""The table of a described game whose parts are one or two numbers: its Grundy values, outcomes or leads."""

from typing import Any

from solver.core.budget import AllowanceSpent
from solver.core.notation import format_numbers
from solver.core.text import InputError, TooLarge
from solver.games import searched
from solver.games.described_case import CaseGame
from solver.games.described_positions import Game
from solver.impartial.charts import Chart, Effort, Measure, parts_up_to, usual_size
from solver.impartial.grundy import BLANK, Table
from solver.language import checker
from solver.language.checker import Method
from solver.language.value_kinds import Number
from solver.solving.tables import sharing
from solver.solving.walk import USUAL, Budget, Unplayable

_LEAST_CHART = 8


def chart(game: Game) -> Chart | None:
    """None also if the moves depend on what is read."""
    description = game.description
    names = tuple(name.name for name in description.rule.names)
    is_numeric = len(names) <= 2 and all(isinstance(name.kind, Number) for name in description.rule.names)
    if not is_numeric or (description.reads and game.program.data_of_the_rule):
        return None
    method = checker.method_of(description)

    def case() -> CaseGame:
        return CaseGame(game.program, ()) if description.reads else game.of_case(game.constants)

    if method is Method.GRUNDY:
        return Chart(
            names=names,
            tabulate=lambda *how: searched.chart(case().part_search, names, format_numbers).tabulate(*how),
            options=lambda part: searched.chart(case().part_search, names, format_numbers).options(part),
        )
    return Chart(
        names=names,
        tabulate=lambda upto, effort: _tabulated(case(), len(names), upto, effort),
        options=lambda _part: (),
        measure=Measure.LEAD if method is Method.MINIMAX else Measure.OUTCOME,
    )


def _tabulated(case: CaseGame, names: int, upto: int | None, effort: Effort) -> Table:
    """Left to itself, it goes as far as a quarter of the budget takes it."""
    last = usual_size(names) if upto is None else upto
    steps = USUAL.steps // 4 if upto is None else effort.rule_steps or USUAL.steps
    if (
        upto is not None
        and not case.taking
        and (square := case.search.square(upto, names, steps, effort.progress))
    ):
        return Table(square)
    found: dict[Any, int] = {}
    faults: list[InputError] = []
    reached = -1
    try:
        with sharing({}, Budget(steps, USUAL.depth)):
            for edge in range(last + 1):
                for part in searched.edge_of(edge, names):
                    try:
                        found[part] = case.fate((part,), 0).value
                    except Unplayable as fault:
                        faults = faults or [fault]
                reached = edge
    except TooLarge as refusal:
        if upto is not None or reached < _LEAST_CHART or isinstance(refusal, AllowanceSpent):
            raise
    if faults and len(found) <= 1:
        raise faults[0]
    values = [found.get(part, BLANK) for part in parts_up_to(reached, names)]
    return Table(values, why_blank=faults[0].text if faults else None)
