"""Who can sit at a game, and where a game takes place."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Person:
    id: int
    """Their Discord user id."""


@dataclass(frozen=True)
class Erased:
    """Someone who had their data erased. The number keeps their games together."""

    number: int


@dataclass(frozen=True)
class Bot:
    pass


@dataclass(frozen=True)
class Channel:
    """Everyone in the channel, playing as one."""


@dataclass(frozen=True)
class OpenSeat:
    pass


Member = Person | Erased
Player = Person | Erased | Bot | Channel | OpenSeat

BOT, CHANNEL, OPEN_SEAT = Bot(), Channel(), OpenSeat()


@dataclass(frozen=True)
class Place:
    guild_id: int | None
    """None in direct messages."""
    channel_id: int
    language: str
