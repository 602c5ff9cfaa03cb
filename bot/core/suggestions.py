"""Options that suggest values as they are typed.

Discord's client sometimes sends a suggestion's label in place of its value: after a change of channel, a pasted
command or an edit on iOS. So each such option says how to find the value in one of its labels.
"""

from collections.abc import Awaitable, Callable, Sequence
from typing import Any

import discord
from discord import app_commands
from discord.app_commands import Choice

from bot.core.client import Interaction

MAX_LABEL, MAX_SUGGESTIONS = 100, 25
DOT = " · "

Suggest = Callable[[Interaction, str], Awaitable[Sequence[Choice[Any]]]]


def before_dot(label: str) -> str:
    """For labels that begin with their value.

    >>> before_dot("A 2 · take 2 from A"), before_dot("A 2")
    ('A 2', 'A 2')
    """
    return label.partition(DOT)[0]


class Suggested(app_commands.Transformer[Any]):
    """Annotates a text option. `value_in` leaves alone any text that is not a label."""

    def __init__(self, suggest: Suggest, value_in: Callable[[str], str] = before_dot) -> None:
        self._suggest = suggest
        self._value_in = value_in

    async def autocomplete(self, interaction: Any, typed: Any, /) -> list[Choice[Any]]:
        found = await self._suggest(interaction, self._value_in(str(typed)))
        return [Choice(name=one.name[:MAX_LABEL].strip(), value=one.value) for one in found[:MAX_SUGGESTIONS]]

    async def transform(self, _interaction: Any, sent: Any, /) -> object:
        return self._value_in(sent)


class SuggestedNumber(Suggested):
    @property
    def type(self) -> discord.AppCommandOptionType:
        return discord.AppCommandOptionType.integer

    async def transform(self, _interaction: Any, sent: Any, /) -> object:
        return int(self._value_in(str(sent)))
