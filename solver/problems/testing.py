"""Seeded test files that are sure to catch the usual wrong programs."""

from random import Random
from typing import NamedTuple

from solver import problems
from solver.problems.problem import C, Problem
from solver.sampling import draw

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

    def shows_every_mistake(cases: list[C]) -> bool:
        expected = list(map(problem.answer, cases))
        outputs = (list(map(mistake.answer, cases)) for mistake in mistakes)
        return all(differences(problem, expected, found) >= MIN_EVIDENCE for found in outputs)

    return draw(lambda: problem.generate(rng), shows_every_mistake, _FILES_DRAWN)


def make_tests(key: str, seed: int) -> TestFile:
    problem = problems.get(key)
    cases = strong_cases(problem, seed)
    return TestFile(problem.format_input(cases), "".join(f"{problem.answer(case)}\n" for case in cases))
