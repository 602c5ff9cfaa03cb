"""Starts for rows of coins, Hackenbush figures, Chomp bars and graphs."""

from bot.boards.starts.kind import Starts
from solver.core.text import _
from solver.games import chomp, coins, graph, hackenbush
from solver.games.chomp import Bar
from solver.games.graph import Tokens
from solver.games.hackenbush import Edges

COINS = Starts[str](
    fits=lambda row: len(row) <= 20,
    limits=_("up to 20 coins"),
    for_match=lambda rng: coins.random_coins(rng, rng.randint(7, 10), rng.randint(3, 5)),
)


BUSHES = Starts[Edges](
    fits=lambda edges: (
        len(edges) <= 24
        and len({end for edge in edges for end in edge}) <= 17
        and all(edge[1] < 1000 for edge in edges)
    ),
    limits=_("up to 24 edges and 16 vertices, numbered below 1000"),
    for_match=lambda rng: hackenbush.random_bushes(rng, rng.randint(8, 10), rng.randint(0, 1)),
)


BAR = Starts[Bar](
    fits=lambda bar: max(len(bar), bar[0]) <= 12 and sum(bar) <= 64,
    limits=_("a bar of up to 64 squares, within 12×12"),
    for_match=lambda rng: chomp.random_bar(rng, rng.randint(3, 5), rng.randint(5, 7)),
)


def _graph_fits(position: Tokens) -> bool:
    arrows, places = position
    return len(arrows) <= 30 and len(places) <= 6 and len(arrows.out_of) <= 12 and max(arrows.out_of) < 1000


GRAPH = Starts[Tokens](
    fits=_graph_fits,
    limits=_("up to 12 vertices numbered below 1000, 30 arrows and 6 tokens"),
    for_match=lambda rng: graph.random_tokens(rng, rng.randint(7, 8), rng.randint(2, 3), 2),
)
