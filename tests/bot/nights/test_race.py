import asyncio

import pytest

from bot.attempts import service as attempting
from solver import analyze
from tests.bot.steps import (
    NO_WIN,
    exported,
    open_task,
    posted,
    race_with,
    tap_answer,
    type_answer,
    typed_answer,
)


def times(server):
    return [
        row[0]
        for row in server.sql("SELECT seconds FROM position_attempts WHERE answer IS NOT NULL ORDER BY id")
    ]


async def test_eight_perfect_players_are_ranked_by_their_speed(server):
    paces = {server.member(f"p{pace}"): pace for pace in (13, 9, 16, 10, 15, 11, 14, 12)}
    board = await race_with(server, paces, clock=60)
    for racer in paces:
        await racer.tap(board, "Start")
    for second in range(1, 63):
        await server.wait(1)
        for racer in (racer for racer, pace in paces.items() if second % pace == 0 and second < 60):
            await type_answer(server, racer)
    rows = await exported(server)
    assert [(row["name"], row["rank"]) for row in rows] == [
        (f"p{pace}", str(pace - 8)) for pace in range(9, 17)
    ]
    assert [int(row["solved"]) for row in rows] == [6, 5, 5, 4, 4, 4, 3, 3]
    (recap,) = posted(server, "Final standings")
    assert "🥇 `p9`\n🥈 `p10`\n🥉 `p11`" in recap.text and "over" in board.text


async def test_everyone_climbs_one_rising_ladder_in_their_own_order(server):
    ann, bob = server.ann, server.bob
    board, seen = await race_with(server, [ann, bob]), {}
    assert server.pings(ann) == 1
    for racer in (ann, bob):
        card, seen[racer] = (await racer.tap(board, "Start")).note, []
        for rung in range(28):
            seen[racer].append(list(map(int, card.position.split())))
            if rung < 6:
                await tap_answer(server, racer, card, right=True)
            else:
                card = (await type_answer(server, racer)).note
    assert list(map(sorted, seen[ann])) == list(map(sorted, seen[bob]))
    assert (
        sum(map(list.__ne__, seen[ann], seen[bob])) > 20
        and len({tuple(sorted(one)) for one in seen[ann]}) == 28
    )
    assert sum(seen[ann][0]) < sum(seen[ann][13]) < sum(seen[ann][27])
    assert {analyze("nim", heaps).winning for heaps in seen[ann]} == {True, False}


async def test_three_mistakes_end_a_run_and_the_recap_hides_its_answers(server):
    ann, bob, mod = server.ann, server.bob, server.mod
    board = await race_with(server, [ann, bob])
    card, other = (await ann.tap(board, "Start")).note, (await bob.tap(board, "Start")).note
    first, rows = card.position, []
    for _mistake in range(3):
        rows.append([row["components"][0]["label"] for row in card.parts(1)][::-1].index(NO_WIN))
        await ann.tap(card, NO_WIN)
    assert rows == [0, 0, 0] and "last mistake" in card.text  # the button keeps its place
    assert "still racing" in (await ann.tap(card, "My mistakes")).refusal
    assert "last mistake" in (await ann.tap(board, "Start")).text
    assert "in a race" in (await bob.slash("analyze", game="nim", position=first)).refusal
    await tap_answer(server, bob, other, right=False)
    await server.wait(301)
    assert "Your race is over" in other.text
    (recap,), missed = posted(server, "Final standings"), posted(server, "Missed ")
    assert (
        len(missed) == 3
        and "Missed 2 times" in missed[0].text
        and sorted(missed[0].position) == sorted(first)
    )
    assert not missed[0].table and "nim-sum" not in missed[0].text
    answer = (await bob.tap(missed[0], "Show the answer")).note
    assert answer.table and "Show everyone" not in answer.controls
    answer = (await mod.tap(missed[0], "Show the answer")).note
    assert (await mod.tap(answer, "Show everyone")).card.table
    assert "already here" in (await mod.tap(answer, "Show everyone")).refusal
    assert (await ann.tap(recap, "My mistakes")).note.position == first
    assert "Manage Messages" in (await ann.tap(recap, "Save the missed as a set")).refusal
    await mod.tap(recap, "Save the missed as a set")
    assert "3 positions" in (await mod.slash("homework assign", set="night-1-missed", days=1)).text


async def test_a_double_tap_answers_once(server):
    card = (await server.ann.tap(await race_with(server, [server.ann]), "Start")).note
    async with server.at_once():
        await server.ann.tap(card, NO_WIN, NO_WIN)
    assert server.sql("SELECT solved, missed FROM runs") == [(0, 1)]
    assert card.position == open_task(server, server.ann)[1]


async def test_a_slow_bot_costs_no_time_and_an_answer_that_came_in_time_counts(server, monkeypatch):
    ann, mark = server.ann, attempting.mark
    await ann.tap(await race_with(server, [ann], clock=30), "Start")

    async def slow_mark(*arguments):
        await server.env.external_wait(asyncio.sleep(2.5), reason="a long queue")
        return await mark(*arguments)

    monkeypatch.setattr(attempting, "mark", slow_mark)
    for thinking in (5, 23):
        await server.wait(thinking)
        async with server.at_once():
            await type_answer(server, ann)
        await server.wait(2.5)
    assert times(server) == [5, 23] and not posted(server, "Final standings")
    await server.wait(4)
    assert posted(server, "Final standings")


async def test_a_restart_costs_no_time_and_the_clock_waits_for_the_racer(server):
    ann = server.ann
    card = (await ann.tap(await race_with(server, [ann], clock=60), "Start")).note
    await server.wait(50)
    await server.restart(down=900)
    await server.wait(40)
    await tap_answer(server, ann, card, right=True)
    assert times(server) == [50] and "Right!" in card.text
    await server.wait(13)
    assert "You solved 1 position" in card.text


async def test_pause_extend_and_end_reach_the_racers(server):
    ann, mod = server.ann, server.mod
    card = (await ann.tap(await race_with(server, [ann], clock=30), "Start")).note
    move = typed_answer(server, ann)
    await server.wait(10)
    await mod.slash("night pause")
    assert "Paused" in card.text and not card.alts and "Paused" in (await ann.slash("move", move=move)).text
    await server.wait(400)
    await mod.slash("night extend")
    await mod.slash("night resume")
    await ann.tap(card, "Go on")
    await server.wait(70)
    await tap_answer(server, ann, card, right=True)
    assert times(server) == [80] and server.pings(ann) == 2
    await mod.slash("night end")
    assert "Your race is over" in card.text and "🥇 `ann`" in posted(server, "Final standings")[0].text


async def test_a_latecomer_may_start_and_a_no_show_holds_nobody_for_long(server):
    ann, bob, cat = server.ann, server.bob, server.cat
    board = await race_with(server, [ann, bob], clock=30)
    assert "did not count" in (await ann.slash("move", move="none")).text
    await type_answer(server, ann)
    await server.wait(100)
    await cat.tap(board, "Start")
    await type_answer(server, cat)
    assert "ends here" in (await cat.tap(posted(server, "Race night")[0], "Leave")).text
    await server.wait(205)
    assert sorted(row["name"] for row in await exported(server)) == ["ann", "cat"]
    assert "over" in (await server.press_id(bob, board, "race:1:1")).refusal


async def test_the_leaderboard_of_a_hundred_is_edited_at_most_every_three_seconds(server):
    racers = [server.member(f"racer {number}") for number in range(100)]
    board = await race_with(server, racers)
    async with server.at_once():
        for racer in racers:
            await racer.tap(board, "Start")
    before = len(server.env.http_requests)
    for second in range(10):
        async with server.at_once():
            for racer in racers[second::10]:
                await type_answer(server, racer)
        await server.wait(1)
    await server.wait(3)
    through_the_channel = [one for one in server.env.http_requests[before:] if "/channels/" in one.path]
    assert 2 <= len(through_the_channel) <= 5
    assert "100 racing" in board.text and "90 more players" in board.text
    assert max(map(len, board.text.split("```")[1].splitlines())) <= 25


async def test_the_season_counts_races_with_points_a_night(server):
    ann, bob = server.ann, server.bob
    for solved in ({ann: 7, bob: 6}, {ann: 0, server.cat: 0}, {bob: 9}):
        board = await race_with(server, solved)
        for racer, count in solved.items():
            await racer.tap(board, "Start")
            for right in [True] * count + [False] * 3:
                await type_answer(server, racer, right)
    table = (await ann.slash("standings")).text
    assert (
        "# Pts Avg Acc Pz Name\n1   3 1.5  54  0 ann\n2   2 2.0  67  0 bob" in table
        and "points a night" in table
    )
    assert "Only the host" in (await bob.slash("night void", player=ann, night=1)).refusal
    await server.mod.say_yes(await server.mod.slash("night void", player=ann, night=1))
    assert "1   2 2.0  67  0 bob" in (await ann.slash("standings")).text
    assert "🥇 `bob`" in posted(server, "Final standings")[0].text


async def test_a_finished_racer_can_neither_show_the_channel_an_answer_nor_climb_again(server):
    ann, board = server.ann, await race_with(server, [server.ann, server.bob])
    card = (await ann.tap(board, "Start")).note
    position = card.position
    await ann.tap(card, NO_WIN, NO_WIN, NO_WIN)
    assert "game night here" in (await ann.slash("nim", position=position, first="opponent")).refusal
    await ann.tap((await ann.slash("forget")).note, "Erase my data")
    assert "no more latecomers" in (await ann.tap(board, "Start")).refusal
    assert (await server.bob.tap(board, "Start")).note.alt


async def test_a_race_plays_a_mixed_set_to_its_end(server):
    await server.mod.slash("library set", name="w", positions="nim 1 2 3; chomp 3x4; sum nim 2 + kayles 4")
    card = (await server.ann.tap(await race_with(server, [server.ann], set="w"), "Start")).note
    for game in ("Nim", "Chomp", "sum"):
        assert game.lower() in card.text.lower()
        await tap_answer(server, server.ann, card, right=True)
    assert "every position" in card.text and (await exported(server))[0]["solved"] == "3"


@pytest.mark.parametrize("game", ["mix", "n -> n-1; n/2 if n > 0"])
async def test_a_race_takes_any_game_from_any_level(server, game):
    await server.ann.tap(await race_with(server, [server.ann], game=game, level=6), "Start")
    for _rung in range(4):
        await type_answer(server, server.ann)
    assert server.sql("SELECT level FROM position_attempts") == [(6,), (6,), (6,), (7,), (7,)]


async def test_a_tie_goes_by_the_time_to_the_last_right_answer_and_not_by_the_time_in_all(server):
    ann, bob = server.ann, server.bob
    board = await race_with(server, [ann, bob], clock=60)
    for racer in (ann, bob):
        await racer.tap(board, "Start")
    for seconds, racer, right in [(5, ann, True), (5, bob, True), (1, bob, False), (40, ann, False)]:
        await server.wait(seconds)
        await type_answer(server, racer, right)
    await server.wait(20)
    assert [(row["name"], row["seconds"]) for row in await exported(server)] == [
        ("ann", "5.0"),
        ("bob", "10.0"),
    ]


async def test_night_status_brings_the_races_own_card_down_and_pings_nobody(server):
    board = await race_with(server, [server.ann, server.bob])
    fresh = (await server.cat.slash("night status")).card
    await server.ann.tap(fresh, "Start")
    await server.wait(4)
    assert "further down" in board.text and "1 racing" in fresh.text and server.pings(server.bob) == 1
    await server.mod.slash("night end")
    assert "Race night" in (await server.cat.slash("night status")).card.text


@pytest.mark.parametrize("seconds_late", [1, 40])
async def test_a_move_typed_for_a_race_that_has_ended_answers_no_homework(server, seconds_late):
    ann = server.ann
    await server.mod.slash("library set", name="w", positions="nim 30 40 50")
    homework = (await server.mod.slash("homework assign", set="w", days=1)).card
    await ann.tap((await ann.tap(homework, "Start")).note, "Begin")
    await ann.tap(await race_with(server, [ann], clock=30), "Start")
    await server.wait(30 + seconds_late)
    await ann.slash("move", move="A 1")
    assert server.sql("SELECT count(*) FROM position_attempts WHERE answer IS NOT NULL") == [(0,)]
    await ann.slash("board")
    await ann.slash("move", move="A 1")
    assert server.sql("SELECT answer FROM position_attempts WHERE setter = 'homework'") == [("A 1",)]


async def test_a_racer_with_no_rival_earns_nothing_for_the_season_whoever_else_joined(server):
    board = await race_with(server, [server.ann, server.bob], clock=30)
    await server.ann.tap(board, "Start")
    await type_answer(server, server.ann)
    await server.wait(340)
    assert posted(server, "Final standings") and "ann" not in (await server.ann.slash("standings")).text
    assert {row["points"] for row in await exported(server)} == {"0"}


async def test_nothing_at_all_is_solved_for_someone_who_is_racing(server):
    ann = server.ann
    await server.mod.slash("library set", name="w", positions="nim 30 40 50")
    homework = (
        await ann.tap((await server.mod.slash("homework assign", set="w", days=1)).card, "Start")
    ).note
    await ann.tap(homework, "Begin")
    match, practice = (await ann.slash("nim", position="9 8 7")).card, (await ann.slash("practice")).note
    await ann.tap(await race_with(server, [ann], clock=30), "Start")
    for command, options in [
        ("analyze", {"game": "1..999", "position": "3 4 5"}),
        ("analyze", {"game": "m -> m-j for j in 1..m", "position": "7 1 1"}),
        ("grundy", {"game": "wythoff"}),
        ("solve", {"problem": "cses-nim", "input": "1 2 90 80"}),
        ("tests", {}),
        ("nim", {"position": "50 40"}),
        ("play", {"game": "kayles"}),
    ]:
        assert "in a race" in (await ann.slash(command, **options)).refusal, command
    assert "in a race" in (await ann.dm("analyze", game="nim", position="90 80")).refusal
    for card, labels in [(match, ["Hint"]), (match, ["A", "1"]), (homework, [NO_WIN]), (practice, [NO_WIN])]:
        assert "in a race" in (await ann.tap(card, *labels)).refusal, labels
    assert (await server.bob.slash("analyze", game="nim", position="90 80")).note.table
    await server.wait(31)
    assert (await ann.slash("analyze", game="nim", position="90 80")).note.table
