"""Answers to judge input."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar, TypeVarTuple

from bot.analysis.model import Asking
from bot.analysis.service import LONG_STEPS, reserved_for, run_counted
from bot.core.application import App
from bot.core.database import Session
from bot.core.errors import Refusal
from bot.core.players import Person
from bot.core.workers import SHORT_COST, Lane
from bot.judging.model import Paste, Pastes, check_stakes
from solver.core.budget import within
from solver.core.text import Text, _
from solver.judging import by_game, checking, explaining, problems, recognising, samples, solving, testing
from solver.judging.checking import Verdict
from solver.judging.explaining import CaseReport
from solver.judging.samples import Sample
from solver.judging.solving import Solution
from solver.judging.testing import Size, TestFile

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


async def _lane(app: App, paste: Paste) -> Lane:
    # Where the answer is a row of verdicts, a short input can ask for millions of them.
    if by_game.is_described(paste.problem):  # even reading its input runs the user's own lines
        return Lane.SHORT if paste.size <= _THREAD_BYTES else Lane.LONG
    if paste.size <= _THREAD_BYTES and problems.get(paste.problem).cost is None:
        return Lane.THREAD
    cost = await app.workers.in_thread(solving.cost, paste.problem, paste.data)
    return Lane.SHORT if cost + len(paste.output or b"") // 2 <= 2 * SHORT_COST else Lane.LONG


async def _run(app: App, problem: str, lane: Lane, function: Callable[[*A], T], *args: *A) -> T:
    """A format's own limits bound its work. A game's searches have to be counted."""
    if problem in problems.KEYS:
        return await app.workers.run(lane, function, *args)
    if lane is Lane.SHORT:
        return await run_counted(app, function, *args)
    return await app.workers.run(lane, partial(within, LONG_STEPS, function, *args))


async def _run_if_fair(app: App, asking: Asking, paste: Paste, function: Callable[[*A], T], *args: *A) -> T:
    lane = await _lane(app, paste)
    if stakes := await reserved_for(app, asking):
        await _run(app, paste.problem, lane, check_stakes, stakes, paste)
    return await _run(app, paste.problem, lane, function, *args)


async def solve(app: App, asking: Asking, paste: Paste) -> Solution:
    return await _run_if_fair(app, asking, paste, solving.solve, paste.problem, paste.data)


async def explain_case(app: App, asking: Asking, paste: Paste, number: int) -> CaseReport:
    return await _run_if_fair(app, asking, paste, explaining.explain_case, paste.problem, paste.data, number)


async def check(app: App, asking: Asking, paste: Paste) -> Verdict:
    return await _run_if_fair(
        app, asking, paste, checking.check, paste.problem, paste.data, paste.output or b"", paste.ignores_case
    )


async def try_sample(app: App, asking: Asking, paste: Paste) -> Sample:
    return await _run_if_fair(
        app, asking, paste, samples.tried, paste.problem, paste.data, paste.output or b""
    )


async def other_formats(app: App, paste: Paste) -> list[str]:
    if paste.problem not in problems.KEYS:
        return []
    lane = Lane.SHORT if len(paste.data) <= _THREAD_BYTES else Lane.LONG
    return await app.workers.run(lane, recognising.other_formats, paste.problem, paste.data)


async def other_layouts(app: App, paste: Paste) -> Text | None:
    if not by_game.is_key(paste.problem) or len(paste.data) > _THREAD_BYTES:
        return None
    return await run_counted(app, by_game.other_layouts_of_key, paste.problem, paste.data)


async def make_tests(app: App, problem: str, seed: int, size: Size) -> TestFile:
    if size is Size.LARGEST and problems.get(problem).largest_megabytes > MAX_BYTES >> 20:
        raise Refusal(
            _("That test is too large to attach here. Use nimsolve tests --largest on the command line.")
        )
    lane = Lane.LONG if size is Size.LARGEST else Lane.SHORT
    return await _run(app, problem, lane, testing.make_tests, problem, seed, size)


async def forget_pastes(app: App, _db: Session, person: Person) -> None:
    app.memory(Pastes).forget(person)
