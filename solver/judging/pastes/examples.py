"""Finds the input inside a longer text: the example of a whole statement, or the code block of a chat message.

Whatever lies outside it is blanked rather than cut, so that line numbers stay true.
"""

import re
from collections.abc import Callable
from itertools import takewhile
from typing import NamedTuple

from solver.core.text import InputError, _
from solver.judging.pastes import headings
from solver.judging.problem import AnyProblem

Count = Callable[[str], int | None]
"""How many cases a text holds, if it is whole cases and nothing else."""

_FENCED = re.compile(r"(?<!`)```++(.+?)```", re.DOTALL)
_INLINE = re.compile(r"`([^`\n]++)`")
_SOURCE_CODE = re.compile(r"#include|\b(?:import|def|int|for|while|begin|class|print|cin)\b")
_MORE_DATA = re.compile(r"\s*+[0-9]++ ++[0-9][0-9 ]*+$", re.MULTILINE)
_WORD = re.compile(r"\S++")
_MAX_TRIED, _MAX_UNPARTED = 20, 400


class Example(NamedTuple):
    text: str
    """With its headings, and its output if it has one."""
    has_others: bool


def _only(text: str, start: int, end: int) -> str:
    return "\n" * text.count("\n", 0, start) + text[start:end]


def code_block(text: str, count: Count) -> str | None:
    """The one that is input, in a message that says more."""
    blocks = [found for _number, found in zip(range(_MAX_TRIED), _FENCED.finditer(text), strict=False)]
    if not blocks:
        spans = zip(range(_MAX_TRIED), _INLINE.finditer(text), strict=False)
        blocks = [found for _number, found in spans if len(found[1].split()) > 1 and count(found[1])]
    data = [found for found in blocks if re.search("[0-9]", found[1]) and not _SOURCE_CODE.search(found[1])]
    if len(data) > 1:
        data = [found for found in data if count(found[0])]
        if len(data) != 1:
            raise InputError(
                _("There are several code blocks, and I cannot tell which is the input. Paste it alone.")
            )
    if blocks and not data and not count(_FENCED.sub(" ", text)):
        raise InputError(_("That code block holds no input. Paste the numbers that the program reads."))
    if not data:
        return _FENCED.sub(lambda found: "\n" * found[0].count("\n") + " ", text) if blocks else None
    return _only(text, *data[0].span())


def untabled(text: str, problem: AnyProblem) -> str:
    """A table with a row for each line of input and its answer, as the input followed by the output."""
    rows = text.split("\n", _MAX_UNPARTED)
    cells = [re.split(r"\t++|\|| {2,}+", row.strip(" \t\r|")) for row in rows[:_MAX_UNPARTED]]
    cells = [[cell.strip() for cell in row if cell.strip(" -:")] for row in cells]
    for top, row in enumerate(cells):
        if (
            len(row) == 2
            and headings.INPUT_AHEAD.search(_spelled(row[0]))
            and headings.OUTPUT_WORD.search(_spelled(row[1]))
        ):
            body = list(
                takewhile(
                    lambda row: len(row) < 3 and not re.match(r"[^\W\dIX]", "".join(row)), cells[top + 1 :]
                )
            )
            answers = [row[1] for row in body if len(row) == 2]
            if len(answers) > 1 and problem.answers.could_be("\n".join(answers)):
                given = "\n".join("".join(row[:1]) for row in body).rstrip()
                blank = [""] * (len(body) - given.count("\n") - 1)
                return "\n".join(
                    [
                        *rows[:top],
                        "input",
                        f"{given} output: {' '.join(answers)}",
                        *blank,
                        *rows[top + 1 + len(body) :],
                    ]
                )
    return text


def _spelled(heading: str) -> str:
    for spelling, word in headings.SPELLINGS:
        heading = spelling.sub(word, heading[:60])
    return heading


def example(text: str, problem: AnyProblem, count: Count) -> Example | None:
    """The first input heading with data under it. A heading over prose only describes the input."""
    datum = rf"[0-9][0-9,]*+|{problem.letters}" if problem.letters else r"[0-9][0-9,]*+"
    data = re.compile(rf"(?:[\s*_|#:-]*+(?:{datum}|(?i:copy))(?![^\s*_|:]))*+")
    found: list[tuple[bool, str]] = []
    position = 0
    while len(found) < _MAX_TRIED and (heading := headings.INPUT_AHEAD.search(text, position)):
        run = data.match(text, heading.end())
        assert run
        position, numbers = run.end(), re.findall(datum, run[0][:200])
        output = headings.OUTPUT_NEXT.match(text, position)
        if output and len(numbers) > 1:
            end = answers_end(text, output.end(), problem)
            found.append((True, _only(text, heading.start(), end)))
            position = end
        elif output and (
            parted := _side_by_side(text, _past_label(text, output.end(), numbers), data, problem, count)
        ):
            found.append((True, parted))
            position = output.end()
        elif (
            len(numbers) > 1
            and count(alone := _only(text, heading.start(), position))
            and _ends_a_line(text, position)
        ):
            found.append((False, alone))
    whole = [one for has_output, one in found if has_output]
    if not whole and (not found or not headings.looks_like_a_statement(text)):
        return None
    return Example((whole or [found[0][1]])[0], len(found) > 1)


def _ends_a_line(text: str, position: int) -> bool:
    return not text[position : position + 200].partition("\n")[0].strip()


def answers_end(text: str, start: int, problem: AnyProblem) -> int:
    """The output ends before the first line that is not answers. If that is its very first, it is simply wrong."""
    answers = rf"(?:[\s*_|]*+(?:copy|{problem.answers.pattern})(?![^\s*_|]))++"
    run = re.compile(rf"(?: ++[0-9]{{1,3}}+(?= ))?{answers}", re.IGNORECASE).match(text, start)
    if not run:
        word = _WORD.search(text, start)
        return word.end() if word else start
    last_line = text.rfind("\n", start, run.end())
    is_prose = not _ends_a_line(text, run.end()) and text[start : max(start, last_line)].strip()
    return last_line if is_prose else run.end()


def _past_label(text: str, start: int, labels: list[str]) -> int:
    """On one line, the output heading's number has not been told from the data. It is the input heading's."""
    label = re.compile(rf" ++{re.escape(labels[0])}(?= )").match(text, start) if labels else None
    return label.end() if label else start


def _side_by_side(
    text: str, start: int, data: re.Pattern[str], problem: AnyProblem, count: Count
) -> str | None:
    """A table of two columns is copied as both headings, the input, and the output with nothing between."""
    run = data.match(text, start)
    assert run
    words = list(_WORD.finditer(text, start, min(run.end(), start + 20 * _MAX_UNPARTED)))[:_MAX_UNPARTED]
    for last in (word.end() for word in reversed(words)):
        end = answers_end(text, last, problem)
        given, output = text[start:last].replace("|", " "), text[last:end].replace("|", " ")
        if _MORE_DATA.match(text, end):
            continue
        if problem.answers.could_be(output) and count(given) == len(problem.answers.split_pasted(output)):
            return f"{_only(text, start, last).replace('|', ' ')} output: {output}"
    return None
