"""Messages sent through the channel, for when no interaction's token is at hand."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import discord

from bot.domain.match import Place, Refusal
from bot.render.card import Card
from bot.render.language import Voice
from bot.ui import views
from bot.ui.call import Call
from solver.text import Text, _

if TYPE_CHECKING:
    from bot.ui.client import NimBot

PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, attach_files=True
)
_ARCHIVED_THREAD = 50083


def missing_permissions(call: Call) -> Text | None:
    if call.place.guild_id is None:
        return None
    has = call.interaction.app_permissions
    in_thread = isinstance(call.interaction.channel, discord.Thread)
    needed = [
        (has.view_channel, _("View Channel")),
        (has.send_messages or in_thread, _("Send Messages")),
        (has.send_messages_in_threads or not in_thread, _("Send Messages in Threads")),
        (has.attach_files, _("Attach Files")),
    ]
    names = ", ".join(call.say(name) for granted, name in needed if not granted)
    return _("I am missing these permissions in this channel: {names}.", names=names) if names else None


async def name_missing_permissions(call: Call) -> None:
    if missing := missing_permissions(call):
        await call.tell(missing)


def check_member(call: Call) -> None:
    if call.is_guest:
        raise Refusal(
            _("I am not a member here, so I cannot host a match. Send me a direct message instead.")
        )


def _payload(bot: "NimBot", place: Place, card: Card) -> views.Payload:
    guild = bot.get_guild(place.guild_id or 0)
    channel = guild.get_channel_or_thread(place.channel_id) if guild else None
    if guild and guild.me and channel and not channel.permissions_for(guild.me).attach_files:
        card = views.without_files(card, Voice(place.language))
    return views.payload(card)


def is_closed_to_us(error: discord.HTTPException) -> bool:
    """Whether the message or channel is gone or barred, so that trying again will not help."""
    return isinstance(error, discord.NotFound | discord.Forbidden) or error.code == _ARCHIVED_THREAD


async def edit(bot: "NimBot", place: Place, message_id: int | None, card: Card) -> bool:
    """False if the message cannot be reached any more."""
    if message_id is None:
        return False
    payload = _payload(bot, place, card)
    message = bot.get_partial_messageable(place.channel_id, guild_id=place.guild_id).get_partial_message(
        message_id
    )
    try:
        await message.edit(
            view=payload.view, attachments=payload.files, allowed_mentions=discord.AllowedMentions.none()
        )
    except discord.HTTPException as error:
        if is_closed_to_us(error):
            return False
        raise
    return True


async def send(bot: "NimBot", place: Place, card: Card, nonce: str, pinged: Sequence[int] = ()) -> int:
    """Discord drops a second message with the same nonce, as after a crash between posting and recording."""
    payload = _payload(bot, place, card)
    channel = bot.get_partial_messageable(place.channel_id, guild_id=place.guild_id)
    mentions = discord.AllowedMentions(users=list(map(discord.Object, pinged)))
    return (
        await channel.send(view=payload.view, files=payload.files, nonce=nonce, allowed_mentions=mentions)
    ).id
