"""`/tests` and `/check`."""

from dataclasses import replace

import discord

from bot.analysis.model import Asking
from bot.analysis.service import check_unaided, keep_to_play
from bot.core import forms, texts
from bot.core.call import Call
from bot.core.cards import action
from bot.core.errors import Refusal
from bot.judging import cards, service
from bot.judging.commands import sources
from bot.judging.commands.sources import Source, download, one_of
from bot.judging.model import Choosing, Paste, Pastes
from solver.core.text import _
from solver.judging import problems
from solver.judging.testing import Size

Field = discord.ui.Label[discord.ui.View]


async def tests(call: Call, choosing: Choosing, seed: int | None, size: Size) -> None:
    await call.defer()
    await _send_tests(call, await sources.problem_meant(call, choosing) or problems.DEFAULT, seed, size)


async def tests_of(call: Call, handle: str) -> None:
    await _send_tests(call, await texts.recall(call.app, handle), None, Size.STRONG)


async def _send_tests(call: Call, problem: str, seed: int | None, size: Size) -> None:
    await check_unaided(call.app, call.user)
    seed = call.app.seed() % 10**6 if seed is None else seed
    async with call.heavy():
        made = await service.make_tests(call.app, problem, seed, size)
    await texts.keep(call.app, problem)
    await call.private(cards.tests_card(call.say, problem, seed, size, made))


async def check(
    call: Call,
    given: discord.Attachment | None,
    output: discord.Attachment | None,
    choosing: Choosing,
    ignores_case: bool,
) -> None:
    if given and output:
        await _check(
            call,
            await sources.problem_meant(call, choosing),
            one_of(None, given) or "",
            one_of(None, output) or "",
            ignores_case,
        )
    elif given or output:
        raise Refusal(_("Attach both the input and your program's output, or neither to get a form."))
    else:
        await _ask_for_both(
            call, "check-any-case" if ignores_case else "check", await sources.handle_for(call, choosing)
        )


async def ask_for_both(call: Call, handle: str) -> None:
    await _ask_for_both(call, "check", handle)


async def _ask_for_both(call: Call, verb: str, handle: str) -> None:
    await _ask_for_output(
        call,
        await texts.recall(call.app, handle),
        action(verb, handle),
        forms.text_field(call, "input", _("Paste the input"), long=True),
        forms.file_field(call, "input-file", _("Or attach it, if it is long")),
    )


async def ask_for_test_output(call: Call, handle: str, seed: int) -> None:
    await _ask_for_output(call, await texts.recall(call.app, handle), action("output-form", handle, seed))


async def check_test(call: Call, problem: str, seed: int) -> None:
    """A button of this verb stands under a test that may have broken its statement, and cannot be made again."""
    if problem == "cses-sticks":
        raise Refusal(
            _("That test lacked the move 1, which the statement promises. Take a new one with /tests.")
        )
    await ask_for_test_output(call, problem, seed)


async def _ask_for_output(call: Call, problem: str, then: str, *before: Field) -> None:
    await forms.show(
        call,
        _("Check {problem}", problem=sources.form_title(call, problem)),
        then,
        *before,
        forms.text_field(call, "output", _("Paste your program's output"), long=True),
        forms.file_field(call, "output-file", _("Or attach it, if it is long")),
    )


def _typed(call: Call, name: str) -> Source:
    return sources.from_form(call, name, f"{name}-file")


async def check_form(call: Call, handle: str) -> None:
    await _check(call, await texts.recall(call.app, handle), _typed(call, "input"), _typed(call, "output"))


async def check_form_in_any_case(call: Call, handle: str) -> None:
    problem = await texts.recall(call.app, handle)
    await _check(call, problem, _typed(call, "input"), _typed(call, "output"), ignores_case=True)


async def check_again_in_any_case(call: Call, token: str) -> None:
    paste = call.app.memory(Pastes).get(token, call.user)
    async with call.heavy():
        await check_paste(call, replace(paste, ignores_case=True))


async def check_seed(call: Call, handle: str, seed: int) -> None:
    await _check(call, await texts.recall(call.app, handle), seed, _typed(call, "output"))


async def _check(
    call: Call, problem: str, given: Source | int, output: Source, ignores_case: bool = False
) -> None:
    """`given` is the input, or the seed that makes it."""
    await call.defer()
    async with call.heavy():
        if isinstance(given, int):
            given = (await service.make_tests(call.app, problem, given, Size.STRONG)).input
        await check_paste(
            call,
            Paste(
                call.user,
                problem,
                await download(given),
                call.app.wall_time(),
                await download(output),
                ignores_case,
            ),
        )


async def check_paste(call: Call, paste: Paste) -> None:
    async with sources.offering_other_formats(call, paste):
        verdict = await service.check(call.app, Asking(call.user, call.place.guild_id), paste)
    if verdict.smallest and verdict.smallest.analysis:
        await keep_to_play(call.app, verdict.smallest.analysis)
    fitting = await sources.other_formats_if(call, paste, verdict.warnings)
    offer = (
        cards.offer_blocks(call.say, paste, fitting, call.app.memory(Pastes).keep(paste)) if fitting else []
    )
    if verdict.has_other_capitals:
        offer.append(cards.ignore_case_row(call.say, call.app.memory(Pastes).keep(paste)))
    case = verdict.smallest and Paste(call.user, paste.problem, verdict.smallest.text.encode(), paste.at)
    token = call.app.memory(Pastes).keep(case) if case else ""
    await call.private(
        await call.draw(cards.verdict_card, call.say, verdict, token, not call.is_guest, offer)
    )
