"""Whether a description gives its statement's sample.

>>> found = tried("read n; start n; h -> h-1; say odd | even", "3", "even")
>>> found.output, found.agrees, found.first_wrong.number, found.wanted
('odd', False, 1, 'even')
"""

from dataclasses import dataclass

from solver.core.text import Text
from solver.judging import problems
from solver.judging.answers import miscount
from solver.judging.explaining import CaseReport, report
from solver.judging.pastes.cleaning import unfence
from solver.judging.pastes.decoding import decode
from solver.judging.problem import UNANSWERED
from solver.judging.solving import Input, past_reach


@dataclass(frozen=True)
class Sample:
    output: str
    """The description's."""
    warnings: tuple[Text, ...]
    agrees: bool | None = None
    """None where the sample has no output."""
    first_wrong: CaseReport | None = None
    wanted: str = ""
    """The sample's answer to that case."""
    unanswered: int = 0
    """How many of its cases search cannot answer. They are not compared."""


def tried(key: problems.Named, input_data: str | bytes, output_data: str | bytes) -> Sample:
    problem = problems.get(key)
    source = Input(problem, input_data)
    cases = list(source.cases())
    ours = list(map(problem.answer, cases))
    unanswered = [number for number, answer in enumerate(ours, 1) if answer is UNANSWERED]
    warnings = (*source.warnings, *past_reach(problem, unanswered, len(ours)))
    output = "\n".join(filter(None, ours))
    given = unfence(decode(output_data)).strip() or source.pasted_output
    if not given:
        return Sample(output, warnings)
    theirs = problem.answers.split_like(given, ours)
    for number, (case, answer, wanted) in enumerate(zip(cases, ours, theirs, strict=False), 1):
        if not problem.answers.accepts(case, answer, wanted):
            return Sample(output, warnings, False, report(problem, number, case), wanted)
    if fault := miscount(len(ours), len(theirs)):
        return Sample(output, (fault, *warnings), False)
    return Sample(output, warnings, True, unanswered=len(unanswered))
