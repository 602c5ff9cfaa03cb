"""What a game promises besides, if it is solved by a nim-sum."""

import pytest

from solver import analyze
from solver.core.explanation import Change, Recommendation, Worth
from solver.explaining.analysis import explain, explain_move
from solver.games import nim
from tests.solver import brute
from tests.solver.games.every_game import GAMES, positions, searchable


def among(suits):
    return pytest.mark.parametrize("ruleset", list(filter(suits, GAMES)), ids=lambda one: one.key)


with_nim_sums = among(lambda game: game.nimbers or game.key == "misere")


@among(lambda game: game.nimbers)
def test_a_table_adds_up_to_the_grundy_value(ruleset):
    value = brute.grundy(ruleset)
    for position in searchable(ruleset):
        assert ruleset.nimbers.table(position).total == value(position)


@with_nim_sums
def test_an_explanation_names_the_part_and_the_move_that_it_argues_for(ruleset):
    rules, solver, notation, argued = ruleset.rules, ruleset.solver, ruleset.notation, 0
    for position in positions(ruleset, 4):
        written = notation.format_position(position)
        wins = [move for move in rules.moves(position) if not solver.is_winning(rules.play(position, move))]
        found = analyze(ruleset.key, written)
        assert sorted(found.winning_moves) == sorted(map(notation.format_move, wins))
        assert found.winning_move_count == len(wins)
        for move in wins[:2] + wins[-1:]:
            played = notation.format_move(move)
            analysis = explain(ruleset.key, written, played)
            assert Recommendation(played, notation.describe(position, move)) in analysis.steps
            if solver.grundy(position) is None or solver.grundy(rules.play(position, move)) is None:
                continue
            table = (ruleset.nimbers or nim.NIMBERS).table(position)
            argued += 1
            if len(table.rows) == 1 and table.worth is Worth.GRUNDY:  # there is nothing to add up
                assert analysis.reasoning.table[-1].text.args == {"value": table.total}
                continue
            aim = analysis.reasoning.conclusion[0].text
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
    assert argued
