"""Answers to judge input."""

from collections.abc import Callable
from typing import TypeVar, TypeVarTuple

from bot.domain.fairplay import check_input
from bot.domain.match import Refusal
from bot.services import fairplay
from bot.services.app import App
from bot.services.pastes import Paste
from solver import problems
from solver.problems import checking, explaining, solving, testing
from solver.problems.checking import Verdict
from solver.problems.explaining import CaseReport
from solver.problems.solving import Solution
from solver.problems.testing import TestFile
from solver.text import _

T = TypeVar("T")
A = TypeVarTuple("A")

MAX_BYTES = 4 << 20
_QUICK_BYTES = 32 << 10


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise Refusal(
            _(
                "That file is over the limit of {limit} MiB in Discord. "
                "On the command line, nimsolve takes up to 64 MiB.",
                limit=MAX_BYTES >> 20,
            )
        )


async def _run(app: App, paste: Paste, function: Callable[[*A], T], *args: *A) -> T:
    # Where the answer is a row of verdicts, a short input can ask for millions of them.
    if len(paste.data) <= _QUICK_BYTES and not problems.get(paste.problem).cost:
        return await app.workers.quick(function, *args)
    return await app.workers.apart("judge", function, *args)


async def _check_fair(app: App, paste: Paste) -> None:
    if stakes := await fairplay.stakes(app, paste.user):
        await _run(app, paste, check_input, stakes, paste.problem, paste.data)


async def solve(app: App, paste: Paste) -> Solution:
    await _check_fair(app, paste)
    return await _run(app, paste, solving.solve, paste.problem, paste.data)


async def explain_case(app: App, paste: Paste, number: int) -> CaseReport:
    await _check_fair(app, paste)
    return await _run(app, paste, explaining.explain_case, paste.problem, paste.data, number)


async def make_tests(app: App, problem: str, seed: int) -> TestFile:
    return await app.workers.apart("judge", testing.make_tests, problem, seed)


async def check(app: App, paste: Paste, output: bytes) -> Verdict:
    await _check_fair(app, paste)
    if len(output) <= _QUICK_BYTES:
        return await _run(app, paste, checking.check, paste.problem, paste.data, output)
    return await app.workers.apart("judge", checking.check, paste.problem, paste.data, output)
