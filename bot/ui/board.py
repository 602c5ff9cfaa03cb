"""Getting a match's card onto the screen, by whichever way is open."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import TYPE_CHECKING

import discord

from bot.domain.match import GUESS, TEAM, Match, Over, Stale
from bot.domain.team import last_poll_ply
from bot.domain.turns import explained_ply
from bot.render import matches as cards
from bot.render.card import Card
from bot.render.guessing import guess_card
from bot.render.team import team_card
from bot.services import delivery, matches, nights, teaching, team
from bot.services.app import App
from bot.ui import channels
from bot.ui.call import NETWORK_ERRORS, Call

if TYPE_CHECKING:
    from bot.ui.client import NimBot


async def card_of(app: App, match: Match, tapped: str = "") -> Card:
    match = delivery.as_shown(app, match)
    if match.game == GUESS:
        return await app.workers.quick(guess_card, match)
    reason = await teaching.reason(app, match, explained_ply(match))
    if TEAM in match.players:
        own = await teaching.reason(app, match, last_poll_ply(match))
        return await app.workers.quick(team_card, match, await team.poll(app, match), own, reason)
    earlier = await matches.load(app, match.rematch_of) if match.night and match.rematch_of else None
    return await app.workers.quick(cards.match_card, match, reason, tapped, earlier)


@asynccontextmanager
async def held(call: Call, match_id: int) -> AsyncIterator[Match]:
    """The match as it is stored, with its card to ourselves. An outdated card is brought up to date."""
    async with call.bot.traffic.lock("match", match_id):
        match = await matches.load(call.app, match_id, call.place.channel_id)
        try:
            yield match
        except (Stale, Over) as refusal:
            match = await matches.load(call.app, match_id)
            if _is_on_card(call):
                await show(call, match)
            await call.private(cards.over_card(call.say, match) if match.finished else call.say(refusal.text))
        finally:
            if match.night:
                call.bot.upkeep.deliver_soon()


def _is_on_card(call: Call) -> bool:
    return call.interaction.message is not None and not call.from_private_card


async def _record(app: App, match: Match, message_id: int) -> None:
    if message_id != match.message_id or delivery.as_shown(app, match) != match:
        await delivery.posted(app, match, message_id)


async def show(call: Call, match: Match, tapped: str = "") -> None:
    """Updates the match's card, or posts a new one if it is gone."""
    match, pressed = await matches.on_card(call.app, match), call.interaction.message
    try:
        card = await card_of(call.app, match, tapped)
        if pressed and _is_on_card(call):
            await call.update(card)
            if pressed.id != match.message_id:
                await channels.edit(call.bot, match.place, match.message_id, card)
            await _record(call.app, match, match.message_id or pressed.id)
        elif match.message_id and await channels.edit(call.bot, match.place, match.message_id, card):
            await _record(call.app, match, match.message_id)
        else:
            await _record(call.app, match, await call.public(card))
            await channels.name_missing_permissions(call)
    except NETWORK_ERRORS:
        await delivery.set_behind(call.app, match)
        raise


async def post(call: Call, match: Match) -> Match:
    """A fresh card at the bottom of the channel. The old one becomes a link to it."""
    old = match.message_id
    match = await delivery.posted(call.app, match, await call.public(await card_of(call.app, match)))
    with suppress(*NETWORK_ERRORS):
        await channels.edit(call.bot, match.place, old, cards.moved_card(match))
    return match


async def catch_up(bot: "NimBot", match_id: int) -> None:
    """Redraws a card that no interaction is waiting on. A night game's is posted if there is none."""
    app = bot.app
    shown = (await matches.on_card(app, await matches.load(app, match_id))).id
    async with bot.traffic.lock("match", shown), delivery.drawing(app, "matches", match_id):
        match = await matches.load(app, shown)
        card = await card_of(app, match)
        if match.message_id and await channels.edit(bot, match.place, match.message_id, card):
            await _record(app, match, match.message_id)
        elif match.night and not match.finished:
            nonce = f"m{match.id}.{(match.message_id or match.seed) % 10**6}"
            try:
                await _record(app, match, await channels.send(bot, match.place, card, nonce))
            except discord.NotFound:
                await nights.end(app, match.night.id)  # its channel is gone
