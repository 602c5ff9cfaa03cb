from random import Random
from statistics import median

import pytest

from bot.core.players import BOT, Person, Place
from bot.matches.model import opponent, turns
from bot.matches.model.match import Casual, Level, Match
from bot.matches.model.play import BoardPlay, Mark
from bot.matches.model.timer import Waiting
from solver.games import RULESETS

NIM = RULESETS["nim"]


def play_out(game, seed, level=Level.PERFECT):
    """A person who plays well half of the time, against the bot."""
    draft = Match(
        play=BoardPlay(game, ""),
        occasion=Casual(0),
        players=(Person(1), BOT),
        timer=Waiting(60),
        place=Place(1, 1, "en"),
        clock=60,
        seed=seed,
        level=level,
    )
    match, rng, ruleset = turns.begin(draft).match, Random(seed), RULESETS[game]
    while not match.finished:
        position = match.board.positions[-1]
        move = (rng.random() < 0.5 and ruleset.solver.winning_move(position)) or ruleset.rules.random_move(
            position, rng
        )
        match = turns.advance(match, ruleset.notation.format_move(move)).match
    return match


@pytest.mark.parametrize("game", RULESETS)
def test_the_perfect_bot_never_lets_a_win_go_and_matches_are_short(game):
    played = [play_out(game, seed) for seed in range(40)]
    assert all(
        Mark.THREW not in match.board.marks[1::2] and match.board.marks[0] is not Mark.LOST
        for match in played
    )
    for match in played:
        given_up = sum(best - kept for best, kept in match.board.worths)
        assert (match.winner == 1) == (given_up > match.board.worths[0].best)
    lengths = [len(match.board.moves) for match in played]
    assert 3 <= median(lengths) <= 12 and max(lengths) <= 17, sorted(lengths)


def test_weaker_levels_slip_more_often_but_never_miss_the_last_stick():
    def slips(level):
        return sum(
            opponent.choose(NIM.solver, (3, 4, 5), level, Random(seed)) != (0, 2) for seed in range(200)
        )

    assert 0 == slips(Level.PERFECT) < 25 < slips(Level.MEDIUM) < 80 < slips(Level.EASY) < 160
    assert {opponent.choose(NIM.solver, (0, 7), Level.EASY, Random(seed)) for seed in range(30)} == {(1, 7)}


def test_a_winning_bot_hurries_and_a_losing_one_leaves_few_answers():
    assert opponent.choose(NIM.solver, (5, 6, 7), Level.PERFECT, Random(0)).amount == 4
    assert opponent.choose(NIM.solver, (9, 10, 15), Level.PERFECT, Random(0)) == (2, 12)
    after = NIM.rules.play((2, 5, 7), opponent.choose(NIM.solver, (2, 5, 7), Level.PERFECT, Random(0)))
    assert sum(after) == 13 and len(list(NIM.solver.winning_moves(after))) == 1
