"""Random positions of the named games."""

from collections.abc import Callable
from itertools import product
from random import Random

from solver import games
from solver.core.notation import spaced
from solver.games import graph, hackenbush, mixed
from solver.games.chomp import Bar
from solver.games.corners import Zeros
from solver.games.cram_floor import Floor
from solver.games.graph import Tokens
from solver.games.hackenbush import Edges
from solver.games.searched import Parts
from solver.games.subtraction import SetPosition
from solver.games.wythoff import Queens


def _subtraction(rng: Random, level: int) -> SetPosition:
    amounts = tuple(sorted(rng.sample(range(1, 6 + level // 2), 3 + level // 3)))
    return SetPosition(amounts, tuple(rng.sample(range(4, 12 + level), 3 + level // 3)))


def zeros(rng: Random, side: int, cells: int) -> Zeros:
    return Zeros(side, frozenset(rng.sample(list(product(range(1, side), range(1, side))), cells)))


def _queens(rng: Random, level: int) -> Queens:
    far = 7 + level // 2
    return tuple((rng.randint(1, far), rng.randint(1, far)) for _queen in range(1 + (level + 1) // 3))


def with_holes(rng: Random, height: int, width: int, holes: int) -> Floor:
    board = Floor(height, width, 0)
    return board._replace(free=sum(map(board.bit, rng.sample(board.squares(), height * width - holes))))


def coins(rng: Random, length: int, heads: int) -> str:
    shown = {length, *rng.sample(range(1, length), heads - 1)}
    return "".join("H" if coin in shown else "T" for coin in range(1, length + 1))


def bushes(rng: Random, vertices: int, cycles: int) -> Edges:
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
    return hackenbush.parse_position(" ".join(map(hackenbush.format_edge, edges)))


def bar(rng: Random, rows: int, columns: int) -> Bar:
    return (columns, *sorted((rng.randint(1, columns) for _row in range(rows - 1)), reverse=True))


def tokens(rng: Random, vertices: int, tokens: int, most_out: int) -> Tokens:
    arrows = [
        f"{start}>{end}"
        for start in range(1, vertices)
        for near in [range(start + 1, min(vertices, start + most_out + 1) + 1)]
        for end in rng.sample(near, min(len(near), rng.randint(most_out - 1, most_out)))
    ]
    places = sorted(rng.sample(range(1, max(vertices - 3, tokens + 1)), tokens))
    return graph.parse_position(f"{' '.join(arrows)}: {' '.join(map(str, places))}")


_SMALL_GAMES: list[Callable[[Random, int], str]] = [
    lambda rng, level: f"nim {spaced(rng.sample(range(1, 7 + level), 2))}",
    lambda rng, level: f"kayles {rng.randint(4, 7 + level)}",
    lambda rng, level: f"{rng.choice(['1,2', '1,3,4', '2,3', '1,2,3'])} {rng.randint(5, 10 + level)}",
    lambda rng, level: f"squares {rng.randint(5, 13 + 2 * level)}",
    lambda rng, level: f"turtles {''.join(rng.choices('HTT', k=rng.randint(3, 5 + level // 2)))}H",
]
"""Those whose values a player can work out at the table."""


def terms(rng: Random, count: int, level: int) -> mixed.Terms:
    text = " + ".join(make(rng, level) for make in rng.sample(_SMALL_GAMES, count))
    found: mixed.Terms = games.get(mixed.KEY).notation.parse_position(text)
    return found


def fresh_heaps(rng: Random, count: int, top: int) -> Parts:
    """For Fibonacci Nim."""
    return tuple((size, size - 1) for size in rng.sample(range(4, top), count))


def _heaps(rng: Random, level: int) -> tuple[int, ...]:
    return tuple(rng.sample(range(1, 8 + 2 * level), 3 + level // 2))


def _coins(rng: Random, level: int) -> str:
    return coins(rng, rng.randint(6, 7) + 3 * level // 2, 3 + level // 2)


BY_KEY: dict[str, Callable[[Random, int], object]] = {
    "nim": _heaps,
    "misere": _heaps,
    "corners": lambda rng, level: zeros(rng, 5 + level // 2, 2 + level // 2),
    "subtraction": _subtraction,
    "staircase": lambda rng, level: (0, *(rng.randint(1, 6) for _stair in range(4 + level // 2))),
    "kayles": lambda rng, level: tuple(rng.sample(range(2, 8 + level), 2 + level // 3)),
    "wythoff": _queens,
    "cram": lambda rng, level: with_holes(rng, 3 + (level + 2) // 4, 4 + (level > 3), 2 + level // 2),
    "fibonacci": lambda rng, level: fresh_heaps(rng, 1 + level // 4, 20 + 4 * level),
    **dict.fromkeys(("turtles", "mock-turtles", "ruler"), _coins),
    "hackenbush": lambda rng, level: bushes(rng, 8 + level, level // 2),
    "chomp": lambda rng, level: bar(rng, 3 + level // 3, 5 + level // 2),
    "graph": lambda rng, level: tokens(rng, 7 + level // 2, 3 + (level + 1) // 3, 3),
    "sum": lambda rng, level: terms(rng, 2 + (level + 1) // 4, level),
}
