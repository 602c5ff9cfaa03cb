"""`/grundy`."""

from typing import Annotated

from discord import app_commands
from discord.app_commands import Choice

from bot.analysis.commands import GAME_OPTION, game_in, suggest
from bot.analysis.model import Asking
from bot.analysis.service import game_meant, reserved_for, run_counted
from bot.charts import cards, model
from bot.core import forms, texts
from bot.core.call import Call
from bot.core.cards import Card, action, game_handle
from bot.core.client import Interaction
from bot.core.errors import UnknownButton
from bot.core.suggestions import Suggested
from bot.core.translator import local
from solver import games
from solver.core.text import _
from solver.explaining import surveys
from solver.games.ruled_samples import numbers_of


async def _suggest_games(interaction: Interaction, typed: str) -> list[Choice[str]]:
    return await suggest(
        interaction, typed, lambda ruleset: bool(ruleset.chart) or surveys.lists_lost_positions(ruleset)
    )


_ChartedGame = Annotated[str, Suggested(_suggest_games, game_in)]


@app_commands.command(description=local(_("A game's table of Grundy values, and its pattern")))
@app_commands.describe(game=GAME_OPTION, upto=local(_("The largest number to look at")))
async def grundy(interaction: Interaction, game: _ChartedGame, upto: int | None = None) -> None:
    await Call(interaction).run(_show_table, game, upto)


async def _check_fair(call: Call, game: str) -> None:
    (await reserved_for(call.app, Asking(call.user, call.place.guild_id))).check_table(games.known(game))


async def _show_table(call: Call, typed: str, upto: int | None) -> None:
    game = await game_meant(call.app, call.place.guild_id, typed)
    if surveys.lists_lost_positions(games.known(game)):
        await _show_lost(call, game)
        return
    model.check_size(game, upto)
    await _check_fair(call, game)
    async with call.heavy():
        survey = await run_counted(call.app, model.survey, game, upto)
    await texts.keep(call.app, game)
    await call.private(await call.draw(cards.table_card, call.say, survey, upto))


async def _show_lost(call: Call, game: str) -> None:
    await _check_fair(call, game)
    async with call.heavy():
        found = await run_counted(call.app, model.smallest_lost, game)
    await texts.keep_each(call.app, game, *found.lost)
    await call.private(cards.lost_card(call.say, found))


async def attach_values(call: Call, handle: str, upto: str) -> None:
    if upto and not upto.isdecimal():
        raise UnknownButton
    game = await texts.recall(call.app, handle)
    await _check_fair(call, game)
    async with call.heavy():
        data = await run_counted(call.app, model.values_as_csv, game, int(upto) if upto else None)
    await call.private(cards.csv_card(call.say, game, data))


async def ask_which_value(call: Call, handle: str) -> None:
    game = await texts.recall(call.app, handle)
    is_pair = len(surveys.chart_of(games.known(game)).names) == 2
    field = forms.text_field(
        call, "part", _("Which two numbers?") if is_pair else _("Which number?"), "5,3" if is_pair else "12"
    )
    await forms.show(call, _("Open a value"), action("value-form", game_handle(game)), field)


async def value_from_form(call: Call, handle: str) -> None:
    await call.private(await _value_card(call, handle, forms.text(call, "part")))


async def show_value(call: Call, handle: str, typed: str) -> None:
    await call.page(await _value_card(call, handle, typed))


async def _value_card(call: Call, handle: str, typed: str) -> Card:
    game = await texts.recall(call.app, handle)
    part = surveys.read_part(surveys.chart_of(games.known(game)), typed)
    await _check_fair(call, game)
    async with call.heavy():
        steps = await run_counted(call.app, model.explain_value, game, part)
    return cards.value_card(call.say, game, numbers_of(part), steps)
