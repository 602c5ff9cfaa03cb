"""Making a case's values simpler, and cutting the others down so that they fit the layout again."""

from collections.abc import Iterator, Sequence
from typing import Any

from solver.language.layouts import Graph, Shape
from solver.language.pickers import SMALLEST_ITEMS
from solver.language.syntax import Edges, Letters, Numbers


class DoesNotFit(Exception):
    pass


def need(condition: bool) -> None:
    if not condition:
        raise DoesNotFit


def simpler_values(value: Any, alphabet: str) -> Iterator[Any]:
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
                tuple(new if item == old else item for item in value) for new in simpler_values(old, alphabet)
            )
    for at, item in enumerate(value[:40]):
        yield from ((*value[:at], simpler, *value[at + 1 :]) for simpler in simpler_values(item, alphabet))


def _shortened(items: Any, length: int | None, dropped: int) -> Any:
    if length is None:
        need(len(items) > 0)
        return items
    need(0 <= length <= len(items))
    start = length if dropped < 0 else min(dropped, length)
    return items[:start] + items[start + len(items) - length :]


def fitted_values(shape: Shape, values: Sequence[Any], dropped: int) -> Sequence[Any]:
    domain = shape.item.domain
    if isinstance(domain, Edges):
        return [_fitted_graph(domain.shape, shape, values[0], dropped)]

    def fitted(value: Any, sizes: Sequence[int | None]) -> Any:
        if sizes:
            row = tuple(fitted(one, sizes[1:]) for one in _shortened(value, sizes[0], dropped))
            order = domain.order if isinstance(domain, Numbers) and len(sizes) == 1 else ""
            need(order in ("", "sorted") or len(set(row)) == len(row))
            return tuple(sorted(row)) if order in ("rising", "sorted") else row
        if isinstance(domain, Letters):
            need(len(value) >= (1 if shape.low is None else shape.low))
            return _shortened(
                value, min(len(value), len(value) if shape.high is None else shape.high), dropped
            )
        if shape.low is None or shape.high is None:
            return max(1, value)
        need(shape.low <= shape.high)
        return max(shape.low, min(shape.high, value))

    return [fitted(value, shape.sizes) for value in values[: len(shape.item.names)]]


def _fitted_graph(kind: str, shape: Shape, graph: Graph, dropped: int) -> Graph:
    """A tree loses leaves. Any other graph loses vertices with their edges, and then edges."""
    vertices, edges = len(graph) - 1, list(graph.edges)
    wanted = shape.low or 0
    need(0 < wanted <= vertices <= SMALLEST_ITEMS)
    while vertices > wanted:
        ends = [end for edge in edges for end in edge]
        spare = sorted(range(1, vertices + 1), key=ends.count)
        spare = [vertex for vertex in spare if kind != "tree" or ends.count(vertex) == 1]
        gone = spare[dropped % len(spare)]
        edges = [(a - (a > gone), b - (b > gone)) for a, b in edges if gone not in (a, b)]
        vertices -= 1
    return Graph.of(kind, vertices, edges if shape.high is None else _shortened(edges, shape.high, dropped))
