"""Forms, built and read by id so that one opened before a restart can still be sent."""

from typing import Any

import discord
from discord import ui

from bot.core import limits
from bot.core.call import Call
from solver.core.text import Text

LONG_FIELD = 4000
_MAX_HEADING = 45


def _heading(call: Call, words: Text) -> str:
    return limits.cut(call.say.plain(words), _MAX_HEADING)


def text_field(
    call: Call, name: str, label: Text, placeholder: str = "", *, long: bool = False, filled: str = ""
) -> ui.Label[Any]:
    field: ui.TextInput[Any] = ui.TextInput(
        custom_id=name,
        style=discord.TextStyle.paragraph if long else discord.TextStyle.short,
        placeholder=placeholder or None,
        default=filled[:LONG_FIELD] or None,
        required=not long,
        max_length=LONG_FIELD if long else 40,
    )
    return ui.Label(text=_heading(call, label), component=field)


def file_field(call: Call, name: str, label: Text) -> ui.Label[Any]:
    return ui.Label(text=_heading(call, label), component=ui.FileUpload(custom_id=name, required=False))


async def show(call: Call, title: Text, action: str, *fields: ui.Label[Any]) -> None:
    modal = ui.Modal(title=_heading(call, title), custom_id=action)
    for field in fields:
        modal.add_item(field)
    await call.form(modal)


def _data(call: Call) -> dict[str, Any]:
    return dict(call.interaction.data or {})


def _field(call: Call, name: str) -> dict[str, Any]:
    fields = (label.get("component", {}) for label in _data(call).get("components", []))
    return next((field for field in fields if field.get("custom_id") == name), {})


def text(call: Call, name: str) -> str:
    return _field(call, name).get("value") or ""


def file(call: Call, name: str) -> discord.Attachment | None:
    for key in _field(call, name).get("values") or []:
        return discord.Attachment(
            data=_data(call)["resolved"]["attachments"][key], state=call.client._connection
        )
    return None
