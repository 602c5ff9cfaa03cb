"""`nimsolve grundy`."""

import csv
import json
import sys
from argparse import Namespace
from collections.abc import Sequence

from solver.cli.games import game_named
from solver.cli.progress import progress_bar
from solver.core.text import Text
from solver.explaining import surveys
from solver.explaining.plain_text import render
from solver.explaining.surveys import Survey
from solver.impartial.charts import Effort, Measure
from solver.impartial.grundy import BLANK, FURTHER_STEPS

_PER_LINE, _LONGEST_FOLD = 20, 40
_MAX_UNASKED, _USUAL_SHOWN = 10_000, 200
_LOST_LISTED = 50
_LIFTED_STEPS = 10**15
_HEADINGS = {
    Measure.GRUNDY: "The values",
    Measure.OUTCOME: "The outcomes (Win, Loss or Draw) for the first player",
    Measure.LEAD: "The first player's leads",
}


def run(arguments: Namespace) -> int:
    if arguments.rule.strip() == "4":
        print("note: 4 is read as the subtraction set {4}; the octal game is written 4.0", file=sys.stderr)
    ruleset = game_named(arguments.rule)
    if arguments.mex is not None:
        part = surveys.read_part(surveys.chart_of(ruleset), arguments.mex)
        print(render(surveys.explain_value(ruleset, part)))
        return 0
    if surveys.lists_lost_positions(ruleset):
        return _print_lost(surveys.smallest_lost(ruleset, _LOST_LISTED), arguments)
    with progress_bar("Heaps", delay=1) as bar:

        def report(heap: int, limit: int) -> None:
            bar.total = limit
            bar.update(heap - bar.n)

        found = surveys.survey(
            ruleset,
            arguments.upto,
            Effort(octal_steps=FURTHER_STEPS, rule_steps=_LIFTED_STEPS, progress=report),
        )
    if arguments.json:
        print(json.dumps({"rule": arguments.rule, **_fields(found)}))
    elif arguments.csv:
        print(found.csv().replace("\r", ""), end="")
    else:
        print(f"{ruleset.name}. {ruleset.how_to_play}")
        if len(found.names) == 1:
            _print_row(found, arguments.upto)
        else:
            _print_square(found)
        _print_findings(found)
    return 0


def _print_lost(found: surveys.LostPositions, arguments: Namespace) -> int:
    if arguments.json:
        print(json.dumps({"rule": arguments.rule, "lost": found.lost, "searched": found.looked_at}))
    elif arguments.csv:
        csv.writer(sys.stdout, lineterminator="\n").writerows([["lost"], *([one] for one in found.lost)])
    else:
        print(found.summary, *found.lost, sep="\n")
    return 0


def _nulled(values: Sequence[int]) -> list[int | None]:
    return [None if value == BLANK else value for value in values]


def _fields(found: Survey) -> dict[str, object]:
    return {
        "values": _nulled(found.table.values) if len(found.names) == 1 else list(map(_nulled, found.rows)),
        "measure": found.measure.value,
        "preperiod": found.table.preperiod,
        "period": found.table.period,
        "searched": found.last,
        "lost": list(found.lost()),
        "patterns": [{"text": str(pattern.text), "proven": pattern.proven} for pattern in found.patterns],
    }


def _print_row(found: Survey, upto: int | None) -> None:
    values = found.table.values
    repeating = next((pattern for pattern in found.patterns if pattern.period), None)
    period = repeating.period or 0 if repeating else 0
    if upto is None:
        enough = repeating.start + 3 * period if repeating else _USUAL_SHOWN
        values = values[: max(enough, _PER_LINE) if enough <= _MAX_UNASKED else _USUAL_SHOWN]
    line = period * max(1, 10 // period) if 0 < period <= _LONGEST_FOLD else _PER_LINE
    margin = len(str(len(values)))
    width = max(map(len, map(found.cell, set(values))))
    print(f"{_HEADINGS[found.measure]} from 0:")
    for start in range(0, len(values), line):
        print(
            f"{start:{margin}}:",
            *(found.cell(value, ".").rjust(width) for value in values[start : start + line]),
        )


def _print_square(found: Survey) -> None:
    width = max(len(str(found.last)), *map(len, map(found.cell, set(found.table.values))))
    print(f"{_HEADINGS[found.measure]}, with {found.names[0]} down and {found.names[1]} across:")
    print(" " * (width + 1), *(f"{column:{width}}" for column in range(found.last + 1)))
    for number, row in enumerate(found.rows):
        print(f"{number:{width}}:", *(found.cell(value, ".").rjust(width) for value in row))


def _print_findings(found: Survey) -> None:
    for note in found.blanks():
        print(note)
    print(found.lost_in_short(_LOST_LISTED).render(Text.english, str))
    if found.patterns or len(found.names) > 1:
        print(*found.findings(), sep="\n")
    else:
        print(f"No pattern that I know of shows up to {found.last}.")
    if found.table.period:
        print(f"So: preperiod {found.table.preperiod}, period {found.table.period}.")
    elif len(found.names) == 1 and not any(pattern.proven for pattern in found.patterns):
        print(f"No period is proven up to heap {found.last}. --upto N looks further, and prints every value.")
