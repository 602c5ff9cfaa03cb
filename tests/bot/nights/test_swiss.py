"""The Swiss format, without Discord or a database."""

from dataclasses import replace
from itertools import combinations, permutations
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.boards import starts
from bot.core.players import Person, Place
from bot.matches.model.match import Ending, Match, Organised, finish
from bot.matches.model.play import BoardPlay
from bot.matches.model.timer import Waiting
from bot.nights.formats import swiss
from bot.nights.formats.format import GameChange
from bot.nights.model import pairing
from bot.nights.model.dealing import deal
from bot.nights.model.night import Entrant, Night, Presence
from bot.nights.model.record import Game, Record, Result
from solver import analyze
from solver.games import RULESETS

NIGHT = Night(
    place=Place(1, 1, "en"),
    host=Person(1),
    game="nim",
    format="swiss",
    clock=90,
    seed=0,
    season=1,
    rounds=3,
    deadline=0,
)


def a_game(first, second, round_=1, moves=()):
    match = Match(
        play=BoardPlay("nim", "9 9", moves),
        occasion=Organised("night"),
        players=(first, second),
        place=NIGHT.place,
        clock=90,
        timer=Waiting(90),
    )
    return Game(match, 1, round_)


def record_of(users, games=(), results=(), **night):
    return Record(
        replace(NIGHT, **night), [Entrant(Person(user), "", Presence.IN) for user in users], games, results
    )


@given(st.data())
def test_a_last_round_gives_the_bye_as_low_as_it_can_and_pairs_the_rest_as_closely_as_it_can(data):
    players = range(data.draw(st.integers(2, 7)))
    points = [data.draw(st.integers(0, 6)) for _player in players]
    met = data.draw(st.sets(st.sampled_from([frozenset(pair) for pair in combinations(players, 2)])))
    bye_order = data.draw(st.lists(st.sampled_from(players), unique=True))

    def cost(pairs, bye):
        return [*bye_order, None].index(bye), sum((points[a] - points[b]) ** 2 for a, b in pairs)

    rounds = [
        (list(zip(order[::2], order[1::2], strict=False)), order[-1] if len(order) % 2 else None)
        for order in permutations(players)
    ]
    legal = [
        cost(pairs, bye)
        for pairs, bye in rounds
        if bye in [*bye_order, None] and not met & set(map(frozenset, pairs))
    ]
    found = pairing.pair(points, met, bye_order, 1)
    assert (cost(*found) if found else None) == min(legal, default=None)


@pytest.mark.parametrize(("size", "nights"), [*((size, 12) for size in range(2, 15)), (21, 2), (99, 1)])
def test_a_night_can_be_paired_for_as_many_rounds_as_there_are_opponents(size, nights):
    rounds = 4 if size > 50 else min(12, size - 1 + size % 2)
    for seed in range(nights):
        rng, record = Random(seed), record_of(range(1, size + 1), [], [], rounds=rounds, seed=seed)
        for round_ in range(1, rounds + 1):
            plan = swiss.plan(record)
            seated = [player for seats in plan.seats for player in seats]
            assert sorted(one.id for one in [*seated, plan.bye] if one) == list(range(1, size + 1))
            assert not {frozenset(game.match.players) for game in record.games} & set(
                map(frozenset, plan.seats)
            )
            assert plan.bye not in [result.member for result in record.results if result.is_bye]
            record.games.extend(a_game(*seats, round_) for seats in plan.seats)
            record.results.extend(Result(round_, 1, *rng.sample(seats, 2), 1) for seats in [*plan.seats] * 2)
            record.results.extend([Result(round_, None, plan.bye, None, 1)] if plan.bye else [])
            record = replace(record, night=replace(record.night, round=round_))


@pytest.mark.parametrize("seed", range(5))
def test_the_bye_goes_to_the_lowest_who_has_missed_no_round(seed):
    people = list(map(Person, range(1, 7)))
    games = [a_game(*people[start : start + 2]) for start in (0, 2, 4)]
    scores = [(2, 2), (0, 1), (2, 2), (0, 0), (1, 2), (1, 2)]
    results = [
        Result(1, 1, person, None, points, found, 2)
        for person, (points, found) in zip(people, scores, strict=True)
    ]
    assert swiss.plan(record_of(range(1, 8), games, results, round=1, seed=seed)).bye == Person(4)


users = st.integers(1, 6).map(Person)


@given(
    st.lists(st.tuples(users, users, st.integers(0, 1), st.integers(0, 3), st.integers(0, 3))), st.randoms()
)
def test_standings_add_up_and_ignore_the_order_of_results(games, rng):
    results = [
        Result(1, 1, user, rival, won, found, found + missed) for user, rival, won, found, missed in games
    ]
    rows = swiss.count(record_of(range(1, 7), results=results)).rows
    assert rows == swiss.count(record_of(range(1, 7), results=rng.sample(results, len(results)))).rows
    assert sum(float(row.entry.cells[0]) for row in rows) == sum(result.points for result in results)
    merits = [row.entry.merit for row in rows]
    assert [row.rank for row in rows] == [1 + sum(other > merit for other in merits) for merit in merits]


def test_ties_break_on_accuracy_and_then_on_opponents():
    games = [(1, 4, 1, 1), (2, 3, 1, 1), (3, 4, 1, 2), (4, 1, 0, 0)]
    results = [Result(1, 1, Person(user), Person(rival), won, found, 2) for user, rival, won, found in games]
    assert [row.entry.member.id for row in swiss.count(record_of([1, 2, 3, 4], results=results)).rows] == [
        3,
        2,
        1,
        4,
    ]


@pytest.mark.parametrize(("clock", "first", "in_game_2"), [(30, 60, 60), (90, 90, 90), (600, 180, 600)])
def test_a_first_move_is_long_enough_to_find_the_card_and_short_for_a_no_show(clock, first, in_game_2):
    ann, bob = Person(1), Person(2)

    def seconds(game, earlier=None):
        return swiss.time_to_move(GameChange(replace(NIGHT, clock=clock), game, earlier, {}))

    assert [seconds(a_game(ann, bob, moves=("A 1",) * ply)) for ply in range(3)] == [first, first, clock]
    assert seconds(a_game(bob, ann), a_game(ann, bob, moves=("A 1", "A 1")).match) == in_game_2
    assert seconds(a_game(bob, ann), finish(a_game(ann, bob).match, Ending.TIMEOUT, 1)) == first


@pytest.mark.parametrize("game", [key for key, one in RULESETS.items() if not one.usual_start])
def test_fifty_pairs_get_fifty_starts_that_are_won_and_new(game):
    ruleset, used = RULESETS[game], deal(game, "seed", 1, [])
    dealt = deal(game, "seed", 50, used)
    assert len(set(dealt)) == 50 and all(
        analyze(game, start).winning and starts.is_playable(game, start) for start in dealt
    )
    identities = [ruleset.symmetry.identity(ruleset.notation.parse_position(start)) for start in used + dealt]
    assert identities.count(identities[0]) == 1
