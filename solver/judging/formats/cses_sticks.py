"""CSES 1729, Stick Game: W or L for every heap of a subtraction game."""

from random import Random

from solver.core.notation import spaced
from solver.core.text import _
from solver.judging.answers import Letters
from solver.judging.formats import subtracting
from solver.judging.formats.subtracting import Case, in_game, verdicts
from solver.judging.problem import Mistake, Problem
from solver.language.reader import Reader

MAX_HEAP, MAX_AMOUNTS = 10**6, 100


def read(reader: Reader) -> Case:
    last, count = reader.number("n", 1, MAX_HEAP), reader.number("k", 1, MAX_AMOUNTS)
    amounts = subtracting.read_amounts(reader, count, last)
    reader.limit("p", max(amounts, default=1), 1, max(last, 1))
    reader.promise(len(set(amounts)) == count, _("the moves are all different"))
    subtracting.promise_a_one(reader, amounts)
    return last, amounts


def generate(rng: Random) -> list[Case]:
    """Few small moves, so that many heaps are lost; the large ones disturb the pattern."""
    last, count = rng.choice(
        [(MAX_HEAP, 8), (rng.randint(20_000, 50_000), MAX_AMOUNTS), (rng.randint(300, 999), 8)]
    )
    small = [1, 2 * rng.randint(2, 19), rng.randint(40, 99)]
    large = rng.sample(range(last - last // 10, last), count - len(small) - 2)
    amounts = [*small, 1 << last.bit_length() - 2, last, *large]
    rng.shuffle(amounts)
    return [(last, amounts)]


def largest(rng: Random) -> list[Case]:
    return [(MAX_HEAP, [*range(1, 20), *rng.sample(range(20, MAX_HEAP + 1), MAX_AMOUNTS - 19)])]


_MISTAKES = [
    Mistake[Case](_("printing heaps 0 to n−1 instead of 1 to n"), lambda case: ("L" + verdicts(case))[:-1]),
    Mistake[Case](_("using only the smallest move"), lambda case: verdicts((case[0], sorted(case[1])[:1]))),
    Mistake[Case](
        _("allowing every move from 1 to the largest"),
        lambda case: (
            ("W" * min(max(case[1], default=0), case[0]) + "L") * (case[0] // max([1, *case[1]]) + 1)
        )[: case[0]],
    ),
]

PROBLEM = Problem[Case](
    key="cses-sticks",
    title="CSES Stick Game",
    framing="single",
    max_cases=1,
    read=read,
    write=lambda case: f"{case[0]} {len(case[1])}\n{spaced(case[1])}",
    answer=verdicts,
    answers=Letters(
        "[WL]*",
        _("one line of W and L"),
        subtracting.shorten,
        lambda n: _("Wrong answer, first for a heap of {n}.", n=n),
    ),
    explain=lambda case: in_game(case[1], case[0]).explained(),
    positions=lambda case: [in_game(case[1], case[0])],
    generate=generate,
    largest=largest,
    simpler=subtracting.simpler,
    mistakes=lambda: _MISTAKES,
    cost=subtracting.cost,
    megabytes=512,
)
