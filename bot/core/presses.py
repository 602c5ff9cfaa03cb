"""Routes buttons, selects and forms by their ids.

discord.py's `DynamicItem` is not used: it drops a press in silence when the button is no longer on
the message, which is just the stale press that needs an answer, and it cannot route forms.
"""

import inspect
import logging
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

import discord
from discord import app_commands

from bot.core.call import Answer, Call, is_from_a_menu
from bot.core.client import Interaction
from bot.core.double_taps import LastTaps
from bot.core.errors import UnknownButton
from bot.core.players import Person
from bot.core.views import MENU_VERB
from solver.core.text import _

log = logging.getLogger(__name__)

Handler = Callable[..., Awaitable[None]]
"""Takes the `Call`, and then the id's arguments, which are numbers unless they are annotated as `str`."""

DOCTORS_VERB = "doctor"
"""`nimbot doctor` hears its button through a connection of its own."""
_LARGEST = 2**62


@dataclass(frozen=True)
class OpensForm:
    handler: Handler


Press = Handler | OpensForm


@cache
def _argument_types(handler: Handler) -> list[type]:
    _call, *parameters = inspect.signature(handler).parameters.values()
    return [str if parameter.annotation is str else int for parameter in parameters]


def _arguments(handler: Handler, text: str) -> list[object]:
    types = _argument_types(handler)
    words = text.split(":", len(types) - 1) if types else []
    arguments = [kind(word) for kind, word in zip(types, words, strict=True)]
    if any(isinstance(argument, int) and not -_LARGEST < argument < _LARGEST for argument in arguments):
        raise ValueError("no button carries such a number")
    return arguments


def _is_a_stray_tap(interaction: Interaction) -> bool:
    """A choice from a menu takes two taps, and so is never one."""
    if interaction.type is not discord.InteractionType.component:
        return False
    taps = interaction.client.app.memory(LastTaps)
    tap = interaction.channel_id or 0, Person(interaction.user.id), interaction.created_at
    if taps.is_second(*tap) and not is_from_a_menu(interaction):
        return True
    taps.note(*tap)
    return False


async def dispatch(presses: Mapping[str, Press], interaction: Interaction) -> None:
    data: dict[str, Any] = dict(interaction.data or {})
    verb, _colon, rest = data["custom_id"].partition(":")
    if verb == DOCTORS_VERB:
        return
    if _is_a_stray_tap(interaction):
        await Call(interaction).defer()
        return
    if verb == MENU_VERB:
        verb, _colon, rest = (data.get("values") or [""])[0].partition(":")
    try:
        press = presses[verb]
        handler, answer = (
            (press.handler, Answer.FORM) if isinstance(press, OpensForm) else (press, Answer.PRIVATE)
        )
        arguments = _arguments(handler, rest)
    except (KeyError, ValueError):
        await Call(interaction).run(Call.tell, UnknownButton().text)
        return
    await Call(interaction, answer).run(handler, *arguments)


async def on_command_error(interaction: Interaction, error: app_commands.AppCommandError) -> None:
    """A command that never reached its handler: Discord's list was behind ours, as just after an upgrade."""
    log.warning("A command could not be read: %s", type(error).__name__)
    if interaction.type is discord.InteractionType.application_command:
        await Call(interaction).run(Call.tell, _("That command has changed. Reload Discord and try again."))
