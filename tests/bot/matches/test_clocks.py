"""A clock runs only while its player can see their turn, and the bot can hear them."""

import asyncio
import sqlite3
from contextlib import closing

import pytest

from bot.core.serving import WorkerError
from bot.matches.model import turns
from tests.bot.steps import challenge, shown_deadline


def channel_requests(server):
    return sum(request.path.startswith("/channels/") for request in server.env.http_requests)


async def test_a_clock_starts_when_the_card_is_shown_and_not_when_the_move_is_stored(server):
    card = await challenge(server, clock=30)
    server.env.inject_error("PATCH", "*", status=503, times=None)
    await server.ann.slash("move", move="A 1")
    await server.wait(100)
    assert card.position == "3 4 5"
    server.env.backend.faults.clear()
    await server.wait(20)
    assert f"{server.bob.mention} to move" in card.text and shown_deadline(card) > server.now + 9
    await server.wait(31)
    assert f"{server.bob.mention} ran out of time" in card.text


async def test_a_tap_that_cannot_be_answered_stops_the_clock(server):
    card = await challenge(server, clock=30)
    for method in ("POST", "PATCH"):
        server.env.inject_error(method, "*", status=503, times=None)
    async with server.at_once():
        await server.ann.tap(card, "A")
    await server.wait(100)
    server.env.backend.faults.clear()
    await server.wait(20)
    assert f"{server.ann.mention} to move" in card.text


async def test_a_typed_move_updates_the_card_without_using_the_channels_limit(server):
    card = await challenge(server)
    await server.ann.slash("move", move="A 1")
    assert card.position == "2 4 5" and channel_requests(server) == 0
    await server.wait(290)
    await server.bob.slash("move", move="A 1")
    for player in (server.ann, server.bob):
        await server.wait(290)
        await player.slash("move", move="B 1")
    assert card.position == "1 2 5" and channel_requests(server) == 1  # the token is too old by then


async def slow_search(server, monkeypatch, seconds):
    """The next piece of work takes so long."""
    workers, run = server.bot.app.workers, server.bot.app.workers.run

    async def slow(*arguments):
        monkeypatch.setattr(workers, "run", run)
        await server.env.external_wait(asyncio.sleep(seconds), reason="a long queue")
        return await run(*arguments)

    monkeypatch.setattr(workers, "run", slow)


async def test_a_move_that_arrived_in_time_counts_however_long_it_waits(server, monkeypatch):
    card = await challenge(server, clock=30)
    await server.ann.tap(card, "A")
    await server.wait(28)
    await slow_search(server, monkeypatch, 50)
    async with server.at_once():
        await server.ann.tap(card, "1")
    await server.wait(60)
    assert card.position == "2 4 5" and f"{server.bob.mention} to move" in card.text


async def test_the_time_that_a_first_tap_waits_is_given_back(server, monkeypatch):
    card = await challenge(server, clock=30)
    await server.wait(20)
    await slow_search(server, monkeypatch, 50)
    async with server.at_once():
        await server.ann.tap(card, "A")
    await server.wait(55)
    await server.ann.tap(card, "1")
    assert card.position == "2 4 5"


async def test_a_long_analysis_does_not_stop_its_askers_clock(server, monkeypatch):
    card = await challenge(server, clock=30)
    await slow_search(server, monkeypatch, 50)
    async with server.at_once():
        await server.ann.slash("analyze", game="nim", position="9 9")
    await server.wait(32)
    assert "ran out of time" in card.text
    await server.wait(20)


async def test_a_freeze_costs_no_clock_time_and_the_countdown_is_put_right(server):
    card = await challenge(server, clock=30)
    await server.wait(5)
    server.env.backend.advance_clock(35)
    await server.wait(20)
    assert "to move" in card.text and 3 <= shown_deadline(card) - server.now <= 7
    await server.wait(8)
    assert "ran out of time" in card.text


async def test_clocks_stand_still_while_the_gateway_is_down(server):
    card = await challenge(server, clock=30)
    await server.env.as_the_bot(server.bot.on_shard_disconnect(0))
    await server.wait(100)
    server.env.backend.emit("RESUMED", {"__shard_id__": 0})
    await server.wait(25)
    assert "to move" in card.text and shown_deadline(card) > server.now
    await server.wait(10)
    assert "ran out of time" in card.text


async def test_a_match_whose_card_can_never_be_shown_ends_with_no_loser(server):
    card = await challenge(server, clock=30)
    await server.ann.tap(card, "A")
    for method in ("POST", "PATCH"):
        server.env.inject_error(method, "*", status=403, code=50001, times=None)
    async with server.at_once():
        await server.ann.tap(card, "1")
    await server.wait(3700)
    assert server.sql("SELECT moves, ending, winner FROM matches") == [('["A 1"]', "stopped", None)]


async def test_a_challenger_who_has_waited_is_pinged_when_their_clock_starts(server):
    await challenge(server)
    assert server.pings(server.ann) == 0
    offer = (await server.ann.slash("nim", open=True)).card
    await server.wait(300)
    await server.cat.tap(offer, "Take the seat")
    assert server.pings(server.ann) == 1


async def nearly_out_of_time(server):
    card = await challenge(server, clock=30)
    await server.ann.tap(card, "A")
    await server.wait(27)
    return card


@pytest.mark.parametrize("down", [0, 60])
async def test_a_clock_that_was_nearly_out_leaves_time_for_a_move_after_a_restart(server, down):
    card = await nearly_out_of_time(server)
    await server.restart(down=down)
    await server.wait(14)
    assert "ran out of time" not in card.text
    await server.wait(12)
    assert "ran out of time" in card.text


@pytest.mark.logs_errors
async def test_a_move_that_the_database_refused_does_not_lose_on_time(server):
    card = await nearly_out_of_time(server)
    with closing(sqlite3.connect(server.database, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert "try again" in (await server.ann.tap(card, "1")).refusal
    await server.wait(14)
    assert "ran out of time" not in card.text


@pytest.mark.logs_errors
async def test_a_move_that_a_worker_failed_on_does_not_lose_on_time(server, monkeypatch):
    def fail(*_arguments):
        raise WorkerError

    card = await nearly_out_of_time(server)
    monkeypatch.setattr(turns, "advance", fail)
    await server.ann.tap(card, "1")
    await server.wait(20)
    assert "ran out of time" not in card.text
