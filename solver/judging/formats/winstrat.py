"""WINSTRAT (ACM Regional, Ho Chi Minh City 2008): who wins a board of Turning Corners."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import starmap
from operator import xor
from typing import TYPE_CHECKING

from solver.core.text import _, plural
from solver.impartial.nimbers import nim_product, product_16
from solver.judging.answers import either
from solver.judging.formats.winstrat_limits import MAX_CASES, MAX_CELLS, MAX_SIDE, Case, Cell
from solver.judging.problem import InGame, Mistake, Problem
from solver.language.reader import Reader

if TYPE_CHECKING:
    from random import Random


def read(reader: Reader) -> Case:
    side, count = reader.number("n", 1, MAX_SIDE), reader.number("m", 1, MAX_CELLS)
    first = reader.taken
    numbers = reader.exactly(count, lambda n: plural("{n} cell", "{n} cells", n), size=2)
    cells = list(zip(numbers[::2], numbers[1::2], strict=True))
    if numbers and max(numbers) >= side:
        index = next(i for i, number in enumerate(numbers) if number >= side)
        x, y = cells[index // 2]
        cause = _("cell ({x}, {y}) is outside the {n}×{n} board.", x=x, y=y, n=side)
        if numbers[index] == side:
            cause = _("{cause} Is your numbering 1-based? Rows and columns count from 0.", cause=cause)
        raise reader.error(first + index, cause)
    if len(set(cells)) < count:
        _warn_of_repeat(reader, first, cells)
    return side, cells


def _warn_of_repeat(reader: Reader, first: int, cells: list[Cell]) -> None:
    seen = set()
    for index, (x, y) in enumerate(cells):
        if (x, y) in seen:
            repeated = _(
                "cell ({x}, {y}) is repeated. It counts once; a program that XORs every line will differ.",
                x=x,
                y=y,
            )
            reader.warn("repeat", repeated, first + 2 * index)
            return
        seen.add((x, y))


def write(case: Case) -> str:
    side, cells = case
    return "\n".join([str(side), str(len(cells)), *(f"{x} {y}" for x, y in cells)])


def answer(case: Case) -> str:
    side, cells = case
    product = product_16() if side <= 1 << 16 else nim_product
    return "1" if reduce(xor, starmap(product, set(cells)), 0) else "0"


def in_game(case: Case) -> InGame:
    from solver.games.corners import Zeros

    return InGame("corners", Zeros(case[0], frozenset(case[1])))


# Test making lives in a module of its own, which solving never loads.


def generate(rng: Random) -> list[Case]:
    from solver.judging.formats import winstrat_tests

    return winstrat_tests.generate(rng)


def largest(rng: Random) -> list[Case]:
    from solver.judging.formats import winstrat_tests

    return winstrat_tests.largest(rng)


def simpler(case: Case) -> Iterator[Case]:
    from solver.judging.formats import winstrat_tests

    return winstrat_tests.simpler(case)


def mistakes() -> Sequence[Mistake[Case]]:
    from solver.judging.formats import winstrat_tests

    return winstrat_tests.MISTAKES


PROBLEM = Problem[Case](
    key="winstrat",
    title="WINSTRAT",
    framing="counted",
    max_cases=MAX_CASES,
    read=read,
    write=write,
    answer=answer,
    answers=either(0, 1),
    explain=lambda case: in_game(case).explained(),
    positions=lambda case: [in_game(case)],
    generate=generate,
    largest=largest,
    simpler=simpler,
    mistakes=mistakes,
    pairs="small",
    megabytes=1536,
)
