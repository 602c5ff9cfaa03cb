"""Reasons, hints and reviews. None of them solves a position that the asker has at stake elsewhere."""

from bot.analysis.model import Asking
from bot.analysis.service import analyze_if_fair, analyze_position, check_unaided, reason_for
from bot.core.application import App
from bot.core.errors import Refusal
from bot.core.players import Person
from bot.matches import store
from bot.matches.model.match import Casual, Match, Stale, check_mover
from solver.core.explanation import Step
from solver.core.text import _
from solver.explaining.analysis import Analysis


async def reason_at(app: App, match: Match, ply: int | None) -> tuple[Step, ...]:
    board = match.board
    return () if ply is None else await reason_for(app, board.game, board.written(ply), board.moves[ply])


async def _analyze(app: App, match: Match, ply: int, user: Person) -> Analysis:
    """It argues for the move that was played there, if that one wins."""
    board, asking = match.board, Asking(user, match.place.guild_id)
    return await analyze_if_fair(
        app, asking, board.game, board.written(ply), board.moves[ply] if ply >= 0 else None
    )


async def hint(app: App, match: Match, user: Person, version: int) -> Analysis:
    check_mover(match, user, version)
    if not isinstance(match.occasion, Casual):
        raise Refusal(_("Only casual matches have hints."))
    if match.against_bot:
        analysis = await _analyze(app, match, -1, user)
    else:  # only its verdict is shown
        await check_unaided(app, user)
        analysis = await analyze_position(app, match.board.game, match.board.written())
    if not match.occasion.hinted:
        async with app.db.transaction() as db:
            await store.set_hinted(db, match.id)
            await store.flag_card(db, match.id)
    return analysis


async def explain(app: App, match: Match, user: Person, ply: int | None) -> Analysis | None:
    """The position that a move was played in. With no move it is the present one, unless that is still open."""
    _check_unsealed(match)
    if not match.against_bot and not match.finished:
        raise Refusal(
            _(
                "{rules} Between two people, the tables stay hidden until the match ends.",
                rules=match.board.ruleset.how_to_play,
            )
        )
    if ply is None:
        return await _analyze(app, match, -1, user) if match.finished else None
    if ply >= len(match.board.moves):
        raise Stale
    return await _analyze(app, match, ply, user)


async def review(app: App, match: Match, ply: int, user: Person) -> Analysis:
    check_reviewable(match, ply)
    return await _analyze(app, match, ply, user)


def check_reviewable(match: Match, ply: int) -> None:
    if not match.finished:
        raise Refusal(_("The review opens when the match is over."))
    _check_unsealed(match)
    if not 0 <= ply < len(match.board.moves):
        raise Stale


def _check_unsealed(match: Match) -> None:
    if match.is_sealed:
        raise Refusal(_("Others are still playing this position. The review opens when the round is over."))
