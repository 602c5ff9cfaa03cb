"""Starting, playing and ending matches. Each function returns the match as it was committed."""

from dataclasses import dataclass
from enum import Enum, auto

from bot.analysis.model import Asking, Audience, Reserved
from bot.analysis.service import check_fair, check_unaided, keep_reason, lane_for, run_in_match, run_search
from bot.attempts.model.tasks import Task
from bot.attempts.store.attempts import put_out_of_mind
from bot.attempts.store.mistakes import note_mistake
from bot.boards.starts import checked_start
from bot.core import redraws
from bot.core.application import App
from bot.core.database import Session
from bot.core.errors import Refusal
from bot.core.guilds import Settings
from bot.core.players import BOT, CHANNEL, Erased, Person, Place, Player
from bot.core.workers import Lane
from bot.matches import store
from bot.matches.model import timer, turns
from bot.matches.model.match import (
    CLOCK_AGAINST_BOT,
    CLOCK_BETWEEN_PEOPLE,
    Casual,
    Level,
    Match,
    Stale,
    Status,
    check_mover,
    check_seated,
    expire,
    leave,
    with_thought,
)
from bot.matches.model.play import BoardPlay, Dialogue, Mark
from bot.matches.model.timer import Waiting
from bot.matches.model.turns import Turn
from bot.matches.service import interruptions
from bot.matches.service.extensions import dialogue_kind, organiser_of
from solver import games
from solver.core.text import _

MAX_OPEN = 10
"""Open matches that one user may have started in one channel."""
PING_QUIET_SECONDS = 10 * 60
FOR_POINTS = _("You are playing that position for points right now. Ask again when your game is over.")


@dataclass(frozen=True)
class Request:
    game: str
    position: str | None = None
    opponent: Player = BOT
    level: Level = Level.PERFECT
    host_seat: int = 0
    clock: int | None = None
    rematch_of: int | None = None
    like: str | None = None
    """A position whose games and amounts a random start keeps."""


class Sequel(Enum):
    SWAPPED_SIDES = auto()
    SAME_START = auto()
    NEW_START = auto()


async def read_match(db: Session, match_id: int, channel_id: int | None = None) -> Match:
    match = await store.find_match(db, match_id)
    # The channel is checked because a database restored from a backup hands out ids again.
    if match is None or channel_id not in (None, match.place.channel_id):
        raise Refusal(_("This match is no longer on record. Start a new one with /play."))
    return match


async def load_match(app: App, match_id: int, channel_id: int | None = None) -> Match:
    async with app.db.read() as db:
        return await read_match(db, match_id, channel_id)


async def load_to_review(app: App, match_id: int, channel_id: int, user: Person) -> Match:
    """Its players reach it from any channel."""
    match = await load_match(app, match_id)
    return match if user in match.players else await load_match(app, match_id, channel_id)


async def takes_part(app: App, match: Match, user: Person) -> bool:
    if user in match.players:
        return True
    organiser = organiser_of(app, match)
    async with app.db.read() as db:
        return organiser is not None and await organiser.has_a_say(db, match, user)


async def open_matches(app: App, channel_id: int, user: Person) -> list[Match]:
    """Those that the user can act on in a channel, the current one first: an organised one, or else the lowest card."""
    async with app.db.read() as db:
        found = await store.open_in_channel(db, channel_id, user)
    onlooker = {match.id for match in found if not await takes_part(app, match, user)}

    def precedence(match: Match) -> tuple[object, ...]:
        pending = match.status is Status.PENDING
        height = -match.message_id if match.message_id else -float("inf")
        return (
            match.id in onlooker,
            not match.is_organised,
            pending,
            pending and match.host != user,
            height,
            -match.id,
        )

    return sorted(found, key=precedence)


async def start(app: App, place: Place, host: Person, request: Request) -> Match:
    """Everything that can be refused is, before any search."""
    ruleset, opponent = games.known(request.game), request.opponent
    if opponent == host:
        raise Refusal(_("You cannot challenge yourself. Leave out the opponent to play against me."))
    if opponent != BOT and place.guild_id is None:
        raise Refusal(_("In direct messages you can only play against me."))
    position = (
        await app.workers.in_thread(checked_start, ruleset, request.position) if request.position else ""
    )
    if position and opponent == BOT:
        await check_fair(app, Asking(host, place.guild_id, Audience.CHANNEL), ruleset.key, position)
    elif opponent == BOT:
        await check_unaided(app, host)
    async with app.db.read() as db:
        await _check_room(db, place, host)
    clock = request.clock or (CLOCK_AGAINST_BOT if opponent == BOT else CLOCK_BETWEEN_PEOPLE)
    draft = Match(
        play=BoardPlay(ruleset.key, position),
        occasion=Casual(request.host_seat, request.rematch_of),
        players=(opponent, host) if request.host_seat else (host, opponent),
        place=place,
        clock=clock,
        timer=Waiting(clock),
        level=request.level,
        seed=app.seed(),
    )
    turn = await run_search(app, ruleset.key, position or request.like, turns.begin, draft, request.like)
    return await create_match(app, with_reason_kept(app, turn), host)


async def _check_room(db: Session, place: Place, host: Person) -> None:
    if (
        sum(other.host == host for other in await store.open_in_channel(db, place.channel_id, host))
        >= MAX_OPEN
    ):
        raise Refusal(
            _(
                "You already have {n} open matches here. Resume one with /board, or end one with /end.",
                n=MAX_OPEN,
            )
        )


def with_reason_kept(app: App, turn: Turn) -> Match:
    if turn.reason:
        board = turn.match.board
        keep_reason(app, board.game, board.written(-2), board.moves[-1], turn.reason)
    return turn.match


async def create_match(app: App, match: Match, host: Person) -> Match:
    interruptions.forget(app, match.place.channel_id, host)
    async with app.db.transaction() as db:
        await _check_room(db, match.place, host)
        return await _ready_to_show(db, (await store.insert_match(db, match)).id)


async def store_change(app: App, db: Session, match: Match) -> None:
    """Stores a change, with everything that its organiser makes of it."""
    match = await store.update_match(db, match)
    interruptions.note_ending(app, match)
    for person in match.people if match.finished else ():
        await put_out_of_mind(db, person, match.place.channel_id)
    if organiser := organiser_of(app, match):
        await organiser.changed(db, match, app.clock.now())


async def commit_match(app: App, match: Match) -> Match:
    """For a caller who shows the card next."""
    async with app.db.transaction() as db:
        await store_change(app, db, match)
        return await _ready_to_show(db, match.id)


async def _ready_to_show(db: Session, match_id: int) -> Match:
    match = await read_match(db, match_id)
    redraws.will_draw(db, store.TABLE, match.continued_in or match.id)
    return match


async def move(
    app: App, match: Match, user: Person, version: int | None, text: str, waited: float = 0
) -> Match:
    """`waited` is how long ago the move arrived."""
    check_mover(match, user, version)
    if isinstance(match.play, Dialogue):
        return await commit_match(app, dialogue_kind(app, match).advance(match, text))
    board, timed = match.play, with_thought(match, timer.used(match.timer, app.clock.now() - waited))
    if match.against_bot and not match.is_organised:
        await check_unaided(app, user)
    if lane_for(board.game, board.written()) is Lane.THREAD:
        board.check_move(text)
    else:
        await app.workers.in_thread(board.check_move, text)  # an illegal one waits for no search
    played = with_reason_kept(
        app, await run_in_match(app, board.game, board.written(), turns.advance, timed, text)
    )
    async with app.db.transaction() as db:
        await store_change(app, db, played)
        if played.board.marks[len(board.moves)] is Mark.THREW:
            missed = Task(board.game, board.written())
            note_mistake(db, user, match.place.guild_id, missed, app.wall_time())
        return await _ready_to_show(db, match.id)


async def time_is_up(app: App, match_id: int) -> None:
    async with app.db.transaction() as db:
        match = await read_match(db, match_id)
        if not timer.is_up(match.timer, app.clock.now()):
            return
        if match.mover != CHANNEL:
            await store_change(app, db, expire(match))
            return
    if organiser := organiser_of(app, match):
        await organiser.move_for_channel(app, match)


async def standing_rematch(app: App, match: Match) -> Match | None:
    async with app.db.read() as db:
        rematch = await store.latest_rematch(db, match.id)
    return None if rematch is None or rematch.came_to_nothing else rematch


def rematch_request(match: Match, user: Person, sequel: Sequel) -> Request:
    if match.is_organised or not match.finished:
        raise Stale
    check_seated(match, user)
    opponent, seat = match.opponent_of(user), match.players.index(user)
    if isinstance(opponent, Erased):
        raise Refusal(_("Your opponent has had their data erased. Start a new match with /play."))
    position = None if sequel is Sequel.NEW_START else match.board.start
    seat = 1 - seat if sequel is Sequel.SWAPPED_SIDES else seat
    return Request(
        match.board.game, position, opponent, match.level, seat, match.clock, match.id, match.board.start
    )


async def welcome_pings(app: App, guild_id: int, user: Person) -> None:
    """Someone who takes up a challenge is not being pestered, and should hear of the rematch."""
    async with app.db.transaction() as db:
        await store.forget_ping(db, guild_id, user)


async def claim_ping(app: App, guild_id: int, user: Person) -> bool:
    async with app.db.transaction() as db:
        return await store.claim_ping(db, guild_id, user, app.wall_time(), PING_QUIET_SECONDS)


async def stakes(_app: App, db: Session, asking: Asking) -> list[Reserved]:
    """The start of an organised match counts too, since it may be played again from the other side."""
    live = _("You are playing that position against someone right now. Ask again when the match is over.")
    found = []
    for match in await store.open_anywhere(db, asking.person):
        if match.is_organised:
            found += [Reserved(match.board.game, match.board.written(ply), FOR_POINTS) for ply in (0, -1)]
        elif match.status is Status.PLAYING and not match.against_bot:
            found.append(Reserved(match.board.game, match.board.written(), live))
    return found


class ErasedCards(dict[int, Place]):
    """Messages that still show a match as open, though its row is gone."""


async def withdraw(app: App, db: Session, user: Person) -> None:
    """An organiser has taken them out of its matches already."""
    for match in await store.open_anywhere(db, user):
        await store_change(app, db, leave(match, user))
        if match.against_bot and match.message_id:
            app.memory(ErasedCards)[match.message_id] = match.place
    await store.delete_against_bot(db, user)


async def settings_changed(_app: App, db: Session, guild_id: int, _chosen: Settings) -> None:
    await store.flag_open_in_guild(db, guild_id)
