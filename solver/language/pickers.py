"""Where a made case's numbers come from: a list of choices, or chance."""

from collections.abc import Sequence
from random import Random
from typing import Any, NamedTuple

SMALLEST_ITEMS = 400


class Size(NamedTuple):
    """How far a random case goes above the least that is allowed."""

    length: int
    """For the numbers that say how long a list or a word is."""
    value: int
    items: int = 3000
    """In any one list, grid or word."""


class Picker:
    """Where a case's numbers come from. Each choice is one of some options, of which the first is the simplest."""

    most_items = SMALLEST_ITEMS

    def choice(self, options: int) -> int:
        raise NotImplementedError

    def count(self, low: int, high: int) -> int:
        return low + self.choice(high - low + 1)

    def numbers(self, count: int, low: int, high: int) -> list[int]:
        return [_nth_simplest(self.choice(high - low + 1), low, high) for _number in range(count)]

    def different(self, count: int, low: int, high: int) -> list[int]:
        return [_nth_simplest(rank, low, high) for rank in self.ranks(count, high - low + 1)]

    def ranks(self, count: int, options: int) -> list[int]:
        """So many different choices."""
        chosen: list[int] = []
        for taken in range(count):
            rank = self.choice(options - taken)
            for earlier in sorted(chosen):
                rank += rank >= earlier
            chosen.append(rank)
        return chosen

    def word(self, alphabet: str, length: int) -> str:
        return "".join(alphabet[self.choice(len(alphabet))] for _letter in range(length))

    def parents(self, vertices: int) -> list[int]:
        """Of the vertices from 2 on."""
        return [1 + self.choice(vertex - 1) for vertex in range(2, vertices + 1)]

    def shuffled(self, items: Sequence[Any]) -> list[Any]:
        return list(items)


def _nth_simplest(rank: int, low: int, high: int) -> int:
    """
    >>> [_nth_simplest(rank, -1, 3) for rank in range(5)]
    [0, 1, -1, 2, 3]
    """
    if low >= 0 or high <= 0:
        return low + rank if low >= 0 else high - rank
    both_ways = 2 * min(-low, high)
    if rank <= both_ways:
        return (rank + 1) // 2 if rank % 2 else -(rank // 2)
    return (rank - both_ways // 2) * (1 if high > -low else -1)


class Replay(Picker):
    def __init__(self, choices: Sequence[int]) -> None:
        self._choices = choices
        self.options: list[int] = []

    def choice(self, options: int) -> int:
        self.options.append(options)
        return self._choices[len(self.options) - 1] if len(self.options) <= len(self._choices) else 0


class AtRandom(Picker):
    def __init__(self, rng: Random, size: Size, fullness: float) -> None:
        """`fullness` is the chance that a count or a number is as large as the size lets it be."""
        self._rng = rng
        self._size = size
        self._fullness = fullness
        self.most_items = size.items

    def choice(self, options: int) -> int:
        return self._rng.randrange(options)

    def count(self, low: int, high: int) -> int:
        top = min(high, low + self._size.length)
        return (
            top
            if self._rng.random() < self._fullness
            else self._rng.randint(max(low, (low + top) // 2 - 1), top)
        )

    def numbers(self, count: int, low: int, high: int) -> list[int]:
        options = min(high - low, self._size.value * (2 if low < 0 < high else 1)) + 1
        if self._rng.random() < self._fullness and count == 1:
            return [_nth_simplest(options - 1, low, high)]
        least = options * 3 // 4 if self._rng.random() < 0.15 else 0  # so that sums come near their limits
        return [_nth_simplest(self._rng.randrange(least, options), low, high) for _number in range(count)]

    def different(self, count: int, low: int, high: int) -> list[int]:
        options = min(high - low + 1, count + self._size.value)
        return [_nth_simplest(rank, low, high) for rank in self.ranks(count, options)]

    def ranks(self, count: int, options: int) -> list[int]:
        return self._rng.sample(range(options), count)

    def word(self, alphabet: str, length: int) -> str:
        """Few letters make repeats, which most games on words need."""
        letters = alphabet[: self._rng.choice([2, 2, 3, len(alphabet)])] if len(alphabet) > 5 else alphabet
        weights = [self._rng.choice([1, 1, 3]) for _letter in letters]
        return "".join(self._rng.choices(letters, weights, k=length))

    def parents(self, vertices: int) -> list[int]:
        reach = self._rng.choice([1, 2, vertices, vertices])
        return [self._rng.randint(max(1, vertex - reach), vertex - 1) for vertex in range(2, vertices + 1)]

    def shuffled(self, items: Sequence[Any]) -> list[Any]:
        return self._rng.sample(list(items), len(items))
