"""Routes buttons, selects and forms by their ids.

discord.py's `DynamicItem` is not used: it drops a press in silence when the button is no longer on
the message, which is just the stale press that needs an answer, and it cannot route forms.
"""

import inspect
import logging
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypeVar

import discord
from discord import app_commands

from bot.ui.call import Call
from bot.ui.views import MENU_VERB
from solver.text import _

if TYPE_CHECKING:
    from bot.ui.client import NimBot

log = logging.getLogger(__name__)
Handler = TypeVar("Handler", bound=Callable[..., Awaitable[None]])


@dataclass(frozen=True)
class _Route:
    handler: Callable[..., Awaitable[None]]
    types: tuple[type, ...]
    form: bool


ROUTES: dict[str, _Route] = {}


def press(verb: str, *, form: bool = False) -> Callable[[Handler], Handler]:
    """Registers a handler. The id's arguments become its own, each an `int` or a `str`."""

    def register(handler: Handler) -> Handler:
        _call, *parameters = inspect.signature(handler).parameters.values()
        assert verb not in ROUTES, f"two handlers for {verb}"
        ROUTES[verb] = _Route(handler, tuple(parameter.annotation for parameter in parameters), form)
        return handler

    return register


async def dispatch(interaction: "discord.Interaction[NimBot]") -> None:
    data: dict[str, Any] = dict(interaction.data or {})
    verb, _colon, rest = data["custom_id"].partition(":")
    if verb == MENU_VERB:
        verb, _colon, rest = (data.get("values") or [""])[0].partition(":")
    try:
        route = ROUTES[verb]
        words = rest.split(":", len(route.types) - 1) if route.types else []
        arguments = [kind(word) for kind, word in zip(route.types, words, strict=True)]
    except (KeyError, ValueError):
        await Call(interaction).run(Call.tell, _("I do not know that button. /help lists what I can do."))
        return
    await Call(interaction).run(route.handler, *arguments, form=route.form)


async def on_command_error(
    interaction: "discord.Interaction[NimBot]", error: app_commands.AppCommandError
) -> None:
    """A command that never reached its handler: Discord's list was behind ours, as just after an upgrade."""
    log.warning("A command could not be read: %s", type(error).__name__)
    if interaction.type is discord.InteractionType.application_command:
        await Call(interaction).run(Call.tell, _("That command has changed. Reload Discord and try again."))
