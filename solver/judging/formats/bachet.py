"""Bachet's Game (UVa 10404, Kattis): a heap and its amounts on each line. Stan moves first."""

from random import Random

from solver.core.notation import spaced
from solver.judging.answers import either
from solver.judging.formats import subtracting
from solver.judging.formats.subtracting import Case, in_game
from solver.judging.problem import Problem
from solver.language.reader import Reader

MAX_HEAP, MAX_AMOUNTS, MAX_CASES = 10**6, 10, 100


def read(reader: Reader) -> Case:
    heap, count = reader.number("n", 1, MAX_HEAP), reader.number("m", 1, MAX_AMOUNTS)
    amounts = subtracting.read_amounts(reader, count, heap)
    subtracting.promise_a_one(reader, amounts)
    return heap, amounts


def _case(rng: Random, top: int, wins: bool) -> Case:
    """The moves come in any order, and may be larger than the heap."""
    amounts = [1, *rng.sample(range(2, rng.choice([12, 40, 90])), rng.randint(1, MAX_AMOUNTS - 1))]
    rng.shuffle(amounts)
    heaps = range(top, max(0, top - 100), -1)
    return next((heap for heap in heaps if subtracting.wins((heap, amounts)) == wins), top), amounts


def generate(rng: Random) -> list[Case]:
    tops = [*(rng.randint(3, 60) for _case in range(26)), *(rng.randint(100, 2000) for _case in range(10))]
    cases = [(1, [1]), (2, [1]), *(_case(rng, top, index % 2 == 0) for index, top in enumerate(tops))]
    cases.append((MAX_HEAP, [1, *rng.sample(range(2, 40), 3)]))
    rng.shuffle(cases)
    return cases


def largest(rng: Random) -> list[Case]:
    return [
        (MAX_HEAP, list(range(1, 11))),
        *(_case(rng, rng.randint(1, 9999), n % 2 == 0) for n in range(MAX_CASES - 1)),
    ]


def _word(wins: bool) -> str:
    return "Stan wins" if wins else "Ollie wins"


PROBLEM = Problem[Case](
    key="bachet",
    title="Bachet's Game",
    framing="until_end",
    max_cases=MAX_CASES,
    read=read,
    write=lambda case: f"{case[0]} {len(case[1])} {spaced(case[1])}",
    answer=lambda case: _word(subtracting.wins(case)),
    answers=either("Stan wins", "Ollie wins"),
    explain=lambda case: in_game(case[1], case[0]).explained(),
    positions=lambda case: [in_game(case[1], case[0])],
    generate=generate,
    largest=largest,
    simpler=subtracting.simpler,
    mistakes=lambda: subtracting.usual_mistakes(_word),
    cost=subtracting.cost,
)
