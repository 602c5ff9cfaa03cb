"""Swiss pairing and scoring."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import combinations
from random import Random
from typing import NamedTuple

from bot.domain.match import Match

BYE_POINTS = 1
"""What two equally good players get each from a pairing's two games."""
_BYE = -1


class Result(NamedTuple):
    round: int
    match_id: int | None
    user: int
    opponent: int | None
    points: int
    found: int = 0
    chances: int = 0


@dataclass(frozen=True)
class Standing:
    user: int
    name: str
    points: int
    found: int
    chances: int
    extra: int
    """The last tie-break: opponents' points in a night, puzzles solved in a season."""
    rank: int = 0

    @property
    def accuracy(self) -> Fraction:
        return Fraction(self.found, self.chances or 1)


class Pairing(NamedTuple):
    pairs: list[tuple[int, int]]
    bye: int | None


def pair(
    points: Mapping[int, int], met: Collection[frozenset[int]], had_bye: Collection[int], seed: str
) -> Pairing | None:
    """Pairs everyone in `points` with the least squared gaps in score; the bye goes as low as it can.

    None if that cannot be done without a rematch or a second bye.
    """
    import networkx  # large, and needed only by the worker that pairs

    players = Random(seed).sample(sorted(points), len(points))
    if len(players) < 2:
        return None
    graph: networkx.Graph[int] = networkx.Graph()
    for a, b in combinations(players, 2):
        if frozenset((a, b)) not in met:
            graph.add_edge(a, b, weight=-((points[a] - points[b]) ** 2))
    if len(players) % 2:
        lowest = min(points.values())
        for player in players:
            if player not in had_bye:
                graph.add_edge(player, _BYE, weight=-((points[player] - lowest + 1) ** 2))
    matching = networkx.max_weight_matching(graph, maxcardinality=True)
    if 2 * len(matching) < len(players):
        return None
    bye = next((a if b == _BYE else b for a, b in matching if _BYE in (a, b)), None)
    pairs = sorted(tuple(sorted(edge, key=players.index)) for edge in matching if _BYE not in edge)
    return Pairing(
        sorted(((a, b) for a, b in pairs), key=lambda edge: -points[edge[0]] - points[edge[1]]), bye
    )


def results_of(match: Match) -> list[Result]:
    """Nothing for a game without a winner: it was voided or cut short."""
    if match.winner is None or match.night is None:
        return []
    first, second = (player or 0 for player in match.players)
    return [
        Result(match.night.round, match.id, user, opponent, int(match.winner == seat), *match.accuracy(seat))
        for seat, (user, opponent) in enumerate([(first, second), (second, first)])
    ]


def standings(names: Mapping[int, str], results: Iterable[Result]) -> list[Standing]:
    earned: defaultdict[int, list[Result]] = defaultdict(list)
    for result in results:
        earned[result.user].append(result)
    points = {user: sum(result.points for result in earned[user]) for user in names}
    return ranked(
        Standing(
            user,
            name,
            points[user],
            sum(result.found for result in earned[user]),
            sum(result.chances for result in earned[user]),
            sum(points.get(opponent or 0, 0) for opponent in {result.opponent for result in earned[user]}),
        )
        for user, name in names.items()
    )


def ranked(unranked: Iterable[Standing]) -> list[Standing]:
    """By points, then accuracy, then the last tie-break. Equals share a rank."""

    def key(standing: Standing) -> tuple[int, Fraction, int]:
        return -standing.points, -standing.accuracy, -standing.extra

    table: list[Standing] = []
    for place, standing in enumerate(sorted(unranked, key=key), 1):
        table.append(
            replace(standing, rank=table[-1].rank if table and key(table[-1]) == key(standing) else place)
        )
    return table
