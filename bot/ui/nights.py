"""Commands and presses of a game night, and `/standings`."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from bot.domain import night as schedule
from bot.domain.match import Refusal
from bot.domain.night import Format, Night, Phase
from bot.render import nights as cards
from bot.render import standings as tables
from bot.render.card import Accent, Card, File, link, mention
from bot.render.language import Voice
from bot.services import delivery, matches, nights, standings
from bot.ui import announcing, channels
from bot.ui.call import NETWORK_ERRORS, Call
from bot.ui.presses import press
from solver.text import _

LATEST = 0
"""In place of a night's id: the channel's latest."""


async def _night(call: Call, night_id: int) -> Night:
    if night_id == LATEST:
        return await nights.latest(call.app, call.place.channel_id)
    return await nights.load(call.app, night_id, call.place.channel_id)


@asynccontextmanager
async def _changing(call: Call, night_id: int, *, as_host: bool) -> AsyncIterator[Night]:
    """Whatever is changed inside reaches the channel's cards afterwards."""
    night = await _night(call, night_id)
    if as_host:
        schedule.check_host(night, call.user, call.is_moderator)
    try:
        yield night
    finally:
        call.bot.upkeep.deliver_soon()


def _check_permissions(call: Call) -> None:
    if missing := channels.missing_permissions(call):
        raise Refusal(missing)


async def start(call: Call, game: str, format_: str, rounds: int | None, clock: int | None) -> None:
    call.guild_id()
    _check_permissions(call)
    night = await nights.open_lobby(call.app, call.place, call.user, game, Format(format_), rounds, clock)
    await _post_lobby(call, await nights.load(call.app, night.id))


async def status(call: Call) -> None:
    await _post_lobby(call, await _night(call, LATEST))
    await channels.name_missing_permissions(call)


async def _post_lobby(call: Call, night: Night) -> None:
    posted = await call.public(await announcing.lobby_card(call.bot, night))
    await delivery.lobby_posted(call.app, night.id, posted)
    call.bot.upkeep.deliver_soon()
    moved = _(
        "This night continues [further down]({link}).",
        link=link(night.place.guild_id, night.place.channel_id, posted),
    )
    with suppress(*NETWORK_ERRORS):
        await channels.edit(
            call.bot, night.place, night.message_id, Card([Voice(night.place.language)(moved)], Accent.OVER)
        )


@press("join")
async def join(call: Call, night_id: int) -> None:
    async with _changing(call, night_id, as_host=False) as night:
        night = await nights.join(call.app, night.id, call.user, call.interaction.user.display_name)
        in_game = any(
            match.night for match in await matches.open_for(call.app, night.place.channel_id, call.user)
        )
        later = night.phase is Phase.ROUND and not in_game
        await call.tell(
            _("You are in, from the next round.")
            if later
            else _("You are in. I will ping you when a round begins.")
        )


@press("leave")
async def leave(call: Call, night_id: int) -> None:
    async with _changing(call, night_id, as_host=False) as night:
        await nights.leave(call.app, night.id, call.user)
        await call.tell(_("You have left. Press Join to come back."))


@press("begin")
async def begin(call: Call, night_id: int) -> None:
    async with _changing(call, night_id, as_host=True) as night:
        _check_permissions(call)
        # A crash can leave a lobby posted but unrecorded. The one that is pressed is the one to keep up.
        if (pressed := call.interaction.message) and pressed.id != night.message_id:
            await delivery.lobby_posted(call.app, night.id, pressed.id)
        await nights.begin(call.app, night.id)
        await _show_controls(call, night)


@press("host")
async def controls(call: Call, night_id: int) -> None:
    async with _changing(call, night_id, as_host=True) as night:
        schedule.check_running(night)
        await _show_controls(call, night)


async def _show_controls(call: Call, night: Night) -> None:
    entered = call.user in schedule.playing(await standings.entrants(call.app, night))
    await call.page(cards.host_card(call.say, await nights.load(call.app, night.id), entered))
    await channels.name_missing_permissions(call)


@press("night-pause")
async def pause(call: Call, night_id: int) -> None:
    async with _changing(call, night_id, as_host=True) as night:
        await nights.set_paused(call.app, night.id, True)
        await _show_controls(call, night)


@press("night-resume")
async def resume(call: Call, night_id: int) -> None:
    async with _changing(call, night_id, as_host=True) as night:
        await nights.set_paused(call.app, night.id, False)
        await _show_controls(call, night)


@press("night-extend")
async def extend(call: Call, night_id: int) -> None:
    async with _changing(call, night_id, as_host=True) as night:
        await nights.extend(call.app, night.id)
        await call.tell(_("Every running clock has {n} more seconds.", n=schedule.EXTENSION_SECONDS))


@press("night-end")
async def end(call: Call, night_id: int) -> None:
    async with _changing(call, night_id, as_host=True) as night:
        await nights.end(call.app, night.id)
        await call.tell(_("The night was ended early."))


async def remove(call: Call, player: int) -> None:
    async with _changing(call, LATEST, as_host=True) as night:
        await nights.leave(call.app, night.id, player, removed=True)
        await call.tell(_("{player} is out of this night.", player=mention(player)))


async def void(call: Call, player: int | None, number: int | None) -> None:
    async with _changing(call, LATEST, as_host=True) as night:
        if night.phase is Phase.DONE and not call.is_moderator:
            raise Refusal(_("Once a night is over, voiding a game takes the Manage Messages permission."))
        match = await nights.void(call.app, night.id, player, number)
        await call.tell(_("Game #{n} is void, and counts for nobody.", n=match.id))


async def export(call: Call) -> None:
    night = await _night(call, LATEST)
    file = File(f"night-{night.id}.csv", await standings.export(call.app, night))
    await call.private(Card([call.say(_("Every game of the latest night here, a row each.")), file]))


@press("table")
async def table(call: Call, night_id: int, page: int) -> None:
    night = await _night(call, night_id)
    await call.page(
        cards.table_card(call.say, night, await standings.of_night(call.app, night), page, call.user)
    )


@press("season")
async def season(call: Call, page: int) -> None:
    number, ranked = await standings.season(call.app, call.guild_id())
    await call.page(tables.season_card(call.say, number, ranked, page, call.user, call.is_moderator))


@press("season-ask")
async def ask_new_season(call: Call, current: int) -> None:
    await call.page(tables.new_season_card(call.say, current))


@press("season-new")
async def new_season(call: Call, current: int) -> None:
    if not call.is_moderator:
        raise Refusal(_("Starting a new season takes the Manage Messages permission."))
    await standings.new_season(call.app, call.guild_id(), current)
    await season(call, 0)
