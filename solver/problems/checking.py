"""Comparing a program's output with ours, and naming its mistake where the evidence allows."""

import re
import sys
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

from solver import problems
from solver.problems.cleaning import unfence
from solver.problems.decoding import decode
from solver.problems.explaining import CaseReport, report
from solver.problems.problem import C, Problem
from solver.problems.shrinking import weight
from solver.problems.solving import Input
from solver.problems.testing import MIN_EVIDENCE, differences
from solver.text import InputError, Text, _, plural, quoted

MIN_ANSWERS = 8
"""With fewer answers than this, too many mistakes fit by chance."""
_MAX_SUSPECTS = 3
_WORD = re.compile(r"\S+")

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


def check(key: str, input_data: str | bytes, output_data: str | bytes) -> Verdict:
    problem = problems.get(key)
    source = Input(problem, input_data)
    try:
        output = decode(output_data)
    except InputError as error:
        raise InputError(_("The program's output: {cause}", cause=error.text)) from None
    # A fence comes from pasting into chat; any other mark is the program's own, and a judge would reject it.
    if output.lstrip().startswith("`") or not output.isascii():
        output = unfence(output).strip(" \n`") if output.count("`") == 2 else unfence(output)
    return replace(judge(problem, source.cases, output), warnings=source.warnings)


def judge(problem: Problem[C], cases: Cases[C], output: str) -> Verdict:
    """Like most judges, this ignores how answers are spaced."""
    expected, found = (
        list(map(problem.answer, cases())),
        [sys.intern(word[0]) for word in _WORD.finditer(output)],
    )
    if found == expected or not (found or any(expected)):
        return Verdict(
            True,
            plural("Accepted: the answer is right.", "Accepted: all {n} answers are right.", len(expected)),
        )
    if fault := _wrong_form(problem, output, expected, found):
        return Verdict(False, fault)
    wrong = ((index, case) for index, case in enumerate(cases()) if found[index] != expected[index])
    index, case = min(wrong, key=lambda numbered: weight(problem, numbered[1]))
    given, count = found[index], differences(expected, found, by_letter=False)
    summary = _("Wrong answer on {wrong} of {n} cases.", wrong=count, n=len(expected))
    if problem.prefix:
        length = next(n for n, letter in enumerate(given, 1) if letter != expected[index][n - 1])
        case, given = problem.prefix(case, length), given[length - 1]
        summary = _("Wrong answer, first for a heap of {n}.", n=length)
    smallest = report(problem, index + 1, case)
    if problem.prefix:
        smallest = replace(smallest, answer=expected[index][length - 1])
    return Verdict(False, summary, _diagnose(problem, cases, expected, found), smallest, given)


def _wrong_form(problem: Problem[C], output: str, expected: list[str], found: list[str]) -> Text | None:
    if not found:
        return _("The output is empty.")
    is_answer = re.compile(problem.answer_pattern).fullmatch
    if (word := next((word for word in found if not is_answer(word)), None)) is not None:
        line = next(number for number, text in enumerate(output.split("\n"), 1) if word in text.split())
        fault = _(
            "Line {line} of the output has {word}; expected {form}.",
            line=line,
            word=quoted(word),
            form=problem.answer_form,
        )
        if re.fullmatch(problem.answer_pattern, word, re.IGNORECASE):
            return _("{cause} The judge tells capital letters from small ones.", cause=fault)
        # Atomic, or a long run of digits would be tried in every way that it can be split.
        if len(found) == 1 < len(expected) and re.fullmatch(
            f"(?>{problem.answer_pattern}){{{len(expected)}}}", word[:5000]
        ):
            return _("{cause} Print a line break after each answer.", cause=fault)
        if len(found) == len(expected):
            return fault
        return _("{cause} Print the answers alone, with no labels or prompts.", cause=fault)
    if problem.prefix and len(found) > 1:
        return _("Print all the letters on one line, with no spaces.")
    if len(found) != len(expected):
        fault = _(
            "Wrong number of lines: expected {n} answers, found {found}.", n=len(expected), found=len(found)
        )
        if len(found) < len(expected):
            return _("{cause} Did the program stop early, or misread the input?", cause=fault)
        return _("{cause} Is there debugging output left in?", cause=fault)
    if problem.prefix and len(found[0]) != len(expected[0]):
        return _(
            "Wrong length: expected {n} letters, found {found}.", n=len(expected[0]), found=len(found[0])
        )
    return None


def _diagnose(
    problem: Problem[C], cases: Cases[C], expected: list[str], found: list[str]
) -> tuple[Text, ...]:
    by_letter = bool(problem.prefix)
    ours, theirs = ("".join(lines) if by_letter else lines for lines in (expected, found))
    if len(ours) < MIN_ANSWERS or differences(expected, found, by_letter=by_letter) < MIN_EVIDENCE:
        return (
            _("That is too little to tell the cause. A generated test (/tests, nimsolve tests) shows more."),
        )
    if len(set(theirs)) == 1:
        return (
            _(
                "Every answer is {answer}. Does the program ever reach its other branch?",
                answer=quoted(theirs[0]),
            ),
        )
    if len({*ours, *theirs}) == 2 and all(a != b for a, b in zip(ours, theirs, strict=True)):
        return (_("Every answer is the opposite of ours. The two verdicts may be swapped."),)
    fitting = [
        mistake.name
        for mistake in problem.mistakes()
        if all(mistake.answer(case) == answer for case, answer in zip(cases(), found, strict=True))
    ]
    if not fitting:
        return (_("The answers match no mistake that I know. Work through the smallest case by hand."),)
    if len(fitting) > _MAX_SUSPECTS:
        return (
            _("That is too little to tell the cause. A generated test (/tests, nimsolve tests) shows more."),
        )
    first = _(
        "Your answers match {mistake}. That may be the bug, though a match is not proof.", mistake=fitting[0]
    )
    return (
        first,
        *(_("They also match {mistake}.", mistake=name) for name in fitting[1:] if name != fitting[0]),
    )
