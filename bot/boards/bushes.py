"""Hackenbush figures on the ground. They keep the places that they had at the start."""

from collections import Counter, defaultdict
from functools import lru_cache
from statistics import mean

from bot.boards import palette
from bot.boards.canvas import WIDTH, Canvas, Point
from bot.boards.curves import Router
from bot.boards.presenter import Presenter, Scene
from solver.core.text import _
from solver.games.hackenbush import RULESET, Edges, format_edge
from solver.games.hackenbush_values import GROUND, Edge

_STEM, _SOIL = (168, 190, 110), (104, 78, 58)
_RADIUS, _TOP, _GROUND_DEPTH = 18, 44, 36


@lru_cache(maxsize=32)
def _plan(edges: Edges) -> tuple[float, dict[int, Point], list[list[Point]]]:
    """The ground's height, the vertices and each edge's line. A vertex stands on its shortest way down."""
    depth, children, order = {GROUND: 0}, defaultdict[int, list[int]](list), [GROUND]
    for vertex in order:
        for other in (sum(edge) - vertex for edge in edges if vertex in edge):
            if other not in depth:
                depth[other] = depth[vertex] + 1
                children[vertex].append(other)
                order.append(other)
    columns: dict[int, float] = {}
    leaves = 0

    def place(vertex: int) -> float:
        nonlocal leaves
        leaves += not children[vertex]
        columns[vertex] = mean(map(place, children[vertex])) if children[vertex] else leaves
        return columns[vertex]

    place(GROUND)
    rise = max(42, min(76, 250 // max(1, *depth.values())))
    # Edges between vertices of one height arch over them, and need the room.
    top = _TOP + min(110, 14 * sum(low != high and depth[low] == depth[high] for low, high in edges))
    ground, step = top + rise * max(1, *depth.values()), min(130, (WIDTH - 40) / leaves)
    places: dict[int, Point] = {
        vertex: (WIDTH / 2 + step * (columns[vertex] - (leaves + 1) / 2), ground - rise * depth[vertex])
        for vertex in order[1:]
    }
    router, lines = Router(places.values(), _RADIUS, ground + 5), list[list[Point]]()
    for low, high in edges:
        end = places.get(high, (30 + 44 * (len(lines) % 14), ground))  # loops on the ground come first
        lines.append(router.route(places.get(low, (end[0], ground)), end))
    return ground, places, lines


def draw(scene: Scene[Edges, Edge]) -> Canvas:
    first = scene.past[0][0] if scene.past else scene.position
    ground, places, lines = _plan(first)
    canvas = Canvas(ground + _GROUND_DEPTH)
    standing, before = Counter(scene.position), Counter(scene.last[0] if scene.last else ())
    kept = Counter(RULESET.rules.play(scene.position, scene.chosen)) if scene.chosen else standing
    seen = Counter[Edge]()
    for edge, line in zip(first, lines, strict=True):
        seen[edge] += 1
        if seen[edge] <= kept[edge]:
            canvas.line(line, _STEM, 7)
        elif seen[edge] <= standing[edge]:
            canvas.line(line, *((palette.CHOSEN, 12) if edge == scene.chosen else (palette.FAINT, 5)))
        elif scene.last and seen[edge] <= before[edge]:
            is_cut = edge == scene.last[1]
            for piece in (line[:9], line[-9:]) if is_cut else [line]:
                canvas.line(piece, palette.blend(palette.BACKGROUND, palette.LAST, 1 if is_cut else 0.35), 4)
    canvas.box(8, ground, WIDTH - 16, _GROUND_DEPTH - 6, _SOIL, 8)
    canvas.text(WIDTH - 34, ground + 15, GROUND, 26)
    for vertex in {end for edge in standing for end in edge} - {GROUND}:
        stays = any(vertex in edge for edge in kept)
        canvas.disc(*places[vertex], _RADIUS, palette.INK if stays else palette.FAINT)
        canvas.text(*places[vertex], vertex, 26 if vertex < 100 else 18, palette.BACKGROUND)
    return canvas


PRESENTER = Presenter[Edges, Edge](
    draw=draw,
    alt=lambda edges: _(
        "Figures on the ground, 0. Their edges: {edges}.", edges=" ".join(map(format_edge, edges)) or "–"
    ),
    taps=lambda _edges, edge: [(format_edge(edge),)],
    prompt=lambda _edges, _taps: _("Cut which edge?"),
    confirm=True,
)
