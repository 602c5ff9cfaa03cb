"""The real process, when things go wrong round it."""

import asyncio
import re
import resource
import sqlite3
from contextlib import closing

import pytest

from tests.process.harness import answer, next_move, until
from tests.process.payloads import GUILD


async def a_card(standin, user=5):
    return await answer(standin.command(user, "nim", position="9 8 7 6 5"))


async def cards_of(standin, users):
    return dict(zip(users, await asyncio.gather(*(a_card(standin, user) for user in users)), strict=True))


def versions(bot):
    return [version for (version,) in bot.sql("SELECT version FROM matches")]


async def test_it_logs_an_invite_link_with_the_least_permissions_and_no_pasted_text(standin, bot):
    assert (
        "expected a whole number"
        in (await answer(standin.command(5, "solve", input="1 2 1 private-word"))).text
    )
    assert (
        "```\n1\n```"
        in (await answer(standin.command(5, "solve", file=b"424242 1", problem="poj-wythoff"))).text
    )
    assert await bot.stop() == 0
    view, send, attach, send_in_threads = 1 << 10, 1 << 11, 1 << 15, 1 << 38
    assert f"permissions={view | send | attach | send_in_threads}" in bot.log
    assert "private-word" not in bot.log and "424242" not in bot.log


@pytest.mark.parametrize(
    ("token", "status", "message"), [("", 2, "is not set"), ("wrong", 1, "rejected DISCORD_TOKEN")]
)
async def test_a_missing_or_rejected_token_gets_a_plain_message(make_bot, token, status, message):
    bot = await make_bot(DISCORD_TOKEN=token).spawn()
    assert await bot.ended() == status and message in bot.log


async def test_repeated_sigterm_lets_presses_finish_and_exits_cleanly(standin, bot):
    await answer(standin.command(4, "play", game="cram"))
    cards = await cards_of(standin, range(5, 35))
    presses = [await standin.press(user, card, next_move(card)) for user, card in cards.items()]
    await until(lambda: all(press.acknowledged for press in presses))
    for _signal in range(5):
        bot.process.terminate()
        await asyncio.sleep(0.03)
    assert await bot.ended() == 0
    assert all("take 1 from A" in card.text for card in cards.values()) and versions(bot)[1:] == [1] * 30


async def test_a_dropped_gateway_resumes_and_the_press_made_meanwhile_counts_once(standin, bot):
    card = await a_card(standin)
    await standin.drop()
    assert "take 1 from A" in (await answer(standin.press(5, card, next_move(card)))).text
    assert standin.logins == ["identify", "resume"] and versions(bot) == [1]


async def test_it_shards_itself_when_discord_asks(standin, make_bot):
    standin.shards = 2
    await make_bot().start()
    await until(lambda: len(standin.sockets) == 2)
    assert len((await a_card(standin)).files) == 1


@pytest.mark.parametrize("status", [429, 500, 502])
async def test_rate_limits_and_server_errors_are_retried_with_the_picture(standin, bot, status):
    card = await a_card(standin)
    standin.faults += [("POST interactions", status), ("PATCH webhooks", status)]
    await answer(standin.press(5, card, next_move(card)))
    await answer(standin.command(5, "move", move="E 1"))
    assert "take 1 from E" in card.text and card.files and versions(bot) == [2] and not standin.faults


async def test_a_deleted_card_channel_or_server_loses_nothing_and_stops_nothing(standin, bot):
    del standin.messages[(await a_card(standin)).id]
    assert "take 1 from A" in (await answer(standin.command(5, "move", move="A 1"))).text
    lobby = await answer(standin.command(6, "night start", 2, format="team"))
    standin.channel_errors[2] = 404, 10003
    await answer(standin.press(6, lobby, "begin:1"))
    await until(
        lambda: bot.sql(
            "SELECT 1 FROM nights WHERE phase = 'done' AND NOT EXISTS (SELECT 1 FROM night_cards WHERE redraw)"
        )
    )
    await standin.dispatch("GUILD_DELETE", {"id": str(GUILD), "unavailable": True})
    await a_card(standin, 7)
    assert not bot.sql("SELECT 1 FROM guilds WHERE removed")
    await standin.dispatch("GUILD_DELETE", {"id": str(GUILD)})
    await until(lambda: bot.sql("SELECT 1 FROM guilds WHERE removed"))
    assert versions(bot)[0] == 1 and "ERROR" not in bot.log


async def refused_then_played(standin, bot, card, mend):
    action, before = next_move(card), card.text
    assert "Your games are safe" in (await answer(standin.press(5, card, action))).text
    assert card.text == before
    mend()
    await answer(standin.press(5, card, action))
    assert (
        "take 1 from A" in card.text
        and versions(bot) == [1]
        and bot.sql("PRAGMA integrity_check") == [("ok",)]
    )


async def test_a_full_disk_refuses_the_move_and_play_goes_on_once_there_is_room(standin, bot):
    def limit(size):
        resource.prlimit(bot.process.pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))

    card = await a_card(standin)
    await until(lambda: bot.sql("SELECT 1 FROM matches WHERE message_id"))
    limit(0)
    await refused_then_played(standin, bot, card, lambda: limit(resource.RLIM_INFINITY))
    assert "Is the disk full?" in bot.log


async def test_a_locked_database_refuses_the_move_and_play_goes_on_once_it_is_free(standin, bot):
    card = await a_card(standin)
    await until(lambda: bot.sql("SELECT 1 FROM matches WHERE message_id"))
    with closing(sqlite3.connect(bot.database)) as other:
        other.execute("BEGIN IMMEDIATE")
        await refused_then_played(standin, bot, card, other.rollback)
    assert "Another program is writing" in bot.log


@pytest.mark.parametrize("offset", [0, 4096])
async def test_a_corrupt_database_is_named_and_left_as_it_is(standin, bot, offset):
    await a_card(standin)
    await bot.stop()
    data = bytearray(bot.database.read_bytes())
    data[offset : offset + 4096] = b"\xa5" * 4096
    bot.database.write_bytes(data)
    await bot.spawn()
    assert await bot.ended() == 1 and "restore a backup" in bot.log and bot.database.read_bytes() == data


async def test_a_second_process_waits_for_the_first_and_then_takes_over(standin, bot, make_bot):
    card, second = await a_card(standin), await make_bot().spawn()
    await until(lambda: re.search("Another nimbot is already using", second.log))
    assert standin.logins == ["identify"]
    standin.connected.clear()
    assert await bot.stop() == 0
    await until(standin.connected.is_set)
    assert "take 1 from A" in (await answer(standin.press(5, card, next_move(card)))).text


async def test_a_tap_uploads_no_picture_again_unless_discord_has_lost_it(standin, bot):
    card = await a_card(standin)
    await answer(standin.press(5, card, next_move(card)))
    files, uploads = dict(card.files), standin.uploads
    await answer(standin.press(5, card, card.actions("pick")[1]))
    assert "How many from B?" in card.text and (card.files, standin.uploads) == (files, uploads)
    standin.faults.append(("POST interactions", 400, 50035))
    await answer(standin.press(5, card, card.actions("pick")[2]))
    assert "How many from C?" in card.text and card.files.keys() == files.keys()
    assert standin.uploads == uploads + len(files) > uploads
