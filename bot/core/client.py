"""The Discord client, as features see it."""

from typing import TYPE_CHECKING

import discord

from bot.core.application import App
from bot.core.messenger import Messenger
from bot.core.traffic import Traffic
from bot.core.upkeep import Upkeep


class Client(discord.AutoShardedClient):
    """Its subclass in `bot.app` sets these up."""

    app: App
    messenger: Messenger
    traffic: Traffic
    upkeep: Upkeep
    privacy_url: str | None


if TYPE_CHECKING:
    Interaction = discord.Interaction[Client]
else:
    Interaction = discord.Interaction  # discord.py reads a command's annotations
