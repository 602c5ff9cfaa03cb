"""Starting, playing and ending matches. Each function returns the match as it was committed."""

from dataclasses import dataclass, replace

from bot.boards.starts import checked_start
from bot.domain import guessing, turns
from bot.domain import match as rules
from bot.domain.match import (
    BOT,
    CLOCK_AGAINST_BOT,
    CLOCK_BETWEEN_PEOPLE,
    GUESS,
    Ending,
    Level,
    Match,
    Place,
    Refusal,
    Stale,
)
from bot.services import fairplay, rounds
from bot.services.app import App
from bot.store import guilds, process
from bot.store import matches as stored
from solver import games
from solver.text import _

MAX_OPEN = 10
"""Open matches that one user may have started in one channel."""
PING_QUIET_SECONDS = 10 * 60


@dataclass(frozen=True)
class Request:
    game: str
    position: str | None = None
    opponent: int | None = BOT
    """None leaves the seat open."""
    level: Level = Level.PERFECT
    first: str = "me"
    clock: int | None = None
    rematch_of: int | None = None
    from_a_match: bool = False
    """A position reached in play may be played again, even if it has outgrown the limits of a start."""


async def load(app: App, match_id: int, channel_id: int | None = None) -> Match:
    async with app.db.read() as db:
        match = await stored.get(db, match_id)
    # The channel is checked because a database restored from a backup hands out ids again.
    if match is None or channel_id not in (None, match.place.channel_id):
        raise Refusal(_("This match is no longer on record. Start a new one with /play."))
    return match


async def open_for(app: App, channel_id: int, user: int) -> list[Match]:
    async with app.db.read() as db:
        return await stored.open_for(db, channel_id, user)


async def current(app: App, channel_id: int, user: int, *, own: bool = False) -> Match:
    """`own` leaves out a team game, which belongs to the whole channel."""
    for match in await open_for(app, channel_id, user):
        if not own or user in match.players:
            return match
    raise Refusal(_("You have no open match in this channel. Start one with /play."))


async def start(app: App, place: Place, host: int, request: Request) -> Match:
    ruleset = games.get(request.game)
    if request.opponent == host:
        raise Refusal(_("You cannot challenge yourself. Leave out the opponent to play against me."))
    if request.opponent != BOT and place.guild_id is None:
        raise Refusal(_("In direct messages you can only play against me."))
    position = request.position or ""
    if position:
        await fairplay.check_position(app, host, ruleset.key, position)
    host_first = app.rng.random() < 0.5 if request.first == "random" else request.first == "me"
    draft = Match(
        game=ruleset.key,
        start=position if request.from_a_match or not position else checked_start(ruleset, position),
        players=(host, request.opponent) if host_first else (request.opponent, host),
        host=host,
        place=place,
        clock=request.clock or (CLOCK_AGAINST_BOT if request.opponent == BOT else CLOCK_BETWEEN_PEOPLE),
        level=request.level,
        seed=app.seed(),
        rematch_of=request.rematch_of,
    )
    return await create(app, await app.workers.think(draft.game, turns.begin, draft, app.now()))


async def start_guessing(app: App, place: Place, user: int, role: str, protocol: str) -> Match:
    return await create(app, guessing.new(place, user, role, protocol, app.now()))


async def undo_reply(app: App, match: Match, user: int, version: int) -> Match:
    return await commit(app, guessing.undo(match, user, version, app.now()))


async def create(app: App, match: Match) -> Match:
    async with app.db.transaction() as db:
        others = await stored.open_for(db, match.place.channel_id, match.host)
        if sum(other.host == match.host for other in others) >= MAX_OPEN:
            raise Refusal(
                _(
                    "You already have {n} open matches here. Resume one with /board, or end one with /end.",
                    n=MAX_OPEN,
                )
            )
        language = (await guilds.settings(db, match.place.guild_id)).language or match.place.language
        match = await stored.insert(db, match)
        await process.wake(db, app.now())
    return replace(match, place=replace(match.place, language=language))


async def commit(app: App, match: Match, *, redraw: bool = False) -> Match:
    async with app.db.transaction() as db:
        return await rounds.store(db, match, app.now(), redraw=redraw)


async def on_card(app: App, match: Match) -> Match:
    """The match that this one's card shows: in a night, the second game takes over from the first."""
    if match.night and match.finished and not match.rematch_of:
        return await existing_rematch(app, match) or match
    return match


async def accept(app: App, match: Match, user: int, version: int | None) -> Match:
    return await commit(app, rules.accept(match, user, version, app.now()))


async def decline(app: App, match: Match, user: int, version: int) -> Match:
    return await commit(app, rules.decline(match, user, version))


async def move(app: App, match: Match, user: int, version: int | None, text: str) -> Match:
    rules.check_mover(match, user, version)
    if match.game == GUESS:
        return await commit(app, guessing.advance(match, text, app.now()))
    return await commit(app, await app.workers.think(match.game, turns.advance, match, text, app.now()))


async def resign(app: App, match: Match, user: int, version: int) -> Match:
    return await commit(app, rules.resign(match, user, version))


async def end(app: App, match: Match, user: int, *, as_moderator: bool) -> Match:
    rules.check_open(match)
    return await commit(
        app, rules.finish(match, Ending.STOPPED) if as_moderator else rules.leave(match, user)
    )


async def existing_rematch(app: App, match: Match) -> Match | None:
    async with app.db.read() as db:
        return await stored.rematch_of(db, match.id)


def rematch_request(match: Match, user: int) -> Request:
    """The same start, with the sides swapped."""
    if match.night:
        raise Stale
    if user not in match.players:
        raise Refusal(_("You are not playing in this match. Start your own with /play."))
    first = "opponent" if match.players[0] == user else "me"
    return Request(
        match.game, match.start, match.opponent_of(user), match.level, first, match.clock, match.id, True
    )


async def claim_ping(app: App, guild_id: int, user: int) -> bool:
    async with app.db.transaction() as db:
        return await stored.claim_ping(db, guild_id, user, app.now(), PING_QUIET_SECONDS)
