"""Starting a match and moving in it. These functions may search, so they run off the event loop."""

from dataclasses import replace
from random import Random

from bot.domain import opponent
from bot.domain.match import BOT, CHALLENGE_SECONDS, Ending, Mark, Match, Refusal, Status, finish
from solver import games
from solver.ruleset import AnyRuleset
from solver.text import _


def checked_start(ruleset: AnyRuleset, text: str) -> str:
    """A user's position in standard notation, if a match can be played from it."""
    position = ruleset.parse_position(text)
    if not ruleset.fits(position):
        raise Refusal(
            _("A match takes {limits}. For larger positions, use /analyze.", limits=ruleset.match_limits)
        )
    if ruleset.is_over(position):
        raise Refusal(_("That position has no move to play."))
    return ruleset.format_position(position)


def playable(game: str, position: str) -> bool:
    try:
        checked_start(games.get(game), position)
    except ValueError:
        return False
    return True


def random_start(game: str, seed: int, first_wins: bool) -> str:
    ruleset, rng = games.get(game), Random(seed)
    while True:
        position = ruleset.random_position(rng)
        if not ruleset.is_over(position) and ruleset.is_winning(position) == first_wins:
            return ruleset.format_position(position)


def begin(draft: Match, now: float) -> Match:
    """Sets a new match going. Without a start, it gets one that a person can win."""
    if not draft.start:
        draft = replace(draft, start=random_start(draft.game, draft.seed, draft.players[0] != BOT))
    if draft.against_bot:
        return _bot_replies(replace(draft, deadline=now + draft.clock))
    return replace(draft, status=Status.PENDING, deadline=now + CHALLENGE_SECONDS)


def advance(match: Match, move: str, now: float) -> Match:
    """Plays the mover's move, and the bot's reply if it is next."""
    played = _bot_replies(_play(match, match.ruleset.parse_move(move)))
    return played if played.finished else replace(played, deadline=now + played.time_to_move)


def _bot_replies(match: Match) -> Match:
    if match.finished or match.mover != BOT:
        return match
    rng = Random(f"{match.seed}/{len(match.moves)}")
    return _play(match, opponent.choose(match.ruleset, match.positions[-1], match.level, rng))


def _play(match: Match, move: object) -> Match:
    ruleset, before = match.ruleset, match.positions[-1]
    after = ruleset.play(before, move)
    mark = Mark.KEPT
    if ruleset.is_winning(after):
        mark = Mark.THREW if ruleset.is_winning(before) else Mark.LOST
    played = replace(match, moves=(*match.moves, ruleset.format_move(move)), marks=(*match.marks, mark))
    if ruleset.is_over(after):
        return finish(played, Ending.PLAYED, match.turn if ruleset.last_move_wins else played.turn)
    return played


def explained_ply(match: Match) -> int | None:
    """The move whose table the card shows: the bot's last, or afterwards the one that decided."""
    plies = range(len(match.moves))
    if match.against_bot:
        return max((ply for ply in plies if match.players[ply % 2] == BOT), default=None)
    if match.finished and match.moves and not (match.night and match.night.sealed):
        return max((ply for ply in plies if match.marks[ply] is Mark.THREW), default=0)
    return None
