"""From raw judge input to cases, answers and warnings."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import accumulate
from typing import Generic, NamedTuple

from solver.core.text import InputError, Text, TooLarge, _, plural
from solver.judging import problems
from solver.judging.pastes.decoding import decode
from solver.judging.problem import UNANSWERED, C, Problem
from solver.language.reader import EndOfInput, Reader, is_plain

_COSTED_BYTES, _UNKNOWN_COST = 1 << 15, 1 << 40
_NO_EXAMPLE = _("This looks like a statement, but I found no example in it. Paste only the example's input.")


class Solution(NamedTuple):
    output: str
    """Exactly what the judge expects."""
    cautions: tuple[Text, ...] = ()
    pasted_output_agrees: bool | None = None
    """None unless the input came with its output section."""

    @property
    def warnings(self) -> list[str]:
        return [str(caution) for caution in self.cautions]

    @property
    def remarks(self) -> tuple[Text, ...]:
        """All that a user should be told besides the output."""
        agreement = [_("The pasted output agrees with ours.")] if self.pasted_output_agrees else []
        return (*self.cautions, *agreement)


class Input(Generic[C]):
    """Judge input, read a case at a time. `warnings` is whole once `cases` has run out."""

    def __init__(self, problem: Problem[C], data: str | bytes) -> None:
        self.problem = problem
        self._about_text: tuple[Text, ...] = ()
        self.violations: list[Text] = []
        """Of the statement's limits and promises."""
        self._is_statement = False
        self.pasted_output: str | None = None
        self.text = decode(data)
        self._skip = 0
        self._is_plain = is_plain(self.text)
        if self._is_plain:
            return
        if own_form := problem.as_plain_input(self.text):
            self.text, self.pasted_output = own_form
        elif not (problem.letters and self._takes_as_it_stands()):
            from solver.judging.pastes.cleaning import clean  # plain input never pays for its patterns

            self.text, self._about_text, self.pasted_output, labelled, label, self._is_statement = clean(
                self.text, problem, self._count
            )
            if labelled:
                self._settle_label()
            elif label and problem.framing == "counted" and not self._fits("counted", 0):
                without, self.text = self.text, f"{label} {self.text}"
                if not self._fits("counted", 0):
                    self.text = without

    def _takes_as_it_stands(self) -> bool:
        """Cleaning could take the brackets or slashes out of a word."""
        unwrapped = re.sub(r"/(?<!\S/)(?!\S)", "\n", self.text.replace("`", " "))
        fitting = next(filter(self._count, dict.fromkeys([unwrapped, self.text])), None)
        self.text = fitting or self.text
        return fitting is not None

    @property
    def warnings(self) -> tuple[Text, ...]:
        return (*self.problem.notes, *self._about_text, *self.violations)

    def answered_at_once(self) -> str | None:
        reader = Reader(self.text)
        try:
            output = self.problem.at_once(reader) if self._is_plain else None
        except InputError:  # `cases` says it better
            return None
        self.violations = reader.all_warnings() if output else []
        return output

    def cases(self) -> Iterator[C]:
        reader = Reader(self.text)
        reader.take(self._skip)
        if reader.at_end():
            raise InputError(_("The input has no numbers."))
        try:
            yield from _cases(self.problem, reader, self.problem.framing)
        except InputError as error:
            if self._is_statement:
                raise InputError(_NO_EXAMPLE) from None
            raise InputError(_no_count(error.text) if self._lacks_count() else error.text) from None
        reader.case, first = 0, reader.taken
        if extra := reader.skip_rest():
            left = plural(
                "Line {line}: {n} number after the last case was ignored.",
                "Line {line}: {n} numbers after the last case were ignored.",
                extra,
                line=reader.line(first),
            )
            if self._lacks_count():
                raise InputError(
                    _no_count(
                        _("Line {line}: there are numbers after the last case.", line=reader.line(first))
                    )
                )
            reader.warnings.append(left)
        self.violations = reader.all_warnings()

    def _count(self, text: str, framing: str | None = None, skip: int = 0) -> int | None:
        """How many cases the numbers after the first `skip` make, if they make whole cases and nothing else."""
        reader = Reader(text)
        try:
            reader.take(skip)
            count = sum(1 for _case in _cases(self.problem, reader, framing or self.problem.framing))
        except InputError:
            return None
        return count if reader.at_end() else None

    def _fits(self, framing: str, skip: int) -> bool:
        return bool(self._count(self.text, framing, skip))

    def _settle_label(self) -> None:
        as_data, as_label = (self._fits(self.problem.framing, skip) for skip in (0, 1))
        self._skip = int(as_label and not as_data)
        if as_data == as_label:
            self._about_text += (
                _(
                    "The number right after the title was read as data. If it is part of the title, remove it."
                ),
            )

    def _lacks_count(self) -> bool:
        """Whether the input is whole cases from its first number on, each ending where a line does."""
        if self.problem.framing != "counted" or not self._fits("until_end", self._skip):
            return False
        lines = self.text.strip().split("\n")
        line_ends, reader = set(accumulate(len(line.split()) for line in lines)), Reader(self.text)
        reader.take(self._skip)
        return len(lines) == 1 or all(
            reader.taken in line_ends for _case in _cases(self.problem, reader, "until_end")
        )


def _no_count(cause: Text) -> Text:
    return _(
        "{cause} The case count seems to be missing: the first line must be the number of cases.", cause=cause
    )


def _cases(problem: Problem[C], reader: Reader, framing: str) -> Iterator[C]:
    count = None if framing == "until_end" else 1
    if framing == "counted":
        count = reader.number("T", 1, problem.max_cases or 1)
    while reader.case != count:
        reader.case += 1
        if reader.at_end():
            if count is None:
                if problem.ending:
                    reader.warn("ending", _("The input lacks its last line, {line}.", line=problem.ending))
                break
            raise InputError(
                _(
                    "Line {line}: the input ends early: case {case} of {count} is missing.",
                    line=reader.line(reader.taken - 1),
                    case=reader.case,
                    count=count,
                )
            )
        try:
            yield problem.read(reader)
        except EndOfInput:
            break
    if framing == problem.framing == "until_end" and problem.max_cases:
        found, reader.case = reader.case - 1, 0
        reader.limit("T", found, 1, problem.max_cases)


def is_valid(problem: Problem[C], cases: Sequence[C]) -> bool:
    """Whether a file of these cases keeps every limit and promise, by the very check that `solve` warns by."""
    reader = Reader(problem.format_input(cases))
    try:
        count = sum(1 for _case in _cases(problem, reader, problem.framing))
    except InputError:
        return False
    return count == len(cases) > 0 and reader.at_end() and not reader.warnings


def solve(problem: problems.Named, data: str | bytes) -> Solution:
    """The judge's output for raw input. Input that cannot be answered raises `InputError`.

    >>> solve("winstrat", "1  10 2  1 2  2 3").output
    '1\\n'
    """
    source = Input(problems.get(problem), data)
    if (whole := source.answered_at_once()) is not None:
        return Solution(whole, source.warnings)
    output = bytearray()
    unanswered = []
    number = 0
    for number, answer in enumerate(map(source.problem.answer, source.cases()), 1):
        output += f"{answer}\n".encode() if answer or not source.problem.reach else b""
        if answer is UNANSWERED:
            unanswered.append(number)
    text = output.decode()
    cautions = (*source.warnings, *past_reach(source.problem, unanswered, number))
    if source.pasted_output is None or unanswered:
        return Solution(text, cautions)
    difference = _difference(source.problem, text, source.pasted_output)
    return Solution(text, (*cautions, *([difference] if difference else [])), difference is None)


def past_reach(problem: Problem[C], unanswered: Sequence[int], cases: int) -> list[Text]:
    """A warning about the cases of these numbers. If that is all of them, it is a refusal."""
    if not (unanswered and problem.reach):
        return []
    if len(unanswered) == cases:
        raise TooLarge(_("That takes too many steps to search. {reach}", reach=problem.reach()))
    warning = plural(
        "Case {first} takes too many steps to search, so ? stands for its answer. {reach}",
        "{n} cases, from case {first} on, take too many steps to search, so ? stands for their answers. {reach}",
        len(unanswered),
        first=unanswered[0],
        reach=problem.reach(),
    )
    return [warning]


def cost(problem: str, data: bytes) -> int:
    """Roughly how many steps the input takes to answer, found without answering it."""
    found = problems.get(problem)
    if found.cost is None or len(data) > _COSTED_BYTES:
        return 4 * len(data) + (0 if found.cost is None else _UNKNOWN_COST)
    total = 4 * len(data)
    with suppress(InputError):  # whoever reads it next can say more about that
        for case in Input(found, data).cases():
            total += found.cost(case)
    return total


def _difference(problem: Problem[C], output: str, section: str) -> Text | None:
    if output.split() == section.split():
        return None
    ours, pasted = problem.answers.split(output), problem.answers.split_pasted(section)
    on_heading_line = section.partition("\n")[0].strip()
    if on_heading_line and len(pasted) == len(ours) + 1 and pasted[0].isdigit() and pasted[1:] == ours:
        return None  # the extra number is the heading's, as in "Sample Output 1 0 0 0 1"
    if len(pasted) != len(ours):
        return _(
            "The pasted output differs from ours in its number of answers: {theirs} against {ours}.",
            theirs=len(pasted),
            ours=len(ours),
        )
    for case, (answer, theirs) in enumerate(zip(ours, pasted, strict=True), 1):
        if answer != theirs:
            return _("The pasted output differs from ours, first at case {case}.", case=case)
    return None
