"""Getting a match's card onto the screen, by whichever way is open."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import TYPE_CHECKING

import discord

from bot.domain.match import GUESS, Match, Over, Stale
from bot.domain.turns import explained_ply
from bot.render import matches as cards
from bot.render.card import Card
from bot.render.guessing import guess_card
from bot.services import delivery, matches, teaching
from bot.services.app import App
from bot.ui import channels
from bot.ui.call import Call

if TYPE_CHECKING:
    from bot.ui.client import NimBot


async def card_of(app: App, match: Match, tapped: str = "") -> Card:
    if match.game == GUESS:
        return await app.workers.quick(guess_card, match)
    reason = await teaching.reason(app, match, explained_ply(match))
    return await app.workers.quick(cards.match_card, match, reason, tapped)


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


def _is_on_card(call: Call) -> bool:
    return call.interaction.message is not None and not call.from_private_card


async def show(call: Call, match: Match, tapped: str = "") -> Match:
    """Updates the match's card, or posts a new one if it is gone."""
    pressed = call.interaction.message
    try:
        card = await card_of(call.app, match, tapped)
        if pressed and _is_on_card(call):
            await call.update(card)
            if match.message_id is None:
                return await delivery.posted(call.app, match, pressed.id)
            if pressed.id != match.message_id:
                await channels.edit(call.bot, match.place, match.message_id, card)
        elif not await channels.edit(call.bot, match.place, match.message_id, card):
            match = await delivery.posted(call.app, match, await call.public(card))
            await channels.name_missing_permissions(call)
    except (discord.HTTPException, OSError):
        await delivery.set_behind(call.app, match, True)
        raise
    return match


async def post(call: Call, match: Match) -> Match:
    """A fresh card at the bottom of the channel. The old one becomes a link to it."""
    old = match.message_id
    match = await delivery.posted(call.app, match, await call.public(await card_of(call.app, match)))
    with suppress(discord.HTTPException, OSError):
        await channels.edit(call.bot, match.place, old, cards.moved_card(match))
    return match


async def catch_up(bot: "NimBot", match_id: int) -> None:
    """Redraws a card that no interaction is waiting on."""
    async with bot.traffic.lock("match", match_id):
        match = await matches.load(bot.app, match_id)
        if match.message_id:
            await channels.edit(bot, match.place, match.message_id, await card_of(bot.app, match))
        await delivery.set_behind(bot.app, match, False)
