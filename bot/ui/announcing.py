"""Posting what a game night has queued: its cards, pairings, standings and recap, in order."""

from typing import TYPE_CHECKING

import discord

from bot.domain.night import Format, Kind, Night, Notice, Phase, playing
from bot.render import nights as cards
from bot.render.card import Card
from bot.services import delivery, matches, nights, standings, teaching
from bot.ui import board, channels

if TYPE_CHECKING:
    from bot.ui.client import NimBot


async def catch_up(bot: "NimBot", night_id: int) -> None:
    try:
        while notice := await delivery.next_notice(bot.app, night_id):
            await _post(bot, await nights.load(bot.app, night_id), notice)
            await delivery.drop_notices(bot.app, night_id, notice.id)
    except discord.HTTPException as error:
        # A missing permission may yet be granted, but a deleted channel will not come back.
        done = (await nights.load(bot.app, night_id)).phase is Phase.DONE
        if not (isinstance(error, discord.NotFound) or (done and channels.is_closed_to_us(error))):
            raise
        if not done:
            await nights.end(bot.app, night_id)
        await delivery.drop_notices(bot.app, night_id)
    finally:
        await _redraw_lobby(bot, night_id)


async def lobby_card(bot: "NimBot", night: Night) -> Card:
    return cards.lobby_card(night, await standings.entrants(bot.app, night))


async def _redraw_lobby(bot: "NimBot", night_id: int) -> None:
    async with delivery.drawing(bot.app, "nights", night_id) as behind:
        if behind:
            night = await nights.load(bot.app, night_id)
            await channels.edit(bot, night.place, night.message_id, await lobby_card(bot, night))


async def _post(bot: "NimBot", night: Night, notice: Notice) -> None:
    app, pinged = bot.app, []
    if notice.kind is Kind.ROUND:
        games, bye = await standings.pairings(app, notice)
        for game in games:
            if game.message_id is None:
                await board.catch_up(bot, game.id)
        games = [await matches.on_card(app, await matches.load(app, game.id)) for game in games]
        voters = playing(await standings.entrants(app, night)) if night.format is Format.TEAM else []
        card = cards.round_card(night, notice, games, bye, voters)
        pinged = [
            user
            for user in [*voters, bye, *(user for game in games for user in game.players)]
            if user and user > 0
        ]
    elif notice.kind is Kind.STANDINGS:
        card = cards.break_card(
            night, notice, await standings.of_night(app, night), await standings.entrants(app, night)
        )
    elif notice.kind is Kind.RECAP:
        card = cards.recap_card(
            night, await standings.of_night(app, night), len(await standings.missed(app, night))
        )
    elif shown := (await standings.missed(app, night))[notice.page :]:
        analysis = await teaching.analyze_known(app, shown[0].game, shown[0].position)
        card = await app.workers.quick(cards.missed_card, night, shown[0], analysis)
    else:
        return
    await channels.send(bot, night.place, card, f"n{notice.id}.{night.seed % 10**6}", pinged)
