"""Voting on the channel's move."""

from bot.analysis.service import run_in_match
from bot.attempts.model.tasks import Task
from bot.attempts.store.mistakes import note_mistake
from bot.core import guilds
from bot.core.application import App
from bot.core.database import Session
from bot.core.players import CHANNEL, Member, Person
from bot.matches.model import timer
from bot.matches.model.match import Match
from bot.matches.model.timer import Paused, Running
from bot.matches.service.playing import read_match, store_change, with_reason_kept
from bot.matches.store import flag_card, set_timer
from bot.nights.model import polls, transitions
from bot.nights.model.night import Closing, Night, Presence, check_join, presence_of, present
from bot.nights.model.notices import Kind
from bot.nights.model.polls import Poll, Vote
from bot.nights.model.record import Result
from bot.nights.service import rounds
from bot.nights.store import nights, notices, results


async def vote(app: App, match: Match, ply: int, voter: Person, name: str, text: str) -> str:
    """Records or changes a vote, and gives its move in standard notation. Voting also joins the night."""
    polls.check_poll(match, ply)
    ruleset = match.board.ruleset
    move = match.board.read_move(text)
    ruleset.rules.play(match.board.positions[-1], move)
    async with app.db.transaction() as db:
        change = await rounds.read_sitting(db, match.id)
        night, entrants = change.night, await nights.entrants(db, change.night)
        polls.check_poll(change.game.match, ply)
        check_join(night, entrants, voter)
        walked_in = presence_of(entrants, voter) is not Presence.IN
        await guilds.note_name(db, night.guild_id, voter, name)
        if walked_in:
            await rounds.set_presence(db, night, voter, Presence.IN)
        await results.vote(db, match.id, ply, voter, Vote(ruleset.notation.format_move(move), walked_in))
        await flag_card(db, match.id)
        await close_if_complete(db, night, match.id, app.clock.now())
    return ruleset.notation.format_move(move)


async def close_if_complete(db: Session, night: Night, match_id: int, now: float) -> None:
    """By making its time be up, which outlives a crash."""
    match = await read_match(db, match_id)
    if match.mover == CHANNEL and not isinstance(match.timer, Paused):
        votes = await results.votes(db, match.id, len(match.play.moves))
        if polls.is_complete(votes, present(await nights.entrants(db, night))):
            set_timer(db, match.id, Running(now))


async def close_poll(app: App, match: Match) -> None:
    """Plays the channel's move. The bot thinks outside the transaction, so a late vote means counting again."""
    board = match.board
    ply = len(board.moves)
    while True:
        async with app.db.read() as db:
            votes = await results.votes(db, match.id, ply)
        decided = (
            await run_in_match(app, board.game, board.written(), polls.decide, match, votes)
            if votes
            else None
        )
        async with app.db.transaction() as db:
            change = await rounds.read_sitting(db, match.id)
            night, stored = change.night, change.game.match
            if stored.version != match.version or not timer.is_up(stored.timer, app.clock.now()):
                return
            if await results.votes(db, match.id, ply) != votes:
                continue
            if decided:
                played = with_reason_kept(app, decided[0])
                await _score(db, night, match, votes, decided[1], app.wall_time())
            elif await results.reopen_poll(db, match.id, ply):
                played = stored
            else:
                await rounds.save(db, night, transitions.close(night, Closing.IDLE))
                return
            if not played.finished:
                await notices.announce(db, night, Kind.POLL, len(played.play.moves))
            await store_change(app, db, played)
            return


async def _score(
    db: Session, night: Night, match: Match, votes: dict[Member, Vote], winning: set[str], now: float
) -> None:
    await results.close_votes(db, match.id, len(match.play.moves), winning)
    hits = {voter: int(cast.move in winning) for voter, cast in votes.items()}
    earned = [
        Result(night.round, match.id, voter, None, hit, hit, int(bool(winning)))
        for voter, hit in hits.items()
    ]
    await results.add(db, night.id, earned)
    for voter, hit in hits.items():
        if winning and not hit and isinstance(voter, Person):
            note_mistake(db, voter, night.guild_id, Task(match.board.game, match.board.written()), now)
    # Whoever has not voted all night is no longer waited for. A vote brings them back.
    voters = {result.member for result in await results.of_night(db, night.id)}
    for member in set(present(await nights.entrants(db, night))) - voters:
        await rounds.set_presence(db, night, member, Presence.ABSENT)


async def read_poll(db: Session, night: Night, match: Match) -> Poll:
    ply = len(match.play.moves)
    return Poll(
        len(await results.votes(db, match.id, ply)),
        len(present(await nights.entrants(db, night))),
        await results.is_reopened(db, match.id, ply),
        await results.tally(db, match.id, polls.last_poll_ply(match)),
    )


async def own_vote(app: App, match: Match, voter: Person) -> str | None:
    async with app.db.read() as db:
        cast = (await results.votes(db, match.id, len(match.play.moves))).get(voter)
    return cast.move if cast else None
