"""Comparing the output of a described problem, whose cases may print any number of words and lines."""

import re
from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import Any

from solver.core.text import Text, _, quoted
from solver.judging.answers import WORD, Words, miscount, only_capitals
from solver.judging.problem import UNANSWERED


class Printed(Words):
    """Like most judges, it ignores how the words are spaced."""

    has_one_a_case = False

    def split(self, output: str) -> list[str]:
        return [" ".join(words) for words in map(str.split, output.split("\n")) if words]

    def split_like(self, output: str, expected: Sequence[str]) -> list[str]:
        """By lines where their number is right, so that one answer of the wrong length does not shift the rest."""
        lines = self.split(output)
        ends = list(accumulate((len(self.split(answer)) for answer in expected), initial=0))
        by_words = _by_words(output.split(), expected)
        if ends[-1] != len(lines) or (by_words == list(expected) and UNANSWERED not in expected):
            return by_words
        found = ("\n".join(lines[start:end]) for start, end in pairwise(ends))
        return [
            ours if self.accepts(None, ours, theirs) else theirs
            for ours, theirs in zip(expected, found, strict=True)
        ]

    def accepts(self, case: Any, expected: str, given: str) -> bool:
        return expected is UNANSWERED or given.split() == expected.split()

    def recased(self, output: str, expected: Sequence[str]) -> str:
        spellings = {word.casefold(): word for word in WORD.findall(" ".join([self.pattern, *set(expected)]))}
        return WORD.sub(lambda word: spellings.get(word[0].casefold(), word[0]), output)

    def fault(self, output: str, expected: list[str], found: list[str]) -> Text | None:
        wrong = [(ours, theirs) for ours, theirs in zip(expected, found, strict=False) if ours != theirs]
        if wrong:
            ours, theirs = wrong[0]
            differs = _(
                "The output has {found}; expected {answer}.", found=quoted(theirs), answer=quoted(ours)
            )
            if ours.casefold().split() == theirs.casefold().split():
                return only_capitals(differs)
            if self.other_words and not re.search(self.pattern, output, re.IGNORECASE):
                return _("{cause} {more}", cause=differs, more=self.other_words)
        return None if wrong else miscount(len(expected), len(found))


def _by_words(words: list[str], expected: Sequence[str]) -> list[str]:
    """Unless the counts agree, nothing after the first wrong or unknown answer can be placed, and so it is let pass."""
    counts = [len(answer.split()) for answer in expected]
    is_in_step = sum(counts) == len(words) and not any(answer is UNANSWERED for answer in expected)
    found: list[str] = []
    at = 0
    for answer, count in zip(expected, counts, strict=True):
        given = words[at : at + count]
        at += count
        if count and not given:
            return found
        if answer is not UNANSWERED and given != answer.split():
            found.append(" ".join(given))
        else:
            found.append(answer)
        if not is_in_step and (answer is UNANSWERED or found[-1] is not answer):
            return [*found, *expected[len(found) :]]
    if len(expected) == 1 and words[at:]:
        return [" ".join(words)]
    return [*found, *words[at:]]
