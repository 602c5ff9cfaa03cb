"""Starting a match and moving in it. These functions may search, so they run off the event loop."""

from dataclasses import replace
from random import Random

from bot.boards.starts import random_start
from bot.domain import opponent
from bot.domain.match import BOT, CHALLENGE_SECONDS, Ending, Mark, Match, Status, finish


def begin(draft: Match, now: float) -> Match:
    """Sets a new match going. Without a start, it gets one that a person can win."""
    if not draft.start:
        draft = replace(draft, start=random_start(draft.game, draft.seed, draft.players[0] != BOT))
    if draft.against_bot:
        return _bot_replies(replace(draft, deadline=now + draft.clock))
    return replace(draft, status=Status.PENDING, deadline=now + CHALLENGE_SECONDS)


def advance(match: Match, move: str, now: float) -> Match:
    """Plays the mover's move, and the bot's reply if it is next."""
    played = _bot_replies(_play(match, match.ruleset.notation.parse_move(move)))
    return played if played.finished else replace(played, deadline=now + played.time_to_move)


def _bot_replies(match: Match) -> Match:
    if match.finished or match.mover != BOT:
        return match
    rng = Random(f"{match.seed}/{len(match.moves)}")
    return _play(match, opponent.choose(match.ruleset, match.positions[-1], match.level, rng))


def _play(match: Match, move: object) -> Match:
    ruleset, before = match.ruleset, match.positions[-1]
    after = ruleset.theory.play(before, move)
    mark = Mark.KEPT
    if ruleset.theory.is_winning(after):
        mark = Mark.THREW if ruleset.theory.is_winning(before) else Mark.LOST
    played = replace(
        match, moves=(*match.moves, ruleset.notation.format_move(move)), marks=(*match.marks, mark)
    )
    if ruleset.theory.is_over(after):
        return finish(played, Ending.PLAYED, match.turn if ruleset.theory.last_move_wins else played.turn)
    return played


def explained_ply(match: Match) -> int | None:
    """The move whose table the card shows: the bot's last, or afterwards the one that decided."""
    plies = range(len(match.moves))
    if match.against_bot:
        return max((ply for ply in plies if match.players[ply % 2] == BOT), default=None)
    if match.finished and match.moves and not (match.night and match.night.sealed):
        return max((ply for ply in plies if match.marks[ply] is Mark.THREW), default=0)
    return None
