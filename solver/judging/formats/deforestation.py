"""HackerRank, Deforestation: Green Hackenbush on a tree whose root is vertex 1. Alice moves first."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from operator import add, xor
from random import Random

from solver.core.explanation import Sentence
from solver.core.sampling import draw
from solver.core.text import _, plural
from solver.judging.answers import either
from solver.judging.problem import Explanation, InGame, Mistake, Problem
from solver.language.reader import Reader

MAX_CASES, MAX_VERTICES = 100, 500
ROOT = 1

Edges = Sequence[tuple[int, int]]


def read(reader: Reader) -> Edges:
    count = reader.number("N", 1, MAX_VERTICES)
    ends = reader.exactly(max(0, count - 1), lambda n: plural("{n} edge", "{n} edges", n), size=2)
    edges = list(zip(ends[::2], ends[1::2], strict=True))
    if len(_parents(edges)) < len(edges) or not all(1 <= end <= count for end in ends):
        raise reader.error(
            reader.taken - 1, _("the edges do not make a tree on the vertices 1 to {n}.", n=count)
        )
    return edges


def _below(onward: dict[int, list[int]]) -> dict[int, int]:
    """Each vertex's parent, from the root down."""
    parents, order = {ROOT: 0}, [ROOT]
    for vertex in order:
        for other in onward[vertex]:
            if other not in parents:
                parents[other] = vertex
                order.append(other)
    del parents[ROOT]
    return parents


def _arrows(edges: Edges) -> dict[int, list[int]]:
    onward = defaultdict[int, list[int]](list)
    for start, end in edges:
        onward[start].append(end)
    return onward


def _parents(edges: Edges) -> dict[int, int]:
    return _below(_arrows([*edges, *((b, a) for a, b in edges)]))


def _value(parents: dict[int, int], join: Callable[[int, int], int] = xor) -> int:
    values = defaultdict[int, int](int)
    for vertex, parent in reversed(parents.items()):
        values[parent] = join(values[parent], values[vertex] + 1)
    return values[ROOT]


def _program(wins: Callable[[Edges], object]) -> Callable[[Edges], str]:
    return lambda edges: "Alice" if wins(edges) else "Bob"


def in_game(edges: Edges) -> InGame:
    grounded = (sorted(0 if end == ROOT else end for end in edge) for edge in edges)
    return InGame("hackenbush", tuple(sorted((low, high) for low, high in grounded)))


def explain(edges: Edges) -> Explanation:
    steps, analysis = in_game(edges).explained()
    return Explanation(
        (Sentence(_("The root, vertex 1, is the ground here, and so is called 0.")), *steps), analysis
    )


def _tree(rng: Random, count: int, wins: bool) -> Edges:
    """A lost one is a random tree with a stalk of its own value beside it."""

    def attempt() -> dict[int, int] | None:
        grown, reach = count if wins else rng.randint(count // 2 + 1, count), rng.choice([1, 2, 4, 20, count])
        parents = {vertex: rng.randint(max(1, vertex - reach), vertex - 1) for vertex in range(2, grown + 1)}
        stalk = range(grown + 1, grown + 1 + (0 if wins else _value(parents)))
        parents |= {vertex: vertex - 1 if vertex > stalk.start else ROOT for vertex in stalk}
        return parents if len(parents) < count and bool(_value(parents)) == wins else None

    parents = draw(attempt)
    names = [0, ROOT, *rng.sample(range(2, len(parents) + 2), len(parents))]
    edges = [(names[a], names[b]) if rng.random() < 0.5 else (names[b], names[a]) for a, b in parents.items()]
    return rng.sample(edges, len(edges))


def generate(rng: Random) -> list[Edges]:
    counts = [*(rng.randint(3, 14) for _case in range(36)), *[60] * 8, *[MAX_VERTICES] * 6]
    cases = [
        [],
        [(2, 1)],
        [(v, v + 1) for v in range(1, MAX_VERTICES)],
        *(_tree(rng, count, index % 2 == 0) for index, count in enumerate(counts)),
    ]
    rng.shuffle(cases)
    return cases


def simpler(edges: Edges) -> Iterator[Edges]:
    """Without a vertex and all below it, the largest first; the other edges keep their order and direction."""
    yield from ([], [(1, 2)], [(2, 1)], [(1, 2), (1, 3)], [(1, 2), (2, 3)], [(1, 2), (2, 3), (1, 4)])
    parents = _parents(edges)
    for cut in [*parents, ROOT - 1]:
        gone = {cut}
        gone.update(vertex for vertex, parent in parents.items() if parent in gone)
        names = {old: new for new, old in enumerate([ROOT, *(v for v in parents if v not in gone)], 1)}
        yield [(names[a], names[b]) for a, b in edges if a in names and b in names]


PROBLEM = Problem[Edges](
    key="deforestation",
    title="HackerRank Deforestation",
    framing="counted",
    max_cases=MAX_CASES,
    read=read,
    write=lambda edges: "\n".join([str(len(edges) + 1), *(f"{a} {b}" for a, b in edges)]),
    answer=_program(lambda edges: _value(_parents(edges))),
    answers=either("Alice", "Bob"),
    explain=explain,
    positions=lambda edges: [in_game(edges)],
    generate=generate,
    largest=lambda rng: [_tree(rng, MAX_VERTICES, index % 4 > 0) for index in range(MAX_CASES)],
    simpler=simpler,
    mistakes=lambda: [
        Mistake(_("testing whether the number of edges is odd"), _program(lambda edges: len(edges) % 2)),
        Mistake(
            _("adding the values instead of XOR-ing them"),
            _program(lambda edges: _value(_parents(edges), add)),
        ),
        Mistake(
            _("taking the first end of each edge for the parent"),
            _program(lambda edges: _value(_below(_arrows(edges)))),
        ),
        Mistake(
            _("taking the smaller end of each edge for the parent"),
            _program(lambda edges: _value(_below(_arrows([(min(edge), max(edge)) for edge in edges])))),
        ),
    ],
    pairs="small",
    megabytes=512,
)
