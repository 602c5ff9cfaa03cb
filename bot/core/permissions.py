"""The permissions that the bot asks for, and naming those that it lacks."""

import discord

from bot.core.call import Call
from bot.core.errors import Refusal
from solver.core.text import Text, _

NEEDED = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, attach_files=True
)


def lacking(has: discord.Permissions, *, in_thread: bool) -> list[Text]:
    needed = [
        (has.view_channel, _("View Channel")),
        (has.send_messages or in_thread, _("Send Messages")),
        (has.send_messages_in_threads or not in_thread, _("Send Messages in Threads")),
        (has.attach_files, _("Attach Files")),
    ]
    return [name for granted, name in needed if not granted]


def missing(call: Call) -> Text | None:
    if call.place.guild_id is None:
        return None
    in_thread = isinstance(call.interaction.channel, discord.Thread)
    names = ", ".join(map(call.say, lacking(call.interaction.app_permissions, in_thread=in_thread)))
    return _("I am missing these permissions in this channel: {names}.", names=names) if names else None


async def name_missing(call: Call) -> None:
    if text := missing(call):
        await call.tell(text)


def check_member(call: Call) -> None:
    if call.is_guest:
        raise Refusal(
            _("I am not a member here, so I cannot host a match. Send me a direct message instead.")
        )
