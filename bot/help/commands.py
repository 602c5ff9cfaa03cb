"""`/help`."""

from discord import app_commands

from bot.core.call import Call
from bot.core.client import Interaction
from bot.core.translator import local
from bot.help import cards
from solver.text import _


@app_commands.command(name="help", description=local(_("How to begin")))
async def help_(interaction: Interaction) -> None:
    await Call(interaction).run(_show_help)


async def _show_help(call: Call) -> None:
    await call.private(cards.help_card(call.say, call.client.privacy_url))


async def show_rules(call: Call, game: str) -> None:
    await call.private(cards.rules_card(call.say, game))
