"""Commands and presses for judge input."""

from dataclasses import replace

import discord

from bot.analysis.model import Asking, Audience
from bot.analysis.service import keep_to_play
from bot.core import forms, guilds, texts
from bot.core.call import Call
from bot.core.cards import Card, File, action, link, mention
from bot.core.errors import Refusal
from bot.core.language import Voice
from bot.judging import cards, service
from bot.judging.commands import checking, sources
from bot.judging.commands.sources import Source, download, one_of
from bot.judging.model import ASSUMED, Choosing, Paste, Pastes
from solver.core.text import _, quoted
from solver.judging import problems


async def solve(call: Call, text: str | None, file: discord.Attachment | None, choosing: Choosing) -> None:
    if source := one_of(text, file):
        await _solve(call, source, await sources.problem_meant(call, choosing))
        return
    await ask_for_input(call, await sources.handle_for(call, choosing))


async def ask_for_input(call: Call, handle: str) -> None:
    await forms.show(
        call,
        _("Solve {problem}", problem=sources.form_title(call, await texts.recall(call.app, handle))),
        action("solve", handle),
        forms.text_field(call, "input", _("Paste the input"), long=True),
        forms.file_field(call, "file", _("Or attach it, if it is long")),
    )


async def solve_form(call: Call, handle: str) -> None:
    await _solve(call, sources.from_form(call, "input", "file"), await texts.recall(call.app, handle))


async def solve_message(call: Call, chosen: discord.Message) -> None:
    """A long paste becomes an attachment, and then any text beside it is only chat."""
    message = chosen.message_snapshots[0] if chosen.message_snapshots else chosen  # if it was forwarded
    files = [
        file for file in message.attachments if not (file.content_type or "").startswith(("image", "video"))
    ]
    if len(files) > 1:
        raise Refusal(_("That message has several files. Send the input alone with /solve."))
    source = (
        one_of(None, files[0])
        if files
        else message.content or one_of(None, next(iter(message.attachments), None))
    )
    await _solve(call, source or "", ASSUMED)


async def _solve(call: Call, source: Source, problem: str) -> None:
    await call.defer()
    async with call.heavy():
        await _solve_paste(call, Paste(call.user, problem, await download(source), call.app.wall_time()))


async def read_as(call: Call, token: str, problem: str) -> None:
    paste = replace(call.app.memory(Pastes).get(token, call.user), named=problems.get(problem).key)
    async with call.heavy():
        await (_solve_paste if paste.output is None else checking.check_paste)(call, paste)


async def _solve_paste(call: Call, paste: Paste) -> None:
    async with sources.offering_other_formats(call, paste):
        solution = await service.solve(call.app, Asking(call.user, call.place.guild_id), paste)
    token = call.app.memory(Pastes).keep(paste)
    offer = cards.offer_blocks(
        call.say, paste, await sources.other_formats_if(call, paste, solution.cautions), token
    )
    card = await call.draw(cards.solution_card, call.say, paste.problem, solution, token, "", offer)
    if any(
        isinstance(block, File) and len(block.data) > call.interaction.filesize_limit for block in card.blocks
    ):
        raise Refusal(_("The output is too large to attach here. Use nimsolve on the command line."))
    await call.private(card)


async def case(call: Call, token: str, number: int) -> None:
    await call.private(await _case_card(call, token, number, 0))


async def turn_case(call: Call, token: str, number: int, page: int) -> None:
    await call.page(await _case_card(call, token, number, page))


async def _case_card(call: Call, token: str, number: int, page: int) -> Card:
    paste = call.app.memory(Pastes).get(token, call.user)
    async with call.heavy():
        report = await service.explain_case(call.app, Asking(call.user, call.place.guild_id), paste, number)
    if report.analysis:
        await keep_to_play(call.app, report.analysis)
    return await call.draw(cards.case_card, call.say, report, token, not call.is_guest, page)


async def which_case(call: Call, token: str) -> None:
    call.app.memory(Pastes).get(token, call.user)
    field = forms.text_field(call, "number", _("The case's number"))
    await forms.show(call, _("Explain a case"), action("case-form", token), field)


async def case_form(call: Call, token: str) -> None:
    typed = forms.text(call, "number").strip()
    if not (typed.isascii() and typed.isdigit() and len(typed) < 10):
        raise Refusal(_("The input has no case {case}.", case=quoted(typed)))
    await case(call, token, int(typed))


async def share(call: Call, token: str, number: int) -> None:
    """Posts the output, or with a number that case, for everyone."""
    pastes = call.app.memory(Pastes)
    async with call.app.lock("share", token):
        paste = pastes.get(token, call.user)
        if message_id := pastes.shared_as(token, number):
            await call.tell(_("You have shared that [already]({link}).", link=link(call.place, message_id)))
        else:
            pastes.note_shared(token, number, await call.public(await _shared_card(call, paste, number)))


async def _shared_card(call: Call, paste: Paste, number: int) -> Card:
    say, sharer = Voice(await guilds.shared_language(call.app, call.place)), f" · {mention(call.user)}"
    asking = Asking(call.user, call.place.guild_id, Audience.CHANNEL)
    async with call.heavy():
        if number:
            report = await service.explain_case(call.app, asking, paste, number)
            return await call.draw(cards.shared_case_card, say, report, not call.is_guest, sharer)
        solution = await service.solve(call.app, asking, paste)
        return await call.draw(cards.solution_card, say, paste.problem, solution, None, sharer)
