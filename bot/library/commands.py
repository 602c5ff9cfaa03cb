"""`/library`, and the suggestions of every option that takes a set."""

from typing import Annotated

from discord import app_commands
from discord.app_commands import Choice

from bot.core import forms, texts
from bot.core.call import Answer, Call
from bot.core.cards import action
from bot.core.client import Interaction
from bot.core.errors import Refusal
from bot.core.suggestions import Suggested
from bot.core.translator import local
from bot.library import cards, model, service
from bot.library.model import Saved, SavedRule, SavedSet
from solver.core.text import Code, _, quoted

_NAME = local(_("A name of your choice, such as week-1"))
SET_OPTION = local(_("A set of positions from /library"))

group = app_commands.Group(
    name="library",
    description=local(_("This server's saved rules and sets of positions")),
    allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=False),
)


async def _suggest(interaction: Interaction, typed: str, kinds: tuple[type[Saved], ...]) -> list[Choice[str]]:
    entries = await service.everything(interaction.client.app, interaction.guild_id or 0)
    return [
        Choice(name=entry.name, value=entry.name)
        for entry in entries
        if isinstance(entry, kinds) and model.key_of(typed) in model.key_of(entry.name)
    ]


async def _suggest_sets(interaction: Interaction, typed: str) -> list[Choice[str]]:
    return await _suggest(interaction, typed, (SavedSet,))


async def _suggest_entries(interaction: Interaction, typed: str) -> list[Choice[str]]:
    return await _suggest(interaction, typed, (SavedRule, SavedSet))


SetOption = Annotated[str, Suggested(_suggest_sets)]


@group.command(description=local(_("Save a rule under a name (takes Manage Messages)")))
@app_commands.describe(
    name=local(_("A name of your choice, such as halving")),
    rule=local(_("A rule like n -> n-1; n-4, a description, a set like 1,3,4, or an octal code")),
)
async def rule(interaction: Interaction, name: str, rule: str) -> None:
    await Call(interaction).run(save_rule, name, rule)


@group.command(
    name="set", description=local(_("Save a set of positions under a name (takes Manage Messages)"))
)
@app_commands.describe(
    name=_NAME, positions=local(_("Such as nim 3 4 5; kayles 5 3 (default: a form, with a line each)"))
)
async def set_(interaction: Interaction, name: str, positions: str | None = None) -> None:
    if positions:
        await Call(interaction).run(_save_set, name, positions)
    else:
        await Call(interaction, Answer.FORM).run(edit, name)


@group.command(name="list", description=local(_("What this server has saved")))
async def list_(interaction: Interaction) -> None:
    await Call(interaction).run(show_page, 0)


@group.command(description=local(_("Remove a saved rule or set (takes Manage Messages)")))
@app_commands.describe(name=local(_("Which one")))
async def remove(interaction: Interaction, name: Annotated[str, Suggested(_suggest_entries)]) -> None:
    await Call(interaction).run(_remove, name)


async def save(call: Call, entry: Saved) -> None:
    guild_id = call.check_coach()
    old, names = (
        await service.save(call.app, guild_id, entry),
        await service.names_of_games(call.app, guild_id),
    )
    left_behind = []
    if isinstance(old, SavedRule) and isinstance(entry, SavedRule) and old.game != entry.game:
        left_behind = await service.sets_with(call.app, guild_id, old.game)
    heading = _("Saved as {name}", name=Code(entry.name))
    await call.private(cards.entry_card(call.say, heading, entry, names, old, left_behind))


async def save_rule(call: Call, name: str, text: str) -> None:
    call.check_coach()
    async with call.heavy():
        entry = await service.read_rule(call.app, name, text)
    await save(call, entry)


async def _save_set(call: Call, typed: str, text: str) -> None:
    guild_id, name, drafts = call.check_coach(), model.checked_name(typed), call.app.memory(service.Drafts)
    try:
        async with call.heavy():
            entry = await service.read_set(call.app, guild_id, name, text)
        await save(call, entry)
        drafts.pop(call.user, None)
    except Refusal as refusal:
        drafts[call.user] = name, text
        await call.private(cards.refused_card(call.say, refusal.text, name))


async def _show_form(call: Call, name: str, text: str) -> None:
    if len(text) > forms.LONG_FIELD:
        raise Refusal(_("That set is too long for a form. Send it with the option positions."))
    label, example = _("A game and a position on each line"), model.SET_EXAMPLE.replace("; ", "\n")
    field = forms.text_field(call, "positions", label, example, long=True, filled=text)
    await forms.show(call, _("Set {name}", name=name), action("library-form", name), field)


async def edit(call: Call, typed: str) -> None:
    guild_id, name = call.check_coach(), model.checked_name(typed)
    old, names = (
        await service.to_replace(call.app, guild_id, name),
        await service.names_of_games(call.app, guild_id),
    )
    await _show_form(call, name, cards.as_text(old, names) if old else "")


async def correct(call: Call, name: str) -> None:
    call.check_coach()
    drafted, text = call.app.memory(service.Drafts).get(call.user, ("", ""))
    await (_show_form(call, name, text) if drafted == name else edit(call, name))


async def set_from_form(call: Call, name: str) -> None:
    text = forms.text(call, "positions")
    if len(text) >= forms.LONG_FIELD:
        raise Refusal(_("That set is too long for a form. Send it with the option positions."))
    await _save_set(call, name, text)


async def show_page(call: Call, page: int) -> None:
    entries = await service.everything(call.app, call.guild_id())
    await call.page(cards.list_card(call.say, entries, page, call.is_moderator))


async def show_entry(call: Call, name: str) -> None:
    guild_id = call.check_coach()
    entry, names = (
        await service.find(call.app, guild_id, name),
        await service.names_of_games(call.app, guild_id),
    )
    if entry is None:
        raise Refusal(_("Nothing is saved as {name}. /library list shows what is.", name=quoted(name)))
    if isinstance(entry, SavedRule):
        await texts.keep(call.app, entry.game)
    await call.private(cards.entry_card(call.say, _("📚 {name}", name=Code(entry.name)), entry, names))


async def _remove(call: Call, name: str) -> None:
    guild_id = call.check_coach()
    old = await service.remove(call.app, guild_id, name)
    await call.private(cards.removed_card(call.say, old, await service.names_of_games(call.app, guild_id)))
