"""Cards as discord.py views."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from hashlib import blake2b
from io import BytesIO
from typing import Any
from urllib.parse import urlsplit

import discord
from discord import ComponentType as Type
from discord import ui

from bot.core import limits
from bot.core.cards import MAX_ALT, Block, Button, Card, File, Menu, Picture, Row, action, lines
from bot.core.players import Person

MENU_VERB = "menu"

Component = dict[str, Any]


@dataclass(frozen=True)
class Payload:
    view: ui.LayoutView
    files: list[Any]
    """Each is a `discord.File` to upload, or `Kept`."""


@dataclass(frozen=True)
class Kept:
    """A file that the message has already. discord.py asks only this of one."""

    id: int
    filename: str

    def to_dict(self) -> dict[str, object]:
        return {"id": self.id, "filename": self.filename}


def pictures_on(message: discord.Message | None) -> dict[str, Kept]:
    """By name. Discord lists them only in the components that show them."""
    blocks = (
        block for box in (message.components if message else ()) for block in getattr(box, "children", ())
    )
    found = (
        Kept(int(item.media.attachment_id), urlsplit(item.media.url).path.rpartition("/")[2])
        for block in blocks
        for item in getattr(block, "items", ())
        if item.media.attachment_id
    )
    return {kept.filename: kept for kept in found}


class _Layout(ui.LayoutView):
    """Components that are already as Discord wants them, which saves making a `ui.Item` of each."""

    def __init__(self, container: Component) -> None:
        super().__init__(timeout=None)
        self._container = container
        self.stop()  # presses are routed by id, so discord.py must not keep it

    def has_components_v2(self) -> bool:
        return True

    def to_components(self) -> list[Component]:
        return [self._container]


def payload(card: Card, already_there: Mapping[str, Kept] | None = None) -> Payload:
    """A picture is named after its bytes, so one that the message has is not uploaded again."""
    parts: list[Component] = []
    files: list[Any] = []
    for index, block in enumerate(limits.fitted(card)):
        match block:
            case str():
                parts.append(_component(Type.text_display, content=block))
            case Row(buttons):
                parts.append(_component(Type.action_row, components=list(map(_button, buttons))))
            case Menu(placeholder, options):
                choices = [{"label": option.label, "value": option.action} for option in options]
                menu = _component(
                    Type.select, custom_id=action(MENU_VERB, index), placeholder=placeholder, options=choices
                )
                parts.append(_component(Type.action_row, components=[menu]))
            case Picture(png, whole):
                alt = limits.cut(whole, MAX_ALT)
                name = f"picture-{len(files)}-{blake2b(png, digest_size=8).hexdigest()}.png"
                files.append(
                    (already_there or {}).get(name) or discord.File(BytesIO(png), name, description=alt)
                )
                item = {"media": {"url": f"attachment://{name}"}, "description": alt}
                parts.append(_component(Type.media_gallery, items=[item]))
            case File(name, data):
                files.append(discord.File(BytesIO(data), name))
                parts.append(_component(Type.file, file={"url": files[-1].uri}))
    return Payload(
        _Layout(_component(Type.container, components=parts, accent_color=int(card.accent))), files
    )


def _component(kind: Type, **fields: object) -> Component:
    return {"type": kind.value, **fields}


def _button(button: Button) -> Component:
    leads_to = {"url" if button.style == "link" else "custom_id": button.action}
    style = discord.ButtonStyle[button.style].value
    return _component(Type.button, label=button.label, style=style, disabled=button.disabled, **leads_to)


def pinging(people: Sequence[Person]) -> discord.AllowedMentions:
    users = [discord.Object(person.id) for person in people]
    return discord.AllowedMentions(everyone=False, users=users, roles=False, replied_user=False)


def without_files(card: Card, why: str) -> Card:
    """For where nothing can be attached: pictures become their alt text."""
    blocks: list[Block] = []
    notice = f"-# {why}"
    for block in card.blocks:
        if isinstance(block, Picture):
            blocks.append(lines(block.in_words or block.alt[:300], notice))
            notice = ""
        else:
            blocks.append(f"-# {why}" if isinstance(block, File) else block)
    return replace(card, blocks=blocks)
