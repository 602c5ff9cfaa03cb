"""Making a failing case as small as it will go."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import Any, TypeVar

from solver.judging.problem import C, Problem

T = TypeVar("T")


def fewer(items: Sequence[T]) -> Iterator[list[T]]:
    """`items` without one half, then without each quarter, and so on down to single items."""
    size = len(items) // 2
    while size:
        for start in range(0, len(items), size):
            yield [*items[:start], *items[start + size :]]
        size //= 2


def smaller(number: int, least: int) -> Iterator[int]:
    """
    >>> list(smaller(13, 0))
    [0, 1, 2, 6, 8, 5, 10, 12]
    """
    top = 1 << number.bit_length() >> 1
    guesses = [least, 1, 2, number // 2, top, number - top, number - number // 4, number - 1]
    return (guess for guess in dict.fromkeys(guesses) if least <= guess < number)


def weight(problem: Problem[C], case: C) -> tuple[int, int]:
    return weight_of(problem.write(case))


def weight_of(written: str) -> tuple[int, int]:
    """Orders cases: fewer words first, then smaller numbers and shorter words."""
    words = written.split()
    return len(words), sum(
        abs(int(word)) if word.removeprefix("-").isdecimal() else len(word) for word in words
    )


def shrink(problem: Problem[C], case: C, fails: Callable[[C], bool]) -> C:
    """The lightest failing case that `problem.simpler` leads to."""
    seen: set[int] = set()
    while True:
        limit = weight(problem, case)
        for candidate in problem.simpler(case):
            key = hash(problem.write(candidate))
            if key in seen or weight(problem, candidate) >= limit:
                continue
            seen.add(key)
            if fails(candidate):
                case = candidate
                break
        else:
            return case


def simpler_cases(game: str, data: Sequence[Any]) -> Iterator[Sequence[Any]]:
    """By the `read` lines of a described game, which are loaded only now."""
    from solver import games
    from solver.games.described import Described

    kind = games.get(game).kind
    assert isinstance(kind, Described)
    yield from islice(kind.samples.maker.smallest(400), 40)
    yield from kind.samples.maker.simpler(data)
