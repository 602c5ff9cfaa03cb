"""Commands and presses for judge input."""

import discord

from bot.analysis.model import Asking, Audience
from bot.core import forms, guilds
from bot.core.call import Call
from bot.core.cards import File, action, mention
from bot.core.errors import Refusal
from bot.core.language import Voice
from bot.judging import cards, service
from bot.judging.model import Paste, Pastes
from solver import problems
from solver.text import _, quoted

Source = str | discord.Attachment


def one_of(text: str | None, file: discord.Attachment | None) -> Source | None:
    if file and text and text.strip():
        raise Refusal(_("I got both text and a file. Send only one of them."))
    if file:
        service.check_size(file.size)
    return file or text or None


async def download(source: Source) -> bytes:
    if isinstance(source, str):
        return source.encode(errors="replace")
    try:
        return await source.read()
    except discord.HTTPException:
        raise Refusal(
            _("I could not download {name}. Attach it again.", name=quoted(source.filename))
        ) from None


async def solve(call: Call, text: str | None, file: discord.Attachment | None, problem: str) -> None:
    if source := one_of(text, file):
        await _solve(call, source, problem)
        return
    await forms.show(
        call,
        _("Solve {problem}", problem=problems.get(problem).title),
        action("solve", problem),
        forms.text_field(call, "input", _("Paste the input"), long=True),
        forms.file_field(call, "file", _("Or attach it, if it is long")),
    )


async def solve_form(call: Call, problem: str) -> None:
    await _solve(call, one_of(forms.text(call, "input"), forms.file(call, "file")) or "", problem)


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
    await _solve(call, source or "", problems.DEFAULT)


async def _solve(call: Call, source: Source, problem: str) -> None:
    await call.defer()
    async with call.heavy():
        paste = Paste(call.user, problem, await download(source), call.app.wall_time())
        solution = await service.solve(call.app, Asking(call.user, call.place.guild_id), paste)
        card = await call.draw(
            cards.solution_card, call.say, problem, solution, call.app.memory(Pastes).keep(paste)
        )
    if any(
        isinstance(block, File) and len(block.data) > call.interaction.filesize_limit for block in card.blocks
    ):
        raise Refusal(_("The output is too large to attach here. Use nimsolve on the command line."))
    await call.private(card)


async def case(call: Call, token: str, number: int) -> None:
    paste = call.app.memory(Pastes).get(token, call.user)
    async with call.heavy():
        report = await service.explain_case(call.app, Asking(call.user, call.place.guild_id), paste, number)
    await call.private(await call.draw(cards.case_card, call.say, report, token, not call.is_guest))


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
    paste = call.app.memory(Pastes).get(token, call.user)
    say, sharer = Voice(await guilds.shared_language(call.app, call.place)), f" · {mention(call.user)}"
    asking = Asking(call.user, call.place.guild_id, Audience.CHANNEL)
    async with call.heavy():
        if number:
            report = await service.explain_case(call.app, asking, paste, number)
            card = await call.draw(cards.case_card, say, report, None, not call.is_guest, sharer)
        else:
            card = await call.draw(
                cards.solution_card,
                say,
                paste.problem,
                await service.solve(call.app, asking, paste),
                None,
                sharer,
            )
    await call.public(card)
