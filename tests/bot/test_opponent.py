from random import Random
from statistics import median

import pytest

from bot.domain import opponent, turns
from bot.domain.match import BOT, Level, Mark, Match, Place
from solver.games import RULESETS

NIM = RULESETS["nim"]


def play_out(game, seed, level=Level.PERFECT):
    """A person who plays well half of the time, against the bot."""
    draft = Match(
        game=game,
        start="",
        players=(1, BOT),
        host=1,
        place=Place(1, 1, "en"),
        clock=60,
        seed=seed,
        level=level,
    )
    match, rng, ruleset = turns.begin(draft, 0), Random(seed), RULESETS[game]
    while not match.finished:
        position = match.positions[-1]
        move = (rng.random() < 0.5 and ruleset.theory.winning_move(position)) or ruleset.theory.random_move(
            position, rng
        )
        match = turns.advance(match, ruleset.notation.format_move(move), 0)
    return match


@pytest.mark.parametrize("game", RULESETS)
def test_the_perfect_bot_never_lets_a_win_go_and_matches_are_short(game):
    played = [play_out(game, seed) for seed in range(40)]
    assert all(Mark.THREW not in match.marks[1::2] and match.marks[0] is not Mark.LOST for match in played)
    assert all((match.winner == 1) == (Mark.THREW in match.marks) for match in played)
    lengths = [len(match.moves) for match in played]
    assert 3 <= median(lengths) <= 12 and max(lengths) <= 17, sorted(lengths)


def test_weaker_levels_slip_more_often_but_never_miss_the_last_stick():
    def slips(level):
        return sum(opponent.choose(NIM, (3, 4, 5), level, Random(seed)) != (0, 2) for seed in range(200))

    assert 0 == slips(Level.PERFECT) < 25 < slips(Level.MEDIUM) < 80 < slips(Level.EASY) < 160
    assert {opponent.choose(NIM, (0, 7), Level.EASY, Random(seed)) for seed in range(30)} == {(1, 7)}


def test_a_winning_bot_hurries_and_a_losing_one_leaves_few_answers():
    assert opponent.choose(NIM, (5, 6, 7), Level.PERFECT, Random(0)).amount == 4
    assert opponent.choose(NIM, (9, 10, 15), Level.PERFECT, Random(0)) == (2, 12)
    after = NIM.theory.play((2, 5, 7), opponent.choose(NIM, (2, 5, 7), Level.PERFECT, Random(0)))
    assert sum(after) == 13 and len(list(NIM.theory.winning_moves(after))) == 1
