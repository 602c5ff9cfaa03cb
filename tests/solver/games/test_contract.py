"""What every ruleset promises."""

from contextlib import suppress
from itertools import islice
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.boards import starts
from bot.core.cards import fenced
from bot.core.language import LANGUAGES, Voice
from solver import InputError, analyze, games
from solver.core.explanation import Change, Recommendation
from solver.core.text import IllegalMove, TooLarge
from solver.explaining import plain_text
from solver.explaining.analysis import explain, explain_move
from solver.games import RULESETS
from solver.games.subtraction import SetPosition
from solver.impartial import sums
from solver.positions import named
from tests.solver import brute

STATED = [
    "0.137",
    "4.07",
    "2..6",
    "a,b -> (a-k, b+1) for k in 1..a/2; (a, b-3)",
    "n -> [] if n > 6; [n/2, n/3] if n > 1; n-1",
]
every_game = pytest.mark.parametrize(
    "ruleset", [*RULESETS.values(), *map(games.get, STATED)], ids=lambda one: one.key
)
SEARCHABLE = {
    "cram": ["3x4", "4x4", "..#../#..../..#..", "2x7"],
    "dawson": ["9 7", "13"],
    "grundy": ["9 7", "13"],
    "4.07": ["7 4", "9"],
    STATED[-1]: ["9 7", "13"],
    "wythoff": ["3,5 2,4", "9,12", "1,2 3,1 2,2"],
    "corners": ["4: 3,3 1,2", "4: 2,3 3,1 2,2 0,1", "3: 1,1 2,2 1,2"],
}


def playouts(ruleset, first):
    rng = Random(0)
    for position in first:
        yield position
        while not ruleset.theory.is_over(position):
            position = ruleset.theory.play(position, ruleset.theory.random_move(position, rng))
            yield position


def positions(ruleset, count=12):
    first = [starts.of(ruleset).for_match(Random(seed)) for seed in range(count)]
    return list(
        dict.fromkeys(playouts(ruleset, [ruleset.notation.parse_position(ruleset.notation.example), *first]))
    )


def searchable(ruleset):
    if ruleset.key in SEARCHABLE:
        return set(playouts(ruleset, map(ruleset.notation.parse_position, SEARCHABLE[ruleset.key] * 8)))
    return positions(ruleset, 8)


@every_game
def test_the_theory_agrees_with_a_full_search(ruleset):
    wins, value = brute.searcher(ruleset), brute.grundy(ruleset)
    for position in searchable(ruleset):
        assert ruleset.theory.is_winning(position) == wins(position)
        expected = [
            move for move in ruleset.theory.moves(position) if not wins(ruleset.theory.play(position, move))
        ]
        assert sorted(ruleset.theory.winning_moves(position)) == sorted(expected)
        assert ruleset.theory.table(position).total == value(position)


@every_game
def test_play_accepts_exactly_the_listed_moves(ruleset):
    sample = positions(ruleset)
    candidates = {move for position in sample for move in ruleset.theory.moves(position)}
    for text in [
        "A 0",
        "Z 1",
        "A 99",
        "1,1 1,1",
        "1,1 2,2",
        "A 1-3",
        "A 9,9",
        "a1 b2",
        "a1 a1",
        "j9 j10",
        "A -> 0",
        "A -> 1,1",
        "A 1|2",
        "5 4 3 2",
        "0",
        "0-9",
        "z9",
    ]:
        with suppress(InputError):
            candidates.add(ruleset.notation.read_move(sample[0], text))
    for position in sample:
        if ruleset.key == "sum":  # a move is read by its own game, so only the same games compare
            alike = [other for other in sample if [t.game for t in other] == [t.game for t in position]]
            candidates = {move for other in alike for move in ruleset.theory.moves(other)}
        listed, accepted = list(ruleset.theory.moves(position)), []
        for move in candidates:
            with suppress(IllegalMove):
                ruleset.theory.play(position, move)
                accepted.append(move)
        assert sorted(accepted) == sorted(listed)


@every_game
def test_notation_round_trips_and_forgives(ruleset):
    for position in positions(ruleset):
        text = ruleset.notation.format_position(position)
        assert (
            ruleset.notation.parse_position(text)
            == ruleset.notation.parse_position(f" `{text.upper().replace(' ', '  ')}` ")
            == position
        )
        for move in ruleset.theory.moves(position):
            text = ruleset.notation.format_move(move)
            assert (
                ruleset.notation.read_move(position, text)
                == ruleset.notation.read_move(position, f" ({text.swapcase()}) ")
                == move
            )


@every_game
@given(text=st.text("0123456789 ,:;-./#xXaAbBhHT>+|[]()²٣\n", max_size=14) | st.text(max_size=8))
def test_any_text_is_notation_or_a_clear_error(ruleset, text):
    with suppress(InputError):
        position = ruleset.notation.parse_position(text)
        assert ruleset.notation.parse_position(ruleset.notation.format_position(position)) == position
    with suppress(InputError):
        example = ruleset.notation.parse_position(ruleset.notation.example)
        ruleset.theory.play(example, ruleset.notation.read_move(example, text))


@every_game
def test_random_starts_are_seeded_varied_and_fit_a_match(ruleset):
    first = [starts.of(ruleset).for_match(Random(seed)) for seed in range(40)]
    assert first == [starts.of(ruleset).for_match(Random(seed)) for seed in range(40)]
    assert len(set(first)) > 30 and all(map(starts.of(ruleset).fits, first))


@every_game
@pytest.mark.parametrize("language", LANGUAGES)
def test_explanations_fit_a_message_and_a_phone(ruleset, language):
    for position in positions(ruleset, 5):
        notation = ruleset.notation.format_position(position)
        explanations = [analyze(ruleset.key, notation).steps]
        for move in list(ruleset.theory.moves(position))[:2]:
            explanations.append(explain_move(ruleset.key, notation, ruleset.notation.format_move(move)))
        for steps in explanations:
            text = plain_text.render(steps, Voice(language), fenced, plain_text.PHONE_WIDTH)
            assert 0 < len(text) <= 2400
            assert all(
                len(line) <= plain_text.PHONE_WIDTH
                for block in text.split("```")[1::2]
                for line in block.splitlines()
            )
            assert (text == plain_text.render(steps, Voice("en"), fenced, plain_text.PHONE_WIDTH)) == (
                language == "en"
            )


@every_game
def test_whatever_play_reaches_can_start_a_match(ruleset):
    crowded = {
        "pins": "5 5 5 5 3",
        "corners": "10: " + " ".join(f"{9 - n // 4},{9 - n % 4 * 2}" for n in range(12)),
    }
    start = ruleset.notation.parse_position(crowded.get(ruleset.shape, ruleset.notation.example))
    assert all(map(starts.of(ruleset).fits, playouts(ruleset, [start] * 30)))


@every_game
def test_a_disguise_keeps_the_value_and_one_identity_means_one_value(ruleset):
    theory, rng, value_of = ruleset.theory, Random(0), {}
    for position in positions(ruleset):
        for dress in (position, theory.disguise(position, rng)):
            assert theory.table(dress).total == theory.table(position).total and starts.of(ruleset).fits(
                dress
            )
            assert theory.is_winning(dress) == theory.is_winning(position)
            answer = theory.table(dress).total, len(list(theory.moves(dress)))
            assert value_of.setdefault(theory.identity(dress), answer) == answer


@pytest.mark.parametrize(
    ("game", "one", "other", "same"),
    [
        ("nim", "3 4 5", "5 0 3 4", True),
        ("nim", "3 3 5", "3 5", False),
        ("subtraction", "1,4: 12 8", "1,4: 8 12", True),
        ("subtraction", "1,4: 12 8", "7,9: 12 8", False),
        ("staircase", "0 2 2 0", "9 2 2", True),
        ("staircase", "0 2 2 0", "0 2 0 2", False),
        ("corners", "4: 1,2 3,3", "99: 3,3 2,1 0,7", True),
        ("wythoff", "3,5 2,7", "7,2 0,0 3,5", True),
        ("cram", "..#/...", "####/#.##/#..#/#..#", True),
        ("cram", "..#/...", ".#./...", False),
    ],
)
def test_identity_sees_through_order_and_mirrors_and_no_further(game, one, other, same):
    ruleset = RULESETS[game]
    first, second = (ruleset.theory.identity(ruleset.notation.parse_position(text)) for text in (one, other))
    assert (first == second) == same


def test_a_component_with_no_theorem_is_searched_however_long_its_play():
    halves = sums.Component(actions=lambda n: range(1, (n + 1) // 2), result=lambda n, a: [a, n - a])
    assert [n for n in range(25) if halves.value(n) == 0] == [0, 1, 2, 4, 7, 10, 20, 23]  # OEIS A036685
    assert sums.Component(actions=lambda n: [1] if n else [], result=lambda n, a: [n - a]).value(50_001) == 1


def test_a_generator_that_can_find_nothing_gives_up(monkeypatch):
    """Under the set 1,3 every move changes the parity, so all moves win or none does."""
    monkeypatch.setitem(
        named.BY_KEY, "subtraction", lambda rng, size: SetPosition((1, 3), tuple(rng.sample(range(4, 20), 4)))
    )
    with pytest.raises(TooLarge, match="tries"):
        starts.puzzle_start("subtraction", 0, 1)


@every_game
def test_an_explanation_names_the_part_and_the_move_that_it_argues_for(ruleset):
    theory, notation, argued = ruleset.theory, ruleset.notation, 0
    for position in positions(ruleset, 4):
        written = notation.format_position(position)
        wins = [move for move in theory.moves(position) if not theory.is_winning(theory.play(position, move))]
        found = analyze(ruleset.key, written)
        assert sorted(found.winning_moves) == sorted(map(notation.format_move, wins))
        assert found.winning_move_count == len(wins)
        for move in wins[:2] + wins[-1:]:
            played = notation.format_move(move)
            analysis = explain(ruleset.key, written, played)
            assert Recommendation(played, notation.describe(move)) in analysis.steps
            if theory.exception(position) or theory.exception(theory.play(position, move)):
                continue
            aim, table = analysis.reasoning.conclusion[0].text, theory.table(position)
            named = (aim.args["label"], aim.args["change"].args["value"])
            (change,) = [
                step for step in explain_move(ruleset.key, written, played) if isinstance(step, Change)
            ]
            assert named in [table.rows[row] for row in change.before.marked]
            untouched = [
                sorted(value for row, (_label, value) in enumerate(side.rows) if row not in side.marked)
                for side in (change.before, change.after)
            ]
            assert untouched[0] == untouched[1] and change.after.total == 0
            argued += 1
    assert argued


AT_THE_LIMITS = [
    ("sum", "fibonacci 112,3 1,1 + nim 2"),
    ("sum", "fibonacci 60,59 + wythoff 30,20"),
    ("sum", "euclid 200,1 + nim 2"),
    ("fibonacci", "1000,999"),
    ("euclid", "1000000,3"),
    ("wythoff", "1000000,3"),
    ("cram", "2x12"),
    ("kayles", "1000000 7"),
    ("chomp", "2x20"),
]


@pytest.mark.parametrize(
    ("game", "start"), [*AT_THE_LIMITS, *((key, one.notation.example) for key, one in RULESETS.items())]
)
def test_what_follows_from_an_accepted_position_is_accepted(game, start):
    ruleset = games.get(game)
    theory, position = ruleset.theory, ruleset.notation.parse_position(start)
    for _ply in range(3):
        theory.is_winning(position)
        moves = [*islice(theory.winning_moves(position), 2), *islice(theory.moves(position), 2)]
        for move in moves:
            written = ruleset.notation.format_position(theory.play(position, move))
            assert explain_move(
                game, ruleset.notation.format_position(position), ruleset.notation.format_move(move)
            )
            assert analyze(game, written).winning == theory.is_winning(theory.play(position, move))
        position = theory.play(position, moves[0]) if moves else position
