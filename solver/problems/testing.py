"""Seeded test files that are sure to catch the usual wrong programs."""

from random import Random
from typing import NamedTuple

from solver import problems
from solver.problems.problem import C, Problem

MIN_EVIDENCE = 2
"""How many answers each known mistake gets wrong in every file: enough for a diagnosis."""


class TestFile(NamedTuple):
    input: str
    output: str


def differences(expected: list[str], found: list[str], *, by_letter: bool) -> int:
    if by_letter:
        expected, found = list("".join(expected)), list("".join(found))
    return sum(ours != theirs for ours, theirs in zip(expected, found, strict=False))


def strong_cases(problem: Problem[C], seed: int) -> list[C]:
    """Draws until every mistake shows, so the promise does not rest on luck."""
    rng = Random(f"{problem.key}/{seed}")
    mistakes = [mistake for mistake in problem.mistakes() if not mistake.rare]
    while True:
        cases = problem.generate(rng)
        expected = list(map(problem.answer, cases))
        outputs = (list(map(mistake.answer, cases)) for mistake in mistakes)
        if all(
            differences(expected, found, by_letter=bool(problem.prefix)) >= MIN_EVIDENCE for found in outputs
        ):
            return cases


def make_tests(key: str, seed: int) -> TestFile:
    problem = problems.get(key)
    cases = strong_cases(problem, seed)
    return TestFile(problem.format_input(cases), "".join(f"{problem.answer(case)}\n" for case in cases))
