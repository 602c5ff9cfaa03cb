"""`/settings`."""

from typing import Annotated

from discord import app_commands
from discord.app_commands import Choice

from bot.core.call import Call
from bot.core.client import Interaction
from bot.core.errors import Refusal
from bot.core.language import LANGUAGES
from bot.core.suggestions import MAX_SUGGESTIONS, Suggested
from bot.core.translator import choices, local
from bot.settings import cards, model, service
from solver.core.text import _


async def _suggest_zones(interaction: Interaction, typed: str) -> list[Choice[str]]:
    app = interaction.client.app
    found = await app.workers.in_thread(model.zones_like, typed, app.wall_time())
    return [
        Choice(name=model.described(zone, app.wall_time()), value=zone) for zone in found[:MAX_SUGGESTIONS]
    ]


@app_commands.command(description=local(_("See or change this server's language and time zone")))
@app_commands.describe(
    language=local(_("The language of shared cards")),
    timezone=local(_("A city, a country, or an offset such as GMT+7")),
)
@app_commands.choices(language=choices({service.AS_IN_DISCORD: _("As in Discord"), **LANGUAGES}))
@app_commands.allowed_contexts(guilds=True, dms=False)
async def settings(
    interaction: Interaction,
    language: str | None = None,
    timezone: Annotated[str, Suggested(_suggest_zones)] | None = None,
) -> None:
    await Call(interaction).run(_change, language, timezone)


async def _change(call: Call, language: str | None, timezone: str | None) -> None:
    guild_id = call.guild_id()
    if not (language or timezone):
        chosen = await service.current(call.app, guild_id)
    elif call.interaction.permissions.manage_guild:
        chosen = await service.change(call.app, guild_id, language, timezone)
    else:
        raise Refusal(_("Changing the settings takes the Manage Server permission."))
    await call.private(cards.settings_card(call.say, chosen.language, chosen.timezone, call.app.wall_time()))
