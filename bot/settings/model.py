"""Finding a time zone by what people call it: a city, a country or an offset, with or without accents."""

import re
import unicodedata
from datetime import datetime, timedelta
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from babel import Locale
from babel.core import get_global

from bot.core.errors import Refusal
from bot.core.language import LANGUAGES
from bot.core.names import FIXED_ZONE
from solver.core.text import Code, _, quoted

_FIRST = ("Asia/Ho_Chi_Minh", "UTC")
_CITIES = {
    "Asia/Ho_Chi_Minh": ["Hanoi", "Saigon", "Da Nang", "Hue", "Hai Phong", "Can Tho", "HCM", "HCMC", "VN"],
    "Asia/Shanghai": ["Beijing"],
    "Europe/London": ["UK", "England"],
}
"""Names that the time zone database leaves out."""
_ABBREVIATIONS = {
    "America/New_York": ["EST", "EDT", "ET", "Eastern"],
    "America/Los_Angeles": ["PST", "PDT", "PT", "Pacific"],
    "America/Chicago": ["CST", "CDT", "Central"],
    "America/Denver": ["MST", "MDT"],
    "America/Phoenix": ["MST"],
    "Asia/Shanghai": ["CST"],
    "Asia/Ho_Chi_Minh": ["ICT"],
    "Asia/Tokyo": ["JST"],
    "Asia/Seoul": ["KST"],
    "Asia/Singapore": ["SGT"],
    "Europe/Paris": ["CEST"],
    "Pacific/Honolulu": ["HST"],
}
"""The database has zones called EST and MST, but unlike their speakers they keep no summer time."""
_OFFSET = re.compile(r"\s*(?:gmt|utc)?\s*([-+−–])\s*([0-9]{1,2})(?::?([0-9]{2}))?\s*", re.IGNORECASE)


def _bare(name: str) -> str:
    letters = unicodedata.normalize("NFD", name.lower().replace("đ", "d"))
    return "".join(letter for letter in letters if letter.isalnum() or letter in "+-")


@cache
def _zones() -> dict[str, str]:
    return {
        name.lower(): name
        for name in sorted(available_timezones() - {"localtime", "Factory", "EST", "MST", "HST"})
    }


@cache
def _names() -> dict[str, list[str]]:
    """What each zone of a real place is known by. Babel's list has no obsolete zone, but has old spellings."""
    aliases, countries = get_global("zone_aliases"), get_global("zone_territories")
    locales, names = [Locale.parse(language) for language in LANGUAGES], {"UTC": ["utc", "gmt"]}
    for zone in _zones().values():
        country = countries.get(zone) or countries.get(aliases.get(zone, ""))
        if "/" in zone and not zone.startswith("Etc/"):
            known = [zone, zone.rpartition("/")[2], *_CITIES.get(zone, []), *_ABBREVIATIONS.get(zone, [])]
            names[zone] = [
                _bare(name)
                for name in (*known, *(one.territories.get(country, "") for one in locales))
                if name
            ]
    return names


def _offset_in(typed: str) -> timedelta | None:
    found = _OFFSET.fullmatch(typed)
    if not found:
        return None
    size = timedelta(hours=int(found[2]), minutes=int(found[3] or 0))
    return size if found[1] == "+" else -size


def _local(zone: str, now: float) -> datetime:
    return datetime.fromtimestamp(now, ZoneInfo(zone))


def _place_in(typed: str) -> str:
    """What is typed, unless only a part of it is a name.

    >>> [_place_in(typed) for typed in ("Asia/Hanoi", "Thành phố Hồ Chí Minh", "Ho Chi Minh City", "Mexico City")]
    ['hanoi', 'hochiminh', 'hochiminh', 'mexicocity']
    """
    city, _comma, country = map(_bare, typed.rpartition("/")[2].partition(","))
    readings = [_bare(typed), city, re.sub("^(thanhpho|tp)|(city|time)$", "", city)]
    zones = [names for names in _names().values() if not country or country in names]  # not Paris, Texas
    return next((one for one in readings if any(one in names for names in zones)), readings[0])


def zones_like(typed: str, now: float) -> list[str]:
    place = _place_in(typed)
    if (offset := _offset_in(typed)) is not None:
        found = [zone for zone in _names() if _local(zone, now).utcoffset() == offset]
    else:
        found = [zone for zone, names in _names().items() if any(place in name for name in names)]

    def rank(zone: str) -> tuple[bool, ...]:
        names = _names()[zone]
        return (
            zone not in _FIRST,
            place not in names,
            not any(name.startswith(place) for name in names),
        )

    return sorted(found, key=rank)


def checked_zone(typed: str, now: float) -> str:
    """A zone's own name, a whole number of hours from UTC, or a place that has only one time."""
    if zone := _zones().get(typed.strip().lower().replace(" ", "_")):
        return zone
    offset = _offset_in(typed)
    if offset is not None and (
        zone := _zones().get(f"{FIXED_ZONE}{-offset / timedelta(hours=1):+g}".lower())
    ):
        return zone
    place = _place_in(typed)
    fitting = [zone for zone in zones_like(typed, now) if offset is not None or place in _names()[zone]]
    half_a_year = 183 * 86400
    if len({tuple(_local(zone, at).utcoffset() for at in (now, now + half_a_year)) for zone in fitting}) == 1:
        return fitting[0]
    if fitting:
        some = Code(", ".join(fitting[:3]))
        raise Refusal(
            _(
                "{name} could be several time zones. Pick one, such as {zones}.",
                name=quoted(typed),
                zones=some,
            )
        )
    raise Refusal(
        _(
            "{name} is not a time zone. Pick one from the list, such as {example}.",
            name=quoted(typed),
            example=Code("Asia/Ho_Chi_Minh"),
        )
    )


def described(zone: str, now: float) -> str:
    """With its offset and its local time, which is what tells a right choice from a wrong one."""
    local = _local(zone, now)
    digits = local.strftime("%z")
    offset = f"UTC{digits[0]}{int(digits[1:3])}" + (f":{digits[3:5]}" if int(digits[3:5]) else "")
    return (
        f"{offset} · {local:%H:%M}" if zone.startswith(FIXED_ZONE) else f"{zone} · {offset} · {local:%H:%M}"
    )
