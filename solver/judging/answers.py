"""The ways in which a judge compares a program's answers with its own: by token, by line, by checker, by letter."""

import re
import sys
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from solver.core.text import Text, _, quoted

WORD = re.compile(r"[^\W\d_]+")


class Disagreement(NamedTuple):
    """A wrong answer, narrowed to the least that shows it."""

    case: Any
    expected: str
    given: str
    summary: Text | None = None


class Words:
    """One word a case. Like most judges, this ignores how the words are spaced."""

    has_one_a_case = True
    """Whether `split` finds as many answers as there are cases."""

    def __init__(self, pattern: str, form: Text, other_words: Text | None = None) -> None:
        """`pattern` is a regular expression for anything that could be an answer, and `form` says it in words.

        `other_words` says how to change them, where the user has chosen them.
        """
        self.pattern = pattern
        self.form = form
        self.other_words = other_words

    def split(self, output: str) -> list[str]:
        """The answers in a program's output, each in the form that `Problem.answer` gives."""
        return [sys.intern(word[0]) for word in re.finditer(r"\S+", output)]

    def split_pasted(self, output: str) -> list[str]:
        """As `split`, for text whose line breaks may have become spaces."""
        return self.split(output)

    def split_like(self, output: str, expected: Sequence[str]) -> list[str]:
        """As `split`, where only the expected answers tell how long each is."""
        return self.split(output)

    def could_be(self, output: str) -> bool:
        found = self.split_pasted(output)
        return bool(found) and all(re.fullmatch(self.pattern, answer) for answer in found)

    def recased(self, output: str, expected: Sequence[str]) -> str:
        """With the capitals that the judge's own answers have."""
        spellings: dict[str, str] = {word.casefold(): word for word in WORD.findall(self.pattern)}

        def respelled(word: re.Match[str]) -> str:
            capitals = word[0].upper() if re.fullmatch(self.pattern, word[0].upper()) else word[0]
            return spellings.get(word[0].casefold(), capitals)

        return WORD.sub(respelled, output)

    def accepts(self, case: Any, expected: str, given: str) -> bool:
        return given == expected

    def verdicts(self, answers: list[str]) -> Sequence[str]:
        """What counts as one piece of evidence for a diagnosis."""
        return answers

    def narrow(self, case: Any, expected: str, given: str) -> Disagreement:
        return Disagreement(case, expected, given)

    def fault(self, output: str, expected: list[str], found: list[str]) -> Text | None:
        """What is wrong with the output's form, before any answer is looked at."""
        return self._stray(output, expected, found) or miscount(len(expected), len(found))

    def _stray(self, output: str, expected: list[str], found: list[str]) -> Text | None:
        is_answer = re.compile(self.pattern).fullmatch
        stray = next((answer for answer in found if not is_answer(answer)), None)
        if stray is None:
            return None
        line = next(number for number, text in enumerate(output.split("\n"), 1) if stray in self.split(text))
        fault = _(
            "Line {line} of the output has {word}; expected {form}.",
            line=line,
            word=quoted(stray),
            form=self.form,
        )
        if re.fullmatch(self.pattern, stray, re.IGNORECASE):
            return only_capitals(fault)
        if self.other_words and len(found) == len(expected) and len(set(found)) <= 2:
            return _("{cause} {more}", cause=fault, more=self.other_words)
        # Atomic, or a long run of digits would be tried in every way that it can be split.
        run_together = f"(?>{self.pattern}){{{len(expected)}}}"
        if len(found) == 1 < len(expected) and re.fullmatch(run_together, stray[:5000]):
            return _("{cause} Print a line break after each answer.", cause=fault)
        if len(found) == len(expected):
            return fault
        return _("{cause} Print the answers alone, with no labels or prompts.", cause=fault)


class Lines(Words):
    """One line a case, such as `Stan wins`. Blank lines and the width of spaces are ignored."""

    def split(self, output: str) -> list[str]:
        return [sys.intern(" ".join(line.split())) for line in output.split("\n") if line.strip()]

    def split_pasted(self, output: str) -> list[str]:
        return self.split(re.sub(rf"({self.pattern})(?!\S)", r"\1\n", output))


class Checked(Lines):
    """One line a case, of which several may be right, as when any winning move will do."""

    def __init__(self, pattern: str, form: Text, is_right: Callable[[Any, str], bool]) -> None:
        super().__init__(pattern, form)
        self._is_right = is_right

    def accepts(self, case: Any, expected: str, given: str) -> bool:
        return self._is_right(case, given)


class Letters(Words):
    """A case is answered by a row of letters, each a verdict of its own."""

    def __init__(
        self, pattern: str, form: Text, shorten: Callable[[Any, int], Any], summary: Callable[[int], Text]
    ) -> None:
        """`shorten` gives the least case whose last letter is the n-th, and `summary` says that this one is wrong."""
        super().__init__(pattern, form)
        self._shorten, self._summary = shorten, summary

    def verdicts(self, answers: list[str]) -> Sequence[str]:
        return "".join(answers)

    def narrow(self, case: Any, expected: str, given: str) -> Disagreement:
        place = next(n for n, letter in enumerate(given, 1) if letter != expected[n - 1])
        return Disagreement(
            self._shorten(case, place), expected[place - 1], given[place - 1], self._summary(place)
        )

    def fault(self, output: str, expected: list[str], found: list[str]) -> Text | None:
        if stray := self._stray(output, expected, found):
            return stray
        if len(found) > len(expected):
            return _("Print all the letters on one line, with no spaces.")
        for ours, theirs in zip(expected, found, strict=False):
            if len(theirs) != len(ours):
                return _("Wrong length: expected {n} letters, found {found}.", n=len(ours), found=len(theirs))
        return miscount(len(expected), len(found))


def either(win: object, loss: object, other_words: Text | None = None) -> Words:
    """For a judge that wants one of two fixed answers."""
    kind = Lines if " " in f"{win}{loss}" else Words
    return kind(f"{re.escape(str(win))}|{re.escape(str(loss))}", _("{a} or {b}", a=win, b=loss), other_words)


def miscount(expected: int, found: int) -> Text | None:
    if found == expected:
        return None
    fault = _("Wrong number of lines: expected {n} answers, found {found}.", n=expected, found=found)
    if found < expected:
        return _("{cause} Did the program stop early, or misread the input?", cause=fault)
    return _("{cause} Is there debugging output left in?", cause=fault)


def only_capitals(fault: Text) -> Text:
    return _(
        "{cause} Only the capitals differ. If the judge takes either, give --ignore-case, or ignore-case in /check.",
        cause=fault,
    )
