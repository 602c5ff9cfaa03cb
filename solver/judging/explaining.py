"""Why a judge case has its answer."""

from dataclasses import dataclass
from itertools import islice

from solver.core.explanation import Sentence, Step
from solver.core.text import InputError, _
from solver.explaining.analysis import Analysis
from solver.judging import problems
from solver.judging.problem import AnyProblem
from solver.judging.solving import Input


@dataclass(frozen=True)
class CaseReport:
    number: int
    case: str
    text: str
    """The case as a complete input."""
    answer: str
    steps: tuple[Step, ...]
    analysis: Analysis | None = None


def report(problem: AnyProblem, number: int, case: object) -> CaseReport:
    answer = problem.answer(case)
    try:
        steps, analysis = problem.explain(case)
    except InputError as error:
        steps, analysis = (Sentence(error.text),), None
    text = problem.format_input([case]).rstrip("\n")
    return CaseReport(number, problem.write(case), text, answer, tuple(steps), analysis)


def explain_case(problem: problems.Named, data: str | bytes, number: int) -> CaseReport:
    source = Input(problems.get(problem), data)
    for case in islice(source.cases(), max(0, number - 1), max(0, number)):
        return report(source.problem, number, case)
    raise InputError(_("The input has no case {case}.", case=number))
