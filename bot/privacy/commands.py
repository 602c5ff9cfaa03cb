"""`/forget`, and the privacy summary."""

from discord import app_commands

from bot.core.call import Call
from bot.core.cards import Card
from bot.core.client import Client, Interaction
from bot.core.translator import local
from bot.privacy import cards, service
from solver.core.text import _


@app_commands.command(description=local(_("Erase everything that I keep about you")))
async def forget(interaction: Interaction) -> None:
    await Call(interaction).run(_ask_to_forget)


async def _ask_to_forget(call: Call) -> None:
    await call.private(cards.forget_card(call.say))


async def answer(call: Call, confirmed: int) -> None:
    if confirmed:
        await service.forget(call.app, call.user)
    await call.page(
        Card([call.say(_("Your data has been erased.") if confirmed else _("Nothing was erased."))])
    )


async def show_summary(call: Call) -> None:
    await call.private(cards.privacy_card(call.say, service.GRACE_DAYS))


async def erase_left_guilds(client: Client) -> None:
    if client.is_ready():
        await service.erase_left_guilds(client.app, {guild.id for guild in client.guilds})
