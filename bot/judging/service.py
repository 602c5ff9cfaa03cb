"""Answers to judge input."""

from collections.abc import Callable
from typing import TypeVar, TypeVarTuple

from bot.analysis.model import Asking
from bot.analysis.service import stakes_for
from bot.core.application import App
from bot.core.database import Session
from bot.core.errors import Refusal
from bot.core.players import Person
from bot.core.workers import SHORT_COST, Lane
from bot.judging.model import Paste, Pastes, check_stakes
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
_THREAD_BYTES = 32 << 10


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise Refusal(
            _(
                "That file is over the limit of {limit} MiB in Discord. "
                "On the command line, nimsolve takes up to 64 MiB.",
                limit=MAX_BYTES >> 20,
            )
        )


async def _lane(app: App, paste: Paste, output: bytes = b"") -> Lane:
    # Where the answer is a row of verdicts, a short input can ask for millions of them.
    if len(paste.data) + len(output) <= _THREAD_BYTES and problems.get(paste.problem).cost is None:
        return Lane.THREAD
    cost = await app.workers.in_thread(solving.cost, paste.problem, paste.data)
    return Lane.SHORT if cost + len(output) // 2 <= 2 * SHORT_COST else Lane.LONG


async def _run_if_fair(
    app: App, asking: Asking, paste: Paste, lane: Lane, function: Callable[[*A], T], *args: *A
) -> T:
    if stakes := await stakes_for(app, asking):
        await app.workers.run(lane, check_stakes, stakes, paste)
    return await app.workers.run(lane, function, *args)


async def solve(app: App, asking: Asking, paste: Paste) -> Solution:
    return await _run_if_fair(
        app, asking, paste, await _lane(app, paste), solving.solve, paste.problem, paste.data
    )


async def explain_case(app: App, asking: Asking, paste: Paste, number: int) -> CaseReport:
    lane = await _lane(app, paste)
    return await _run_if_fair(
        app, asking, paste, lane, explaining.explain_case, paste.problem, paste.data, number
    )


async def check(app: App, asking: Asking, paste: Paste, output: bytes) -> Verdict:
    lane = await _lane(app, paste, output)
    return await _run_if_fair(app, asking, paste, lane, checking.check, paste.problem, paste.data, output)


async def make_tests(app: App, problem: str, seed: int) -> TestFile:
    return await app.workers.run(Lane.SHORT, testing.make_tests, problem, seed)


async def forget_pastes(app: App, _db: Session, person: Person) -> None:
    app.memory(Pastes).forget(person)
