"""Commands and presses for judge input."""

import discord

from bot.domain.match import Refusal
from bot.render import judging as cards
from bot.render.card import File, action, mention
from bot.render.language import Voice
from bot.services import judging, settings
from bot.services.pastes import Paste
from bot.ui import forms
from bot.ui.call import Call
from bot.ui.presses import press
from solver import problems
from solver.text import _, quoted

Source = str | discord.Attachment


def one_of(text: str | None, file: discord.Attachment | None) -> Source | None:
    if file and text and text.strip():
        raise Refusal(_("I got both text and a file. Send only one of them."))
    if file:
        judging.check_size(file.size)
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


@press("solve")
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
    async with call.app.workers.turn_of(call.user):
        paste = Paste(call.user, problem, await download(source), call.app.now())
        solution = await judging.solve(call.app, paste)
        card = await call.draw(cards.solution_card, call.say, problem, solution, call.app.pastes.keep(paste))
    if any(
        isinstance(block, File) and len(block.data) > call.interaction.filesize_limit for block in card.blocks
    ):
        raise Refusal(_("The output is too large to attach here. Use nimsolve on the command line."))
    await call.private(card)


@press("case")
async def case(call: Call, token: str, number: int) -> None:
    paste = call.app.pastes.get(token, call.user)
    async with call.app.workers.turn_of(call.user):
        report = await judging.explain_case(call.app, paste, number)
    await call.private(await call.draw(cards.case_card, call.say, report, token, not call.is_guest))


@press("which-case", form=True)
async def which_case(call: Call, token: str) -> None:
    call.app.pastes.get(token, call.user)
    field = forms.text_field(call, "number", _("The case's number"))
    await forms.show(call, _("Explain a case"), action("case-form", token), field)


@press("case-form")
async def case_form(call: Call, token: str) -> None:
    typed = forms.text(call, "number").strip()
    if not (typed.isascii() and typed.isdigit() and len(typed) < 10):
        raise Refusal(_("The input has no case {case}.", case=quoted(typed)))
    await case(call, token, int(typed))


@press("share")
async def share(call: Call, token: str, number: int) -> None:
    """Posts the output, or with a number that case, for everyone."""
    paste = call.app.pastes.get(token, call.user)
    say, sharer = Voice(await settings.shared_language(call.app, call.place)), f" · {mention(call.user)}"
    async with call.app.workers.turn_of(call.user):
        if number:
            report = await judging.explain_case(call.app, paste, number)
            card = await call.draw(cards.case_card, say, report, None, not call.is_guest, sharer)
        else:
            card = await call.draw(
                cards.solution_card, say, paste.problem, await judging.solve(call.app, paste), None, sharer
            )
    await call.public(card)
