"""Reasons, hints and verdicts."""

from bot.boards import starts
from bot.domain import match as rules
from bot.domain.match import Match, Refusal, Stale
from bot.domain.turns import explained_ply
from bot.services import fairplay
from bot.services.app import App
from bot.store import matches as stored
from solver import analysis, games
from solver.analysis import Analysis
from solver.explanation import Step
from solver.text import _


async def analyze(app: App, user: int, game: str, position: str) -> Analysis:
    """For a position that a user typed, which may be far larger than a match's."""
    await fairplay.check_position(app, user, game, position)
    ruleset = games.get(game)
    if starts.of(ruleset).fits(
        parsed := ruleset.notation.parse_position(position)
    ) and not ruleset.theory.cost(parsed):
        return await app.workers.quick(analysis.analyze, game, position)
    async with app.workers.turn_of(user):
        return await app.workers.apart("judge", analysis.analyze, game, position)


async def analyze_known(app: App, game: str, position: str) -> Analysis:
    """For a position from a match."""
    return await app.workers.think(game, analysis.analyze, game, position)


async def analyze_ply(app: App, match: Match, ply: int) -> Analysis:
    return await analyze_known(app, match.game, match.notation(ply))


async def reason(app: App, match: Match, ply: int | None) -> tuple[Step, ...]:
    if ply is None:
        return ()
    return await app.workers.think(
        match.game, analysis.explain_move, match.game, match.notation(ply), match.moves[ply]
    )


async def hint(app: App, match: Match, user: int, version: int) -> Analysis:
    rules.check_mover(match, user, version)
    if match.night:
        raise Refusal(_("Night games have no hints."))
    if not match.hinted:
        async with app.db.transaction() as db:
            await stored.set_hinted(db, match.id)
    return await analyze_ply(app, match, -1)


async def explain(app: App, match: Match) -> tuple[int | None, Analysis]:
    """The move that the card explains, if any, and the position that it was played in."""
    _check_unsealed(match)
    if not match.against_bot and not match.finished:
        raise Refusal(
            _(
                "{rules} Between two people, the tables stay hidden until the match ends.",
                rules=match.ruleset.rules,
            )
        )
    ply = explained_ply(match)
    return ply, await analyze_ply(app, match, -1 if ply is None else ply)


def check_reviewable(match: Match, ply: int) -> None:
    if not match.finished:
        raise Refusal(_("The review opens when the match is over."))
    _check_unsealed(match)
    if not 0 <= ply < len(match.marks):
        raise Stale


def _check_unsealed(match: Match) -> None:
    if match.night and match.night.sealed:
        raise Refusal(_("Others are still playing this position. The review opens when the round is over."))
