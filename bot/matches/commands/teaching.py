"""Hint, Explain and Review."""

from bot.analysis.service import keep_to_explain
from bot.core.call import Call
from bot.core.cards import Card
from bot.matches.cards.review import review_card
from bot.matches.cards.teaching import TABLE_HINT, explanation_card, hint_card, nothing_to_explain_card
from bot.matches.commands import showing
from bot.matches.commands.playing import start
from bot.matches.model.match import Match
from bot.matches.model.turns import explained_ply
from bot.matches.service import teaching
from bot.matches.service.playing import Request, load_match, load_to_review


async def hint(call: Call, match_id: int, version: int, step: int) -> None:
    await _show_hint(call, match_id, version, step, 0)


async def turn_hint(call: Call, match_id: int, version: int, page: int) -> None:
    await _show_hint(call, match_id, version, TABLE_HINT, page)


async def _show_hint(call: Call, match_id: int, version: int, step: int, page: int) -> None:
    async with showing.held(call, match_id) as match:
        analysis = await teaching.hint(call.app, match, call.user, version)
        await keep_to_explain(call.app, analysis)
        await call.page(await call.draw(hint_card, call.say, match, analysis, step, page))


async def explain(call: Call, match_id: int) -> None:
    match = await load_match(call.app, match_id, call.place.channel_id)
    await call.private(await _explanation(call, match, explained_ply(match), 0))


async def turn_explanation(call: Call, match_id: int, ply: int, page: int) -> None:
    match = await load_match(call.app, match_id, call.place.channel_id)
    await call.page(await _explanation(call, match, None if ply < 0 else ply, page))


async def _explanation(call: Call, match: Match, ply: int | None, page: int) -> Card:
    analysis = await teaching.explain(call.app, match, call.user, ply)
    if analysis is None:
        return nothing_to_explain_card(call.say, match)
    await keep_to_explain(call.app, analysis)
    reason = await teaching.reason_at(call.app, match, ply)
    return await call.draw(explanation_card, call.say, match, ply, analysis, reason, page)


async def review(call: Call, match_id: int, ply: int) -> None:
    await call.page(await review_page(call, match_id, ply))


async def review_page(call: Call, match_id: int, ply: int) -> Card:
    match = await load_to_review(call.app, match_id, call.place.channel_id, call.user)
    analysis = await teaching.review(call.app, match, ply, call.user)
    reason = await teaching.reason_at(call.app, match, ply)
    await keep_to_explain(call.app, analysis)
    return await call.draw(review_card, call.say, match, ply, analysis, reason)


async def retry(call: Call, match_id: int, ply: int) -> None:
    match = await load_to_review(call.app, match_id, call.place.channel_id, call.user)
    teaching.check_reviewable(match, ply)
    await start(call, Request(match.board.game, match.board.written(ply), level=match.level))
