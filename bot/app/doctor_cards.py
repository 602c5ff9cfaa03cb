"""The doctor's card: posted, edited and pressed, as the bot's own are."""

import asyncio
from collections.abc import AsyncIterator, Mapping
from typing import NamedTuple

import discord

from bot.boards.pictures import position_picture
from bot.core import views
from bot.core.cards import Button, Card, Row, action
from bot.core.language import Voice
from bot.core.network import UPLOADS_LIMITED, is_rejection
from bot.core.presses import DOCTORS_VERB
from solver import games

_BUTTON = action(DOCTORS_VERB)


class Finding(NamedTuple):
    subject: str
    remedy: str | None = None
    """What to change, unless all is well."""


def _sample(position: str, already_there: Mapping[str, views.Kept] | None = None) -> views.Payload:
    picture = position_picture(Voice("en"), games.get("nim"), position)
    button = Row([Button("🩺 nimbot doctor", _BUTTON, "primary")])
    return views.payload(Card([*picture, button]), already_there)


async def examine(
    client: discord.Client, channel: discord.abc.Messageable, wait: float
) -> AsyncIterator[Finding]:
    step, message = "A card is posted", None
    try:
        sample = _sample("3 4 5")
        message = await channel.send(view=sample.view, files=sample.files, silent=True)
        yield Finding(step)
        step, sample = "It is edited with a new picture", _sample("1 4 5")
        edited = await message.edit(view=sample.view, attachments=sample.files)
        yield Finding(step)
        step, sample = (
            "It is edited again, and keeps that picture",
            _sample("1 4 5", views.pictures_on(edited)),
        )
        await message.edit(view=sample.view, attachments=sample.files)
        yield Finding(step)
        if wait > 0:
            async for finding in _pressed(client, message, wait):
                yield finding
    except discord.HTTPException as error:
        yield Finding(step, _remedy(error))
    if message:
        try:
            await message.delete()
            yield Finding("It is deleted")
        except discord.HTTPException as error:
            yield Finding("It is deleted", f"{_remedy(error)} Delete the card by hand.")


async def _pressed(client: discord.Client, message: discord.Message, wait: float) -> AsyncIterator[Finding]:
    """Only a real interaction shows what its token can do."""

    def is_ours(interaction: discord.Interaction) -> bool:
        return interaction.message is not None and interaction.message.id == message.id

    pressing = asyncio.ensure_future(client.wait_for("interaction", check=is_ours))
    connected = asyncio.ensure_future(client.wait_for("connect"))
    listening = asyncio.create_task(client.connect(reconnect=False))
    try:
        await asyncio.wait([connected, listening], return_when=asyncio.FIRST_COMPLETED)
        if listening.done():
            yield Finding(
                "Gateway", f"Cannot connect to it ({listening.exception()!r}). Check any proxy or firewall."
            )
            return
        print(f"      Press the button on the card in the channel, within {wait:g} s.", flush=True)
        await asyncio.wait([pressing], timeout=wait)
        if not pressing.done():
            print("      Nobody pressed it, so answers to a press were not checked.", flush=True)
            return
        async for finding in _answers(pressing.result()):
            yield finding
    finally:
        for task in (pressing, connected, listening):
            task.cancel()


async def _answers(press: discord.Interaction) -> AsyncIterator[Finding]:
    step = "A picture that the card has lost is refused, and the press can still be answered"
    try:
        sample = _sample("1 4 4")
        lost = _sample("1 4 4", {file.filename: views.Kept(press.id, file.filename) for file in sample.files})
        try:
            await press.response.edit_message(view=lost.view, attachments=lost.files)
            yield Finding(
                step, "Discord took it, so a card may lose its picture after a race. Report this as a bug."
            )
        except discord.HTTPException as error:
            if not is_rejection(error):
                raise
            await press.response.edit_message(view=sample.view, attachments=sample.files)
            yield Finding(step)
        step, sample = "A new picture is put in through the press's token", _sample("1 2 3")
        edited = await press.edit_original_response(view=sample.view, attachments=sample.files)
        yield Finding(step)
        step, sample = "That picture is kept through the token", _sample("1 2 3", views.pictures_on(edited))
        kept = await press.edit_original_response(view=sample.view, attachments=sample.files)
        is_kept = views.pictures_on(kept) and views.pictures_on(kept) == views.pictures_on(edited)
        yield Finding(step, None if is_kept else "Discord dropped it. Report this as a bug.")
    except discord.HTTPException as error:
        yield Finding(step, _remedy(error))


def _remedy(error: discord.HTTPException) -> str:
    if error.code == UPLOADS_LIMITED:
        return (
            "Discord has limited uploads in this server. Cards will be in words until its support lifts that."
        )
    if isinstance(error, discord.Forbidden):
        return "Discord refused it. Allow the permissions above, and in a private thread mention the bot to add it."
    return f"Discord answered {error}. Try again, and report it as a bug if it lasts."
