"""AtCoder Educational DP Contest K, Stones: one heap of a subtraction game."""

from itertools import pairwise
from random import Random

from solver.core.notation import spaced
from solver.core.text import _
from solver.judging.answers import either
from solver.judging.formats import subtracting
from solver.judging.formats.subtracting import Case, in_game
from solver.judging.problem import Problem
from solver.language.reader import Reader

MAX_HEAP, MAX_AMOUNTS = 10**5, 100


def read(reader: Reader) -> Case:
    count, heap = reader.number("N", 1, MAX_AMOUNTS), reader.number("K", 1, MAX_HEAP)
    amounts = subtracting.read_amounts(reader, count, heap)
    reader.limit("a", max(amounts, default=1), 1, max(heap, 1))
    reader.promise(all(a < b for a, b in pairwise(amounts)), _("the moves are listed in rising order"))
    return heap, amounts


def _case(rng: Random, top: int, amounts: list[int]) -> Case:
    """Its heap is the last up to `top` that is lost, or the last that is won, evenly."""
    heap = subtracting.verdicts((top, amounts)).rfind(rng.choice("WL")) + 1
    return max(heap, *amounts), sorted(amounts)


def generate(rng: Random) -> list[Case]:
    top = rng.choice([30, 30, 200, 5000, MAX_HEAP])
    return [
        _case(rng, top, rng.sample(range(1, min(top // 2, rng.choice([9, 40, 3000]))), rng.randint(2, 6)))
    ]


def _word(wins: bool) -> str:
    return "First" if wins else "Second"


PROBLEM = Problem[Case](
    key="dp-k",
    title="AtCoder DP K, Stones",
    framing="single",
    max_cases=1,
    read=read,
    write=lambda case: f"{len(case[1])} {case[0]}\n{spaced(case[1])}",
    answer=lambda case: _word(subtracting.wins(case)),
    answers=either("First", "Second"),
    explain=lambda case: in_game(case[1], case[0]).explained(),
    positions=lambda case: [in_game(case[1], case[0])],
    generate=generate,
    largest=lambda rng: [
        (MAX_HEAP, sorted([*range(2, 12), *rng.sample(range(12, MAX_HEAP + 1), MAX_AMOUNTS - 10)]))
    ],
    simpler=subtracting.simpler,
    mistakes=lambda: subtracting.usual_mistakes(_word),
    cost=subtracting.cost,
)
