"""What a user sends to the judge tools: text or a file, for a problem that they named or left out."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import discord

from bot.analysis.service import game_meant
from bot.core import forms, texts
from bot.core.call import Call
from bot.core.cards import game_handle, lines
from bot.core.errors import Answered, Refusal
from bot.judging import cards, service
from bot.judging.model import ASSUMED, Choosing, Paste, Pastes
from solver.core.text import InputError, Text, _, is_about_a_rule, quoted
from solver.judging import by_game, problems

Source = str | discord.Attachment

_OPTION_LENGTH, _TRIMMED = 6000, 2
"""A field that is full may have lost some white space from its end."""
_TITLE_LENGTH = 30


def one_of(text: str | None, file: discord.Attachment | None, room: int = _OPTION_LENGTH) -> Source | None:
    if file and text and text.strip():
        raise Refusal(_("I got both text and a file. Send only one of them."))
    if file:
        service.check_size(file.size)
    if text and len(text) >= room - _TRIMMED:
        raise Refusal(
            _(
                "That field holds only {n} characters, so your text was probably cut off. Attach it as a file.",
                n=room,
            )
        )
    return file or text or None


def from_form(call: Call, text_field: str, file_field: str) -> Source:
    return one_of(forms.text(call, text_field), forms.file(call, file_field), forms.LONG_FIELD) or ""


async def download(source: Source) -> bytes:
    if isinstance(source, str):
        return source.encode(errors="replace")
    try:
        return await source.read()
    except discord.HTTPException:
        raise Refusal(
            _("I could not download {name}. Attach it again.", name=quoted(source.filename))
        ) from None


async def problem_meant(call: Call, choosing: Choosing) -> str:
    game = choosing.game and await game_meant(call.app, call.place.guild_id, choosing.game)
    return await call.app.workers.in_thread(choosing._replace(game=game).key)


async def handle_for(call: Call, choosing: Choosing) -> str:
    await texts.keep(call.app, key := await problem_meant(call, choosing))
    return game_handle(key)


def form_title(call: Call, problem: str) -> str:
    if by_game.is_described(problem):
        return call.say.plain(cards.DESCRIBED)
    return problems.get(problem or problems.DEFAULT).title[:_TITLE_LENGTH]


@asynccontextmanager
async def offering_other_formats(call: Call, paste: Paste) -> AsyncIterator[None]:
    """Input that is refused may be for another problem. Those that it fits are a tap away, and never taken unasked."""
    try:
        yield
    except Refusal:
        raise
    except InputError as error:
        if is_about_a_rule(error.text):
            raise
        if layouts := await service.other_layouts(call.app, paste):
            await call.private(lines(call.say(error.text), call.say(layouts)))
            raise Answered from error
        fitting = await service.other_formats(call.app, paste)
        if not fitting and paste.named != ASSUMED:
            raise
        token = call.app.memory(Pastes).keep(paste)
        await call.private(cards.refusal_card(call.say, error.text, paste, fitting, token))
        raise Answered from error


async def other_formats_if(call: Call, paste: Paste, warnings: tuple[Text, ...]) -> list[str]:
    return await service.other_formats(call.app, paste) if warnings else []
