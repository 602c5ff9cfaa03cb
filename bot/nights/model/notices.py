"""The messages of a night, other than its games."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from bot.nights.model.record import Game

PAIRINGS_A_NOTICE = 10
MISSED_SHOWN, MISSED_KEPT = 3, 10
"""Under a recap, and in the set that is made of it."""


class Kind(StrEnum):
    AGENDA = "agenda"
    """A scheduled night's card, from before its lobby opens."""
    LOBBY = "lobby"
    REMINDER = "reminder"
    CALLED_OFF = "called off"
    LAST_WEEK = "last week"
    RACE = "race"
    ROUND = "round"
    STANDINGS = "standings"
    RECAP = "recap"
    MISSED = "missed"
    RESUMED = "resumed"
    POLL = "poll"
    NEW_HOST = "new host"


OF_THE_MOMENT = (Kind.AGENDA, Kind.LOBBY, Kind.RACE, Kind.STANDINGS)
"""These show the night's phase, or who is in."""
KEPT_TRUE = (*OF_THE_MOMENT, Kind.RECAP, Kind.MISSED)
"""These are redrawn when what they say changes. The others tell of a moment, and are posted once."""


@dataclass(frozen=True)
class Notice:
    id: int
    night_id: int
    channel_id: int
    kind: Kind
    round: int
    page: int
    """For a poll, its ply."""
    message_id: int | None


def pairings_on_page(notice: Notice) -> range:
    return range(notice.page * PAIRINGS_A_NOTICE, (notice.page + 1) * PAIRINGS_A_NOTICE)


def games_on_page(games: Sequence[Game], notice: Notice) -> tuple[list[Game], bool]:
    """The games that one page of a round's announcement links to, and whether it is the last page."""
    in_round = {game.match.id: game for game in games if game.round == notice.round}
    firsts = [game for game in in_round.values() if game.earlier_id is None]
    page = pairings_on_page(notice)
    on_cards = [in_round[game.match.continued_in or game.match.id] for game in firsts[page.start : page.stop]]
    return on_cards, page.stop >= len(firsts)
