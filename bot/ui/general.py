"""`/analyze`, `/help` and `/settings`."""

from bot.domain.match import Refusal
from bot.render import general as cards
from bot.render.card import Card
from bot.render.teaching import analysis_card
from bot.services import privacy, settings, teaching
from bot.ui.call import Call
from bot.ui.presses import press
from solver.text import _


async def analyze(call: Call, game: str, position: str) -> None:
    analysis = await teaching.analyze(call.app, call.user, game, position)
    await call.private(await call.draw(analysis_card, call.say, analysis))


async def show_help(call: Call) -> None:
    await call.private(cards.help_card(call.say, call.bot.privacy_url))


@press("rules")
async def show_rules(call: Call, game: str) -> None:
    await call.private(cards.rules_card(call.say, game))


async def change_settings(call: Call, language: str | None, timezone: str | None) -> None:
    guild_id = call.guild_id()
    if not (language or timezone):
        await call.private(cards.settings_card(call.say, await settings.get(call.app, guild_id)))
        return
    if not call.interaction.permissions.manage_guild:
        raise Refusal(_("Changing the settings takes the Manage Server permission."))
    await call.private(
        cards.settings_card(call.say, await settings.change(call.app, guild_id, language, timezone))
    )
    call.bot.upkeep.deliver_soon()


@press("privacy")
async def show_privacy(call: Call) -> None:
    await call.private(cards.privacy_card(call.say))


async def ask_to_forget(call: Call) -> None:
    await call.private(cards.forget_card(call.say))


@press("forget")
async def forget(call: Call, confirmed: int) -> None:
    if confirmed:
        await privacy.forget(call.app, call.user)
        call.bot.upkeep.deliver_soon()
    await call.page(
        Card([call.say(_("Your data has been erased.") if confirmed else _("Nothing was erased."))])
    )
