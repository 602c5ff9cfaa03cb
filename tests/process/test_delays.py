"""The real process, under the network's delays and Discord's rate limits."""

import asyncio
import math
import signal
import time

import psutil
import pytest

from tests.process.crowd import Crowd
from tests.process.harness import answer, next_move, until
from tests.process.network import NoNetwork, RealNetwork

GIVEN_BACK = 60
"""More than the 1.5 s after each stall can add up to."""


@pytest.mark.slow
async def test_a_hundred_people_play_a_night_on_a_30_second_clock_and_nobody_loses_on_time(standin, bot):
    standin.network = RealNetwork()
    crowd = Crowd(standin, channel=2, size=100, thinking=8)
    await crowd.gather(rounds=1, clock=30)
    assert "Thanks for playing" in (await crowd.play_out(280)).text
    assert bot.sql("SELECT ending, count(*) FROM matches GROUP BY 1") == [("played", 100)]
    assert bot.sql(
        "SELECT count(*), min(points), max(points) FROM (SELECT sum(points) AS points FROM results GROUP BY user_id)"
    ) == [(100, 1, 1)]
    # The recap can overtake the answer to the last move. One that comes too late is refused, and never counts.
    async with asyncio.timeout(RealNetwork.patience):
        await until(lambda: all(one.acknowledged for one in standin.interactions.values()))
    assert "ERROR" not in bot.log


def is_a_list_of_pairs(card):
    """The lobby's heading names the round too."""
    return "### Round 1" in card.text and "🌙" not in card.text


async def test_a_large_nights_backlog_holds_up_no_other_channel(standin, bot):
    standin.network = NoNetwork()
    crowd = Crowd(standin, channel=2, size=60, thinking=1)
    standin.on_show = lambda card: None  # nobody moves
    await crowd.gather(clock=600)
    lobby = await answer(standin.command(5, "night start", 3, format="team"))
    await answer(standin.press(5, lobby, lobby.actions("begin")[0]))
    await until(lambda: sum(map(is_a_list_of_pairs, standin.messages.values())) == 4)
    shown, standin.network = [], RealNetwork(patience=math.inf)
    standin.on_show = lambda card: shown.append(card.channel) if "to move" in card.text else None
    await answer(standin.command(1001, "night extend", 2))
    await answer(standin.command(5, "move", 3, move="A 1"))
    await until(lambda: 3 in shown)
    assert shown.index(3) < 15


async def against_the_bot(standin, bot, user, clock):
    """Its clock has started."""
    card = await answer(standin.command(user, "nim", 10 + user, position="9 8 7 6 5", clock=clock))
    await until(lambda: bot.sql("SELECT 1 FROM matches WHERE first = ? AND timer <> 'waiting'", user))
    return card


def deadline_of(bot, user):
    return bot.sql("SELECT deadline FROM matches WHERE first = ?", user)[0][0]


async def test_a_freeze_costs_nobody_a_game_and_a_press_made_during_it_counts(standin, bot):
    pressing, waiting = [await against_the_bot(standin, bot, user, clock=30) for user in (5, 6)]
    before = deadline_of(bot, 6)
    bot.process.send_signal(signal.SIGSTOP)
    press = await standin.press(5, pressing, next_move(pressing))
    press.has_lapsed = True
    await standin.all_sent()
    bot.set_clocks_ahead(time_of_day=35, monotonic=35)
    bot.process.send_signal(signal.SIGCONT)
    await until(lambda: "take 1 from A" in pressing.text or "ran out of time" in pressing.text)
    await until(lambda: (deadline_of(bot, 6) or math.inf) > before + 30)
    assert press.acknowledged is None and "to move" in pressing.text
    assert "take 1 from A" in (await answer(standin.press(6, waiting, next_move(waiting)))).text


async def test_a_step_of_the_system_clock_neither_ends_a_game_nor_stops_the_deadlines(standin, bot):
    """Discord would not send so short a clock, but the bot takes it."""
    began = time.monotonic()
    card = await against_the_bot(standin, bot, 5, clock=5)
    bot.set_clocks_ahead(time_of_day=600)
    await until(lambda: (deadline_of(bot, 5) or math.inf) > time.time() + 500)
    bot.set_clocks_ahead(time_of_day=-600)
    await until(lambda: "ran out of time" in card.text)
    assert 5 <= time.monotonic() - began < 600


@pytest.mark.parametrize(
    "ending", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL], ids=lambda ending: ending.name
)
async def test_no_way_of_stopping_puts_a_deadline_far_off(standin, bot, ending):
    """The time of day steps by a year as it stops, and the monotonic clock starts elsewhere, as after a reboot."""
    year, began = 360 * 86400, time.time()
    await against_the_bot(standin, bot, 5, clock=1000)
    bot.set_clocks_ahead(time_of_day=-year)
    bot.process.send_signal(ending)
    await bot.ended()
    bot.set_clocks_ahead(time_of_day=0, monotonic=year)
    await bot.start()
    await answer(standin.command(5, "help"))
    assert began + 1000 <= deadline_of(bot, 5) <= time.time() + 1000 + GIVEN_BACK


async def test_a_long_analysis_and_a_pile_of_matches_keep_no_stranger_waiting(standin, bot):
    long = await standin.command(66, "analyze", game="cram", position="##....#/......./......./#.....#")
    (nursery,) = await until(psutil.Process(bot.process.pid).children)
    (searching,) = await until(nursery.children)
    searching.suspend()  # so that it is long on any machine
    pile = [
        await standin.command(67, "play", game="cram", position="5x5", first="opponent") for _ in range(20)
    ]
    await until(lambda: long.acknowledged)
    await answer(standin.command(5, "analyze", game="cram", position="3x4"))
    await answer(standin.command(5, "tests"))
    await answer(standin.command(5, "play", game="cram", first="opponent"))
    assert not long.answer.done()
    searching.resume()
    assert "The player to move" in (await long.answer).text
    assert sum("to move" in card.text for card in await asyncio.gather(*(one.answer for one in pile))) == 3


NEVER_LATE = {"bot.core.call._PATIENCE_SECONDS": 600, "bot.core.traffic._BURST_SECONDS": 600}
"""So that only the number of presses decides what is deferred."""


async def test_a_burst_is_acknowledged_before_it_is_worked_on(standin, make_bot):
    standin.network = NoNetwork()
    bot = await make_bot(constants=NEVER_LATE).start()
    cards = {
        user: await answer(standin.command(user, "nim", user, position="9 8 7")) for user in range(1, 301)
    }
    travelling = asyncio.Event()
    standin.travel = travelling.wait
    standin.requests.clear()
    bot.process.send_signal(signal.SIGSTOP)
    presses = [await standin.press(user, card, next_move(card)) for user, card in cards.items()]
    await standin.all_sent()
    bot.process.send_signal(signal.SIGCONT)
    await until(lambda: len(standin.requests) > 200)
    travelling.set()
    await asyncio.gather(*(press.answer for press in presses))
    deferred = [press for press in presses if press.was_deferred]
    assert len(deferred) > 200 and all("take 1 from A" in card.text for card in cards.values())
    first_card = min(press.answered for press in deferred)
    assert sum(press.acknowledged > first_card for press in presses) <= 12


async def test_presses_that_only_wait_for_discord_make_nobody_else_defer(standin, make_bot):
    standin.network = NoNetwork()
    await make_bot(constants=NEVER_LATE).start()
    cards = {
        user: await answer(standin.command(user, "nim", user, position="9 8 7")) for user in range(1, 21)
    }
    shown = asyncio.Event()
    standin.travel = shown.wait
    standin.requests.clear()
    for count, (user, card) in enumerate(cards.items(), 1):
        await standin.press(user, card, card.actions("pick")[0])
        await until(lambda count=count: len(standin.requests) == count)
    shown.set()
    assert {body["type"] for _method, _path, body in standin.requests} == {7}
