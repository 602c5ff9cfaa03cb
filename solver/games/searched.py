"""What games given by a rule or a function share: any parts in a row, whose values come from a search."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache
from itertools import chain, islice
from typing import Any, NamedTuple

from solver.core import notation
from solver.core.budget import AllowanceSpent, Meter, metered
from solver.core.explanation import MEX_RULE, Grid, Sentence, Step, Working
from solver.core.notation import letter
from solver.core.text import Code, IllegalMove, InputError, TooLarge, _
from solver.impartial import sums
from solver.impartial.charts import Chart, Effort, parts_up_to, usual_size
from solver.impartial.grundy import BLANK, Table
from solver.impartial.nimbers import mex
from solver.impartial.search import PartSearch
from solver.impartial.sums import Arrangement, Commentary, Component, Sum
from solver.solving.walk import STEPS_TO_REMEMBER, TOO_LONG, Unplayable

Parts = tuple[Any, ...]

_OPTIONS_NAMED, _PARTS_WORKED, _VALUES_SHOWN = 6, 4, 20
_LEAST_CHART = 8
_LONGEST_NAME = 11
"""In a grid of values."""


class Become(NamedTuple):
    part: int
    leaves: Parts


def replaced(parts: Parts, move: Become) -> Parts:
    return (*parts[: move.part], *move.leaves, *parts[move.part + 1 :])


def sum_of(
    search: PartSearch[Any],
    name: Callable[[Any], str],
    spelled: Callable[[Parts], str],
    size: Callable[[Any], int],
) -> Sum[Parts, Become]:
    """`name` writes a part, and `spelled` what a move leaves."""

    def component(parts: Parts) -> Component[Any, Parts]:
        values = cache(lambda: search.solved(parts))
        return Component(
            actions=search.options,
            result=lambda _part, leaves: leaves,
            value=lambda part: values()[part],
            size=size,
        )

    def locate(parts: Parts, move: Become) -> tuple[int, Any, Parts]:
        if not parts:
            raise IllegalMove(_("No part is left."))
        notation.check_part(move.part, len(parts))
        if move.leaves not in (options := search.options(parts[move.part])):
            if not options:
                raise IllegalMove(_("{part} has no move.", part=letter(move.part)))
            some = [
                *map(spelled, islice(options, _OPTIONS_NAMED)),
                *(["…"] if len(options) > _OPTIONS_NAMED else []),
            ]
            raise IllegalMove(
                _(
                    "The rule does not allow that. {part} can become {options}.",
                    part=letter(move.part),
                    options=Code(" | ".join(some)),
                )
            )
        return move.part, parts[move.part], move.leaves

    def reduction(parts: Parts) -> list[Step]:
        values, first = search.solved(parts), list(dict.fromkeys(parts))[:_PARTS_WORKED]
        options = [option for part in first for option in search.options(part)]
        steps: list[Step] = [Sentence(MEX_RULE)]
        if any(len(option) > 1 for option in options):
            steps.append(
                Sentence(_("A move that leaves several parts is worth the nim-sum of their values."))
            )
        shown = sorted(dict.fromkeys(chain.from_iterable(options)), key=size)
        if 0 < len(shown) <= _VALUES_SHOWN and max(len(name(part)) for part in shown) <= _LONGEST_NAME:
            steps.append(Grid((("", *map(name, shown)), ("G", *(str(values[part]) for part in shown)))))
        return [*steps, *sums.worked_values(first, name, component(parts).option_values)]

    def last_step(parts: Parts, move: Become) -> list[Step]:
        if not move.leaves:
            return [Sentence(_("It can vanish, which is worth 0."))]
        values = search.solved(parts)
        becomes = _("It can become {parts}, which has just that value:", parts=Code(spelled(move.leaves)))
        return [
            Sentence(becomes),
            Working((sums.value_line([(name(part), values[part]) for part in move.leaves]),)),
        ]

    row: Arrangement[Parts, Become, Any, Parts] = sums.in_a_row(Become)
    commentary = Commentary[Parts, Become, Any](
        size=name, size_heading="", reduction=reduction, last_step=last_step
    )
    game = sums.sum_of(component, replace(row, locate=locate), commentary)
    return game._replace(
        rules=replace(game.rules, play_unchecked=replaced),
        nimbers=replace(game.nimbers, cost=lambda _parts: 1),  # the search counts its own steps
    )


def chart(search: PartSearch[Any], names: tuple[str, ...], name: Callable[[Any], str]) -> Chart:
    def options(part: Any) -> list[Sequence[tuple[object, int]]]:
        values = search.solved([part])
        return [[(name(left), values[left]) for left in option] for option in search.options(part)]

    def tabulate(upto: int | None, effort: Effort) -> Table:
        """Left to itself, it goes as far as a quarter of the budget takes it."""
        last = usual_size(len(names)) if upto is None else upto
        steps = search.budget.steps // 4 if upto is None else effort.rule_steps or search.budget.steps
        if upto is not None and (square := search.square(upto, len(names), steps, effort.progress)):
            return Table(square)
        known: dict[Any, int] = {}
        row: list[int] = []
        faults: list[InputError] = []
        reached = -1
        try:
            with metered(steps, TOO_LONG) as meter:
                for edge in _filled(search, len(names), last, row, known, meter, faults):
                    reached = edge
                    if effort.progress and edge % 100 == 0:
                        effort.progress(edge, last)
        except TooLarge as refusal:
            if upto is not None or reached < _LEAST_CHART or isinstance(refusal, AllowanceSpent):
                raise
        if faults and not any(known.values()):
            raise faults[0]
        if not known:
            return Table(row)
        values = [known.get(part, BLANK) for part in parts_up_to(reached, len(names))]
        return Table(values, why_blank=faults[0].text if faults else None)

    return Chart(names=names, tabulate=tabulate, options=options)


def _filled(
    search: PartSearch[Any],
    names: int,
    last: int,
    row: list[int],
    known: dict[Any, int],
    meter: Meter,
    faults: list[InputError],
) -> Iterator[int]:
    """Each edge, once it has its values. While every move makes a number smaller they go into the quicker `row`."""
    values = search.moves.values
    with suppress(IndexError, Unplayable):
        while values and names == 1 and len(row) <= last:
            meter.spend(STEPS_TO_REMEMBER)
            row.append(mex(values(len(row), meter, row)))
            yield len(row) - 1
    if len(row) <= last:
        known.update(enumerate(row))
    blank: set[Any] = set()

    def admit(part: Any) -> int:
        if part in blank:  # or each part above it would search all the way down to its fault again
            raise Unplayable(faults[0].text)
        return search.walker.admit(part)

    walker = replace(search.walker, admit=admit)
    for edge in range(len(row), last + 1):
        for part in edge_of(edge, names):
            try:
                walker.explore([part], known, meter, search.budget.depth)
            except Unplayable as fault:
                faults[:] = faults[:1] or [fault]
                blank.add(part)
        yield edge


def edge_of(last: int, names: int) -> list[Any]:
    """The parts whose largest number is `last`."""
    if names == 1:
        return [last]
    return [*((x, last) for x in range(last)), *((last, y) for y in range(last + 1))]
