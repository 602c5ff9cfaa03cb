"""Making cases of a layout: the smallest in order, random ones of a given size, and simpler ones of a given case."""

import heapq
from collections.abc import Iterator, Sequence
from functools import partial
from math import isqrt
from random import Random
from typing import Any

from solver.core.budget import AllowanceSpent, metered
from solver.core.text import TooLarge
from solver.language.compiler import Data
from solver.language.fitting import DoesNotFit, fitted_values, need, simpler_values
from solver.language.layouts import Fill, Graph, Layout, OnBroken, Shape, give_up
from solver.language.pickers import SMALLEST_ITEMS, AtRandom, Picker, Replay, Size
from solver.language.syntax import Edges, Letters, Node, Numbers, names_in
from solver.solving.walk import TOO_LONG, USUAL, Unplayable

OPEN_TOP = 100
"""Where a number has no range, tests go from 1 to this, since the statement's limit is not known."""
_ANY_LETTERS = "abc"
_STEPS_AN_ITEM = 100
_FRUITLESS_REDRAWS = 8


def _range_of(shape: Shape) -> tuple[int, int]:
    return (1, OPEN_TOP) if shape.low is None or shape.high is None else (shape.low, shape.high)


class Maker:
    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self._counts = layout.counts

    def _case(self, fill: Fill, items: int = SMALLEST_ITEMS, on_broken: OnBroken = give_up) -> Data | None:
        """None if it breaks a promise, or its lines make no sense for the numbers chosen."""
        steps = min(USUAL.steps, 20_000 + _STEPS_AN_ITEM * items)
        try:
            with metered(steps, TOO_LONG) as meter:
                return self.layout.filled(fill, meter, on_broken)
        except AllowanceSpent:
            raise
        except (DoesNotFit, Unplayable, TooLarge):
            return None

    def smallest(self, tries: int) -> Iterator[Data]:
        """In order of how much their choices add up to."""
        waiting: list[tuple[int, int, tuple[int, ...]]] = [(0, 0, ())]
        for _try in range(tries):
            if not waiting:
                return
            total, _length, choices = heapq.heappop(waiting)
            picker = Replay(choices)
            if (data := self._case(partial(self._picked, picker))) is not None:
                yield data
            for at in range(max(0, len(choices) - 1), min(len(picker.options), len(choices) + 40)):
                following = [*choices[: at + 1], *[0] * (at + 1 - len(choices))]
                following[at] += 1
                if following[at] < picker.options[at]:
                    heapq.heappush(waiting, (total + 1, -at, tuple(following)))

    def at_random(self, rng: Random, size: Size, fullness: float = 0.1) -> Data | None:
        """Rows that break a promise are drawn again, since a long list would never keep it by chance."""
        picker, repicker = AtRandom(rng, size, fullness), AtRandom(rng, size, fullness=0)
        drawn: dict[int, tuple[Shape, Sequence[Any]]] = {}
        broken: list[tuple[Node, int]] = []
        """For each try that failed so, the promise and how many rows broke it."""

        def fill(at: int, shape: Shape) -> Sequence[Any]:
            if at not in drawn or drawn[at][0] != shape:
                drawn[at] = shape, self._picked(picker, at, shape)
            return drawn[at][1]

        def redraw(promise: Node, data: Data) -> bool:
            if rows := self.layout.rows_that_break(promise, data):
                named = names_in(promise)
                for at, (shape, columns) in drawn.items():
                    if _has_free_rows(shape) and any(name.name in named for name in shape.item.names):
                        drawn[at] = shape, self._redrawn(repicker, shape, columns, rows)
                broken.append((promise, len(rows)))
            return False

        while True:
            tries = len(broken)
            data = self._case(fill, size.items, redraw)
            if len(broken) == tries or _is_fruitless(broken):
                return data

    def _redrawn(self, picker: Picker, shape: Shape, columns: Sequence[Any], rows: set[int]) -> list[Any]:
        fresh = self._picked(picker, 0, shape._replace(sizes=[len(rows), *shape.sizes[1:]]))
        return [
            tuple(next(items) if row in rows else item for row, item in enumerate(column))
            for column, items in zip(columns, map(iter, fresh), strict=True)
        ]

    def _picked(self, picker: Picker, _at: int, shape: Shape) -> Sequence[Any]:
        item, domain = shape.item, shape.item.domain
        if isinstance(domain, Edges):
            return [_graph(picker, domain.shape, shape)]
        low, high = _range_of(shape)
        if not shape.sizes and isinstance(domain, Numbers):
            need(low <= high)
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
            need(most > 0 if size is None else size >= 0)
            return picker.count(1, min(most, OPEN_TOP)) if size is None else size

        def row(count: int) -> tuple[Any, ...]:
            need(count <= picker.most_items and (low <= high or not count))
            if isinstance(domain, Letters):
                lengths = [picker.count(max(low, min(1, high)), high) for _word in range(count)]
                need(sum(lengths) <= 4 * picker.most_items and (all(lengths) or not shape.sizes))
                return tuple(picker.word(domain.alphabet or _ANY_LETTERS, letters) for letters in lengths)
            if domain.order in ("", "sorted"):
                numbers = picker.numbers(count, low, high)
            else:
                need(count <= most)
                numbers = picker.different(count, low, high)
            return tuple(sorted(numbers) if domain.order in ("rising", "sorted") else numbers)

        if not shape.sizes:
            return row(1)
        count = length(shape.sizes[0])
        if len(shape.sizes) == 1:
            return [row(count) for _name in item.names]
        need(count * (shape.sizes[1] or 1) <= picker.most_items)
        return [tuple(row(length(shape.sizes[1])) for _row in range(count))]

    def refitted(self, values: Sequence[Any], dropped: int = -1) -> Data | None:
        """The nearest case that keeps the layout. A list that is too long loses items from `dropped` on."""
        return self._case(
            lambda at, shape: fitted_values(shape, values[at:], dropped), sum(map(items_in, values))
        )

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
                () if isinstance(item.domain, Edges) else simpler_values(data[at], alphabet or _ANY_LETTERS)
            ):
                spots = range(min(value + 1, 24)) if is_a_count and value == data[at] - 1 else [0]
                for dropped in (-1, *spots) if is_a_count else (-1,):
                    yield (*data[:at], value, *data[at + 1 :]), dropped


def _has_free_rows(shape: Shape) -> bool:
    """Whether one can change without regard to the others."""
    domain = shape.item.domain
    is_ordered = isinstance(domain, Numbers) and domain.order and len(shape.sizes) == 1
    return bool(shape.sizes) and not is_ordered


def _is_fruitless(broken: Sequence[tuple[Node, int]]) -> bool:
    """Whether the latest promise has gone many tries without fewer rows breaking it."""
    counts = [rows for promise, rows in broken if promise is broken[-1][0]]
    return len(counts) - counts.index(min(counts)) > _FRUITLESS_REDRAWS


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
    need(0 < vertices <= picker.most_items)
    if shape.high is None:
        edges = list(zip(picker.parents(vertices), range(2, vertices + 1), strict=True))
    else:
        ways = 2 if kind == "digraph" else 1
        pairs = vertices * (vertices - 1) // 2
        need(0 <= shape.high <= min(ways * pairs, picker.most_items))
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
