"""A tree or a graph that a described game reads, with tokens on its vertices."""

from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache
from math import cos, dist, pi, sin

from bot.boards import palette
from bot.boards.canvas import WIDTH, Canvas, Point
from bot.boards.curves import Router
from bot.boards.figures import Token
from bot.boards.palette import Colour

Edges = tuple[tuple[int, int], ...]

MAX_VERTICES, MAX_EDGES = 16, 30
_RADIUS, _MARGIN, _TOKEN = 22, 50, 16
_RING_HEIGHT = 340


def _as_a_tree(count: int, edges: Edges) -> dict[int, Point] | None:
    """From vertex 1 down, or from the left where it is deep. None if it is not a tree."""
    depths, across = {1: 0}, dict[int, float]()
    leaves = 0

    def place(vertex: int) -> None:
        nonlocal leaves
        below = []
        for other in sorted(a + b - vertex for a, b in edges if vertex in (a, b)):
            if other not in depths:
                depths[other] = depths[vertex] + 1
                place(other)
                below.append(across[other])
        across[vertex] = (below[0] + below[-1]) / 2 if below else leaves
        leaves += not below

    place(1)
    if len(depths) != count or len(edges) != count - 1:
        return None
    deepest, room = max(depths.values()), WIDTH - 2 * _MARGIN
    if deepest > max(3, leaves):
        return {one: (_MARGIN + room * depths[one] / deepest, _MARGIN + 70 * across[one]) for one in depths}
    return {
        one: (_MARGIN + room * (across[one] + 0.5) / leaves, _MARGIN + 76 * depths[one]) for one in depths
    }


def _in_a_ring(count: int) -> dict[int, Point]:
    turns = {vertex: pi * (2 * (vertex - 1) / count - 1) for vertex in range(1, count + 1)}
    wide, high = WIDTH / 2 - _MARGIN - 30, _RING_HEIGHT / 2 - _MARGIN
    return {
        one: (WIDTH / 2 + wide * cos(turn), _RING_HEIGHT / 2 + high * sin(turn))
        for one, turn in turns.items()
    }


@lru_cache(maxsize=32)
def _plan(count: int, edges: Edges) -> tuple[float, dict[int, Point], list[list[Point]]]:
    places = _as_a_tree(count, edges) or _in_a_ring(count)
    height = max(y for _x, y in places.values()) + _MARGIN - 12
    router = Router(places.values(), _RADIUS, height)
    return height, places, [router.route(places[start], places[end]) for start, end in edges]


def arrow_along(canvas: Canvas, line: Sequence[Point], colour: Colour) -> None:
    """It stops at the rim of the vertex where the line ends."""
    neck = max(index for index, point in enumerate(line) if dist(point, line[-1]) > _RADIUS + 14 or not index)
    canvas.line(line[: neck + 1], colour, 5)
    canvas.arrow(line[neck], line[-1], colour, 5, short=_RADIUS + 1)


def clear_spot(
    vertex: Point, lines: Sequence[Sequence[Point]], taken: Sequence[Point], height: float
) -> Point:
    """A place for a token beside a vertex, as far as can be from any line and from other tokens."""

    def room(spot: Point) -> float:
        edge = min(spot[0], WIDTH - spot[0], spot[1], height - spot[1]) - _TOKEN
        near = (dist(spot, point) for line in lines for point in line)
        return min(28, 28 + edge, *near, *(dist(spot, other) - 4 for other in taken))

    turns = (pi * (step / 6 - 0.5) for step in range(12))
    reach = _RADIUS + _TOKEN - 4
    return max(((vertex[0] + reach * cos(turn), vertex[1] + reach * sin(turn)) for turn in turns), key=room)


def draw(
    shape: str,
    count: int,
    edges: Edges,
    tokens: Sequence[tuple[int, Token]],
    marks: Mapping[int, Colour],
    gone: Collection[int],
) -> Canvas:
    """`shape` is the word that the description reads it by."""
    height, places, lines = _plan(count, edges)
    canvas = Canvas(height)
    for edge, line in zip(edges, lines, strict=True):
        colour = palette.RAISED if any(end in gone for end in edge) else palette.MUTED
        if shape in ("digraph", "dag"):
            arrow_along(canvas, line, colour)
        else:
            canvas.line(line, colour, 5)
    for vertex, (x, y) in places.items():
        canvas.disc(x, y, _RADIUS, marks.get(vertex, palette.PANEL if vertex in gone else palette.INK))
        canvas.text(x, y, vertex, 28, palette.FAINT if vertex in gone else palette.BACKGROUND)
    taken: list[Point] = []
    for vertex, token in tokens:
        taken.append(clear_spot(places[vertex], lines, taken, height))
        canvas.disc(*taken[-1], _TOKEN, token.colour)
        canvas.text(*taken[-1], token.name[:2], 22, palette.BACKGROUND)
    return canvas
