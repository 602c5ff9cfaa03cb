"""The layout of a case, from a description's `read`, `let` and `where`. It reads, validates and writes.

`cases.py` makes and shrinks cases by the same lines.

>>> from solver.language.parser import parse
>>> layout = Layout(Program(parse("read n; read (x, y)[n]; let k = n+1; start k; h -> h-1")))
>>> data = layout.read(Reader("2  1 2  3 4"))
>>> data, layout.write(data)
((2, (1, 3), (2, 4), 3), '2\\n1 2\\n3 4')
"""

from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import chain, pairwise
from typing import Any, NamedTuple

from solver.core.budget import Meter, metered
from solver.core.notation import MAX_NUMBER, spaced
from solver.core.text import Code, Text, _, plural, quoted
from solver.language import checker, syntax
from solver.language.compiler import Data, Program
from solver.language.reader import Reader
from solver.language.spelling import item_spelled, spelled
from solver.language.syntax import (
    Apply,
    Comprehension,
    Edges,
    For,
    Item,
    Let,
    Letters,
    Literal,
    Node,
    Numbers,
    Read,
)
from solver.solving.walk import TOO_LONG, USUAL

_STEPS_A_VERTEX, _STEPS_A_WORD_OF_INPUT = 16, 60


class Graph(tuple[tuple[int, ...], ...]):
    """Where each vertex leads, from an unused 0. It remembers its edges as they were listed."""

    edges: Sequence[tuple[int, int]]

    @staticmethod
    def of(shape: str, vertices: int, edges: Sequence[tuple[int, int]]) -> "Graph":
        leads_to: list[list[int]] = [[] for _vertex in range(vertices + 1)]
        for start, end in edges:
            leads_to[start].append(end)
            if shape in ("tree", "graph") and start != end:
                leads_to[end].append(start)
        graph = Graph(map(tuple, leads_to))
        graph.edges = edges
        return graph


class Shape(NamedTuple):
    """An item, with its numbers worked out for one case."""

    item: Item
    sizes: Sequence[int | None]
    low: int | None
    high: int | None
    """The range of its numbers, or of its words' lengths; or a graph's vertices and edges."""
    beside: Sequence["Shape"] = ()
    """For the first column of a row, the others."""


Fill = Callable[[int, Shape], Sequence[Any] | None]
"""Gives the values of an item's names, which begin at that place in the data; or None if it has none that fit."""
OnBroken = Callable[[Node, Data], bool]
"""Given a broken promise and the data so far, says whether to go on."""


def give_up(_promise: Node, _data: Data) -> bool:
    return False


class Layout:
    def __init__(self, program: Program) -> None:
        self._program = program
        self.steps = program.description.steps
        self.items = [item for step in self.steps if isinstance(step, Read) for item in step.items]
        places = {name.name: at for at, name in enumerate(checker.data_names(program.description))}
        self.places = {item: places[item.names[0].name] for item in self.items}
        """Where each item's values begin in the data."""

    def _evaluated(self, node: Node | None, data: Data, meter: Meter) -> Any:
        if node is None or isinstance(node, Literal):
            return node and node.value
        return self._program.formula(node)(data, meter, None, 0)

    def _shape(self, item: Item, data: Data, meter: Meter) -> Shape:
        match item.domain:
            case Numbers(low, high) | Letters(_, low, high) | Edges(_, low, high):
                ends = self._evaluated(low, data, meter), self._evaluated(high, data, meter)
        beside = [self._shape(one, data, meter) for one in item.row[1:]] if item.row[:1] == [item] else []
        return Shape(item, [self._evaluated(size, data, meter) for size in item.sizes], *ends, beside)

    def filled(self, fill: Fill, meter: Meter, on_broken: OnBroken = give_up) -> Data | None:
        data: list[Any] = []
        for step in self.steps:
            if isinstance(step, Read):
                for item in step.items:
                    if (values := fill(len(data), self._shape(item, data, meter))) is None:
                        return None
                    data += values
            elif isinstance(step, Let):
                data.append(self._evaluated(step.value, data, meter))
            elif not (self._evaluated(step.promise, data, meter) or on_broken(step.promise, data)):
                return None
        return tuple(data)

    def rows_that_break(self, promise: Node, data: Data) -> set[int]:
        """Where it is about each row, as in all(l[i] < r[i] for i in 0..n-1)."""
        match promise:
            case Apply("and", sides):
                return set().union(*(self.rows_that_break(side, data) for side in sides))
            case Apply("all", [Comprehension(_, [For()]) as each]):
                with metered(USUAL.steps, TOO_LONG) as meter:
                    return {row for row, holds in enumerate(self._evaluated(each, data, meter)) if not holds}
        return set()

    def read(self, reader: Reader) -> Data:
        """All the cases of an input share one budget, which grows with its length."""

        def on_broken(promise: Node, _data: Data) -> bool:
            reader.promise(False, Text("{promise}", {"promise": Code(spelled(promise))}))
            return True

        columns: list[Any] = []

        def fill(_at: int, shape: Shape) -> Sequence[Any]:
            if not shape.item.row:
                return _read_item(reader, shape, meter)
            columns[:] = columns or _read_rows(reader, [shape, *shape.beside])
            return [columns.pop(0)]

        allowed = USUAL.steps + _STEPS_A_WORD_OF_INPUT * reader.taken - reader.total
        with metered(allowed, TOO_LONG) as meter:
            before = meter.left
            data = self.filled(fill, meter, on_broken)
            reader.total += int(before - meter.left)
        assert data is not None
        return data

    def write(self, data: Data) -> str:
        lines: list[str] = []
        for step in self.steps:
            line: list[str] = []
            for item in step.blocks if isinstance(step, Read) else ():
                at = self.places[item]
                head, own_lines = _written(item, data[at : at + len(item.columns)])
                line += head
                if own_lines is not None:
                    lines += [*([" ".join(line)] if line else []), *own_lines]
                    line = []
            if line:
                lines.append(" ".join(line).strip())
        return "\n".join(lines)

    @property
    def has_words(self) -> bool:
        return any(isinstance(item.domain, Letters) for item in self.items)

    @cached_property
    def counts(self) -> set[str]:
        """The names that say how much more there is to read."""
        names = syntax.names_in(*chain.from_iterable(map(checker.measures_of, self.items)))
        for step in reversed(self.steps):
            if isinstance(step, Let) and step.name.name in names:
                names |= syntax.names_in(step.value)
        return names


def _written(item: Item, columns: Sequence[Any]) -> tuple[list[str], list[str] | None]:
    """What it adds to the line that it stands in, and the lines that it takes for itself."""
    value = columns[0]
    if isinstance(item.domain, Edges):
        return [], list(map(spaced, value.edges))
    if not item.sizes:
        return [str(value)], None
    own_length = [str(len(value))] if item.sizes[0] is None else []
    if len(columns) > 1:
        return own_length, [" ".join(map(str, row)) for row in zip(*columns, strict=True)]
    if isinstance(item.domain, Letters):
        return own_length, list(value)
    if len(item.sizes) == 1:
        return [*own_length, spaced(value)], None
    return own_length, [spaced(row if item.sizes[1] else [len(row), *row]) for row in value]


def _read_item(reader: Reader, shape: Shape, meter: Meter) -> Sequence[Any]:
    item = shape.item
    if isinstance(item.domain, Edges):
        return [_read_graph(reader, shape, item.domain.shape, meter)]
    read = _read_words if isinstance(item.domain, Letters) else _read_numbers
    if not shape.sizes:
        return read(reader, shape, 1)
    count = _length(reader, shape, shape.sizes[0])
    if len(shape.sizes) == 2:
        meter.spend(count if shape.sizes[1] == 0 else 0)
        return [
            tuple(
                _in_order(reader, shape, read(reader, shape, _length(reader, shape, shape.sizes[1])))
                for _row in range(count)
            )
        ]
    values = read(reader, shape, count * len(item.names))
    return [_in_order(reader, shape, values[column :: len(item.names)]) for column in range(len(item.names))]


def _read_rows(reader: Reader, shapes: Sequence[Shape]) -> list[tuple[Any, ...]]:
    columns: list[list[Any]] = [[] for _shape in shapes]
    for _row in range(_length(reader, shapes[0], shapes[0].sizes[0])):
        for shape, column in zip(shapes, columns, strict=True):
            column += (_read_words if isinstance(shape.item.domain, Letters) else _read_numbers)(
                reader, shape, 1
            )
    return [_in_order(reader, shape, column) for shape, column in zip(shapes, columns, strict=True)]


def _name(shape: Shape) -> str:
    return ", ".join(name.name for name in shape.item.names)


def _length(reader: Reader, shape: Shape, size: int | None) -> int:
    if size is None:
        return reader.exactly(1, lambda _count: _("the length of {name}", name=_name(shape)))[0]
    if size < 0:
        raise reader.error(
            reader.taken - 1, _("{item} cannot have {n} items.", item=Code(item_spelled(shape.item)), n=size)
        )
    return size


def _read_numbers(reader: Reader, shape: Shape, count: int) -> Sequence[int]:
    def things(count: int) -> Text:
        if not shape.sizes:
            return _("a number {name}", name=_name(shape))
        return plural("{n} number for {name}", "{n} numbers for {name}", count, name=_name(shape))

    numbers = reader.exactly(count, things, least=-1 if shape.low is None else shape.low)
    if numbers:
        least, most = min(numbers), max(numbers)
        if max(most, -least) > MAX_NUMBER:
            raise reader.error(reader.taken - 1, _("expected a number up to 10^18"))
        if shape.low is not None and shape.high is not None:
            reader.limit(_name(shape), least if least < shape.low else most, shape.low, shape.high)
    return numbers


def _read_words(reader: Reader, shape: Shape, count: int) -> Sequence[str]:
    domain = shape.item.domain
    assert isinstance(domain, Letters)
    if shape.high == 0 and count <= 1 and not shape.item.row:
        return [""] * count
    words = [reader.any_word(_("a word {name}", name=_name(shape))) for _word in range(count)]
    allowed = str.maketrans("", "", domain.alphabet or "")
    for index, word in enumerate(words, reader.taken - count):
        if domain.alphabet and (letter := word.translate(allowed)[:1]):
            wanted = _(
                "{word} has {letter}; expected only {letters}.",
                word=quoted(word),
                letter=quoted(letter),
                letters=quoted(domain.alphabet),
            )
            raise reader.error(index, wanted)
        if domain.shortest is domain.longest and shape.low not in (None, len(word)):
            wanted = _(
                "{word} has {found} letters; expected {n}.", word=quoted(word), found=len(word), n=shape.low
            )
            raise reader.error(index, wanted)
        if shape.low is not None and shape.high is not None:
            reader.limit(f"len({_name(shape)})", len(word), shape.low, shape.high)
    return words


def _in_order(reader: Reader, shape: Shape, values: Sequence[Any]) -> tuple[Any, ...]:
    order = shape.item.domain.order if isinstance(shape.item.domain, Numbers) else ""
    name = Code(_name(shape))
    if order in ("distinct", "rising"):
        reader.promise(len(set(values)) == len(values), _("the numbers of {name} all differ", name=name))
    if order in ("rising", "sorted"):
        reader.promise(all(a <= b for a, b in pairwise(values)), _("{name} is in order", name=name))
    return tuple(values)


def _read_graph(reader: Reader, shape: Shape, kind: str, meter: Meter) -> Graph:
    vertices = _length(reader, shape, shape.low)
    count = max(0, vertices - 1) if shape.high is None else _length(reader, shape, shape.high)
    first = reader.taken
    ends = reader.exactly(count, lambda n: plural("{n} edge", "{n} edges", n), size=2)
    for index, end in enumerate(ends, first):
        if not 1 <= end <= vertices:
            raise reader.error(index, _("there is no vertex {v}: they run from 1 to {n}.", v=end, n=vertices))
    meter.spend(_STEPS_A_VERTEX * vertices)
    graph = Graph.of(kind, vertices, list(zip(ends[::2], ends[1::2], strict=True)))
    if kind == "tree":
        reader.promise(_is_connected(graph), _("the edges make a tree"))
    if kind == "dag":
        reader.promise(_has_no_cycle(graph), _("the graph has no cycle"))
    return graph


def _is_connected(graph: Graph) -> bool:
    found = [1][: len(graph) - 1]
    seen = set(found)
    for vertex in found:
        new = [one for one in dict.fromkeys(graph[vertex]) if one not in seen]
        seen.update(new)
        found += new
    return len(found) == len(graph) - 1


def _has_no_cycle(graph: Graph) -> bool:
    incoming = [0] * len(graph)
    for _start, end in graph.edges:
        incoming[end] += 1
    free = [vertex for vertex, count in enumerate(incoming) if not count]
    for vertex in free:
        for end in graph[vertex]:
            incoming[end] -= 1
            if not incoming[end]:
                free.append(end)
    return len(free) == len(graph)
