"""Nobody gains or loses a point, in a night, through the bot's own doing."""

import re

import pytest

from solver import analyze
from tests.bot.steps import (
    a_turn,
    exported,
    lobby_with,
    open_cards,
    posted,
    seconds_left,
    shown_deadline,
    table_in,
    whole_table,
)


async def play_perfectly(server, members):
    """To the end of the night."""
    by_id = {member.id: member for member in members}
    while not posted(server, "Final standings"):
        turns = open_cards(server)
        for user, card in turns.items():
            heap = "ABCDE"[next(index for index, size in enumerate(card.position.split()) if size != "0")]
            await by_id[user].slash("move", move=analyze("nim", card.position).move or f"{heap} 1")
        await server.wait(0 if turns else 31)
    return posted(server, "Final standings")[0]


async def begin(server, members, **options):
    await server.ann.tap(lobby := await lobby_with(server, members, **options), "Begin")
    server.players = {member.id: member for member in members}
    return lobby


def the_bye(server):
    return server.players[int(re.search(r"<@(\d+)> has a bye", posted(server, "has a bye")[-1].text)[1])]


async def test_the_bye_of_a_round_that_was_not_played_earns_nothing(server):
    await begin(server, [server.ann, server.bob, server.cat])
    await server.ann.slash("night end")
    assert "🥇" not in posted(server, "Final standings")[0].text
    assert {row["winner"] for row in await exported(server)} == {""}
    assert "Nobody has scored" in (await server.ann.slash("standings")).note.text


async def test_a_removed_player_gets_no_bye_and_no_medal(server):
    members = [server.ann, server.bob, server.cat]
    await begin(server, members, rounds=2)
    resting, (loser, card) = the_bye(server), a_turn(server)
    winner = next(member for member in members if member not in (resting, loser))
    await server.mod.slash("night remove", player=resting)
    for _game in range(2):
        await loser.slash("end")
    await server.mod.slash("night remove", player=winner)
    await server.mod.slash("night end")
    (recap,) = posted(server, "Final standings")
    rows = {
        row[-1]: row[:2] for row in await whole_table(loser, (await loser.tap(recap, "All standings")).note)
    }
    assert rows == {
        loser.actor.name: ["1", "0"],
        winner.actor.name: ["–", "2"],
        resting.actor.name: ["–", "0"],
    }
    assert "🥇" not in recap.text and "resigned" in card.text


@pytest.mark.parametrize("rounds", [3, 5])
async def test_five_perfect_players_play_every_round_and_score_alike(server, rounds):
    members = [server.ann, *(server.member(f"p{n}") for n in range(4))]
    await begin(server, members, rounds=rounds)
    recap = await play_perfectly(server, members)
    headings, rows = table_in(recap.text)
    assert headings[:4] == ["#", "Pts", "Acc", "Opp"]
    assert len(rows) == 5 and len({tuple(row[1:4]) for row in rows}) == 1
    assert "Thanks for playing" in recap.text
    assert len(posted(server, "has a bye")) == rounds


async def test_each_pair_has_a_start_of_its_own_with_a_different_winning_move(server):
    await begin(server, [server.member(f"p{n}") for n in range(6)])
    starts = [card.position for card in open_cards(server).values()]
    assert len({analyze("nim", start).move for start in starts}) == len(set(starts)) == 3


async def test_only_a_first_move_of_a_round_is_cut_short_and_the_lobby_says_so(server):
    lobby = await begin(server, [server.ann, server.bob], clock=600)
    assert "600 seconds a move, but 180 for your first move" in lobby.text
    for _move in range(2):
        player, card = a_turn(server)
        assert seconds_left(server, card) == 180
        await player.slash("move", move="A 1" if card.position[0] != "0" else "B 1")
    assert seconds_left(server, card) == 600
    await server.ann.slash("end")
    assert "game 2" in card.text and seconds_left(server, card) == 600
    late, _ = a_turn(server)
    await server.wait(601)
    assert (
        f"{late.mention} ran out of time" in card.text
        and "Sitting out" not in lobby.text
        and "(2/100)" in lobby.text
    )


async def test_a_pair_is_pinged_by_its_own_card_as_its_clock_starts(server, night):
    for card in open_cards(server).values():
        assert len(set(card.stored.mention_user_ids)) == 2
    assert {server.pings(member) for member in server.players.values()} == {1}


async def test_time_that_was_added_outlasts_a_pause_and_resuming_pings(server, night):
    player, card = a_turn(server)
    await server.ann.slash("night extend")
    await server.ann.slash("night pause")
    assert "when you resume" in (await server.ann.slash("night extend")).refusal
    await server.wait(500)
    await server.ann.slash("night resume")
    assert seconds_left(server, card) == 90 + 60 + 60 and server.pings(player) == 2


async def test_the_clocks_wait_for_the_ping_that_says_play_goes_on(server, night):
    _, card = a_turn(server)
    await server.ann.slash("night pause")
    server.env.inject_error("POST", "/channels/*/messages", status=503, times=None)
    await server.ann.slash("night resume")
    await server.wait(200)
    assert "Paused" in card.text
    server.env.backend.faults.clear()
    await server.wait(20)
    assert "game 1" in card.text and shown_deadline(card) > server.now + 60


async def test_nothing_ends_a_game_during_a_pause(server, night):
    player, card = a_turn(server)
    question = (await player.tap(card, "Resign")).note
    await server.mod.slash("night pause")
    for reply in (
        await player.tap(card, "Resign"),
        await player.tap(question, "Yes, resign"),
        await player.slash("end"),
    ):
        assert "paused" in reply.refusal
    assert not server.sql("SELECT * FROM results")


async def test_leave_void_and_end_night_say_what_they_will_do_first(server, night):
    player, card = a_turn(server)
    leaving = (await player.tap(night, "Leave")).note
    voiding = (await server.mod.slash("night void", player=player)).note
    ending = (await server.mod.tap((await server.mod.tap(night, "Host…")).note, "End night")).note
    assert "forfeit" in leaving.text and player.mention in voiding.text and "no result" in ending.text
    assert len(open_cards(server)) == 2 and "game 1" in card.text
    await player.tap(leaving, "Yes, leave")
    assert "out of this round" in card.text
    assert (
        "Only the host"
        in (await server.press_id(server.bob, night, voiding.controls["Yes, void it"])).refusal
    )
    await server.mod.tap(ending, "Yes, end it")
    assert posted(server, "Final standings")


async def test_joining_in_the_last_round_is_refused_and_an_idle_latecomer_is_not_ranked(server):
    lobby = await begin(server, [server.ann, server.bob], rounds=1)
    assert "last round" in (await server.cat.tap(lobby, "Join")).refusal
    await server.ann.slash("night end")
    lobby = await begin(server, [server.ann, server.bob], rounds=2)
    assert "from the next round" in (await server.cat.tap(lobby, "Join")).refusal
    await server.ann.slash("night end")
    assert not any("cat" in recap.text for recap in posted(server, "Final standings"))


async def test_a_new_lobby_hides_no_night_from_export_or_void(server):
    for _night in range(2):
        await begin(server, [server.ann, server.bob], rounds=1)
        for _game in range(2):
            await server.bob.slash("end")
    await server.cat.slash("night start")
    assert [row["match"] for row in await exported(server)] == ["3", "4"]
    assert await server.ann.suggestions("night export", "night", "") == [2, 1]
    assert "Only the host" in (await server.cat.slash("night void", number=1)).refusal
    await server.mod.say_yes(await server.mod.slash("night void", number=1))
    await server.mod.say_yes(await server.mod.slash("night void", player=server.bob))
    endings = [row["ending"] for night in (1, 2) for row in await exported(server, night=night)]
    assert endings == ["void", "resigned", "resigned", "void"]
    elsewhere = server.guild.create_text_channel("other")
    assert "not held in this channel" in (await server.bob.slash("night export", elsewhere, night=1)).refusal
    assert "night 1" in (await server.mod.slash("night export", elsewhere, night=1)).refusal


async def test_only_a_moderator_starts_a_season(server):
    card = (await server.ann.slash("puzzle")).card
    assert "Manage Messages" in (await server.press_id(server.ann, card, "season-new:1")).refusal
    assert "Season 1" in (await server.ann.slash("standings")).note.text


async def test_the_position_now_is_guarded_as_well_as_the_start(server, night):
    player, card = a_turn(server)
    start = card.position
    await player.slash("move", move=analyze("corners", start).move)
    for position in (start, card.position):
        assert "for points" in (await player.slash("analyze", game="corners", position=position)).refusal
        shown = await server.vi.slash("play", game="corners", position=position, first="opponent")
        assert "đêm chơi" in shown.refusal
