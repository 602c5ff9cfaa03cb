"""`/tests` and `/check`."""

import discord

from bot.analysis.model import Asking
from bot.core import forms
from bot.core.call import Call
from bot.core.cards import action
from bot.core.errors import Refusal
from bot.judging import cards, service
from bot.judging.commands.solving import Source, download, one_of
from bot.judging.model import Paste
from solver import problems
from solver.text import _

Field = discord.ui.Label[discord.ui.View]


async def tests(call: Call, problem: str, seed: int | None) -> None:
    await call.defer()
    seed = call.app.seed() % 10**6 if seed is None else seed
    async with call.heavy():
        made = await service.make_tests(call.app, problem, seed)
    await call.private(cards.tests_card(call.say, problem, seed, made))


async def check(
    call: Call, given: discord.Attachment | None, output: discord.Attachment | None, problem: str
) -> None:
    if given and output:
        await _check(call, problem, one_of(None, given) or "", one_of(None, output) or "")
    elif given or output:
        raise Refusal(_("Attach both the input and your program's output, or neither to get a form."))
    else:
        fields = [
            forms.text_field(call, "input", _("Paste the input"), long=True),
            forms.file_field(call, "input-file", _("Or attach it, if it is long")),
        ]
        await _ask_for_output(call, problem, action("check", problem), *fields)


async def check_test(call: Call, problem: str, seed: int) -> None:
    await _ask_for_output(call, problem, action("check-seed", problem, seed))


async def _ask_for_output(call: Call, problem: str, then: str, *before: Field) -> None:
    await forms.show(
        call,
        _("Check {problem}", problem=problems.get(problem).title),
        then,
        *before,
        forms.text_field(call, "output", _("Paste your program's output"), long=True),
        forms.file_field(call, "output-file", _("Or attach it, if it is long")),
    )


def _typed(call: Call, name: str) -> Source:
    return one_of(forms.text(call, name), forms.file(call, f"{name}-file")) or ""


async def check_form(call: Call, problem: str) -> None:
    await _check(call, problem, _typed(call, "input"), _typed(call, "output"))


async def check_seed(call: Call, problem: str, seed: int) -> None:
    await _check(call, problem, seed, _typed(call, "output"))


async def _check(call: Call, problem: str, given: Source | int, output: Source) -> None:
    """`given` is the input, or the seed that makes it."""
    await call.defer()
    async with call.heavy():
        if isinstance(given, int):
            given = (await service.make_tests(call.app, problem, given)).input
        paste = Paste(call.user, problem, await download(given), call.app.wall_time())
        verdict = await service.check(
            call.app, Asking(call.user, call.place.guild_id), paste, await download(output)
        )
    await call.private(await call.draw(cards.verdict_card, call.say, verdict, not call.is_guest))
