"""Tests, shrinking and usual mistakes for a problem that is given by its game."""

from collections.abc import Callable, Iterator, Sequence
from itertools import combinations_with_replacement, product
from random import Random
from typing import Any, NamedTuple

from solver.core.text import Text, _
from solver.games.ruled_samples import numbers_of
from solver.impartial.nimbers import nim_sum
from solver.judging.listed_game import ListedGame, Parts
from solver.judging.problem import Mistake
from solver.judging.shrinking import fewer, smaller

_POOL, _SMALL_PARTS, _CASES = 600, 40, 40


class Tests(NamedTuple):
    game: ListedGame
    numbers: range
    most_parts: int

    def _part(self, numbers: Sequence[int]) -> Any:
        return numbers[0] if self.game.names == 1 else tuple(numbers)

    def holds(self, parts: Parts) -> bool:
        return 0 < len(parts) <= self.most_parts and all(
            n in self.numbers for part in parts for n in numbers_of(part)
        )

    def smallest_parts(self, count: int) -> list[Any]:
        side = self.numbers[: max(2, round(count ** (1 / self.game.names)))]
        return list(map(self._part, sorted(product(side, repeat=self.game.names), key=sum)))

    def _random_part(self, rng: Random) -> Any:
        """Of any order of size, and now and then the largest."""
        top = rng.choice([len(self.numbers), 1 << rng.randint(1, len(self.numbers).bit_length())])
        some = self.numbers[:top]
        return self._part(
            [some[-1] if rng.random() < 0.1 else rng.choice(some) for _name in range(self.game.names)]
        )

    def cases(self, rng: Random, count: int) -> list[Parts]:
        """As many lost as won, where the range has them. A lost one is what a winning move leaves."""
        found: dict[bool, dict[Parts, None]] = {True: {}, False: {}}
        singles = [(part,) for part in self.smallest_parts(_POOL)] if self.most_parts == 1 else []
        for attempt in range(20 * count):
            size = rng.randint(1, min(self.most_parts, rng.choice([2, 3, 8])))
            parts = tuple(self._random_part(rng) for _part in range(size))
            wins = self.game.wins(parts)
            found[wins][parts] = None
            found[False] |= dict.fromkeys(filter(self.holds, self.game.after_a_win(parts) if wins else ()))
            if attempt >= count and min(map(len, found.values())) >= count // 2:
                break
        for parts in singles:
            if len(found[False]) < count and not self.game.wins(parts):
                found[False][parts] = None
        chosen = [
            parts for each in found.values() for parts in rng.sample(list(each), min(len(each), count // 2))
        ]
        return rng.sample(chosen, len(chosen))

    def file(self, rng: Random) -> list[Parts]:
        largest = (self._part([self.numbers[-1]] * self.game.names),)
        cases = [
            largest,
            *((part,) for part in self.smallest_parts(_SMALL_PARTS // 2)),
            *self.cases(rng, 2 * _CASES),
        ]
        return rng.sample(cases, len(cases))

    def simpler(self, parts: Parts) -> Iterator[Parts]:
        yield from ((part,) for part in self.smallest_parts(_SMALL_PARTS))
        if len(parts) > 1:
            yield from ((part,) for part in parts[:8])
            yield from combinations_with_replacement(self.smallest_parts(8), 2)
            yield from map(tuple, fewer(parts))
        for index, part in enumerate(parts):
            numbers = numbers_of(part)
            for place, number in enumerate(numbers):
                for less in [
                    *smaller(number, self.numbers.start),
                    *range(self.numbers.start, number)[:_SMALL_PARTS],
                ]:
                    changed = self._part([*numbers[:place], less, *numbers[place + 1 :]])
                    yield (*parts[:index], changed, *parts[index + 1 :])


def usual_mistakes(game: ListedGame, words: tuple[str, str], has_sums: bool) -> list[Mistake[Parts]]:
    """Any may happen to be right for this game, so no file is promised to show them."""

    def flat(parts: Parts) -> list[int]:
        return [number for part in parts for number in numbers_of(part)]

    guesses: list[tuple[Text, Callable[[Parts], object]]] = [
        (_("testing whether the number of sticks is odd"), lambda parts: sum(flat(parts)) % 2),
        (_("the rule of plain Nim, the XOR of all heaps"), lambda parts: nim_sum(flat(parts))),
    ]
    if has_sums:
        guesses += [
            (
                _("keeping only whether each part is won, and not its Grundy value"),
                lambda parts: sum(map(bool, game.values(parts))) % 2,
            ),
            (_("adding the values instead of XOR-ing them"), lambda parts: sum(game.values(parts))),
            (_("looking at the first heap alone"), lambda parts: game.wins(parts[:1])),
        ]

    def program(wins: Callable[[Parts], object]) -> Callable[[Parts], str]:
        return lambda parts: words[0] if wins(parts) else words[1]

    return [Mistake(name, program(wins), rare=True) for name, wins in guesses]
