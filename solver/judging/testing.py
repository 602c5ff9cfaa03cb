"""Seeded test files that are sure to catch the usual wrong programs."""

from collections.abc import Iterable
from enum import StrEnum
from functools import partial
from random import Random
from typing import NamedTuple

from solver.core.sampling import draw
from solver.judging import problems
from solver.judging.problem import C, Problem
from solver.judging.solving import is_valid

MIN_EVIDENCE = 2
"""How many answers each known mistake gets wrong in every file: enough for a diagnosis."""
_FILES_DRAWN = 200


class TestFile(NamedTuple):
    input: str
    output: str


def differences(problem: Problem[C], expected: list[str], found: list[str]) -> int:
    pairs = zip(problem.answers.verdicts(expected), problem.answers.verdicts(found), strict=False)
    return sum(ours != theirs for ours, theirs in pairs)


def strong_cases(problem: Problem[C], seed: int) -> list[C]:
    """Draws until every mistake shows, so the promise does not rest on luck."""
    rng = Random(f"{problem.key}/{seed}")
    mistakes = [mistake for mistake in problem.mistakes() if not mistake.rare]
    needed = MIN_EVIDENCE
    if problem.has_one_verdict:  # such a file can be sure of only one, so the seeds take turns
        mistakes, needed = mistakes[seed % (len(mistakes) + 1) :][:1], 1

    def is_strong(cases: list[C]) -> bool:
        expected = list(map(problem.answer, cases))
        outputs = (list(map(mistake.answer, cases)) for mistake in mistakes)
        return all(differences(problem, expected, found) >= needed for found in outputs) and is_valid(
            problem, cases
        )

    return draw(lambda: problem.generate(rng), is_strong, _FILES_DRAWN)


def largest_cases(problem: Problem[C], seed: int) -> list[C]:
    rng = Random(f"{problem.key}/largest/{seed}")
    return draw(lambda: problem.largest(rng), partial(is_valid, problem), _FILES_DRAWN)


class Size(StrEnum):
    STRONG = "strong"
    LARGEST = "largest"


def cases_of(problem: Problem[C], seed: int, size: Size) -> list[C]:
    return list(problem.numbered((strong_cases if size is Size.STRONG else largest_cases)(problem, seed)))


def answers_to(problem: Problem[C], cases: Iterable[C]) -> list[str]:
    """A large file may hold one case many times over."""
    known: dict[int, tuple[C, str]] = {}  # the case is kept so that its id is not given to another
    return [
        (known.get(id(case)) or known.setdefault(id(case), (case, problem.answer(case))))[1] for case in cases
    ]


def make_tests(key: problems.Named, seed: int, size: Size = Size.STRONG) -> TestFile:
    problem = problems.get(key)
    cases = cases_of(problem, seed, size)
    return TestFile(
        problem.format_input(cases), "".join(f"{answer}\n" for answer in answers_to(problem, cases))
    )
