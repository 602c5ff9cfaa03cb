import re
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from bot.core.errors import Refusal
from bot.nights.model import schedule
from tests.bot.steps import lobby_with, posted

SAIGON, WEEK = "Asia/Ho_Chi_Minh", 7 * 86400
A_WEDNESDAY_NOON = datetime(2027, 3, 10, 12, tzinfo=ZoneInfo(SAIGON)).timestamp()


@pytest.mark.parametrize(
    ("day", "time", "meant"),
    [
        (None, "19:30", "10 19:30"),
        (None, "9h", "11 09:00"),
        ("Friday", "7:30 p.m.", "12 19:30"),
        ("wed", "11", "17 11:00"),
        ("thu", "1930", "11 19:30"),
        ("Thứ Tư", "8h tối", "10 20:00"),
        ("t7", "19g15", "13 19:15"),
        ("tối nay", "8h", "10 20:00"),
        ("tonight", "8:00", "10 20:00"),
        ("tối thứ 6", "7 rưỡi", "12 19:30"),
        ("25/3", "19", "25 19:00"),
        ("2/4/2027", "19", "02 19:00"),
        ("CN", "7 giờ 30", "14 07:30"),
        ("ngày mai", "12 pm", "11 12:00"),
        ("2027-03-20", "19.05", "20 19:05"),
        ("tonight", "12:00", "11 00:00"),
        ("friday night", "00:30", "13 00:30"),
        ("friday", "12h đêm", "13 00:00"),
        ("đêm thứ 6", "1h", "13 01:00"),
        ("friday", "00:30", "12 00:30"),
        ("next friday", "19", "12 19:00"),
        ("next wednesday", "19", "17 19:00"),
        ("thứ 6 tuần sau", "19", "19 19:00"),
        ("this friday", "19", "12 19:00"),
        ("thứ 6 tối", "7h", "12 19:00"),
        ("thứ 4 tới", "19h", "17 19:00"),
        ("tối thứ 4 tới", "7h", "17 19:00"),
        ("thứ 6 tuần tới", "7h", "19 07:00"),
        ("friday", "7:30p", "12 19:30"),
        ("friday", "7h30p", "12 07:30"),
        ("sunday evening", "4:30", "14 16:30"),
        ("friday night", "05:30", "13 05:30"),
        ("friday night", "6am", "13 06:00"),
        ("mai", "10h trưa", "11 10:00"),
        ("sáng mai", "12h", "11 12:00"),
        ("trưa mai", "1h", "11 13:00"),
        ("this evening", "7", "10 19:00"),
        ("mốt", "tối 7h", "12 19:00"),
        ("ngày 25/3", "noon", "25 12:00"),
        ("Mar 25", "midnight", "26 00:00"),
        ("every friday", "2h khuya", "13 02:00"),
    ],
)
def test_days_and_times_are_read_as_people_type_them(day, time, meant):
    assert f"{schedule.read(day, time, SAIGON, False, None, A_WEDNESDAY_NOON).local_time:%d %H:%M}" == meant


@pytest.mark.parametrize(
    ("day", "time", "cause"),
    [
        ("friday", None, "its time too"),
        ("today", "11:00", "has passed"),
        ("0001-01-01", "0", "has passed"),
        ("5/4", "19", "which day"),
        (None, "25:00", "read the time"),
        ("9999-12-31", "19", "180 days"),
    ],
)
def test_what_cannot_be_scheduled_is_refused_with_its_cause(day, time, cause):
    with pytest.raises(Refusal, match=cause):
        schedule.read(day, time, SAIGON, False, None, A_WEDNESDAY_NOON)


def starts_at(card):
    return int(re.search(r"<t:(\d+):F>", card.text)[1])


async def until(server, moment):
    await server.jump(moment - server.now - 16)


async def scheduled(server, **options):
    return (
        await server.mod.slash(
            "night start", **{"format": "race", "day": "tomorrow", "time": "19:30", **options}
        )
    ).card


async def test_the_lobby_opens_ahead_entrants_are_reminded_once_and_it_begins_by_itself(server):
    ann, bob = server.ann, server.bob
    await server.mod.slash("settings", timezone=SAIGON)
    agenda = await scheduled(server)
    start = starts_at(agenda)
    assert f"{datetime.fromtimestamp(start, UTC):%H:%M}" == "12:30"
    assert "remind you" in (await ann.tap(agenda, "Join")).text
    await ann.tap(await lobby_with(server, [ann, bob]), "Begin")  # the channel is free meanwhile
    await ann.slash("night end")
    pings = server.pings(ann)
    await until(server, start - 3500)
    lobby = posted(server, "Race night")[-1]
    assert lobby.id != agenda.id and "`ann`" in lobby.text and "further down" in agenda.text
    await bob.tap(lobby, "Join")
    await until(server, start - 500)
    await server.restart(down=400)
    await server.wait(90)
    assert server.pings(ann) == pings + 1 and len(posted(server, "⏰")) == 1 and not posted(server, "Race ·")
    await server.wait(12)
    assert bob.mention in posted(server, "Race ·")[0].text
    await server.wait(302)
    assert "results of night 1." in (await ann.slash("night export")).text and not posted(server, "🗓️")


async def test_a_weekly_night_keeps_its_hour_when_the_clocks_change(server):
    zone = ZoneInfo("Europe/Berlin")
    today = datetime.fromtimestamp(server.now, zone).replace(hour=12)
    days = (today + timedelta(days=ahead) for ahead in range(3, 400))
    last = next(day for day in days if day.utcoffset() != (day + timedelta(days=7)).utcoffset())
    await until(server, last.timestamp() - 86400)
    await server.mod.slash("settings", timezone="Europe/Berlin")
    first = starts_at(await scheduled(server, weekly=True))
    await until(server, first + 10)
    await server.wait(320)
    await server.restart(down=86400)
    (agenda,) = posted(server, "🗓️")
    assert abs(starts_at(agenda) - first - WEEK) == 3600
    assert f"{datetime.fromtimestamp(starts_at(agenda), zone):%H:%M}" == "19:30"


async def test_a_weekly_night_stops_after_two_empty_weeks_in_a_row(server):
    await scheduled(server, weekly=True)
    for is_played in (False, True, False, False):
        (agenda,) = posted(server, "🗓️")
        start = starts_at(agenda)
        if is_played:
            await server.ann.tap(agenda, "Join")
        await until(server, start + 5)
        await server.wait(330)
    assert not posted(server, "🗓️") and len(posted(server, "too few had joined")) == 3
    assert server.mod.mention in posted(server, "weekly night has stopped")[0].text


async def test_it_waits_a_little_for_players_and_a_week_missed_in_downtime_is_not_empty(server):
    start = starts_at(await scheduled(server, format="swiss", weekly=True))
    await server.restart(down=start + 2 * WEEK + 7200 - server.now)
    await server.wait(20)
    (agenda,) = posted(server, "🗓️")
    assert posted(server, "I was offline") and starts_at(agenda) == start + 3 * WEEK
    await server.ann.tap(agenda, "Join")
    await until(server, start + 3 * WEEK + 60)
    await server.bob.tap(posted(server, "Too few are in")[-1], "Join")
    await server.wait(17)
    assert posted(server, "Round 1 of 1 · Nim") and not posted(server, "⏰")


async def test_cancelling_takes_the_host_and_asks_first(server):
    mod, agenda = server.mod, await scheduled(server, weekly=True)
    start = starts_at(agenda)
    assert "Only the host" in (await server.ann.tap(agenda, "Cancel…")).refusal
    assert "within an hour" in (await mod.slash("night start", day="tomorrow", time="20:00")).refusal
    await mod.tap((await mod.slash("night end")).note, "Only this week")
    await server.wait(2)
    (later,) = posted(server, "🗓️")
    assert "cancelled" in agenda.text and starts_at(later) == start + WEEK
    await scheduled(server, time="10:00")
    choice = (await mod.slash("night cancel")).note
    await mod.tap(choice, choice.labels()[1], "Cancel every week")
    await mod.say_yes(await mod.slash("night cancel"))
    await server.jump(3 * WEEK)
    assert not posted(server, "🗓️") and "No night is scheduled" in (await mod.slash("night cancel")).refusal


async def test_a_new_time_zone_moves_it_and_a_busy_channel_holds_it(server):
    agenda = await scheduled(server, day=f"{datetime.fromtimestamp(server.now + 3 * 86400, UTC):%Y-%m-%d}")
    in_utc = starts_at(agenda)
    await server.mod.slash("settings", timezone=SAIGON)
    start = starts_at(agenda)
    assert start == in_utc - 7 * 3600
    await server.ann.tap(agenda, "Join")
    await until(server, start - 4000)
    await server.ann.slash("night start")
    await until(server, start + 600)
    assert not posted(server, "Race ·")
    await server.ann.slash("night end")
    await server.wait(17)
    assert posted(server, "Race ·")


async def test_a_zone_given_as_an_offset_is_shown_as_it_was_given(server):
    await server.mod.slash("settings", timezone="GMT+7")
    agenda = (await server.mod.slash("night start", day="tomorrow", time="19:30")).card
    assert "19:30, in the time zone `UTC+7`" in agenda.text


@pytest.mark.parametrize("weekly_first", [True, False])
async def test_a_weekly_night_clashes_with_one_in_any_later_week(server, weekly_first):
    def in_days(days):
        return f"{datetime.fromtimestamp(server.now + days * 86400, UTC):%Y-%m-%d}"

    weekly = {"day": in_days(2), "time": "19:30", "weekly": True}
    single = {"day": in_days(23), "time": "20:29"}
    first, second = (weekly, single) if weekly_first else (single, weekly)
    await server.mod.slash("night start", **first)
    assert "within an hour" in (await server.mod.slash("night start", **second)).refusal
    assert (await server.mod.slash("night start", **{**second, "time": "22:00"})).card


def test_the_hour_that_comes_twice_in_autumn_has_not_passed_the_first_time():
    now = datetime(2027, 10, 31, 2, 45, tzinfo=ZoneInfo("Europe/Berlin")).timestamp()
    assert schedule.read("today", "02:30", "Europe/Berlin", False, None, now).starts_at == now + 45 * 60


async def test_a_clash_names_the_week_in_which_it_falls(server):
    start = starts_at(await scheduled(server, weekly=True)) + 3 * WEEK
    day = f"{datetime.fromtimestamp(start, UTC):%Y-%m-%d}"
    assert f"<t:{start}:f>" in (await server.mod.slash("night start", day=day, time="20:00")).refusal


async def test_cancelling_a_week_tells_those_who_joined(server):
    agenda = await scheduled(server, weekly=True)
    start = starts_at(agenda)
    await server.ann.tap(agenda, "Join")
    await server.mod.tap((await server.mod.slash("night cancel")).note, "Only this week")
    await server.wait(2)
    assert server.ann.mention in posted(server, f"<t:{start}:f> is cancelled")[0].text
    assert (server.pings(server.ann), server.pings(server.bob)) == (1, 0)


async def test_removing_someone_between_weeks_asks_first_and_names_the_week(server):
    agenda = await scheduled(server, weekly=True)
    await server.ann.tap(agenda, "Join")
    assert "has joined none" in (await server.mod.slash("night remove", player=server.vi)).refusal
    question = await server.mod.slash("night remove", player=server.ann)
    assert f"<t:{starts_at(agenda)}:f>" in question.refusal and "`ann`" in agenda.text
    assert f"<t:{starts_at(agenda)}:f>" in (await server.mod.say_yes(question)).text
    await server.wait(5)
    assert "`ann`" not in agenda.text
