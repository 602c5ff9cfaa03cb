"""Drawing a night's cards, and getting them into its channel."""

from dataclasses import replace
from functools import partial

from bot.core import texts
from bot.core.application import App
from bot.core.cards import Card
from bot.core.client import Client
from bot.core.delivery import Delivery, Urgency
from bot.core.errors import Unreachable
from bot.core.jobs import report
from bot.core.language import Voice
from bot.core.network import NETWORK_ERRORS, is_rejection
from bot.core.players import Person
from bot.matches.cards.match import match_card
from bot.matches.model.match import Match
from bot.matches.model.turns import explained_ply
from bot.matches.service.teaching import reason_at
from bot.nights.cards import announcements
from bot.nights.cards.games import frame
from bot.nights.cards.hosting import barred_warning
from bot.nights.cards.night import agenda_card, break_card, lobby_card
from bot.nights.cards.race import leaderboard_card
from bot.nights.cards.recap import missed_card, no_longer_missed_card, recap_card
from bot.nights.cards.voting import team_card
from bot.nights.model.night import Night
from bot.nights.model.notices import Kind, Notice
from bot.nights.model.polls import last_poll_ply
from bot.nights.model.record import Record
from bot.nights.service import hosting, posting, reading
from solver.core.text import _

_LEADERBOARD_SECONDS = 3
"""Between its edits, however many are racing. A channel takes about one request a second."""


async def game_card(app: App, match: Match, tapped: str) -> Card:
    change, poll = await reading.sitting_of(app, match.id)
    reason, around = await reason_at(app, match, explained_ply(match)), frame(change, match)
    if poll is None:
        return await app.workers.in_thread(match_card, match, around, reason, tapped)
    own_reason = await reason_at(app, match, last_poll_ply(match))
    return await app.workers.in_thread(team_card, match, around.stakes, poll, own_reason, reason)


async def live_card(app: App, night: Night, notice: Notice) -> Card:
    """One of `posting.live_cards`, to be posted afresh. It pings nobody, since anyone can ask for that."""
    card = await _card(app, night, notice)
    assert card
    return replace(card, pings=())


async def _card(app: App, night: Night, notice: Notice) -> Card | None:
    if notice.kind is Kind.LOBBY:
        return await app.workers.in_thread(lobby_card, night, *await reading.roster(app, night))
    if notice.kind is Kind.AGENDA:
        lobby_id = await posting.lobby_message(app, night.id)
        return await app.workers.in_thread(agenda_card, night, *await reading.roster(app, night), lobby_id)
    record = await reading.record_of(app, night.id)
    match notice.kind:
        case Kind.REMINDER:
            return announcements.reminder_card(record)
        case Kind.CALLED_OFF:
            return announcements.called_off_card(record)
        case Kind.LAST_WEEK:
            return announcements.last_week_card(night)
        case Kind.RACE:
            standings = await reading.standings_of(app, record.through(notice.round))
            return await app.workers.in_thread(leaderboard_card, record, notice.round, standings)
        case Kind.ROUND:
            return announcements.round_card(record, notice)
        case Kind.RESUMED:
            return announcements.resumed_card(record)
        case Kind.NEW_HOST:
            return announcements.new_host_card(record)
        case Kind.POLL:
            _change, poll = await reading.sitting_of(app, record.games[-1].match.id)
            return announcements.poll_card(record, notice, bool(poll and poll.reopened))
        case Kind.STANDINGS:
            standings = await reading.standings_of(app, record.through(notice.round))
            return await app.workers.in_thread(break_card, record, notice.round, standings)
        case Kind.RECAP:
            standings, missed = await reading.standings_of(app, record), await reading.missed_in(app, record)
            return await app.workers.in_thread(recap_card, record, standings, len(missed))
        case Kind.MISSED:
            return await _missed_card(app, record, notice)


async def _missed_card(app: App, record: Record, notice: Notice) -> Card | None:
    for missed in (await reading.missed_in(app, record))[notice.page :]:
        await texts.keep(app, missed.game, missed.position)
        return await app.workers.in_thread(missed_card, record.night, missed)
    return no_longer_missed_card(record.night) if notice.message_id else None


async def deliveries(client: Client) -> list[Delivery]:
    return [
        Delivery(
            ("notice", notice.id),
            notice.channel_id,
            notice.message_id,
            Urgency.TOUCH_UP if notice.message_id else Urgency.ANNOUNCEMENT,
            partial(_deliver, client, notice.id),
            _LEADERBOARD_SECONDS if notice.kind is Kind.RACE else 0,
        )
        for notice in await posting.due_notices(client.app)
    ]


async def _deliver(client: Client, notice_id: int) -> None:
    if notice := await posting.begin_drawing(client.app, notice_id):
        night, message_id = await hosting.load(client.app, notice.night_id), notice.message_id
        card = await _card(client.app, night, notice)
        try:
            if card and message_id:
                await client.messenger.edit(night.place, message_id, card)
            elif card:
                message_id = await client.messenger.send(
                    night.place, card, f"n{notice.id}.{night.seed % 10**6}"
                )
        except NETWORK_ERRORS as error:
            if not is_rejection(error):
                raise
            await _pass_over(client, night, error)  # or everything behind it would wait for ever
        await posting.end_drawing(client.app, notice, message_id)


async def _pass_over(client: Client, night: Night, error: Exception) -> None:
    report(error)
    if isinstance(night.host, Person):
        left_out = _(
            "Discord refused one of your night's messages, so I left it out. /night status shows where it stands."
        )
        await client.messenger.tell(night.host, night.place, Voice(night.place.language)(left_out))


async def warn_the_host(client: Client, channel_id: int, error: Unreachable) -> None:
    night = await posting.lose_channel(client.app, channel_id, error)
    if night and isinstance(night.host, Person):
        await client.messenger.tell(
            night.host, night.place, Voice(night.place.language)(barred_warning(night))
        )
