"""The record of which of a night's messages are posted where, and which are due."""

from bot.core import redraws
from bot.core.application import App
from bot.core.database import Session
from bot.core.errors import ChannelGone, Unreachable
from bot.matches.store import flag_card
from bot.nights.model import transitions
from bot.nights.model.night import Closing, Night, Phase
from bot.nights.model.notices import KEPT_TRUE, Kind, Notice, pairings_on_page
from bot.nights.service import opening, race_rounds, rounds
from bot.nights.store import nights, notices


async def due_notices(app: App) -> list[Notice]:
    """Every redraw, and each night's next post. A round's page waits for the cards that it links to."""
    async with app.db.read() as db:
        due, posting = [], set()
        for notice in await notices.to_draw(db):
            if notice.message_id:
                due.append(notice)
            elif notice.night_id not in posting:
                posting.add(notice.night_id)
                if notice.kind is not Kind.ROUND or await _has_its_cards(db, notice):
                    due.append(notice)
    return due


async def _has_its_cards(db: Session, notice: Notice) -> bool:
    return await nights.have_cards(db, notice.night_id, notice.round, pairings_on_page(notice))


async def begin_drawing(app: App, notice_id: int) -> Notice | None:
    """The notice, if it is still due."""
    async with app.db.transaction() as db:
        is_due = await redraws.begin_drawing(db, notices.TABLE, notice_id)
        return await notices.find(db, notice_id) if is_due else None


async def end_drawing(app: App, notice: Notice, message_id: int | None) -> None:
    """`message_id` is None if it turned out to have nothing to say."""
    async with app.db.transaction() as db:
        if message_id and notice.kind in KEPT_TRUE:
            if notice.message_id is None:
                await notices.set_message(db, notice.id, message_id)
            redraws.end_drawing(db, notices.TABLE, notice.id)
        else:
            await notices.drop(db, notice.id)
        if message_id and notice.message_id is None:
            await nights.set_host_warned(db, notice.night_id, False)
        if notice.kind is Kind.LOBBY and notice.message_id is None:
            await notices.flag(db, notice.night_id, Kind.AGENDA)
        if notice.kind is Kind.RACE and notice.message_id is None:
            await race_rounds.call_racers(db, await rounds.read_night(db, notice.night_id), app.clock.now())
        if notice.kind is Kind.RESUMED:
            for game in await nights.open_games(db, await rounds.read_night(db, notice.night_id)):
                await flag_card(db, game.match.id)


async def live_cards(app: App, night: Night) -> list[Notice]:
    """The cards that the night is joined and played from: its lobby, and then the leaderboard of a race that is on.

    A scheduled night has its agenda until it has a lobby.
    """
    async with app.db.read() as db:
        lobbies = await notices.of_kind(db, night.id, Kind.LOBBY)
        agendas = await notices.of_kind(db, night.id, Kind.AGENDA)
        races = await notices.of_kind(db, night.id, Kind.RACE) if night.phase is Phase.ROUND else []
    return [
        (lobbies or agendas)[0],
        *(race for race in races if race.round == night.round and race.message_id),
    ]


async def lobby_message(app: App, night_id: int) -> int | None:
    async with app.db.read() as db:
        return next((lobby.message_id for lobby in await notices.of_kind(db, night_id, Kind.LOBBY)), None)


async def move_card(app: App, notice: Notice, message_id: int) -> int | None:
    """Gives the old message. The new one is redrawn, in case something changed before its place was known."""
    async with app.db.transaction() as db:
        stored = await notices.find(db, notice.id)
        await notices.set_message(db, notice.id, message_id)
        await notices.flag(db, notice.night_id, notice.kind, from_round=notice.round)
    return stored.message_id if stored and stored.message_id != message_id else None


async def is_barred(app: App, night_id: int) -> bool:
    async with app.db.read() as db:
        return await nights.is_host_warned(db, night_id)


async def lose_channel(app: App, channel_id: int, error: Unreachable) -> Night | None:
    """Gives the night whose host has yet to be told. A permission may be granted again, but a channel stays deleted."""
    async with app.db.transaction() as db:
        for night in await nights.still_to_end(db, channel_id) if isinstance(error, ChannelGone) else ():
            if (last := await opening.cancel_in(db, night)).phase is not Phase.DONE:
                await rounds.save(db, last, transitions.close(last, Closing.ENDED))
        running = await nights.holding(db, channel_id)
        for night_id in {
            notice.night_id for notice in await notices.to_draw(db) if notice.channel_id == channel_id
        }:
            if not (running and running.id == night_id):
                await notices.give_up(db, night_id)
        return running if running and await nights.set_host_warned(db, running.id, True) else None
