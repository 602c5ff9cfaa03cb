"""The guessing game, stored as a match so that it is kept, listed and expired like any other.

Its start is `protocol role`. Its moves are the user's lines as guesser, or replies as judge; the
other side's are replayed. The user has seat 0.
"""

import re
import unicodedata
from dataclasses import replace

from bot.core.errors import Refusal, UnknownButton
from bot.core.players import BOT, Person, Place
from bot.matches.model.match import (
    CLOCK_AGAINST_BOT,
    Casual,
    Ending,
    Match,
    Stale,
    Status,
    Win,
    check_player,
    finish,
)
from bot.matches.model.play import Dialogue
from bot.matches.model.timer import Waiting
from solver.core.text import _
from solver.interactive import protocols
from solver.interactive.guessing import Judge, form
from solver.interactive.interactor import Outcome

KEY = "guess"
GUESSER, JUDGE = "guesser", "judge"


def new(place: Place, user: Person, role: str, protocol: str) -> Match:
    return Match(
        play=Dialogue(KEY, f"{protocols.get(protocol).key} {JUDGE if role == JUDGE else GUESSER}"),
        occasion=Casual(host_seat=0),
        players=(user, BOT),
        place=place,
        clock=CLOCK_AGAINST_BOT,
        timer=Waiting(CLOCK_AGAINST_BOT),
    )


def _with_moves(match: Match, moves: tuple[str, ...]) -> Match:
    return replace(match, play=Dialogue(KEY, match.play.start, moves), timer=Waiting(match.clock))


def role(match: Match) -> str:
    if match.play.game != KEY:
        raise UnknownButton
    return match.play.start.split()[1]


def state(match: Match) -> Judge:
    guesses = role(match) == GUESSER
    judge = Judge(protocols.get(match.play.start.split()[0]))
    for move in match.play.moves:
        judge = judge.hear(move) if guesses else judge.replied(judge.best_query(), move)
    if role(match) == JUDGE and len(judge.left) == 1 and not judge.protocol.ends_on_hit:
        return judge.hear(f"! {judge.left[0]}")
    return judge


def _as_a_program_writes(line: str) -> str:
    """
    >>> [_as_a_program_writes(line) for line in ("?500000", "! 500.000", "？1,000,000", "? 1,5")]
    ['? 500000', '! 500000', '? 1000000', '? 1,5']
    >>> [_as_a_program_writes(line) for line in ("? 500 000", "? 100 200")]
    ['? 500000', '? 100 200']
    """
    line = re.sub(r"^([?!])(?=\d)", r"\1 ", unicodedata.normalize("NFKC", line))
    return re.sub(
        r"(?<![\d.,])\d{1,3}([,.]| (?=000))\d{3}(\1\d{3})*$",
        lambda found: found[0].replace(found[1], ""),
        line,
    )


def advance(match: Match, text: str) -> Match:
    """What would fail a program costs a person nothing: it is refused, with the right form."""
    judge, text = state(match), " ".join(text.split())
    if role(match) == JUDGE:
        replies = {reply.lower(): reply for reply in judge.outcomes(judge.best_query())}
        if text.lower() not in replies:
            raise Refusal(_("Reply with one of: {replies}", replies=", ".join(replies.values())))
        text = replies[text.lower()]
    elif (heard := judge.hear(text := _as_a_program_writes(text))).verdict not in (
        None,
        Outcome.ACCEPTED,
        Outcome.WRONG_ANSWER,
    ):
        advice = form(judge.protocol) if heard.verdict is not Outcome.MALFORMED else ""
        raise Refusal(_("{cause} {advice} That cost you nothing.", cause=heard.why, advice=advice))
    played = _with_moves(match, (*match.play.moves, text))
    judge = state(played)
    if judge.verdict or (judge.protocol.ends_on_hit and not judge.queries_left):
        return finish(
            played, Ending.PLAYED, Win(int(role(match) == JUDGE or judge.verdict is not Outcome.ACCEPTED))
        )
    return played


def undo(match: Match, user: Person, version: int) -> Match:
    """Takes back a judge's last reply, even the one that ended the game."""
    if match.ending is Ending.PLAYED:
        match = replace(match, status=Status.PLAYING, ending=None, result=None)
    check_player(match, user, version)
    if role(match) != JUDGE or not match.play.moves:
        raise Stale
    return _with_moves(match, match.play.moves[:-1])
