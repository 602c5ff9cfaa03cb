"""Random positions of a game that is given by its rule, at a size that suits its moves."""

from functools import cached_property
from random import Random
from statistics import median
from typing import Any

from solver.core.notation import MAX_NUMBER
from solver.core.rules import Rules
from solver.core.text import InputError, _
from solver.games.searched import Become, Parts
from solver.impartial.search import PartSearch

_SCALES = (9, 14, 24, 50, 100, 250, 1000, 5000, 30_000, 700_000)
_ENOUGH_MOVES, _LONGEST_TRIED, _MOST_PARTS = 5, 30, 100


def numbers_of(part: Any) -> tuple[int, ...]:
    return (part,) if isinstance(part, int) else tuple(part)


class Sampler:
    def __init__(self, search: PartSearch[Any], rules: Rules[Parts, Become], numbers: int) -> None:
        self._search = search
        self._rules = rules
        self._numbers = numbers

    def __call__(self, rng: Random, size: int) -> Parts:
        return self.live_parts(rng, 2 + (size + 1) // 3, self.scale * (5 + size) // 3)

    def live_parts(self, rng: Random, count: int, top: int) -> Parts:
        """Fewer, if those with a move are rare. With several names, some numbers are much smaller than others."""
        found: list[object] = []
        for _try in range(12 * count):
            tops = (max(2, top >> rng.randrange(self._numbers)) for _name in range(self._numbers))
            numbers = tuple(rng.randint(1, most) for most in tops)
            part = numbers[0] if self._numbers == 1 else numbers
            if len(found) < count and self._search.options(part):
                found.append(part)
        return tuple(found)

    def random_length(self, rng: Random, parts: Parts) -> int:
        for moves in range(_LONGEST_TRIED):
            if self._rules.is_over(parts) or len(parts) > _MOST_PARTS:
                return moves
            parts = self._rules.replay(parts, self._rules.random_move(parts, rng))
            if any(max(numbers_of(part)) > MAX_NUMBER for part in parts):
                break
        return _LONGEST_TRIED

    @cached_property
    def scale(self) -> int:
        """The size of number at which a random game is long enough, or else the least at which it is longest."""
        rng = Random(0)
        lengths: dict[int, float] = {}
        for top in _SCALES:
            lengths[top] = median(self.random_length(rng, self.live_parts(rng, 3, top)) for _game in range(5))
            if lengths[top] > _ENOUGH_MOVES or (top >= 250 and max(lengths.values()) > 0):
                break
        if not max(lengths.values()):
            raise InputError(_("I found no small position in which this rule has a move. Give a position."))
        return max(lengths, key=lengths.__getitem__)
