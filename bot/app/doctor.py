"""`nimbot doctor`: proves an installation from end to end. It can run beside the bot."""

from collections.abc import AsyncIterator

import aiohttp
import discord

from bot.app import doctor_cards
from bot.app.doctor_cards import Finding
from bot.app.features import FEATURES
from bot.core import permissions, views

_PORTAL = "the Developer Portal"
_CHANNEL_ID = (
    "Turn on Developer Mode in Discord's settings, right-click the channel, and choose Copy Channel ID."
)


async def run(token: str, channel_id: int, guild_id: int | None, wait: float) -> bool:
    """Prints each finding, and says whether all were good. It waits so long for its button to be pressed."""
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    healthy = True
    async with discord.AutoShardedClient(
        intents=discord.Intents.none(), allowed_mentions=views.pinging([])
    ) as client:
        async for subject, remedy in _examine(client, token, channel_id, guild_id, wait):
            print(f"ok    {subject}" if remedy is None else f"FAIL  {subject}\n      {remedy}", flush=True)
            healthy &= remedy is None
    print("Everything works." if healthy else "Make these changes, then run this again.")
    return healthy


async def _examine(
    client: discord.Client, token: str, channel_id: int, guild_id: int | None, wait: float
) -> AsyncIterator[Finding]:
    try:
        await client.login(token)
        yield Finding(f"Token: logged in as {client.user}")
        for finding in _installation(await client.application_info(), guild_id):
            yield finding
        yield await _commands(client, guild_id)
        async for finding in _channel(client, channel_id, guild_id, wait):
            yield finding
    except discord.LoginFailure:
        yield Finding(
            "Token", f"Discord rejected it. Reset it on the Bot page of {_PORTAL}, and set DISCORD_TOKEN."
        )
    except discord.HTTPException as error:
        yield Finding("Discord", f"It answered {error}. If that lasts, see https://discordstatus.com.")
    except (aiohttp.ClientError, OSError) as error:
        yield Finding(
            "Network", f"Cannot reach Discord ({type(error).__name__}). Check the connection and any proxy."
        )


def _installation(application: discord.AppInfo, guild_id: int | None) -> list[Finding]:
    def tick(kind: str, config: object) -> Finding:
        return Finding(
            kind, None if config else f"Tick {kind} under Installation in {_PORTAL}, and restart the bot."
        )

    found = [tick("Guild Install", application.guild_integration_config)]
    if guild_id is None:
        found.append(tick("User Install", application.user_integration_config))
    if application.interactions_endpoint_url:
        remedy = f"Clear the Interactions Endpoint URL under General Information in {_PORTAL}: it takes every press."
        found.append(Finding("Interactions", remedy))
    return found


async def _commands(client: discord.Client, guild_id: int | None) -> Finding:
    application, http = client.application_id or 0, client.http
    try:
        listed = await (
            http.get_guild_commands(application, guild_id)
            if guild_id
            else http.get_global_commands(application)
        )
    except (discord.Forbidden, discord.NotFound):
        return Finding(
            "Commands", f"NIMBOT_GUILD is not a server that the bot is in. Correct it, or {_invite(client)}"
        )
    wanted = {command.name for feature in FEATURES for command in feature.commands}
    if missing := sorted(wanted - {command["name"] for command in listed}):
        return Finding(
            f"Commands: {', '.join(missing)} not registered", "Start `nimbot run`, which registers them."
        )
    return Finding(f"Commands: all {len(wanted)} are registered")


def _invite(client: discord.Client) -> str:
    return f"invite the bot with {discord.utils.oauth_url(client.application_id or 0, permissions=permissions.NEEDED)}"


async def _channel(
    client: discord.Client, channel_id: int, guild_id: int | None, wait: float
) -> AsyncIterator[Finding]:
    try:
        channel = await client.fetch_channel(channel_id)
    except discord.NotFound:
        yield Finding("Channel", f"There is no channel {channel_id}. {_CHANNEL_ID}")
        return
    except discord.Forbidden:
        remedy = "The bot cannot see it. Give it View Channel there, or mention it in a private thread. "
        yield Finding("Channel", f"{remedy}If it is not in the server, {_invite(client)}")
        return
    if not isinstance(channel, discord.TextChannel | discord.VoiceChannel | discord.Thread):
        yield Finding("Channel", f"That is not a text channel or a thread of a server. {_CHANNEL_ID}")
        return
    elsewhere = guild_id not in (None, channel.guild.id)
    remedy = f"Its server has no commands, since NIMBOT_GUILD is another. Set it to {channel.guild.id}, or unset it."
    yield Finding(f"Channel: #{channel.name}", remedy if elsewhere else None)
    yield await _permissions(client, channel)
    async for finding in doctor_cards.examine(client, channel, wait):
        yield finding


async def _permissions(client: discord.Client, channel: discord.abc.GuildChannel | discord.Thread) -> Finding:
    guild = await client.fetch_guild(channel.guild.id, with_counts=False)
    in_thread = isinstance(channel, discord.Thread)
    governing = await guild.fetch_channel(
        channel.parent_id if isinstance(channel, discord.Thread) else channel.id
    )
    assert client.user and isinstance(governing, discord.abc.GuildChannel)
    # A text channel's own method would take Attach Files away along with Send Messages.
    has = discord.abc.GuildChannel.permissions_for(governing, await guild.fetch_member(client.user.id))
    names = ", ".join(map(str, permissions.lacking(has, in_thread=in_thread)))
    return Finding(
        "Permissions", f"Allow the bot {names}, under Edit Channel → Permissions." if names else None
    )
