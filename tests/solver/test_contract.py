"""What every ruleset promises."""

from contextlib import suppress
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.render.card import steps_text
from bot.render.language import LANGUAGES, Voice
from solver import InputError, analyze, layout, nim_sum
from solver.analysis import explain_move
from solver.games import RULESETS
from solver.text import IllegalMove
from tests.solver import brute

every_game = pytest.mark.parametrize("ruleset", RULESETS.values(), ids=RULESETS)
SEARCHABLE = {
    "cram": ["3x4", "4x4", "..#../#..../..#..", "2x7"],
    "wythoff": ["3,5 2,4", "9,12", "1,2 3,1 2,2"],
    "corners": ["4: 3,3 1,2", "4: 2,3 3,1 2,2 0,1", "3: 1,1 2,2 1,2"],
}


def playouts(ruleset, starts):
    rng = Random(0)
    for position in starts:
        yield position
        while not ruleset.is_over(position):
            position = ruleset.play(position, ruleset.random_move(position, rng))
            yield position


def positions(ruleset, count=12):
    starts = [ruleset.random_position(Random(seed)) for seed in range(count)]
    return list(dict.fromkeys(playouts(ruleset, [ruleset.parse_position(ruleset.example), *starts])))


def searchable(ruleset):
    if ruleset.key in SEARCHABLE:
        return set(playouts(ruleset, map(ruleset.parse_position, SEARCHABLE[ruleset.key] * 8)))
    return positions(ruleset, 8)


@every_game
def test_the_theory_agrees_with_a_full_search(ruleset):
    wins, value = brute.searcher(ruleset), brute.grundy(ruleset)
    for position in searchable(ruleset):
        assert ruleset.is_winning(position) == wins(position)
        expected = [move for move in ruleset.moves(position) if not wins(ruleset.play(position, move))]
        assert sorted(ruleset.winning_moves(position)) == sorted(expected)
        assert nim_sum(part for _, part in ruleset.parts(position)) == value(position)


@every_game
def test_play_accepts_exactly_the_listed_moves(ruleset):
    sample = positions(ruleset)
    candidates = {move for position in sample for move in ruleset.moves(position)}
    for text in ["A 0", "Z 1", "A 99", "1,1 1,1", "1,1 2,2", "A 1-3", "A 9,9", "a1 b2", "a1 a1", "j9 j10"]:
        with suppress(InputError):
            candidates.add(ruleset.parse_move(text))
    for position in sample:
        listed, accepted = list(ruleset.moves(position)), []
        for move in candidates:
            with suppress(IllegalMove):
                ruleset.play(position, move)
                accepted.append(move)
        assert sorted(accepted) == sorted(listed)


@every_game
def test_notation_round_trips_and_forgives(ruleset):
    for position in positions(ruleset):
        text = ruleset.format_position(position)
        assert (
            ruleset.parse_position(text)
            == ruleset.parse_position(f" `{text.upper().replace(' ', '  ')}` ")
            == position
        )
        for move in ruleset.moves(position):
            text = ruleset.format_move(move)
            assert ruleset.parse_move(text) == ruleset.parse_move(f" ({text.swapcase()}) ") == move


@every_game
@given(text=st.text("0123456789 ,:;-./#xXaAbB()²٣\n", max_size=14) | st.text(max_size=8))
def test_any_text_is_notation_or_a_clear_error(ruleset, text):
    with suppress(InputError):
        position = ruleset.parse_position(text)
        assert ruleset.parse_position(ruleset.format_position(position)) == position
    with suppress(InputError):
        ruleset.play(ruleset.parse_position(ruleset.example), ruleset.parse_move(text))


@every_game
def test_random_starts_are_seeded_varied_and_fit_a_match(ruleset):
    starts = [ruleset.random_position(Random(seed)) for seed in range(40)]
    assert starts == [ruleset.random_position(Random(seed)) for seed in range(40)]
    assert len(set(starts)) > 30 and all(map(ruleset.fits, starts))


@every_game
@pytest.mark.parametrize("language", LANGUAGES)
def test_explanations_fit_a_message_and_a_phone(ruleset, language):
    for position in positions(ruleset, 5):
        notation = ruleset.format_position(position)
        explanations = [analyze(ruleset.key, notation).steps]
        for move in list(ruleset.moves(position))[:2]:
            explanations.append(explain_move(ruleset.key, notation, ruleset.format_move(move)))
        for steps in explanations:
            text = steps_text(Voice(language), steps)
            assert 0 < len(text) <= 2400
            assert all(
                len(line) <= layout.WIDTH for block in text.split("```")[1::2] for line in block.splitlines()
            )
            assert (text == steps_text(Voice("en"), steps)) == (language == "en")
