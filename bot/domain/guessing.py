"""The guessing game, stored as a match so that it is kept, listed and expired like any other.

Its start is `protocol role`. Its moves are the user's lines as guesser, or replies as judge; the
other side's are replayed. The user has seat 0.
"""

from dataclasses import replace

from bot.domain import match as rules
from bot.domain.match import BOT, CLOCK_AGAINST_BOT, GUESS, Ending, Match, Place, Refusal, Stale, Status
from solver.interactive import protocols
from solver.interactive.guessing import Judge, form
from solver.interactive.interactor import Outcome
from solver.text import _

GUESSER, JUDGE = "guesser", "judge"


def new(place: Place, user: int, role: str, protocol: str, now: float) -> Match:
    return Match(
        game=GUESS,
        start=f"{protocols.get(protocol).key} {JUDGE if role == JUDGE else GUESSER}",
        players=(user, BOT),
        host=user,
        place=place,
        clock=CLOCK_AGAINST_BOT,
        deadline=now + CLOCK_AGAINST_BOT,
    )


def role(match: Match) -> str:
    return match.start.split()[1]


def state(match: Match) -> Judge:
    judge = Judge(protocols.get(match.start.split()[0]))
    for move in match.moves:
        judge = judge.hear(move) if role(match) == GUESSER else judge.replied(judge.best_query(), move)
    if role(match) == JUDGE and len(judge.left) == 1 and not judge.protocol.ends_on_hit:
        return judge.hear(f"! {judge.left[0]}")
    return judge


def advance(match: Match, text: str, now: float) -> Match:
    """What would fail a program costs a person nothing: it is refused, with the right form."""
    judge, text = state(match), " ".join(text.split())
    if role(match) == JUDGE:
        replies = {reply.lower(): reply for reply in judge.outcomes(judge.best_query())}
        if text.lower() not in replies:
            raise Refusal(_("Reply with one of: {replies}", replies=", ".join(replies.values())))
        text = replies[text.lower()]
    elif (heard := judge.hear(text)).verdict not in (None, Outcome.ACCEPTED, Outcome.WRONG_ANSWER):
        advice = form(judge.protocol) if heard.verdict is not Outcome.MALFORMED else ""
        raise Refusal(_("{cause} {advice} That cost you nothing.", cause=heard.why, advice=advice))
    played = replace(match, moves=(*match.moves, text), deadline=now + match.clock)
    judge = state(played)
    if judge.verdict or (judge.protocol.ends_on_hit and not judge.queries_left):
        return rules.finish(
            played, Ending.PLAYED, int(role(match) == JUDGE or judge.verdict is not Outcome.ACCEPTED)
        )
    return played


def undo(match: Match, user: int, version: int, now: float) -> Match:
    """Takes back a judge's last reply, even the one that ended the game."""
    if match.ending is Ending.PLAYED:
        match = replace(match, status=Status.PLAYING, ending=None, winner=None)
    rules.check_player(match, user, version)
    if role(match) != JUDGE or not match.moves:
        raise Stale
    return replace(match, moves=match.moves[:-1], deadline=now + match.clock)
