"""A night's cards stay true, and reach those who wait for them."""

import pytest

from bot.core.names import shortened
from solver import analyze
from tests.bot.steps import lobby_with, open_cards, posted, seconds_left


async def after_one_round(server, rounds):
    await server.ann.tap(lobby := await lobby_with(server, [server.ann, server.bob], rounds=rounds), "Begin")
    for _game in range(2):
        await server.bob.slash("end")
    return lobby


async def test_a_void_puts_the_posted_podium_right(server):
    await after_one_round(server, 1)
    (recap,) = posted(server, "Final standings")
    assert "🥇 `ann`" in recap.text
    for number in (1, 2):
        question = await server.mod.slash("night void", number=number)
        assert f"{server.ann.mention} loses the win" in question.refusal
        await server.mod.say_yes(question)
    assert (
        "🥇" not in recap.text
        and "2 games are void" in recap.text
        and len(posted(server, "Final standings")) == 1
    )


async def test_the_break_card_follows_an_extension_a_pause_and_the_end(server):
    await after_one_round(server, 2)
    (card,) = posted(server, "Standings after round 1")
    await server.ann.slash("night extend")
    assert seconds_left(server, card) == 90
    await server.ann.slash("night pause")
    assert "Paused" in card.text and "begins" not in card.text
    await server.wait(200)
    await server.ann.slash("night resume")
    assert seconds_left(server, card) == 90
    await server.ann.slash("night end")
    assert "begins" not in card.text and card.labels() == ["All standings"]


async def test_a_change_of_language_reaches_the_lobby_and_the_break(server):
    lobby = await after_one_round(server, 2)
    (card,) = posted(server, "Standings after round 1")
    await server.mod.slash("settings", language="vi")
    assert "Đêm chơi" in lobby.text and "Tham gia" in card.controls


async def test_the_first_entrant_takes_over_from_a_host_who_is_erased(server):
    lobby = await lobby_with(server, [server.bob, server.cat])
    await server.ann.tap((await server.ann.slash("forget")).note, "Erase my data")
    assert "`bob` begins" in lobby.text and server.pings(server.bob) == 1
    await server.bob.tap(lobby, "Begin")
    assert open_cards(server)


async def test_an_empty_lobby_closes_when_its_host_is_erased(server):
    lobby = await lobby_with(server, [server.ann])
    await server.ann.tap((await server.ann.slash("forget")).note, "Erase my data")
    assert not lobby.controls and "Join" in (await server.bob.slash("night start")).card.controls


@pytest.fixture
async def team(server):
    """The lobby and the game's card."""
    await server.ann.tap(lobby := await lobby_with(server, [server.ann, server.bob], format="team"), "Begin")
    return lobby, posted(server, "The channel to move")[0]


async def test_voters_are_pinged_for_each_vote_and_can_vote_from_the_ping(server, team):
    for voter in (server.ann, server.bob):
        await voter.slash("move", move=analyze("nim", team[1].position).move)
    (call,) = posted(server, "Vote 2")
    assert server.pings(server.bob) == 2 and "nimbot**: take" in call.text
    assert "Only you see" in (await server.bob.tap(call, "Vote")).note.text
    await server.wait(91)
    assert server.pings(server.bob) == 3 and "Nobody voted" in server.history()[-1].text


@pytest.mark.parametrize("how", ["leave", "remove", "forget", "leave during a pause"])
async def test_a_vote_closes_when_the_last_who_has_not_voted_goes(server, team, how):
    lobby, card = team
    await server.ann.slash("move", move="A 1")
    if how == "remove":
        await server.ann.slash("night remove", player=server.bob)
    elif how == "forget":
        await server.bob.tap((await server.bob.slash("forget")).note, "Erase my data")
    elif how == "leave":
        await server.bob.tap(lobby, "Leave")
    else:
        await server.ann.slash("night pause")
        await server.bob.tap(lobby, "Leave")
        await server.ann.slash("night resume")
    assert "The channel**: take 1 from A" in card.text


def bar(server):
    """As in a private thread that the bot is not in: commands arrive, but the channel takes no request."""
    server.env.inject_error("*", f"/channels/{server.channel.id}/*", status=403, code=50001, times=None)


async def test_a_night_is_refused_where_the_bot_cannot_really_post(server):
    bar(server)
    assert "private thread" in (await server.ann.slash("night start")).refusal
    assert not server.sql("SELECT * FROM nights")


@pytest.mark.parametrize("takes_messages", [True, False])
async def test_the_host_is_told_once_when_access_is_lost_and_the_night_goes_on_when_it_is_back(
    server, takes_messages
):
    lobby = await lobby_with(server, [server.ann, server.bob], clock=30)
    bar(server)
    if not takes_messages:
        server.env.inject_error("POST", "/users/@me/channels", status=403, code=50007)
    begun = await server.ann.tap(lobby, "Begin")
    await server.wait(300)
    told = server.history(server.ann.actor.user.dm_channel) if takes_messages else begun.messages
    assert sum("held up" in message.text for message in told) == 1
    assert "cannot post" in (await server.ann.tap(lobby, "Host…")).note.text
    assert (
        sum(request.path.startswith(f"/channels/{server.channel.id}") for request in server.env.http_requests)
        < 25
    )
    server.env.backend.faults.clear()
    await server.wait(31)
    assert "game 1 of 2" in next(iter(open_cards(server).values())).text
    assert "cannot post" not in (await server.ann.tap(lobby, "Host…")).note.text


@pytest.mark.parametrize(
    "names",
    [
        ["Nguyễn Thị Phương Anh", "Nguyễn Văn Phương Anh", "Nguyễn Thu Phương Anh", "Ngô Thị Phương Anh"],
        ["An", "An", "An #1", "An\u200b"],
        ["x" * 15 + letter + "x" * 15 for letter in "abc"],
        ["Nguyễn Thị Phương Anh"] * 12,
        ["a b c d e f g h i j k l m n", "a b c d e f G h i j k l m n", "\u200b", " "],
    ],
)
def test_names_that_are_cut_stay_distinct(names):
    short = shortened(names, 11)
    assert len(set(short)) == len(names) and max(map(len, short)) <= 11
