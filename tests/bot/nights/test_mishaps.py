"""Things that happen at the worst moment."""

import asyncio
from types import SimpleNamespace

import discord

from tests.bot.steps import lobby_with, open_cards, posted


async def pair(server, **options):
    lobby = await lobby_with(server, [server.ann, server.bob], **options)
    await server.ann.tap(lobby, "Begin")
    return seated(server)


def seated(server):
    ids = server.sql("SELECT first, second FROM matches ORDER BY id")[0]
    return [next(one for one in (server.ann, server.bob, server.cat) if one.id == user) for user in ids]


def before_sending(server, monkeypatch, words, act):
    send = server.bot.messenger.send

    async def watched(place, card, nonce):
        if words in repr(card):
            monkeypatch.setattr(server.bot.messenger, "send", send)
            await act()
        return await send(place, card, nonce)

    monkeypatch.setattr(server.bot.messenger, "send", watched)


def rate_limit(server, seconds):
    return lambda: server.env.external_wait(asyncio.sleep(seconds), reason="the channel's limit")


async def test_a_move_typed_a_second_late_is_not_played_in_the_next_game(server):
    first, second = await pair(server, clock=30)
    for player, move in [(first, "A 1"), (second, "B 1"), (first, "C 1")]:
        await player.slash("move", move=move)
    await server.wait(31)
    assert "ended a moment ago" in (await second.slash("move", move="B 1")).refusal
    assert server.sql("SELECT moves FROM matches WHERE id = 2") == [("[]",)]
    assert "take 1 from B" in (await second.slash("move", move="B 1")).text


async def test_a_late_post_of_an_old_position_stops_the_clock(server, monkeypatch):
    lobby = await lobby_with(server, [server.ann, server.bob], clock=30)
    before_sending(server, monkeypatch, "to move", rate_limit(server, 4))
    await server.ann.tap(lobby, "Begin")
    first, _second = seated(server)
    await first.slash("board")
    await first.slash("move", move="A 1")
    server.env.inject_error("PATCH", "/channels/*", status=503, times=None)
    await server.wait(60)
    server.env.backend.faults.clear()
    await server.wait(8)
    assert server.sql("SELECT ending FROM matches") == [(None,)]


async def test_a_message_that_discord_rejects_does_not_hold_up_the_night(server, monkeypatch):
    _first, second = await pair(server, rounds=3)
    send = server.bot.messenger.send

    async def picky(place, card, nonce):
        if "Standings after" in repr(card):
            raise discord.HTTPException(SimpleNamespace(status=400, reason="Bad Request"), {"code": 200000})
        return await send(place, card, nonce)

    monkeypatch.setattr(server.bot.messenger, "send", picky)
    for player in (server.cat, server.mod):
        await player.tap(server.history()[0], "Join")
    for _game in range(2):
        await second.slash("end")
    await server.wait(45)
    assert len(open_cards(server)) == 2 and posted(server, "### Round 2")


async def test_standings_that_were_on_their_way_when_the_night_ended_are_corrected(server, monkeypatch):
    _first, second = await pair(server, rounds=3)
    before_sending(server, monkeypatch, "Standings after", rate_limit(server, 4))
    for _game in range(2):
        await second.slash("end")
    await server.ann.slash("night end")
    await server.wait(60)
    (card,) = posted(server, "Standings after")
    assert "begins" not in card.text and "Join" not in card.labels()


async def test_a_bye_loses_its_point_when_its_whole_round_is_void(server):
    lobby = await lobby_with(server, [server.ann, server.bob, server.cat], rounds=1)
    await server.ann.tap(lobby, "Begin")
    first, _second = seated(server)
    for _game in range(2):
        await first.slash("end")
    byes = "SELECT points FROM results WHERE match_id IS NULL"
    await server.mod.say_yes(await server.mod.slash("night void", number=1))
    assert server.sql(byes) != [(0,)]
    await server.mod.say_yes(await server.mod.slash("night void", number=2))
    assert server.sql(byes) == [(0,)]


async def test_a_removed_player_is_told_and_keeps_no_points_for_the_season(server):
    await pair(server, rounds=1)
    await server.ann.slash("end")
    before = server.pings(server.bob)
    assert "has removed you" in (await server.ann.slash("night remove", player=server.bob)).text
    assert server.pings(server.bob) == before + 1
    assert "not in this table" in (await server.bob.slash("standings")).text


async def test_leaving_the_last_round_promises_no_other(server):
    await pair(server, rounds=1)
    question = (await server.bob.tap(server.history()[0], "Leave")).refusal
    assert "forfeit" in question and "later round" not in question


async def test_an_unrecorded_lobby_is_put_right_by_a_begin_that_comes_too_late(server):
    old = await lobby_with(server, [server.ann, server.bob])
    lost, begin = (await server.ann.slash("night status")).card, "begin:1"
    server.sql("UPDATE night_cards SET message_id = ?", old.id)
    await server.press_id(server.ann, old, begin)
    assert "Begin" in lost.controls
    assert "already begun" in (await server.ann.tap(lost, "Begin")).refusal
    assert "Round 1 of 1" in lost.text
