from itertools import combinations, permutations
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from bot.domain import swiss
from bot.domain.swiss import Result


def cost(points, pairs, bye):
    resting = (points[bye] - min(points.values()) + 1) ** 2 if bye else 0
    return resting + sum((points[a] - points[b]) ** 2 for a, b in pairs)


@given(st.data())
def test_a_pairing_is_the_best_legal_one_or_there_is_none(data):
    players = range(1, data.draw(st.integers(2, 7)) + 1)
    points = {player: data.draw(st.integers(0, 6)) for player in players}
    met = data.draw(st.sets(st.sampled_from([frozenset(pair) for pair in combinations(players, 2)])))
    byes = data.draw(st.sets(st.sampled_from(players)))
    legal = [
        cost(points, pairs, bye)
        for order in permutations(players)
        for pairs, bye in [
            (list(zip(order[::2], order[1::2], strict=False)), order[-1] if len(order) % 2 else None)
        ]
        if bye not in byes and not met & set(map(frozenset, pairs))
    ]
    pairing = swiss.pair(points, met, byes, "seed")
    assert (cost(points, *pairing) if pairing else None) == min(legal, default=None)


@settings(max_examples=10)
@given(st.sampled_from([8, 13, 21, 40, 99]), st.integers(0, 99))
def test_over_a_night_everyone_plays_once_a_round_with_no_rematch_or_second_bye(size, seed):
    rng, points, met, byes = Random(seed), dict.fromkeys(range(1, size + 1), 0), set(), set()
    for round_ in range(4):
        pairs, bye = swiss.pair(points, met, byes, f"{seed}/{round_}")
        assert sorted([*(player for pair in pairs for player in pair), *filter(None, [bye])]) == list(points)
        assert bye not in byes and not met & set(map(frozenset, pairs))
        met |= set(map(frozenset, pairs))
        byes |= {bye} - {None}
        for pair in pairs * 2:
            points[rng.choice(pair)] += 1


players = st.integers(1, 6)


@given(
    st.lists(st.tuples(players, players, st.integers(0, 1), st.integers(0, 3), st.integers(0, 3))),
    st.randoms(),
)
def test_standings_add_up_and_ignore_the_order_of_results(games, rng):
    results = [
        Result(1, 1, user, rival, won, found, found + missed) for user, rival, won, found, missed in games
    ]
    names = dict.fromkeys(range(1, 7), "")
    table = swiss.standings(names, results)
    assert table == swiss.standings(names, rng.sample(results, len(results)))
    assert sum(one.points for one in table) == sum(result.points for result in results)
    keys = [(one.points, one.accuracy, one.extra) for one in table]
    assert [one.rank for one in table] == [1 + sum(other > key for other in keys) for key in keys]


def test_ties_break_on_accuracy_and_then_on_opponents():
    results = [Result(1, 1, 1, 4, 1, 1, 2), Result(1, 2, 2, 3, 1, 1, 2), Result(1, 3, 3, 4, 1, 2, 2)]
    assert [one.user for one in swiss.standings(dict.fromkeys([1, 2, 3, 4], ""), results)] == [3, 2, 1, 4]
