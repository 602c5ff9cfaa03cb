"""Solving positions in the right lane, and declining those that are at stake."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import TypeVar, TypeVarTuple

from bot.analysis.model import Asking, Attempt, Stake, Stakes, judge_move
from bot.boards import starts
from bot.core.application import App
from bot.core.database import Session
from bot.core.workers import SHORT_COST, Lane
from solver import analysis, games
from solver.analysis import Analysis
from solver.explanation import Step

T = TypeVar("T")
A = TypeVarTuple("A")

_REASONS_KEPT = 512


@dataclass(frozen=True)
class StakeSource:
    """A feature's positions that must not be solved for this asker, or in front of this audience."""

    find: Callable[[App, Session, Asking], Awaitable[list[Stake]]]


async def stakes_for(app: App, asking: Asking) -> Stakes:
    async with app.db.read() as db:
        found = [
            stake for source in app.provided(StakeSource) for stake in await source.find(app, db, asking)
        ]
    return Stakes(found)


async def check_fair(app: App, asking: Asking, game: str, position: str) -> None:
    ruleset = games.get(game)
    (await stakes_for(app, asking)).check(ruleset, ruleset.notation.parse_position(position))


def lane_for(game: str, position: str | None) -> Lane:
    """Refuses a position past the solver's limits, without searching. None stands for any random start."""
    ruleset = games.get(game)
    parsed = ruleset.notation.parse_position(position or ruleset.notation.example)
    cost, fits = ruleset.theory.cost(parsed), starts.of(ruleset).fits(parsed)
    if cost > SHORT_COST:
        return Lane.MATCH if fits else Lane.LONG
    return Lane.THREAD if fits and not cost else Lane.SHORT


async def run_search(app: App, game: str, position: str | None, function: Callable[[*A], T], *args: *A) -> T:
    """Runs something that solves this position, or those that follow from it."""
    return await app.workers.run(lane_for(game, position), function, *args)


async def analyze_position(app: App, game: str, position: str, played: str | None = None) -> Analysis:
    return await run_search(app, game, position, analysis.explain, game, position, played)


async def analyze_if_fair(
    app: App, asking: Asking, game: str, position: str, played: str | None = None
) -> Analysis:
    await check_fair(app, asking, game, position)
    return await analyze_position(app, game, position, played)


async def judge_answer(app: App, game: str, position: str, move: str) -> Attempt:
    return await run_search(app, game, position, judge_move, game, position, move)


class _Reasons(dict[tuple[str, str, str], tuple[Step, ...]]):
    """Every tap redraws a card with its last move's reason, and must not queue for a search to do so."""


def keep_reason(app: App, game: str, position: str, move: str, reason: tuple[Step, ...]) -> None:
    reasons = app.memory(_Reasons)
    reasons[game, position, move] = reason
    if len(reasons) > _REASONS_KEPT:
        del reasons[next(iter(reasons))]


async def reason_for(app: App, game: str, position: str, move: str) -> tuple[Step, ...]:
    reason = app.memory(_Reasons).get((game, position, move))
    if reason is None:
        reason = await run_search(app, game, position, analysis.explain_move, game, position, move)
        keep_reason(app, game, position, move, reason)
    return reason
