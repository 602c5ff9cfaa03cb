"""Swiss pairing, for players numbered from 0.

A round is the perfect matching with the least squared gaps in score, among players who have not met. In a
small field that can leave no way to pair a later round, so a round must also leave room for those to come.
"""

from collections.abc import Collection, Sequence
from itertools import combinations
from typing import NamedTuple

Pair = tuple[int, int]
Opponents = list[set[int]]
"""Whom each player may still meet. With an odd number, the bye is one more player."""

_SEARCH_STEPS = 20_000


class Pairing(NamedTuple):
    pairs: list[Pair]
    bye: int | None


def pair(
    points: Sequence[int], met: Collection[frozenset[int]], bye_order: Sequence[int], rounds: int
) -> Pairing | None:
    """The first of `rounds` rounds. The bye goes to the first in `bye_order` without whom the rest can be paired.

    None if there is no round without a rematch or a bye for someone else.
    """
    count = len(points)
    if count < 2:
        return None
    opponents = [{b for b in range(count) if a != b and frozenset((a, b)) not in met} for a in range(count)]
    byes: list[list[Pair]] = [[]]
    if count % 2:
        byes = [[(player, count)] for player in bye_order]
        opponents.append(set(bye_order))
        for player in bye_order:
            opponents[player].add(count)
    for horizon in range(min(rounds, *map(len, opponents)), 0, -1):
        for bye in byes:
            if pairs := _round(points, opponents, bye, horizon):
                pairs.sort(key=lambda pair: -points[pair[0]] - points[pair[1]])
                return Pairing(pairs, bye[0][0] if bye else None)
    return None


def _round(points: Sequence[int], opponents: Opponents, bye: list[Pair], horizon: int) -> list[Pair] | None:
    closest = _closest(points, opponents, set(range(len(opponents))).difference(*bye))
    if closest is None:
        return None
    # Dirac's theorem: while everyone may meet half the field, a round can always be paired.
    roomy = min(map(len, opponents)) - horizon + 1 >= len(opponents) / 2
    if horizon == 1 or roomy or _schedule(points, opponents, [*bye, *closest], horizon):
        return closest
    first = _schedule(points, opponents, bye, horizon)
    return first and first[len(bye) :]


def _closest(points: Sequence[int], opponents: Opponents, players: set[int]) -> list[Pair] | None:
    import networkx  # large, and needed only by the worker that pairs

    graph: networkx.Graph[int] = networkx.Graph()
    for a, b in combinations(sorted(players), 2):
        if b in opponents[a]:
            graph.add_edge(a, b, weight=-((points[a] - points[b]) ** 2))
    matching = networkx.max_weight_matching(graph, maxcardinality=True)
    return sorted((min(edge), max(edge)) for edge in matching) if 2 * len(matching) == len(players) else None


def _schedule(
    points: Sequence[int], opponents: Opponents, fixed: list[Pair], rounds: int
) -> list[Pair] | None:
    """A round that begins with the `fixed` pairs and leaves room for the rest, if a short search finds one."""
    left, everyone, steps = [set(own) for own in opponents], frozenset(range(len(opponents))), 0
    score, chosen = [*points, 0], list(fixed)
    for a, b in fixed:
        left[a].remove(b)
        left[b].remove(a)

    def fill(unpaired: frozenset[int]) -> bool:
        nonlocal steps
        if 2 * len(chosen) == rounds * len(everyone):
            return True
        unpaired = unpaired or everyone
        a = min(unpaired, key=lambda player: len(left[player] & unpaired))
        for b in sorted(left[a] & unpaired, key=lambda other: abs(score[a] - score[other])):
            steps += 1
            if steps > _SEARCH_STEPS:
                break
            left[a].remove(b)
            left[b].remove(a)
            chosen.append((a, b))
            if fill(unpaired - {a, b}):
                return True
            chosen.pop()
            left[a].add(b)
            left[b].add(a)
        return False

    return chosen[: len(everyone) // 2] if fill(everyone.difference(*fixed)) else None
