"""When a night is to begin: reading a day and a time, and the weeks that follow.

A schedule keeps the time on the server's clocks, so a weekly night keeps its hour when those are put forward or back.
"""

import re
import unicodedata
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from bot.core.errors import Refusal
from bot.core.names import unaccented
from solver.core.text import Code, _, quoted

LOBBY_SECONDS, REMINDER_SECONDS = 3600, 600
"""How long before its time a night's lobby opens, and its entrants are reminded."""
WAIT_SECONDS, LATE_SECONDS = 300, 3600
"""How long it waits for enough players, and how late it may still begin."""
MAX_EMPTY_WEEKS, MAX_DAYS_AHEAD, MAX_A_CHANNEL = 2, 180, 10

DAYS = {
    "today": _("today"),
    "tomorrow": _("tomorrow"),
    "monday": _("Monday"),
    "tuesday": _("Tuesday"),
    "wednesday": _("Wednesday"),
    "thursday": _("Thursday"),
    "friday": _("Friday"),
    "saturday": _("Saturday"),
    "sunday": _("Sunday"),
}
_WEEKDAYS = {
    spelling: number
    for number, (name, vietnamese) in enumerate(
        zip(list(DAYS)[2:], ("hai", "ba", "tu", "nam", "sau", "bay", ""), strict=True)
    )
    for spelling in (
        *(name[:length] for length in range(3, len(name) + 1)),
        *((f"thu{vietnamese}", f"thu{number + 2}", f"t{number + 2}") if vietnamese else ("chunhat", "cn")),
    )
}
_DAYS_AHEAD = {
    "today": 0,
    "homnay": 0,
    "nay": 0,
    "tomorrow": 1,
    "ngaymai": 1,
    "mai": 1,
    "ngaykia": 2,
    "ngaymot": 2,
    "mot": 2,
    "this": 0,
}
_PARTS = "toi|chieu|dem|sang|trua"
_PART_OF_DAY = re.compile(rf"^({_PARTS})|(night|evening|afternoon|morning|(?<!tuan)(?:{_PARTS}))$")
_HALVES = {"night": "dem", "evening": "pm", "afternoon": "chieu", "morning": "sang"}
_NEXT_WEEK = re.compile(r"^nextweek|(?:of)?nextweek$|tuan(?:sau|toi)$")
_NEXT = re.compile(r"^next")
_THIS = re.compile(r"^(?:on|every|moi)?(?:this)?(?:coming)?|hangtuan$|(?<=.{2})(?:tuan)?nay$(?<!homnay)")
_TIME = re.compile(r"([0-9]{1,2})(?:[:.hg]|gio)?([0-9]{2}|ruoi)?(?:phut|p)?(am|sang|pm|trua|chieu|toi|dem)?")
_OTHER_TIMES = [
    (r"^noon$", "12pm"),
    (r"^(midnight|nuadem)$", "12dem"),
    (r"khuya", "dem"),
    (rf"^({_PARTS})(.+)", r"\2\1"),
    (r"^([0-9]{1,2}(?:[:.][0-9]{2})?)([ap])$", r"\1\2m"),
]
_MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
_WEEK = timedelta(days=7)


@dataclass(frozen=True, kw_only=True)
class Schedule:
    local_time: datetime
    zone: str
    is_weekly: bool
    rounds: int | None
    """As the host asked."""
    empty_weeks: int = 0
    """In a row, before this one."""
    remind_at: float | None = None
    """None once that is done."""
    waits_until: float | None = None

    @property
    def starts_at(self) -> float:
        return self.local_time.replace(tzinfo=ZoneInfo(self.zone)).timestamp()

    @property
    def opens_at(self) -> float:
        return self.starts_at - LOBBY_SECONDS

    def clash_with(self, other: "Schedule") -> float | None:
        """When this one begins, in the first week in which the two come within an hour."""
        own, theirs = (
            one.still_to_come(two.starts_at - LOBBY_SECONDS) if one.is_weekly else one
            for one, two in ((self, other), (other, self))
        )
        return own.starts_at if abs(own.starts_at - theirs.starts_at) < LOBBY_SECONDS else None

    def with_reminder(self, now: float) -> "Schedule":
        """At short notice it comes half-way, so that there is time to join first."""
        return replace(self, remind_at=max(self.starts_at - REMINDER_SECONDS, (now + self.starts_at) / 2))

    def still_to_come(self, now: float) -> "Schedule":
        """Itself, or the first of the following weeks that is."""
        later = self
        while later.starts_at <= now:
            later = replace(later, local_time=later.local_time + _WEEK)
        return replace(later, waits_until=None).with_reminder(now)

    def next_week(self, empty_weeks: int, now: float) -> "Schedule":
        return replace(self, local_time=self.local_time + _WEEK, empty_weeks=empty_weeks).still_to_come(now)


def _bare(text: str) -> str:
    """Without its accents tới, which is next, would be taken for tối, the evening."""
    typed = unicodedata.normalize("NFC", text[:40]).lower()
    typed = re.sub(r"^(.+?)\s(?:(?:sắp|sap)\st[ớo]i|(?<!tuần\s)tới)\s*$", r"next \1", typed)
    return re.sub(r"\s|(?<=[a-z])\.", "", unaccented(typed)).replace("tonight", "todaynight")


def _time_of(text: str, part_of_day: str | None = None) -> timedelta:
    """From the start of the day that was named. Its night goes on into the next.

    >>> [str(_time_of(text)) for text in ("19:30", "19h", "7:30 pm", "7 giờ tối", "12am", "12h đêm")]
    ['19:30:00', '19:00:00', '19:30:00', '19:00:00', '0:00:00', '1 day, 0:00:00']
    """
    bare = _bare(text)
    for wording, meant in _OTHER_TIMES:
        bare = re.sub(wording, meant, bare)
    if found := _TIME.fullmatch(bare):
        hour, minute = int(found[1]), 30 if found[2] == "ruoi" else int(found[2] or 0)
        if hour <= 24 and minute < 60:
            return timedelta(hours=_hour_of(hour, found[3], part_of_day), minutes=minute)
    raise Refusal(
        _("I cannot read the time {text}. Write it like {example}.", text=quoted(text), example=Code("19:30"))
    )


def _hour_of(hour: int, half: str | None, part_of_day: str | None) -> int:
    if (half, part_of_day, hour) == (None, "sang", 12):
        return 12
    is_night = bool({half, part_of_day} & {"toi", "dem"})
    half = half or part_of_day
    if hour > 12 or half is None:
        return hour
    hour %= 12
    last_small_hour = {"toi": 4, "dem": 5, "am": 11, "sang": 11}.get(half, -1)
    if is_night and hour <= last_small_hour:
        return 24 + hour
    is_before_noon = half in ("am", "sang") or (half == "trua" and hour >= 9)
    return hour if is_before_noon else 12 + hour


def _dates_like(text: str, today: date) -> list[date]:
    """Those within reach that Jan 2, 2/1 or 2/1/2027 could be, with the day or the month first."""
    ahead = (today + timedelta(days=days) for days in range(MAX_DAYS_AHEAD + 1))
    if month := re.search("|".join(_MONTHS), text):
        day_and_month = (re.sub(r"\D", "", text), _MONTHS.index(month[0]) + 1)
        return [day for day in ahead if (str(day.day), day.month) == day_and_month]
    numbers = [
        int(number) if number.isdecimal() else 0 for number in re.split("[/.-]", text.removeprefix("ngay"))
    ]
    return [
        day
        for day in ahead
        if sorted(numbers[:2]) == sorted([day.day, day.month])
        and numbers[2:] in ([], [day.year], [day.year % 100])
    ]


def _dates_meant(text: str | None, today: date, tonight: date) -> list[date]:
    """In order: the first whose time is still to come is meant. In the small hours, `tonight` began yesterday."""
    if text is None:
        return [tonight, tonight + timedelta(days=1)]
    word = _PART_OF_DAY.sub("", _bare(text))
    if word in _DAYS_AHEAD:
        return [today + timedelta(days=_DAYS_AHEAD[word]) if _DAYS_AHEAD[word] else tonight]
    if (weekday := _WEEKDAYS.get(_THIS.sub("", word))) is not None:
        first = tonight + timedelta(days=(weekday - tonight.weekday()) % 7)
        return [first, first + _WEEK]
    if (weekday := _WEEKDAYS.get(_NEXT_WEEK.sub("", word))) is not None:
        return [today + _WEEK + timedelta(days=weekday - today.weekday())]
    if (weekday := _WEEKDAYS.get(_PART_OF_DAY.sub("", _NEXT.sub("", word)))) is not None:
        return [today + timedelta(days=(weekday - today.weekday() - 1) % 7 + 1)]
    with suppress(ValueError):
        return [datetime.strptime(word, "%Y-%m-%d").date()]
    if len(dates := _dates_like(word, today)) == 1:
        return dates
    raise Refusal(
        _(
            "I cannot tell which day {text} is. Give a weekday, today, tomorrow, or a date written like {example}.",
            text=quoted(text),
            example=Code((today + _WEEK).isoformat()),
        )
    )


def read(
    day: str | None, hour: str | None, zone: str, is_weekly: bool, rounds: int | None, now: float
) -> Schedule:
    if hour is None:
        raise Refusal(
            _("To schedule a night, give its time too, such as {example}.", example=Code("time:19:30"))
        )
    here = datetime.fromtimestamp(now, ZoneInfo(zone))
    named = _PART_OF_DAY.search(_NEXT.sub("", _bare(day or "")))
    since_midnight = _time_of(hour, _HALVES.get(named[0], named[0]) if named else None)
    yesterday = here.date() - timedelta(days=1)
    is_still_last_night = datetime.combine(yesterday, time()) + since_midnight > here.replace(tzinfo=None)
    for when in _dates_meant(day, here.date(), yesterday if is_still_last_night else here.date()):
        if (when - here.date()).days > MAX_DAYS_AHEAD:
            raise Refusal(_("A night can be scheduled up to {n} days ahead.", n=MAX_DAYS_AHEAD))
        for fold in (0, 1) if when >= yesterday else ():  # when the clocks go back, an hour comes twice
            local_time = (datetime.combine(when, time()) + since_midnight).replace(fold=fold)
            schedule = Schedule(local_time=local_time, zone=zone, is_weekly=is_weekly, rounds=rounds)
            if schedule.starts_at > now:
                return schedule.with_reminder(now)
    raise Refusal(
        _(
            "That time has passed: it is {now} in this server's time zone, {zone}. /settings changes the zone.",
            now=f"{here:%Y-%m-%d %H:%M}",
            zone=Code(zone),
        )
    )
