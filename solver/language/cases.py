"""Making cases of a layout: the smallest in order, random ones of a given size, and simpler ones of a given case."""

import heapq
from collections.abc import Iterator, Sequence
from functools import partial
from math import isqrt
from random import Random
from typing import Any, NamedTuple

from solver.core.budget import AllowanceSpent, metered
from solver.core.text import TooLarge
from solver.language.compiler import Data
from solver.language.layouts import Fill, Graph, Layout, Shape
from solver.language.syntax import Edges, Letters, Numbers
from solver.solving.walk import TOO_LONG, USUAL, Unplayable

OPEN_TOP = 100
"""Where a number has no range, tests go from 1 to this, since the statement's limit is not known."""
_ANY_LETTERS = "abc"
_SMALLEST_ITEMS, _STEPS_AN_ITEM = 400, 100


class Size(NamedTuple):
    """How far a random case goes above the least that is allowed."""

    length: int
    """For the numbers that say how long a list or a word is."""
    value: int
    items: int = 3000
    """In any one list, grid or word."""


class Picker:
    """Where a case's numbers come from. Each choice is one of some options, of which the first is the simplest."""

    most_items = _SMALLEST_ITEMS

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


class _Replay(Picker):
    def __init__(self, choices: Sequence[int]) -> None:
        self._choices = choices
        self.options: list[int] = []

    def choice(self, options: int) -> int:
        self.options.append(options)
        return self._choices[len(self.options) - 1] if len(self.options) <= len(self._choices) else 0


class _AtRandom(Picker):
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


def _range_of(shape: Shape) -> tuple[int, int]:
    return (1, OPEN_TOP) if shape.low is None or shape.high is None else (shape.low, shape.high)


class _DoesNotFit(Exception):
    pass


def _need(condition: bool) -> None:
    if not condition:
        raise _DoesNotFit


class Maker:
    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self._counts = layout.counts

    def _case(self, fill: Fill, items: int = _SMALLEST_ITEMS) -> Data | None:
        """None if it breaks a promise, or its lines make no sense for the numbers chosen."""
        steps = min(USUAL.steps, 20_000 + _STEPS_AN_ITEM * items)
        try:
            with metered(steps, TOO_LONG) as meter:
                return self.layout.filled(fill, meter)
        except AllowanceSpent:
            raise
        except (_DoesNotFit, Unplayable, TooLarge):
            return None

    def smallest(self, tries: int) -> Iterator[Data]:
        """In order of how much their choices add up to."""
        waiting: list[tuple[int, int, tuple[int, ...]]] = [(0, 0, ())]
        for _try in range(tries):
            if not waiting:
                return
            total, _length, choices = heapq.heappop(waiting)
            picker = _Replay(choices)
            if (data := self._case(partial(self._picked, picker))) is not None:
                yield data
            for at in range(max(0, len(choices) - 1), min(len(picker.options), len(choices) + 40)):
                following = [*choices[: at + 1], *[0] * (at + 1 - len(choices))]
                following[at] += 1
                if following[at] < picker.options[at]:
                    heapq.heappush(waiting, (total + 1, -at, tuple(following)))

    def at_random(self, rng: Random, size: Size, fullness: float = 0.1) -> Data | None:
        return self._case(partial(self._picked, _AtRandom(rng, size, fullness)), size.items)

    def _picked(self, picker: Picker, _at: int, shape: Shape) -> Sequence[Any]:
        item, domain = shape.item, shape.item.domain
        if isinstance(domain, Edges):
            return [_graph(picker, domain.shape, shape)]
        low, high = _range_of(shape)
        if not shape.sizes and isinstance(domain, Numbers):
            _need(low <= high)
            return (
                [picker.count(low, high)]
                if item.names[0].name in self._counts
                else picker.numbers(1, low, high)
            )
        most = (
            high - low + 1
            if isinstance(domain, Numbers) and domain.order in ("distinct", "rising")
            else OPEN_TOP
        )

        def length(size: int | None) -> int:
            _need(most > 0 if size is None else size >= 0)
            return picker.count(1, min(most, OPEN_TOP)) if size is None else size

        def row(count: int) -> tuple[Any, ...]:
            _need(count <= picker.most_items and (low <= high or not count))
            if isinstance(domain, Letters):
                lengths = [picker.count(max(low, min(1, high)), high) for _word in range(count)]
                _need(sum(lengths) <= 4 * picker.most_items and (all(lengths) or not shape.sizes))
                return tuple(picker.word(domain.alphabet or _ANY_LETTERS, letters) for letters in lengths)
            if domain.order in ("", "sorted"):
                numbers = picker.numbers(count, low, high)
            else:
                _need(count <= most)
                numbers = picker.different(count, low, high)
            return tuple(sorted(numbers) if domain.order in ("rising", "sorted") else numbers)

        if not shape.sizes:
            return row(1)
        count = length(shape.sizes[0])
        if len(shape.sizes) == 1:
            return [row(count) for _name in item.names]
        _need(count * (shape.sizes[1] or 1) <= picker.most_items)
        return [tuple(row(length(shape.sizes[1])) for _row in range(count))]

    def refitted(self, values: Sequence[Any], dropped: int = -1) -> Data | None:
        """The nearest case that keeps the layout. A list that is too long loses items from `dropped` on."""
        return self._case(lambda at, shape: _fitted(shape, values[at:], dropped), sum(map(items_in, values)))

    def simpler(self, data: Data) -> Iterator[Data]:
        """The boldest first."""
        seen = {data}
        for values, dropped in self._changes(data):
            if (changed := self.refitted(values, dropped)) is not None and changed not in seen:
                seen.add(changed)
                yield changed

    def _changes(self, data: Data) -> Iterator[tuple[Sequence[Any], int]]:
        places = [
            (at, item, name.name in self._counts)
            for item, first in self.layout.places.items()
            for at, name in enumerate(item.names, first)
        ]
        for at, item, is_a_count in sorted(places, key=lambda place: not place[2]):
            alphabet = item.domain.alphabet if isinstance(item.domain, Letters) else None
            for value in (
                () if isinstance(item.domain, Edges) else _simpler(data[at], alphabet or _ANY_LETTERS)
            ):
                spots = range(min(value + 1, 24)) if is_a_count and value == data[at] - 1 else [0]
                for dropped in (-1, *spots) if is_a_count else (-1,):
                    yield (*data[:at], value, *data[at + 1 :]), dropped


def items_in(value: Any) -> int:
    return (
        1
        if isinstance(value, int)
        else len(value)
        if isinstance(value, str)
        else 1 + sum(map(items_in, value))
    )


def _graph(picker: Picker, kind: str, shape: Shape) -> Graph:
    vertices = shape.low or 0
    _need(0 < vertices <= picker.most_items)
    if shape.high is None:
        edges = list(zip(picker.parents(vertices), range(2, vertices + 1), strict=True))
    else:
        ways = 2 if kind == "digraph" else 1
        pairs = vertices * (vertices - 1) // 2
        _need(0 <= shape.high <= min(ways * pairs, picker.most_items))
        ranks = picker.ranks(shape.high, ways * pairs)
        edges = [(b, a) if rank % ways else (a, b) for rank in ranks for a, b in [_pair(rank // ways)]]
    labels = [0, *picker.shuffled(range(1, vertices + 1))]
    return Graph.of(kind, vertices, picker.shuffled([(labels[start], labels[end]) for start, end in edges]))


def _pair(rank: int) -> tuple[int, int]:
    """
    >>> [_pair(rank) for rank in range(4)]
    [(1, 2), (1, 3), (2, 3), (1, 4)]
    """
    below = (1 + isqrt(1 + 8 * rank)) // 2
    return rank - below * (below - 1) // 2 + 1, below + 1


def _simpler(value: Any, alphabet: str) -> Iterator[Any]:
    """Shorter ones, and then ones with a simpler item."""
    if isinstance(value, int):
        sign = -1 if value < 0 else 1
        size = abs(value)
        guesses = [
            0,
            1,
            2,
            3,
            size // 16,
            size // 2,
            1 << size.bit_length() >> 1,
            size * 3 // 4,
            size - 2,
            size - 1,
        ]
        yield from (sign * guess for guess in dict.fromkeys(guesses) if 0 <= guess < size)
        return
    for width in dict.fromkeys(filter(None, (len(value) // 2, len(value) // 4, 1))):
        yield from (
            value[:start] + value[start + width :] for start in range(0, min(len(value), 24 * width), width)
        )
    if isinstance(value, str):
        yield from (value[:at] + alphabet[0] + value[at + 1 :] for at in range(min(len(value), 40)))
        return
    if all(isinstance(item, int) for item in value):
        yield from (tuple(item // by for item in value) for by in (1 << 20, 16, 2))
        for old in (
            sorted({item for item in value if value.count(item) > 1}, reverse=True) if len(value) < 40 else ()
        ):
            yield from (
                tuple(new if item == old else item for item in value) for new in _simpler(old, alphabet)
            )
    for at, item in enumerate(value[:40]):
        yield from ((*value[:at], simpler, *value[at + 1 :]) for simpler in _simpler(item, alphabet))


def _shortened(items: Any, length: int | None, dropped: int) -> Any:
    if length is None:
        _need(len(items) > 0)
        return items
    _need(0 <= length <= len(items))
    start = length if dropped < 0 else min(dropped, length)
    return items[:start] + items[start + len(items) - length :]


def _fitted(shape: Shape, values: Sequence[Any], dropped: int) -> Sequence[Any]:
    domain = shape.item.domain
    if isinstance(domain, Edges):
        return [_fitted_graph(domain.shape, shape, values[0], dropped)]

    def fitted(value: Any, sizes: Sequence[int | None]) -> Any:
        if sizes:
            row = tuple(fitted(one, sizes[1:]) for one in _shortened(value, sizes[0], dropped))
            order = domain.order if isinstance(domain, Numbers) and len(sizes) == 1 else ""
            _need(order in ("", "sorted") or len(set(row)) == len(row))
            return tuple(sorted(row)) if order in ("rising", "sorted") else row
        if isinstance(domain, Letters):
            _need(len(value) >= (1 if shape.low is None else shape.low))
            return _shortened(
                value, min(len(value), len(value) if shape.high is None else shape.high), dropped
            )
        if shape.low is None or shape.high is None:
            return max(1, value)
        _need(shape.low <= shape.high)
        return max(shape.low, min(shape.high, value))

    return [fitted(value, shape.sizes) for value in values[: len(shape.item.names)]]


def _fitted_graph(kind: str, shape: Shape, graph: Graph, dropped: int) -> Graph:
    """A tree loses leaves. Any other graph loses vertices with their edges, and then edges."""
    vertices, edges = len(graph) - 1, list(graph.edges)
    wanted = shape.low or 0
    _need(0 < wanted <= vertices <= _SMALLEST_ITEMS)
    while vertices > wanted:
        ends = [end for edge in edges for end in edge]
        spare = sorted(range(1, vertices + 1), key=ends.count)
        spare = [vertex for vertex in spare if kind != "tree" or ends.count(vertex) == 1]
        gone = spare[dropped % len(spare)]
        edges = [(a - (a > gone), b - (b > gone)) for a, b in edges if gone not in (a, b)]
        vertices -= 1
    return Graph.of(kind, vertices, edges if shape.high is None else _shortened(edges, shape.high, dropped))
