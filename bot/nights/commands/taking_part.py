"""What any member's commands and presses do: joining, leaving, voting, and reading the results."""

from bot.core.call import Call
from bot.core.cards import Card, File
from bot.core.errors import Refusal
from bot.matches.model.match import Match
from bot.matches.service.playing import load_match
from bot.nights.cards.hosting import leave_question, leave_race_question
from bot.nights.cards.standings import new_season_card, season_card, table_card
from bot.nights.cards.voting import ballot_card, voted_card
from bot.nights.model.night import Night, Presence
from bot.nights.model.polls import check_poll
from bot.nights.service import entering, hosting, reading, voting
from bot.nights.service.entering import Joined
from solver.core.text import _

_WELCOMES = {
    Joined.BEFORE_A_ROUND: _("You are in. I will ping you when a round begins."),
    Joined.WITH_A_GAME: _("You are in. /board brings up the game."),
    Joined.IN_A_RACE: _("You are in. Press Start on the race's card, or use /board."),
    Joined.AHEAD: _("You are in. I will remind you shortly before it begins."),
    Joined.FOR_THE_NEXT_ROUND: _("You are in, from the next round."),
}


async def join(call: Call, night_id: int) -> None:
    night = await hosting.load(call.app, night_id, call.place.channel_id)
    await call.tell(_WELCOMES[await entering.join(call.app, night.id, call.user, call.display_name)])


async def ask_to_leave(call: Call, night_id: int) -> None:
    await leave(call, night_id, 0)


async def leave(call: Call, night_id: int, agreed_round: int) -> None:
    """It asks first if that costs a game, unless the user has agreed to for this very round."""
    night = await hosting.load(call.app, night_id, call.place.channel_id)
    game = await entering.game_in_hand(call.app, night, call.user)
    if game and game.round != agreed_round:
        await call.page(leave_question(call.say, night, game, call.user))
        return
    if night.round != agreed_round and await entering.is_racing(call.app, night, call.user):
        await call.page(leave_race_question(call.say, night))
        return
    await entering.leave(call.app, night.id, call.user, Presence.LEFT)
    await call.page(Card([call.say(_("You have left. Press Join to come back."))]))


async def ballot(call: Call, match_id: int, ply: int, tapped: str) -> None:
    match = await load_match(call.app, match_id, call.place.channel_id)
    # A ballot opened afresh is for the current poll, even from an older message.
    check_poll(match, ply if tapped else len(match.play.moves))
    chosen = await voting.own_vote(call.app, match, call.user)
    await call.page(await call.draw(ballot_card, call.say, match, tapped, chosen))


async def vote(call: Call, match_id: int, ply: int, text: str) -> None:
    match = await load_match(call.app, match_id, call.place.channel_id)
    move = await voting.vote(call.app, match, ply, call.user, call.display_name, text)
    await call.page(voted_card(call.say, match, move))


async def typed_vote(call: Call, match: Match, text: str) -> None:
    await vote(call, match.id, len(match.play.moves), text)


async def _night_to_export(call: Call, night_id: int | None) -> Night:
    if night_id is None:
        played = await reading.played_nights(call.app, call.place.channel_id, limit=1)
        return played[0] if played else await hosting.latest(call.app, call.place.channel_id)
    night = await hosting.load(call.app, night_id)
    # Another channel may be closed to the asker. It may also have been deleted, so someone must reach its nights.
    from_afar = night.guild_id == call.place.guild_id and call.interaction.permissions.manage_guild
    if night.place.channel_id != call.place.channel_id and not from_afar:
        raise Refusal(_("Night {n} was not held in this channel.", n=night_id))
    return night


async def export(call: Call, night_id: int | None) -> None:
    night = await _night_to_export(call, night_id)
    file = File(f"night-{night.id}.csv", await reading.export(call.app, night))
    await call.private(Card([call.say(_("The results of night {n}.", n=night.id)), file]))


async def table(call: Call, night_id: int, page: int) -> None:
    night = await hosting.load(call.app, night_id, call.place.channel_id)
    standings = await reading.standings_of(call.app, await reading.record_of(call.app, night.id))
    await call.page(await call.draw(table_card, call.say, night.id, standings, page, call.user))


async def season(call: Call, page: int) -> None:
    number, standings = await reading.season(call.app, call.guild_id())
    await call.page(
        await call.draw(season_card, call.say, number, standings, page, call.user, call.is_moderator)
    )


async def ask_new_season(call: Call, current: int) -> None:
    await call.page(new_season_card(call.say, current))


async def new_season(call: Call, current: int) -> None:
    await reading.new_season(call.app, call.guild_id(), current, call.is_moderator)
    await season(call, 0)
