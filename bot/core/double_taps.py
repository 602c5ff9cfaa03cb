"""Telling the second tap of a double tap from a new one.

A card changes or scrolls between the two, so the second lands on a button that nobody chose. No layout prevents
that on every screen. The times are Discord's, from the interactions' ids, so our own delays do not enter.
"""

from datetime import datetime, timedelta

from bot.core.players import Person

DOUBLE_TAP = timedelta(milliseconds=500)
_PEOPLE_KEPT = 2000


class LastTaps:
    def __init__(self) -> None:
        self._taken_at: dict[tuple[int, Person], datetime] = {}

    def is_second(self, channel_id: int, person: Person, at: datetime) -> bool:
        """Two in the very same millisecond are one press that arrived twice, which a card's version deals with."""
        first = self._taken_at.get((channel_id, person))
        return first is not None and timedelta(0) < at - first < DOUBLE_TAP

    def note(self, channel_id: int, person: Person, at: datetime) -> None:
        self._taken_at.pop((channel_id, person), None)
        self._taken_at[channel_id, person] = at
        if len(self._taken_at) > _PEOPLE_KEPT:
            del self._taken_at[next(iter(self._taken_at))]
