"""A directed graph from left to right, with lettered tokens."""

from collections import defaultdict
from functools import lru_cache

from bot.boards import palette
from bot.boards.canvas import WIDTH, Canvas, Point
from bot.boards.curves import Router
from bot.boards.networks import arrow_along, clear_spot
from bot.boards.presenter import Presenter, Scene, Taps
from solver.core.notation import letter
from solver.core.text import Text, _
from solver.games.graph import RULESET, Arrows, Slide, Tokens

_RADIUS, _MARGIN, _TOKEN = 22, 50, 16


@lru_cache(maxsize=32)
def _plan(arrows: Arrows) -> tuple[float, dict[int, Point], list[list[Point]]]:
    """The height, the vertices and each arrow's line. Only an arrow of a cycle runs backwards."""
    column: dict[int, int] = {}
    for vertex in [*sorted(arrows.out_of.keys() - arrows.values.keys()), *reversed(arrows.values)]:
        column[vertex] = max(
            (column[start] + 1 for start, end in arrows if end == vertex and start in column), default=0
        )
    columns = defaultdict[int, list[int]](list)
    for vertex in sorted(column):
        columns[column[vertex]].append(vertex)
    height = max(290 if len(arrows) > 6 else 210, 30 + 66 * max(map(len, columns.values())))
    places: dict[int, Point] = {}
    for index, vertices in columns.items():
        x = _MARGIN + (WIDTH - 2 * _MARGIN) * (index / (len(columns) - 1) if len(columns) > 1 else 0.5)
        for row, vertex in enumerate(vertices):
            # Lone vertices zigzag, so that arrows which skip a column pass beside them.
            share = row / (len(vertices) - 1) if len(vertices) > 1 else (0.1, 0.9)[index % 2]
            places[vertex] = x, _MARGIN + (height - 2 * _MARGIN + 16) * share
    router = Router(places.values(), _RADIUS, height)
    return height, places, [router.route(places[start], places[end]) for start, end in arrows]


def draw(scene: Scene[Tokens, Slide]) -> Canvas:
    arrows, tokens = scene.position
    height, places, lines = _plan(arrows)
    canvas = Canvas(height)
    lit = {(tokens[move.token], move.to): palette.CHOSEN for move in scene.picked}
    if scene.last and not lit:
        lit = {(scene.last[0].places[scene.last[1].token], scene.last[1].to): palette.LAST}
    for arrow, line in sorted(zip(arrows, lines, strict=True), key=lambda pair: pair[0] in lit):
        arrow_along(canvas, line, lit.get(arrow, palette.MUTED))
    for vertex, (x, y) in places.items():
        canvas.disc(x, y, _RADIUS, palette.INK if arrows.out_of[vertex] else palette.FAINT)
        canvas.text(
            x,
            y,
            vertex,
            30 if vertex < 100 else 22,
            palette.BACKGROUND if arrows.out_of[vertex] else palette.INK,
        )
    taken: list[Point] = []
    for token, vertex in enumerate(tokens):
        x, y = clear_spot(places[vertex], lines, taken, height)
        taken.append((x, y))
        canvas.disc(
            x, y, _TOKEN, palette.CHOSEN if scene.picked and scene.picked[0].token == token else palette.GOLD
        )
        canvas.text(x, y, letter(token), 24, palette.BACKGROUND)
    return canvas


def _prompt(_position: Tokens, taps: Taps) -> Text:
    return _("Token {token}: to which vertex?", token=taps[0]) if taps else _("Move which token?")


def _is_drawable(position: Tokens) -> bool:
    arrows, tokens = position
    return len(arrows) <= 30 and len(tokens) <= 6 and len(arrows.out_of) <= 12 and max(arrows.out_of) < 1000


PRESENTER = Presenter[Tokens, Slide](
    draw=draw,
    alt=lambda position: _(
        "A graph's arrows, and the vertices that its tokens stand on: {position}.",
        position=RULESET.notation.format_position(position),
    ),
    taps=lambda _position, move: [(letter(move.token), f"→ {move.to}")],
    prompt=_prompt,
    drawable=_is_drawable,
)
