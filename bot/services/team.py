"""Voting in a team game."""

from dataclasses import replace

from bot.domain import match as rules
from bot.domain import team
from bot.domain.match import Match, Refusal
from bot.domain.night import Closing, Presence
from bot.domain.swiss import Result
from bot.domain.team import Poll
from bot.services import nights as organising
from bot.services import rounds
from bot.services.app import App
from bot.store import matches, nights, results
from solver.text import _


def check_poll(match: Match, ply: int) -> None:
    rules.check_open(match)
    rules.check_not_paused(match)
    if ply != len(match.moves):
        raise Refusal(_("That vote has closed. Press Vote on the card for the current one."))


async def vote(app: App, match: Match, ply: int, user: int, name: str, text: str) -> str:
    """Records or changes a vote, and gives its move in standard notation. Voting also joins the night."""
    check_poll(match, ply)
    move = match.ruleset.notation.parse_move(text)
    match.ruleset.theory.play(match.positions[-1], move)
    async with app.db.transaction() as db:
        match = await matches.get(db, match.id) or match
        check_poll(match, ply)
        night = await rounds.night_of(db, match.night.id if match.night else 0)
        voters = set(await nights.players(db, night))
        await organising.admit(db, night, user, name)
        await results.vote(db, match.id, ply, user, match.ruleset.notation.format_move(move))
        await matches.set_redraw(db, match)
        complete = night.voters > 0 and voters <= (await results.votes(db, match.id, ply)).keys()
    if complete:
        await close_poll(app, match)
    return match.ruleset.notation.format_move(move)


async def close_poll(app: App, match: Match) -> None:
    """Plays the channel's move. The bot thinks outside the transaction, so a late vote means counting again."""
    ply = len(match.moves)
    while True:
        async with app.db.read() as db:
            votes = await results.votes(db, match.id, ply)
        decided = await app.workers.think(match.game, team.decide, match, votes, app.now()) if votes else None
        async with app.db.transaction() as db:
            stored = await matches.get(db, match.id)
            if stored is None or stored.version != match.version or match.night is None:
                return
            if await results.votes(db, match.id, ply) != votes:
                continue
            night = await rounds.night_of(db, match.night.id)
            if decided is None and night.silent:
                await rounds.close(db, night, Closing.IDLE)
                return
            voters = set(await nights.players(db, night))
            if decided:
                # Whoever has not voted all night is no longer waited for. A vote brings them back.
                seen = {result.user for result in await results.of_night(db, night.id)} | votes.keys()
                for user in voters - seen:
                    await nights.set_presence(db, night.id, user, Presence.ABSENT)
                voters &= seen
            await nights.save(db, replace(night, silent=decided is None, voters=len(voters)))
            played, winning = decided or (replace(match, deadline=app.now() + match.clock), set())
            await results.close_votes(db, match.id, ply, winning)
            found = {user: int(move in winning) for user, move in votes.items()}
            earned = [
                Result(night.round, match.id, user, None, hit, hit, int(bool(winning)))
                for user, hit in found.items()
            ]
            await results.add(db, night.id, earned)
            await rounds.store(db, played, app.now())
            return


async def poll(app: App, match: Match) -> Poll:
    async with app.db.read() as db:
        night = await rounds.night_of(db, match.night.id if match.night else 0)
        return Poll(
            len(await results.votes(db, match.id, len(match.moves))),
            len(await nights.players(db, night)),
            night.silent,
            await results.tally(db, match.id, team.last_poll_ply(match)),
        )


async def own_vote(app: App, match: Match, user: int) -> str | None:
    async with app.db.read() as db:
        return (await results.votes(db, match.id, len(match.moves))).get(user)
