"""Solving positions in the right lane, and declining those that are at stake."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import TypeVar, TypeVarTuple

from bot.analysis.model import Asking, Judgement, Path, Reserved, ReservedPositions, Trail, judge_move, opened
from bot.boards import starts
from bot.core import texts
from bot.core.application import App
from bot.core.database import Session
from bot.core.errors import Refusal
from bot.core.players import Person
from bot.core.serving import within_memory
from bot.core.workers import SHORT_COST, Lane
from solver import games
from solver.core.budget import AllowanceSpent, within
from solver.core.explanation import Step
from solver.core.text import Text
from solver.explaining import analysis
from solver.explaining.analysis import Analysis
from solver.games.described import Described

T = TypeVar("T")
A = TypeVarTuple("A")

_REASONS_KEPT = 512
_SHORT_STEPS, LONG_STEPS = 400_000, 20_000_000
"""What one request may spend on searches that count their steps: about a tenth of a second, and five seconds."""
_COUNTED_MEGABYTES = 64
"""Rules over numbers run out of steps first. Lists can take twice as much."""


@dataclass(frozen=True)
class ReservedSource:
    """A feature's positions that must not be solved for this asker, or in front of this audience."""

    find: Callable[[App, Session, Asking], Awaitable[list[Reserved]]]


@dataclass(frozen=True)
class Contest:
    """Says why nothing may be solved for a person, while that is so. It needs no list of a position's disguises."""

    bars: Callable[[Session, Person], Awaitable[Text | None]]


@dataclass(frozen=True)
class SavedRules:
    """The games that a server has given names of its own."""

    rule_named: Callable[[Session, int, str], Awaitable[str | None]]
    by_name: Callable[[Session, int], Awaitable[dict[str, str]]]


async def game_meant(app: App, guild_id: int | None, typed: str) -> str:
    """The key of the rule that is saved under that name, or else of the game that the text states."""
    if typed in games.RULESETS:
        return typed
    async with app.db.read() as db:
        saved = await app.provided(SavedRules)[0].rule_named(db, guild_id, typed) if guild_id else None
    return saved or (await app.workers.in_thread(games.get, typed)).key


async def saved_rules(app: App, guild_id: int | None) -> dict[str, str]:
    async with app.db.read() as db:
        return await app.provided(SavedRules)[0].by_name(db, guild_id) if guild_id else {}


async def saved_name(app: App, guild_id: int | None, game: str) -> str | None:
    """What the server calls a stated game."""
    rules = {} if game in games.RULESETS else await saved_rules(app, guild_id)
    return next((name for name, rule in rules.items() if rule == game), None)


async def check_unaided(app: App, person: Person) -> None:
    """Refuses someone for whom nothing at all may be solved just now."""
    async with app.db.read() as db:
        for contest in app.provided(Contest):
            if why := await contest.bars(db, person):
                raise Refusal(why)


async def reserved_for(app: App, asking: Asking) -> ReservedPositions:
    await check_unaided(app, asking.person)
    async with app.db.read() as db:
        found = [
            stake for source in app.provided(ReservedSource) for stake in await source.find(app, db, asking)
        ]
    return await app.workers.in_thread(ReservedPositions, found) if found else ReservedPositions([])


async def check_fair(app: App, asking: Asking, game: str, position: str) -> None:
    if stakes := await reserved_for(app, asking):
        await app.workers.in_thread(stakes.check_written, game, position)


def check_typed(game: str, position: str) -> None:
    """Refuses a position that is past the solver's limits, or could mean two things. It never searches."""
    games.known(game).notation.check_plain(position)
    lane_for(game, position)


@lru_cache(maxsize=512)
def lane_for(game: str, position: str | None) -> Lane:
    """Refuses a position past the solver's limits, without searching. None stands for any random start."""
    ruleset = games.known(game)
    if isinstance(ruleset.kind, Described):  # even reading a position runs the user's own lines
        return Lane.SHORT
    parsed = starts.read_quickly(ruleset, position or ruleset.notation.example)
    cost, fits = ruleset.solver.cost(parsed), starts.of(ruleset).fits(parsed)
    if cost > SHORT_COST:
        return Lane.MATCH if fits else Lane.LONG
    return Lane.THREAD if fits and not cost else Lane.SHORT


async def run_search(app: App, game: str, position: str | None, function: Callable[[*A], T], *args: *A) -> T:
    """Runs something that solves this position, or those that follow from it."""
    if (lane := await app.workers.in_thread(lane_for, game, position)) is Lane.SHORT:
        return await run_counted(app, function, *args)
    if lane is Lane.LONG:
        return await app.workers.run(lane, partial(within, LONG_STEPS, function, *args))
    return await app.workers.run(lane, function, *args)


async def run_counted(app: App, function: Callable[[*A], T], *args: *A) -> T:
    """For work whose length shows only as it goes. What proves long starts again where it holds up nobody's press."""
    try:
        return await app.workers.run(Lane.SHORT, partial(within, _SHORT_STEPS, function, *args))
    except AllowanceSpent:
        counted = partial(within, LONG_STEPS, function, *args)
        return await app.workers.run(Lane.LONG, within_memory, _COUNTED_MEGABYTES, counted)


async def run_in_match(app: App, game: str, position: str, function: Callable[[*A], T], *args: *A) -> T:
    """The position was accepted for a match, so this is never refused, and never waits behind a long search."""
    if (lane := lane_for(game, position)) is Lane.SHORT:
        with suppress(AllowanceSpent):
            return await app.workers.run(lane, partial(within, _SHORT_STEPS, function, *args))
    return await app.workers.run(lane if lane is Lane.THREAD else Lane.MATCH, function, *args)


async def keep_to_play(app: App, found: Analysis) -> None:
    """Before a card with its Play button is shown."""
    if await app.workers.in_thread(starts.is_playable, found.game, found.position):
        await texts.keep(app, found.game, found.position)


async def keep_to_explain(app: App, found: Analysis) -> None:
    """Before its own card is shown, or one with its Why button."""
    await texts.keep_each(app, found.game, found.position)
    await keep_to_play(app, found)


async def analyze_position(app: App, game: str, position: str, played: str | None = None) -> Analysis:
    return await run_search(app, game, position, analysis.explain, game, position, played)


async def analyze_if_fair(
    app: App, asking: Asking, game: str, position: str, played: str | None = None
) -> Analysis:
    await check_fair(app, asking, game, position)
    return await analyze_position(app, game, position, played)


async def open_if_fair(
    app: App, asking: Asking, game: str, position: str, path: Path
) -> tuple[Analysis, Trail]:
    await check_fair(app, asking, game, position)
    found, trail = await run_search(app, game, position, opened, game, position, path)
    if path:
        await check_fair(app, asking, found.game, found.position)
    return found, trail


async def judge_answer(app: App, game: str, position: str, move: str) -> Judgement:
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
        reason = await run_in_match(app, game, position, analysis.explain_move, game, position, move)
        keep_reason(app, game, position, move, reason)
    return reason
