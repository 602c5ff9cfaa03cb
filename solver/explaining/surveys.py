"""A game's values laid out for study: the table, its lost positions and patterns, and the mex behind any value."""

import csv
import io
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from math import isqrt
from typing import Any, NamedTuple

from solver.core import budget, notation
from solver.core.explanation import Sentence, Step, Working, mex_line
from solver.core.text import Code, InputError, Text, TooLarge, _
from solver.explaining import patterns
from solver.explaining.analysis import explain_position
from solver.explaining.patterns import Pattern
from solver.games.described import Described
from solver.games.described_positions import Position
from solver.games.ruleset import AnyRuleset
from solver.impartial import sums
from solver.impartial.charts import USUAL_HEAPS, Chart, Effort, Measure, parts_up_to
from solver.impartial.grundy import BLANK, Table
from solver.impartial.nimbers import mex, nim_sum
from solver.solving.tables import sharing
from solver.solving.walk import USUAL, Budget

MAX_HEAPS, MAX_SIDE = 10_000_000, 2000
_OPTIONS_LISTED, _PARTS_NAMED = 16, 3
_TOO_FEW_TO_TELL = 200
_MEX_STEPS = 400_000
_POSITIONS_LOOKED_AT, _LOST_BUDGET = 3000, Budget(3_000_000, USUAL.depth)
_USUAL_EFFORT = Effort()


@dataclass(frozen=True)
class Survey:
    game: str
    names: tuple[str, ...]
    table: Table
    """With two names, its values run row by row."""
    patterns: tuple[Pattern, ...]
    measure: Measure = Measure.GRUNDY

    def cell(self, value: int, blank: str = "") -> str:
        if value == BLANK:
            return blank
        return "DWL"[value] if self.measure is Measure.OUTCOME else str(value)

    def is_lost(self, value: int) -> bool:
        return value == 0 if self.measure is Measure.GRUNDY else BLANK < value < 0

    @property
    def last(self) -> int:
        """The largest number looked at."""
        count = len(self.table.values)
        return (count if len(self.names) == 1 else isqrt(count)) - 1

    @property
    def rows(self) -> list[Sequence[int]]:
        """For two names: `rows[x][y]`."""
        side = self.last + 1
        return [self.table.values[start : start + side] for start in range(0, side * side, side)]

    def blanks(self) -> list[Text]:
        why = self.table.why_blank
        return [_("Some cells are blank, since the rule fails from there. {cause}", cause=why)] if why else []

    def entries(self) -> Iterator[tuple[Any, int]]:
        return zip(parts_up_to(self.last, len(self.names)), self.table.values, strict=True)

    def lost(self) -> Iterator[Any]:
        return (part for part, value in self.entries() if self.is_lost(value))

    def lost_in_short(self, most: int) -> Text:
        """The first few. Pairs with a 0 are often all lost, and would crowd out the rest."""
        zeros_lost = (
            len(self.names) == 2
            and self.last > 0
            and all(self.is_lost(row[0]) for row in self.rows)
            and all(map(self.is_lost, self.rows[0]))
        )
        lost = [
            *map(
                notation.format_numbers,
                islice(filter(all, self.lost()) if zeros_lost else self.lost(), most + 1),
            )
        ]
        listed = Code(" ".join([*lost[:most], *(["…"] if len(lost) > most else [])]) or "–")
        if zeros_lost and not lost:
            return _("Lost, up to {last}: only the pairs with a 0.", last=self.last)
        if zeros_lost:
            return _("Lost, up to {last}: every pair with a 0, and {parts}", last=self.last, parts=listed)
        return _("Lost, up to {last}: {parts}", last=self.last, parts=listed)

    def findings(self) -> list[Text]:
        seen = [
            _("Proven: {pattern}", pattern=pattern.text)
            if pattern.proven
            else _("Seen up to {last}, not proven: {pattern}", last=self.last, pattern=pattern.text)
            for pattern in self.patterns
        ]
        if not seen and len(self.names) == 1 and self.last < _TOO_FEW_TO_TELL:
            return [_("No pattern shows up to {last}. Without upto, I look further.", last=self.last)]
        return seen or [_("No pattern that I know of shows up to {last}.", last=self.last)]

    def csv(self) -> str:
        out = io.StringIO()
        rows = (
            [*(part if isinstance(part, tuple) else [part]), self.cell(value)]
            for part, value in self.entries()
        )
        csv.writer(out).writerows([[*self.names, self.measure.value], *rows])
        return out.getvalue()


def chart_of(ruleset: AnyRuleset) -> Chart:
    if ruleset.chart:
        return ruleset.chart
    if ruleset.nimbers is None:
        raise InputError(
            _(
                "A misère game has no Grundy values, and nor has one with scores, draws or two sides. "
                "Analyse a position of it instead."
            )
        )
    if ruleset.key == "subtraction":
        raise InputError(_("Give the amounts themselves as the game, like {example}.", example=Code("1,3,4")))
    raise InputError(
        _(
            "A table needs a game whose parts are one or two numbers, and this one's are not. "
            "Analyse a position of it instead."
        )
    )


def survey(ruleset: AnyRuleset, upto: int | None = None, effort: Effort = _USUAL_EFFORT) -> Survey:
    chart = chart_of(ruleset)
    largest = chart.largest or (MAX_HEAPS if len(chart.names) == 1 else MAX_SIDE)
    if upto is not None and not 0 <= upto <= largest:
        raise TooLarge(_("For this game, upto takes a number from 0 to {limit}.", limit=largest))
    table = chart.tabulate(upto, effort)
    if chart.measure is not Measure.GRUNDY:
        found = patterns.of_lost(
            [value if value == BLANK else int(value >= 0) for value in table.values], chart.names
        )
    elif len(chart.names) == 2:
        found = patterns.in_a_square(table.values, chart.names)
    else:
        # A formula's table may be too long to list, and a proven period reaches past what was searched.
        usual = len(table.values) if isinstance(table.values, list) else USUAL_HEAPS + 1
        table = table._replace(values=list(map(table.value, range(usual if upto is None else upto + 1))))
        found = patterns.in_a_row(table)
    if chart.theorem:
        found = [Pattern(chart.theorem, proven=True), *(pattern for pattern in found if pattern.proven)]
    return Survey(ruleset.key, chart.names, table, tuple(found), chart.measure)


class LostPositions(NamedTuple):
    """What stands for a table where parts are lists or words, or the moves depend on the input."""

    game: str
    lost: tuple[str, ...]
    """In notation, the smallest first."""
    looked_at: int

    @property
    def summary(self) -> Text:
        if not self.lost:
            return _("None of the {n} smallest positions is lost.", n=self.looked_at)
        return _("The smallest lost positions, of the {n} that I looked at:", n=self.looked_at)


def lists_lost_positions(ruleset: AnyRuleset) -> bool:
    return ruleset.chart is None and isinstance(ruleset.kind, Described)


def smallest_lost(ruleset: AnyRuleset, most: int) -> LostPositions:
    assert isinstance(ruleset.kind, Described)
    lost: list[str] = []
    looked_at = 0
    try:
        with sharing({}, _LOST_BUDGET):
            for position in ruleset.kind.samples.smallest(_POSITIONS_LOOKED_AT):
                if len(lost) >= most:
                    break
                if ruleset.solver.value(position) < 0:
                    lost.append(ruleset.notation.format_position(position))
                looked_at += 1
    except TooLarge as refusal:
        if not looked_at or isinstance(refusal, budget.AllowanceSpent):
            raise
    return LostPositions(ruleset.key, tuple(lost), looked_at)


def position_of_a_part(ruleset: AnyRuleset, part: Any) -> Any:
    """In a described game whose moves do not depend on its input."""
    assert isinstance(ruleset.kind, Described)
    game = ruleset.kind.game
    data = (
        next(ruleset.kind.samples.maker.smallest(_POSITIONS_LOOKED_AT), ())
        if game.description.reads
        else game.constants
    )
    return Position(data, (part,))


def read_part(chart: Chart, text: str) -> Any:
    example = ",".join("53"[: len(chart.names)])
    numbers = notation.numbers(text, example)
    if len(numbers) != len(chart.names):
        raise InputError(
            _("Give {names}, like {example}.", names=Code(",".join(chart.names)), example=Code(example))
        )
    if chart.largest and max(numbers) > chart.largest:
        raise TooLarge(_("This game's table goes up to {limit}.", limit=chart.largest))
    return numbers[0] if len(numbers) == 1 else numbers


def explain_value(ruleset: AnyRuleset, part: Any) -> list[Step]:
    """Each option with its value, and their mex. Of many options, one is shown for each of the smallest values."""
    name = notation.format_numbers(part)
    if chart_of(ruleset).measure is not Measure.GRUNDY:
        analysis = explain_position(ruleset, position_of_a_part(ruleset, part))
        return [Sentence(analysis.verdict), *analysis.steps]
    lines: dict[str, int] = {}
    first_of: dict[int, str] = {}
    with budget.metered(_MEX_STEPS, _("{part} has too many moves to write out.", part=name)) as meter:
        for option in chart_of(ruleset).options(part):
            meter.spend(1 + len(option))
            value = nim_sum(worth for _name, worth in option)
            if len(lines) <= _OPTIONS_LISTED or value not in first_of:
                line = _option_line(sorted(option, key=lambda left: (len(str(left[0])), str(left[0]))), value)
                lines[line] = value
                first_of.setdefault(value, line)
    if not lines:
        return [Sentence(_("{part} has no move, so its value is 0: it is lost.", part=name))]
    if len(lines) <= _OPTIONS_LISTED:
        opening, shown = _("{part} can become these, each with its value:", part=name), list(lines)
    else:
        opening = _("{part} has many moves. Here is one for each of the smallest values:", part=name)
        shown = [first_of[value] for value in sorted(first_of)[:_OPTIONS_LISTED]]
    if least := mex(first_of):
        ending = _("The least number missing is {value}. It is won, since some move leaves 0.", value=least)
    else:
        ending = _("No move leaves 0, so its value is 0: it is lost.")
    return [
        Sentence(opening),
        Working(tuple(shown)),
        Working((mex_line(f"G({name})", first_of),)),
        Sentence(ending),
    ]


def _option_line(option: Sequence[tuple[object, int]], value: int) -> str:
    if len(option) > _PARTS_NAMED:
        return f"G({option[0][0]}) ⊕ … ⊕ G({option[-1][0]}) = {value}"
    return sums.value_line(option) if option else "G([]) = 0"
