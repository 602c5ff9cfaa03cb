"""What every game promises of its rules, its solver and its notation."""

from contextlib import suppress
from dataclasses import replace
from itertools import islice
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.boards import starts
from bot.core.cards import fenced
from bot.core.language import LANGUAGES, Voice
from solver import InputError, analyze, games
from solver.core.text import IllegalMove, TooLarge
from solver.explaining import plain_text
from solver.explaining.analysis import explain_move
from solver.games import RULESETS
from solver.games.subtraction import SetPosition
from tests.solver import brute
from tests.solver.games.every_game import every_game, playouts, positions, searchable


@every_game
def test_play_accepts_exactly_the_listed_moves(ruleset):
    sample = positions(ruleset)
    candidates = {move for position in sample for move in ruleset.rules.moves(position)}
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
            candidates = {move for other in alike for move in ruleset.rules.moves(other)}
        listed, accepted = list(ruleset.rules.moves(position)), []
        for move in candidates:
            with suppress(IllegalMove):
                ruleset.rules.play(position, move)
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
        for move in ruleset.rules.moves(position):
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
        ruleset.rules.play(example, ruleset.notation.read_move(example, text))


@every_game
def test_random_starts_are_seeded_varied_and_fit_a_match(ruleset):
    first = [starts.for_match(ruleset, Random(seed)) for seed in range(40)]
    assert first == [starts.for_match(ruleset, Random(seed)) for seed in range(40)]
    assert len(set(first)) > (20 if ruleset.usual_start else 30) and all(map(starts.of(ruleset).fits, first))


@every_game
@pytest.mark.parametrize("language", LANGUAGES)
def test_explanations_fit_a_message_and_a_phone(ruleset, language):
    for position in positions(ruleset, 5):
        notation = ruleset.notation.format_position(position)
        explanations = [analyze(ruleset.key, notation).steps]
        for move in list(ruleset.rules.moves(position))[:2]:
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
        **dict.fromkeys(["kayles", "dawson", "0.137", "4.07"], "5 5 5 5 3"),
        "corners": "10: " + " ".join(f"{9 - n // 4},{9 - n % 4 * 2}" for n in range(12)),
    }
    start = ruleset.notation.parse_position(crowded.get(ruleset.key, ruleset.notation.example))
    assert all(map(starts.of(ruleset).fits, playouts(ruleset, [start] * 30)))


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
    first, second = (
        ruleset.symmetry.identity(ruleset.notation.parse_position(text)) for text in (one, other)
    )
    assert (first == second) == same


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
    position = ruleset.notation.parse_position(start)
    for _ply in range(3):
        ruleset.solver.is_winning(position)
        moves = [
            *islice(ruleset.solver.winning_moves(position), 2),
            *islice(ruleset.rules.moves(position), 2),
        ]
        for move in moves:
            written = ruleset.notation.format_position(ruleset.rules.play(position, move))
            assert explain_move(
                game, ruleset.notation.format_position(position), ruleset.notation.format_move(move)
            )
            assert analyze(game, written).winning == ruleset.solver.is_winning(
                ruleset.rules.play(position, move)
            )
        position = ruleset.rules.play(position, moves[0]) if moves else position


@every_game
def test_the_solver_agrees_with_a_full_search(ruleset):
    rules, solver, value = ruleset.rules, ruleset.solver, brute.minimax(ruleset.rules)
    for position in searchable(ruleset):
        worths = {
            move: rules.gain(position, move) - value(rules.play(position, move))
            for move in rules.moves(position)
        }
        assert solver.value(position) == value(position)
        assert sorted(solver.winning_moves(position)) == sorted(move for move in worths if worths[move] > 0)
        assert sorted(solver.best_moves(position)) == sorted(
            move for move in worths if worths[move] == value(position)
        )
        for move in list(worths)[:3]:
            assert solver.given_up(position, move) == value(position) - worths[move]


@every_game
def test_a_disguise_keeps_the_value_and_the_side_and_one_identity_means_one_value(ruleset):
    rng, value_of = Random(0), {}

    def answer(position):
        side = ruleset.rules.side and ruleset.rules.side(position)
        return ruleset.solver.value(position), ruleset.solver.grundy(position), side

    for position in positions(ruleset):
        for dress in (position, ruleset.symmetry.disguise(position, rng)):
            assert answer(dress) == answer(position) and starts.of(ruleset).fits(dress)
            seen = answer(dress), len(list(ruleset.rules.moves(dress)))
            assert value_of.setdefault(ruleset.symmetry.identity(dress), seen) == seen


def test_a_generator_that_can_find_nothing_gives_up(monkeypatch):
    """Under the set 1,3 every move changes the parity, so all moves win or none does."""

    def sample(rng, _size):
        return SetPosition((1, 3), tuple(rng.sample(range(4, 20), 4)))

    monkeypatch.setitem(RULESETS, "subtraction", replace(RULESETS["subtraction"], sample=sample))
    with pytest.raises(TooLarge, match="tries"):
        starts.puzzle_start("subtraction", 0, 1)
