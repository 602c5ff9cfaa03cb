"""`/describe` and `/claim`."""

from dataclasses import replace

from discord import app_commands

from bot.analysis.commands import GAME_OPTION, GameOption
from bot.analysis.model import Asking
from bot.analysis.service import game_meant, keep_to_explain, reserved_for, run_counted
from bot.core import forms, texts
from bot.core.call import Call
from bot.core.cards import action, game_handle
from bot.core.client import Interaction
from bot.core.errors import Refusal, UnknownButton
from bot.core.translator import local
from bot.describing import cards, model
from bot.describing.model import PATTERNS, Pattern
from bot.judging import service as judging
from bot.judging.model import Paste, Pastes
from bot.library.commands import save_rule
from solver import games
from solver.core.text import InputError, _
from solver.judging import by_game, claims
from solver.judging.by_game import Statement

_LONGEST_FORMULA = 1000


@app_commands.command(description=local(_("Write a problem down in a few lines, to solve, test and play it")))
@app_commands.allowed_installs(guilds=True, users=True)
@app_commands.allowed_contexts(guilds=True, dms=True, private_channels=True)
async def describe(interaction: Interaction) -> None:
    await Call(interaction).run(show_patterns)


@app_commands.command(description=local(_("Test your formula for a game, and get a counterexample")))
@app_commands.describe(
    game=GAME_OPTION, formula=local(_("A condition for a win such as n%3 != 0, or a Grundy value or a lead"))
)
@app_commands.allowed_installs(guilds=True, users=True)
@app_commands.allowed_contexts(guilds=True, dms=True, private_channels=True)
async def claim(interaction: Interaction, game: GameOption, formula: str) -> None:
    await Call(interaction).run(_claim, game, formula)


async def show_patterns(call: Call) -> None:
    await call.private(cards.patterns_card(call.say))


async def _show_form(call: Call, description: str, given: str, output: str) -> None:
    await forms.show(
        call,
        _("Describe your problem"),
        action("description"),
        forms.text_field(
            call, "description", _("The input, the moves and the answer"), long=True, filled=description
        ),
        forms.text_field(call, "input", _("The sample's input"), long=True, filled=given),
        forms.text_field(call, "output", _("The sample's output"), long=True, filled=output),
    )


def _with_comment(call: Call, pattern: Pattern) -> str:
    return f"# {call.say.plain(pattern.about)}\n{pattern.description}"


async def open_pattern(call: Call, key: str) -> None:
    if (pattern := PATTERNS.get(key)) is None:
        raise UnknownButton
    await _show_form(call, _with_comment(call, pattern), pattern.input, pattern.output)


def _if_it_fits(data: bytes | None) -> str:
    return data.decode(errors="replace") if data and len(data) < forms.LONG_FIELD else ""


async def describe_paste(call: Call, token: str) -> None:
    """For input that fits no format."""
    paste = call.app.memory(Pastes).get(token, call.user)
    pattern = await call.app.workers.in_thread(model.nearest_to, paste.data)
    await _show_form(call, _with_comment(call, pattern), _if_it_fits(paste.data), "")


async def _as_typed(call: Call, token: str, handle: str) -> Paste:
    """Once the paste is gone, a description that could be read is still known by its key."""
    try:
        return call.app.memory(Pastes).get(token, call.user)
    except Refusal:
        if not handle:
            raise Refusal(
                _("I keep a draft for 30 minutes, and that one is gone. Begin again with /describe.")
            ) from None
        return Paste(call.user, "", b"", 0, description=await texts.recall(call.app, handle))


async def reopen(call: Call, token: str, handle: str) -> None:
    paste = await _as_typed(call, token, handle)
    await _show_form(call, paste.description, _if_it_fits(paste.data), _if_it_fits(paste.output))


async def try_description(call: Call) -> None:
    typed, given, output = (forms.text(call, name) for name in ("description", "input", "output"))
    paste = Paste(call.user, "", given.encode(errors="replace"), call.app.wall_time(), description=typed)
    paste = replace(paste, output=output.encode(errors="replace"))
    try:
        if max(map(len, (given, output))) >= forms.LONG_FIELD:
            raise Refusal(
                _("The sample was cut off at {n} characters. Use a smaller one.", n=forms.LONG_FIELD)
            )
        game = await game_meant(call.app, call.place.guild_id, typed)
        paste = replace(paste, named=await call.app.workers.in_thread(by_game.key_for, game, Statement()))
        async with call.heavy():
            asking = Asking(call.user, call.place.guild_id)
            sample = await judging.try_sample(call.app, asking, paste) if given.strip() else None
    except InputError as error:
        await call.page(cards.fault_card(call.say, error.text, call.app.memory(Pastes).keep(paste)))
        return
    await texts.keep_each(call.app, game, paste.named)
    token = call.app.memory(Pastes).keep(paste)
    await call.page(await call.draw(cards.sample_card, call.say, game, paste.named, sample, token))


async def save(call: Call, token: str, handle: str) -> None:
    """A coach gives it a name, and anyone else gets a file."""
    if call.place.guild_id and call.is_moderator and not call.is_guest:
        field = forms.text_field(call, "name", _("A name of your choice, such as halving"))
        await forms.show(call, _("Save"), action("name-game", handle), field)
    else:
        await call.private(cards.file_card(call.say, (await _as_typed(call, token, handle)).description))


async def save_by_name(call: Call, handle: str) -> None:
    await save_rule(call, forms.text(call, "name"), await texts.recall(call.app, handle))


async def ask_for_a_claim(call: Call, game: str, formula: str) -> None:
    filled = await texts.recall(call.app, formula)
    field = forms.text_field(
        call, "formula", _("When is it won? Or its value, or its lead"), "n%3 != 0", long=True, filled=filled
    )
    await forms.show(
        call, _("Try a formula"), action("claim-form", game_handle(await texts.recall(call.app, game))), field
    )


async def claim_from_form(call: Call, handle: str) -> None:
    await _claim(call, await texts.recall(call.app, handle), forms.text(call, "formula"))


async def _claim(call: Call, typed: str, formula: str) -> None:
    call.hold_no_clock()
    game = await game_meant(call.app, call.place.guild_id, typed)
    (await reserved_for(call.app, Asking(call.user, call.place.guild_id))).check_claims(games.known(game))
    try:
        async with call.heavy():
            finding = await run_counted(call.app, claims.test, game, formula)
    except Refusal:
        raise
    except InputError as error:
        await texts.keep_each(call.app, game, formula[:_LONGEST_FORMULA])
        await call.private(cards.claim_fault_card(call.say, error.text, game, formula[:_LONGEST_FORMULA]))
        return
    await texts.keep_each(call.app, game, finding.formula)
    if finding.counterexample:
        await keep_to_explain(call.app, finding.counterexample.analysis)
    await call.private(await call.draw(cards.claim_card, call.say, game, finding, not call.is_guest))
