"""Green Hackenbush: cut an edge, and whatever no longer reaches the ground falls; whoever cannot move loses.

Figures that meet only in the ground, vertex 0, are separate parts. `hackenbush_values` has the theorems.

>>> RULESET.nimbers.table(parse_position("0-1 1-2 1-3 0-4-5")).rows
(('0-1..', 1), ('0-4..', 2))
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property, lru_cache
from random import Random

from solver.core import notation
from solver.core.explanation import Sentence, Step, Working
from solver.core.text import IllegalMove, NotationError, _
from solver.core.writing import Notation
from solver.games import kinds
from solver.games.hackenbush_values import GROUND, Edge, Figure, figures
from solver.games.ruleset import Ruleset
from solver.impartial import sums
from solver.impartial.sums import Arrangement, Commentary, Component

Edges = tuple[Edge, ...]
"""Sorted, each with its smaller end first."""

_EXAMPLE = "0-1 1-2 1-3"
_DASHES = str.maketrans("–−—", "---")
_EDGES_WORKED, _BUSHES_WORKED = 14, 4


class Bush(tuple[Edge, ...]):
    @cached_property
    def figure(self) -> Figure:
        return Figure(self)


def _sorted(edges: Sequence[Edge]) -> Edges:
    return tuple(sorted(edge if edge[0] <= edge[1] else edge[::-1] for edge in edges))


def _neighbours(edges: Sequence[Edge]) -> dict[int, list[int]]:
    neighbours = defaultdict[int, list[int]](list)
    for one, other in edges:
        neighbours[one].append(other)
        neighbours[other].append(one)
    return neighbours


@lru_cache(maxsize=4)
def bushes(edges: Edges) -> list[Bush]:
    return list(map(Bush, figures(edges)))


def parse_position(text: str) -> Edges:
    if text.strip(" \n`()[]") == "0":
        return ()
    edges = _sorted(notation.links(text.translate(_DASHES), "-", _EXAMPLE))
    if not edges:
        raise notation.empty(_EXAMPLE)
    if sum(map(len, bushes(edges))) < len(edges):
        floating = min(set(edges).difference(*bushes(edges)))
        raise NotationError(
            _("The edge {edge} does not reach the ground, which is 0.", edge=format_edge(floating))
        )
    return edges


def format_edge(edge: Edge) -> str:
    return f"{edge[0]}-{edge[1]}"


def _parse_cut(text: str) -> Edge:
    ends = notation.numbers(text.translate(_DASHES).replace("-", " "), "1-2")
    if len(ends) != 2:
        raise notation.not_a_move(text, "1-2")
    return min(ends), max(ends)


def _after_cut(bush: Bush, edge: Edge) -> list[Bush]:
    index = bush.index(edge)
    return bushes.__wrapped__(bush[:index] + bush[index + 1 :])


BUSH = Component[Bush, Edge](
    actions=dict.fromkeys,
    result=_after_cut,
    value=lambda bush: bush.figure.value,
    move_theorem=lambda bush, value: dict.fromkeys(bush.figure.cuts_to(value)),
    size=len,
)


def _locate(edges: Edges, cut: Edge) -> tuple[int, Bush, Edge]:
    for index, bush in enumerate(bushes(edges)):
        if cut in bush:
            return index, bush, cut
    raise IllegalMove(_("There is no edge {edge}.", edge=format_edge(cut)))


def _replace(edges: Edges, _index: int, bush: Bush, left: Sequence[Bush]) -> Edges:
    gone = set(bush)
    return tuple(
        sorted([*(edge for edge in edges if edge not in gone), *(edge for part in left for edge in part)])
    )


def _disguise(edges: Edges, rng: Random) -> Edges:
    vertices = sorted({end for edge in edges for end in edge} - {GROUND})
    renamed = {GROUND: GROUND, **dict(zip(vertices, sums.shuffled(vertices, rng), strict=True))}
    return _sorted([(renamed[one], renamed[other]) for one, other in edges])


def _identity(edges: Edges) -> object:
    """The same however the vertices are numbered: each is described by its neighbours, a few times over."""
    neighbours = _neighbours(edges)
    kind = {vertex: int(vertex == GROUND) for vertex in neighbours}
    for _round in range(min(len(kind), 16)):
        kind = {
            vertex: hash((kind[vertex], others.count(vertex), *sorted(map(kind.__getitem__, others))))
            for vertex, others in neighbours.items()
        }
    return "hackenbush", BUSH.total(bushes(edges)), frozenset(Counter(kind.values()).items())


def _as_sum(bush: Bush) -> str:
    """A small bush's value as the theorems build it: an edge adds 1 to what it carries, and a fused edge is a 1."""

    def reached(edges: Sequence[Edge], start: int) -> set[int]:
        neighbours, found, stack = _neighbours(edges), set[int](), [start]
        while stack:
            if (vertex := stack.pop()) not in found:
                found.add(vertex)
                stack += neighbours[vertex]
        return found

    bridges = [
        edge for at, edge in enumerate(bush) if edge[1] not in reached(bush[:at] + bush[at + 1 :], edge[0])
    ]
    fused = [edge for edge in bush if edge not in bridges]

    def branches(root: int, came_by: Edge | None) -> list[int | str]:
        knot = reached(fused, root)
        terms: list[int | str] = [1 for edge in fused if edge[0] in knot]
        for edge in bridges:
            if edge != came_by and knot.intersection(edge):
                match branches(edge[edge[0] in knot], edge):
                    case []:
                        terms.append(1)
                    case [int(stalk)]:
                        terms.append(stalk + 1)
                    case [str(branch)]:
                        terms.append(f"1+{branch}")
                    case carried:
                        terms.append(f"1+({_joined(carried)})")
        return terms

    return _joined(branches(GROUND, None))


def _joined(terms: Sequence[int | str]) -> str:
    return " ⊕ ".join(
        f"({term})" if isinstance(term, str) and len(terms) > 1 else str(term) for term in terms
    )


def _worked(parts: Sequence[Bush]) -> list[Step]:
    lines = []
    for bush in parts[:_BUSHES_WORKED]:
        stages = [f"G({format_edge(bush[0])})", *([_as_sum(bush)] if len(bush) <= _EDGES_WORKED else [])]
        lines.append(" = ".join(dict.fromkeys([*stages, str(bush.figure.value)])))
    return [Working(tuple(lines))] if lines else []


def _reduction(edges: Edges) -> list[Step]:
    colon = _(
        "Each figure on the ground is a game of its own, named by its first edge. A stalk of n edges is worth n. "
        "Branches that meet are worth their nim-sum, and the edge below them adds 1."
    )
    fusion = _("The vertices of a cycle can be fused into one, and each of its edges is then worth 1.")
    has_cycles = any(bush.figure.has_cycles for bush in bushes(edges))
    return [Sentence(colon), *([Sentence(fusion)] if has_cycles else []), *_worked(bushes(edges))]


def _last_step(edges: Edges, cut: Edge) -> list[Step]:
    if left := _after_cut(*_locate(edges, cut)[1:]):
        return [Sentence(_("Cutting {edge} leaves just that value:", edge=format_edge(cut))), *_worked(left)]
    return [Sentence(_("Cutting {edge} fells the whole figure, which leaves 0.", edge=format_edge(cut)))]


_ARRANGEMENT = Arrangement[Edges, Edge, Bush, Edge](
    parts=bushes,
    move=lambda _index, _bush, cut: cut,
    locate=_locate,
    replace=_replace,
    disguise=_disguise,
    label=lambda _index, bush: format_edge(bush[0]) + (".." if len(bush) > 1 else ""),
    new_rows=sums.not_there_before,
)

_SUM = sums.sum_of(lambda _edges: BUSH, _ARRANGEMENT, Commentary(reduction=_reduction, last_step=_last_step))


def random_bushes(rng: Random, vertices: int, cycles: int) -> Edges:
    """Trees grow a vertex at a time, mostly upwards. A cycle joins two vertices of one tree."""
    trees = [[root] for root in range(1, rng.randint(2, 3) + 1)]
    edges = [(0, tree[0]) for tree in trees]
    for vertex in range(len(trees) + 1, vertices + 1):
        tree = rng.choice(trees)
        edges.append((rng.choice(tree[-3:]), vertex))
        tree.append(vertex)
    for _cycle in range(cycles):
        tree = max(trees, key=len)
        if (edge := tuple(sorted(rng.sample(tree, 2)))) not in edges:
            edges.append((edge[0], edge[1]))
    return parse_position(" ".join(map(format_edge, edges)))


RULESET = Ruleset[Edges, Edge](
    key="hackenbush",
    name=_("Hackenbush"),
    how_to_play=_(
        "Cut one edge. Whatever no longer reaches the ground, 0, falls away. Whoever cannot move loses."
    ),
    kind=kinds.Bushes(),
    sample=lambda rng, size: random_bushes(rng, 8 + size, size // 2),
    notation=Notation(
        example=_EXAMPLE,
        parse_position=parse_position,
        format_position=lambda edges: " ".join(map(format_edge, edges)) or "0",
        parse_move=_parse_cut,
        format_move=format_edge,
        describe=lambda _position, edge: _("cut the edge {edge}", edge=format_edge(edge)),
    ),
    rules=_SUM.rules,
    solver=_SUM.solver,
    nimbers=_SUM.nimbers,
    symmetry=replace(_SUM.symmetry, identity=_identity),
)
