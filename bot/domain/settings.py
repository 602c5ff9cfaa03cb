"""What a server may choose."""

from dataclasses import dataclass
from functools import cache
from zoneinfo import available_timezones

from bot.domain.match import Refusal
from solver.text import Code, _, quoted

GRACE_DAYS = 7
"""How long a server's data is kept after the bot is removed, in case that was a slip."""


@dataclass(frozen=True)
class Settings:
    language: str | None = None
    """None follows the server's language in Discord."""
    timezone: str = "UTC"


def _key(name: str) -> str:
    return name.strip().lower().replace(" ", "_")


@cache
def _zones() -> dict[str, str]:
    return {_key(name): name for name in sorted(available_timezones() - {"localtime", "Factory"})}


def zones_like(typed: str) -> list[str]:
    found = [name for key, name in _zones().items() if _key(typed) in key]
    return sorted(found, key=lambda name: name not in ("Asia/Ho_Chi_Minh", "UTC"))


def checked_zone(typed: str) -> str:
    if _key(typed) not in _zones():
        raise Refusal(
            _(
                "{name} is not a time zone. Pick one from the list, such as {example}.",
                name=quoted(typed),
                example=Code("Asia/Ho_Chi_Minh"),
            )
        )
    return _zones()[_key(typed)]
