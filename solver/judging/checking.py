"""Comparing a program's output with ours, and naming its mistake where the evidence allows."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

from solver.core.text import InputError, Text, _, plural, quoted
from solver.judging import problems
from solver.judging.explaining import CaseReport, report
from solver.judging.pastes.cleaning import unfence
from solver.judging.pastes.decoding import decode
from solver.judging.problem import UNANSWERED, C, Claimed, Problem
from solver.judging.recognising import fits
from solver.judging.shrinking import weight
from solver.judging.solving import Input, past_reach
from solver.judging.testing import MIN_EVIDENCE, differences

MIN_ANSWERS = 8
"""With fewer answers than this, too many mistakes fit by chance."""
TOO_LITTLE = _("That is too little to tell the cause. A generated test (/tests, nimsolve tests) shows more.")
_MAX_SUSPECTS = 3
_LOOKED_AT = 1000

Cases = Callable[[], Iterable[C]]
"""Read again for each pass, since a million cases are too many to hold."""


@dataclass(frozen=True)
class Verdict:
    accepted: bool
    summary: Text
    diagnosis: tuple[Text, ...] = ()
    smallest: CaseReport | None = None
    """The smallest case that is answered wrongly."""
    given: str = ""
    """The program's answer to that case."""
    warnings: tuple[Text, ...] = ()
    has_other_capitals: bool = False


def check(
    key: problems.Named, input_data: str | bytes, output_data: str | bytes, ignores_case: bool = False
) -> Verdict:
    problem = problems.get(key)._replace(ignores_case=ignores_case)
    try:
        output = decode(output_data)
    except InputError as error:
        raise InputError(_("The program's output: {cause}", cause=error.text)) from None
    if _are_swapped(problem, decode(input_data), output):
        raise InputError(
            _("The input and the output seem to be swapped: the first holds answers, and the second cases.")
        )
    source = Input(problem, input_data)
    # A fence comes from pasting into chat; any other mark is the program's own, and a judge would reject it.
    if output.lstrip().startswith("`") or not output.isascii():
        output = unfence(output).strip(" \n`") if output.count("`") == 2 else unfence(output)
    expected = list(map(problem.answer, source.cases()))
    unanswered = [number for number, answer in enumerate(expected, 1) if answer is UNANSWERED]
    warnings = (*source.warnings, *past_reach(problem, unanswered, len(expected)))
    return replace(judge(problem, source.cases, output, expected), warnings=warnings)


def _are_swapped(problem: Problem[C], given_as_input: str, given_as_output: str) -> bool:
    """Where answers are numbers, each file may look like the other, and then only their counts tell."""
    answers = problem.answers
    if not answers.could_be(given_as_input[:_LOOKED_AT].rpartition("\n")[0] or given_as_input[:_LOOKED_AT]):
        return False

    def are_a_pair(cases: str, output: str) -> bool:
        try:
            return sum(1 for _case in Input(problem, cases).cases()) == len(answers.split(output))
        except InputError:
            return False

    if fits(problem, given_as_input):
        return (
            answers.has_one_a_case
            and are_a_pair(given_as_output, given_as_input)
            and not are_a_pair(given_as_input, given_as_output)
        )
    return fits(problem, given_as_output)


def judge(problem: Problem[C], cases: Cases[C], output: str, expected: list[str] | None = None) -> Verdict:
    answers = problem.answers
    expected = expected or list(map(problem.answer, cases()))
    output = answers.recased(output, expected) if problem.ignores_case else output
    found = answers.split_like(output, expected)
    known = sum(answer is not UNANSWERED for answer in expected)
    accepted = Verdict(
        True, plural("Accepted: the answer is right.", "Accepted: all {n} answers are right.", known)
    )
    if found == expected or not (found or any(expected)):
        return accepted
    if fault := answers.fault(output, expected, found) if found else _("The output is empty."):
        return Verdict(
            False,
            fault,
            has_other_capitals=answers.recased(output[:_LOOKED_AT], expected) != output[:_LOOKED_AT],
        )
    count, lightest = 0, None
    for index, case in enumerate(cases()):
        if not answers.accepts(case, expected[index], found[index]):
            count, heft = count + 1, weight(problem, case)
            if lightest is None or heft < lightest[0]:
                lightest = heft, index, case
    if lightest is None:
        return accepted
    _heft, index, case = lightest
    wrong = answers.narrow(case, expected[index], found[index])
    summary = wrong.summary or plural(
        "Wrong answer on {wrong} of {n} case.",
        "Wrong answer on {wrong} of {n} cases.",
        len(expected),
        wrong=count,
    )
    smallest = replace(report(problem, index + 1, wrong.case), answer=wrong.expected)
    if isinstance(wrong.expected, Claimed):
        diagnosis: tuple[Text, ...] = (_("That rests on your claim: the case is too large to search."),)
    else:
        diagnosis = _diagnose(problem, cases, expected, found)
    return Verdict(False, summary, diagnosis, smallest, wrong.given)


def _diagnose(
    problem: Problem[C], cases: Cases[C], expected: list[str], found: list[str]
) -> tuple[Text, ...]:
    for symptom in problem.symptoms:
        wrong = (case for case, ours, theirs in zip(cases(), expected, found, strict=True) if ours != theirs)
        if all(map(symptom.may_show_in, wrong)):
            return (symptom.diagnosis,)
    ours, theirs = map(problem.answers.verdicts, (expected, found))
    if len(ours) < MIN_ANSWERS or differences(problem, expected, found) < MIN_EVIDENCE:
        return (TOO_LITTLE,)
    fitting = [
        mistake.name
        for mistake in problem.mistakes()
        if all(
            answer is UNANSWERED or mistake.answer(case).split() == answer.split()
            for case, answer in zip(cases(), found, strict=True)
        )
    ]
    named = _suspicions(fitting) if len(fitting) <= _MAX_SUSPECTS else []
    if pattern := _pattern(ours, theirs):
        return (pattern, *named)
    if not fitting:
        return (_("The answers match no mistake that I know. Work through the smallest case by hand."),)
    return tuple(named) or (TOO_LITTLE,)


def _pattern(ours: Sequence[str], theirs: Sequence[str]) -> Text | None:
    if len(set(theirs)) == 1:
        return _(
            "Every answer is {answer}. Does the program ever reach its other branch?",
            answer=quoted(theirs[0]),
        )
    if len({*ours, *theirs}) == 2 and all(a != b for a, b in zip(ours, theirs, strict=True)):
        return _("Every answer is the opposite of ours. The two verdicts may be swapped.")
    return None


def _suspicions(mistakes: Sequence[Text]) -> list[Text]:
    if not mistakes:
        return []
    first, *others = mistakes
    return [
        _("Your answers match {mistake}. That may be the bug, though a match is not proof.", mistake=first),
        *(_("They also match {mistake}.", mistake=name) for name in others if name != first),
    ]
