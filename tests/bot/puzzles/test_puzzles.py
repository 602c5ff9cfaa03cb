import re
from datetime import UTC, datetime

import pytest

from bot.boards.starts import puzzle_start
from bot.puzzles.model import Puzzle
from solver import analyze
from solver.games import RULESETS
from tests.bot.steps import a_move, answer_puzzle, tap_move


@pytest.mark.parametrize("game", RULESETS)
def test_puzzles_have_few_winning_moves_and_grow_through_the_week(game):
    ruleset, sizes = RULESETS[game], []
    for level in range(7):
        found = [ruleset.notation.parse_position(puzzle_start(game, level, seed)) for seed in range(4)]
        sizes.append(sum(len(list(ruleset.rules.moves(position))) for position in found))
        for position in found:
            odds = {"deque": 2, "tictactoe": 3, "domineering": 3}.get(game, 6)
            right = len(list(ruleset.solver.right_moves(position)))
            assert 1 <= right <= len(list(ruleset.rules.moves(position))) / odds
    assert sizes[0] < sizes[6] or game == "deque"


async def test_the_first_answer_counts_and_the_card_counts_the_solvers(server):
    _, wrong = await answer_puzzle(server, server.ann, right=False)
    assert "does not win" in wrong.text and "Winning move" in wrong.text
    await server.restart()
    card, again = await answer_puzzle(server, server.ann, right=True)
    assert "does not win" in again.text and "Only a first answer" in again.text
    card, right = await answer_puzzle(server, server.bob, right=True)
    assert "✅" in right.text and "1 of 2" in card.text and "```" not in card.text


async def test_games_rotate_and_streaks_grow_and_break(server):
    streaks = []
    for days in [1] * len(RULESETS) + [2]:
        await server.jump(days * 86400)
        streaks.append(
            int(re.search(r"streak: (\d+)", (await answer_puzzle(server, server.ann, True))[1].text)[1])
        )
    assert streaks == [*range(1, len(RULESETS) + 1), 1]
    assert len(server.sql("SELECT DISTINCT game FROM puzzles")) == len(RULESETS)


async def test_the_puzzle_changes_once_at_local_midnight_and_a_new_zone_gives_no_second_attempt(server):
    async def ask_at(hour, minute):
        await server.jump(
            datetime(2026, 3, 2, tzinfo=UTC).timestamp() + hour * 3600 + minute * 60 - server.now
        )
        return (await server.ann.slash("puzzle")).card

    await server.mod.slash("settings", timezone="Asia/Ho_Chi_Minh")
    cards = [await ask_at(16, 59), await ask_at(17, 1), await ask_at(24, 1)]
    assert cards[0].position != cards[1].position == cards[2].position
    await answer_puzzle(server, server.ann, right=False)
    for zone in ("Pacific/Pago_Pago", "Pacific/Kiritimati", "UTC"):
        await server.mod.slash("settings", timezone=zone)
        card, note = await answer_puzzle(server, server.ann, right=True)
        assert card.position == cards[1].position and "Only a first answer" in note.text
    assert "only practice" in (await server.bob.tap(cards[0], "Answer privately")).note.text
    assert analyze(server.sql("SELECT game FROM puzzles")[0][0], cards[0].position).winning


async def test_an_answer_after_the_puzzles_day_is_only_practice(server):
    card = (await server.ann.slash("puzzle")).card
    ((game,),), note = (
        server.sql("SELECT game FROM puzzles"),
        (await server.ann.tap(card, "Answer privately")).note,
    )
    await server.jump(86400)
    await tap_move(server.ann, note, game, card.position, a_move(game, card.position, True))
    assert "✅" in note.text and "streak" not in note.text and not server.sql("SELECT * FROM attempts")
    assert (await server.ann.tap(note, "Play this position")).card.position == card.position


async def test_a_puzzle_is_not_solved_for_someone_who_has_yet_to_answer_it(server):
    card = (await server.ann.slash("puzzle")).card
    ((game,),) = server.sql("SELECT game FROM puzzles")
    asked = {"game": game, "position": card.position}
    for reply in (
        await server.bob.slash("analyze", **asked),
        await server.ann.dm("analyze", **asked),
        await server.ann.dm("play", **asked),
    ):
        assert "today's puzzle" in reply.refusal
    await answer_puzzle(server, server.ann, right=False)
    assert "Winning move" in (await server.ann.slash("analyze", **asked)).refusal
    assert "Winning move" in (await server.cat.dm("analyze", **asked)).refusal


async def test_nobody_shows_a_running_puzzles_answer_to_the_channel(server):
    card, note = await answer_puzzle(server, server.ann, right=True)
    ((game,),) = server.sql("SELECT game FROM puzzles")
    assert "Play this position" not in note.controls
    assert (
        "show its answer" in (await server.press_id(server.ann, card, f"play:{game}:{card.position}")).refusal
    )
    assert (await server.ann.dm("play", game=game, position=card.position)).card.position == card.position


async def test_every_card_of_a_puzzle_shows_the_same_count_or_none(server):
    elsewhere = server.guild.create_text_channel("other")
    cards = [(await server.cat.slash("puzzle", channel)).card for channel in [server.channel, elsewhere] * 5]
    await server.restart()
    await answer_puzzle(server, server.ann, right=True)
    assert ["1 of 1" in card.text for card in cards] == [False] + [True] * 9 and "Solved by" not in cards[
        0
    ].text
    await server.mod.slash("settings", language="vi")
    assert "Câu đố" in cards[-1].text


def test_a_puzzle_runs_up_to_its_end_and_not_at_it():
    puzzle = Puzzle(1, 1, "nim", "3", ends=100)
    assert puzzle.is_running(99.9) and not puzzle.is_running(100)


async def test_a_new_card_whose_count_is_right_redraws_no_other(server):
    await answer_puzzle(server, server.ann, right=True)
    await server.wait(20)
    before = len(server.env.http_requests)
    await server.bob.slash("puzzle")
    await server.wait(20)
    assert [request.method for request in server.env.http_requests[before:]] == ["POST"]


@pytest.mark.parametrize("zone", ["Asia/Ho_Chi_Minh", "Pacific/Kiritimati"])
async def test_a_zone_that_is_already_on_the_next_date_skips_no_puzzle_and_breaks_no_streak(server, zone):
    await server.jump(datetime(2026, 3, 2, 20, tzinfo=UTC).timestamp() - server.now)
    await answer_puzzle(server, server.ann, right=True)
    await server.mod.slash("settings", timezone=zone)
    for streak in (2, 3, 4):
        ((ends,),) = server.sql("SELECT max(ends) FROM puzzles")
        await server.jump(ends - server.now + 3600)
        assert f"streak: {streak}" in (await answer_puzzle(server, server.ann, right=True))[1].text
