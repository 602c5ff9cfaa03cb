"""From raw judge input to cases, answers and warnings."""

from collections.abc import Iterator
from itertools import accumulate
from typing import Generic, NamedTuple

from solver import problems
from solver.problems.decoding import decode
from solver.problems.problem import C, Problem
from solver.problems.reader import Reader, is_plain
from solver.text import InputError, Text, _, plural

_COSTED_BYTES, _UNKNOWN_COST = 1 << 15, 1 << 40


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
        self._about_numbers: list[Text] = []
        self.pasted_output: str | None = None
        self._text = decode(data)
        self._skip = 0
        if not is_plain(self._text):
            from solver.problems.cleaning import clean  # plain input never pays for its patterns

            self._text, self._about_text, self.pasted_output, labelled, label = clean(
                self._text, problem.pairs
            )
            if labelled:
                self._settle_label()
            elif label and problem.layout == "counted" and not self._fits("counted", 0):
                without, self._text = self._text, f"{label} {self._text}"
                if not self._fits("counted", 0):
                    self._text = without

    @property
    def warnings(self) -> tuple[Text, ...]:
        return (*self._about_text, *self._about_numbers)

    def cases(self) -> Iterator[C]:
        reader = Reader(self._text)
        reader.take(self._skip)
        if reader.at_end():
            raise InputError(_("The input has no numbers."))
        try:
            yield from _cases(self.problem, reader, self.problem.layout)
        except InputError as error:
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
        self._about_numbers = reader.all_warnings()

    def _fits(self, layout: str, skip: int) -> bool:
        """Whether the numbers after the first `skip` make whole cases and nothing else."""
        reader = Reader(self._text)
        try:
            reader.take(skip)
            return sum(1 for _case in _cases(self.problem, reader, layout)) > 0 and reader.at_end()
        except InputError:
            return False

    def _settle_label(self) -> None:
        as_data, as_label = (self._fits(self.problem.layout, skip) for skip in (0, 1))
        self._skip = int(as_label and not as_data)
        if as_data == as_label:
            self._about_text += (
                _(
                    "The number right after the title was read as data. If it is part of the title, remove it."
                ),
            )

    def _lacks_count(self) -> bool:
        """Whether the input is whole cases from its first number on, each ending where a line does."""
        if self.problem.layout != "counted" or not self._fits("until_end", self._skip):
            return False
        lines = self._text.strip().split("\n")
        line_ends, reader = set(accumulate(len(line.split()) for line in lines)), Reader(self._text)
        reader.take(self._skip)
        return len(lines) == 1 or all(
            reader.taken in line_ends for _case in _cases(self.problem, reader, "until_end")
        )


def _no_count(cause: Text) -> Text:
    return _(
        "{cause} The case count seems to be missing: the first line must be the number of cases.", cause=cause
    )


def _cases(problem: Problem[C], reader: Reader, layout: str) -> Iterator[C]:
    count = None if layout == "until_end" else 1
    if layout == "counted":
        count = reader.number("T", 1, problem.max_cases or 1)
    while reader.case != count:
        reader.case += 1
        if reader.at_end():
            if count is None:
                return
            raise InputError(
                _(
                    "Line {line}: the input ends early: case {case} of {count} is missing.",
                    line=reader.line(reader.taken - 1),
                    case=reader.case,
                    count=count,
                )
            )
        yield problem.read(reader)


def solve(problem: str, data: str | bytes) -> Solution:
    """The judge's output for raw input. Input that cannot be answered raises `InputError`.

    >>> solve("winstrat", "1  10 2  1 2  2 3").output
    '1\\n'
    """
    source = Input(problems.get(problem), data)
    output = bytearray()
    for answer in map(source.problem.answer, source.cases()):
        output += f"{answer}\n".encode()
    text = output.decode()
    if source.pasted_output is None:
        return Solution(text, source.warnings)
    difference = _difference(source.problem, text, source.pasted_output)
    return Solution(text, (*source.warnings, *([difference] if difference else [])), difference is None)


def cost(problem: str, data: bytes) -> int:
    """Roughly how many steps the input takes to answer, found without answering it."""
    found = problems.get(problem)
    if found.cost is None or len(data) > _COSTED_BYTES:
        return 4 * len(data) + (0 if found.cost is None else _UNKNOWN_COST)
    return 4 * len(data) + sum(map(found.cost, Input(found, data).cases()))


def _difference(problem: Problem[C], output: str, section: str) -> Text | None:
    ours, pasted = problem.answers.split(output), problem.answers.split(section)
    on_heading_line = section.partition("\n")[0].strip()
    if on_heading_line and len(pasted) == len(ours) + 1 and pasted[0].isdigit() and pasted[1:] == ours:
        return None  # the extra number is the heading's, as in "Sample Output 1 0 0 0 1"
    if len(pasted) != len(ours):
        return _(
            "The pasted output differs from ours in length: {theirs} answers against {ours}.",
            theirs=len(pasted),
            ours=len(ours),
        )
    for case, (answer, theirs) in enumerate(zip(ours, pasted, strict=True), 1):
        if answer != theirs:
            return _("The pasted output differs from ours, first at case {case}.", case=case)
    return None
