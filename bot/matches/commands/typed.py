"""`/move` and `/board`, which reach whatever the user is playing in the channel: a match, or a position to solve."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from itertools import islice

from bot.attempts import commands as attempting
from bot.attempts.model.attempt import Attempt
from bot.attempts.model.marking import NO_WIN, NO_WINNING_MOVE
from bot.attempts.service import open_in_channel
from bot.core.application import App
from bot.core.call import Call
from bot.core.players import CHANNEL, Person
from bot.matches.cards import notes
from bot.matches.commands import showing
from bot.matches.commands.playing import no_match, resume
from bot.matches.model.match import Match, Status, check_open
from bot.matches.model.play import BoardPlay, Dialogue
from bot.matches.service import interruptions, playing, visibility
from bot.matches.service.extensions import dialogue_kind
from solver.core.text import Text

_SUGGESTED = 25


@dataclass(frozen=True)
class VoteTaker:
    """Takes a move that someone types for a match that the channel plays."""

    take: Callable[[Call, Match, str], Awaitable[None]]


async def _current(app: App, channel_id: int, user: Person) -> Match | Attempt | None:
    """What is organised comes first, and otherwise the lowest card."""
    match = next(iter(await playing.open_matches(app, channel_id, user)), None)
    attempts = await open_in_channel(app, channel_id, user)
    for attempt in attempts:
        if attempting.setter_of(app, attempt).is_organised:
            return attempt
    if not attempts:
        return match
    if match and await playing.takes_part(app, match, user):
        is_lower = (match.message_id or float("inf")) > (attempts[0].message_id or 0)
        if match.is_organised or (match.status is Status.PLAYING and is_lower):
            return match
    return attempts[0]


async def repost(call: Call) -> None:
    current = await _current(call.app, call.place.channel_id, call.user)
    if current is None:
        raise no_match()
    await (
        attempting.pick(call, current.id, "") if isinstance(current, Attempt) else resume(call, current.id)
    )


async def typed_move(call: Call, text: str) -> None:
    current = await _current(call.app, call.place.channel_id, call.user)
    if current is None:
        raise no_match()
    interruptions.check_not_interrupted(call.app, call.place.channel_id, call.user)
    if isinstance(current, Attempt):
        await attempting.typed_answer(call, current, text)
    elif CHANNEL in current.players:
        await call.app.provided(VoteTaker)[0].take(call, current, text)
    else:
        await _move_in(call, current, text)


async def _move_in(call: Call, current: Match, text: str) -> None:
    async with showing.held(call, current.id) as match:
        if match.play.moves != current.play.moves:
            check_open(match, current.version)  # it was typed for a position that has gone
        played = await playing.move(call.app, match, call.user, None, text, call.seconds_waited)
        await showing.show(call, played)
    if isinstance(played.play, Dialogue):
        summary = dialogue_kind(call.app, played).receipt(call.say, played)
    else:
        summary = notes.moves_since(call.say, played, len(match.play.moves))
    on_card = await visibility.on_card(call.app, await playing.load_match(call.app, played.id))
    await call.private(notes.receipt_card(call.say, summary, on_card))


async def suggest_moves(app: App, channel_id: int, user: Person, typed: str) -> list[tuple[str, Text]]:
    """Legal moves that begin as typed, each with its words."""
    current = await _current(app, channel_id, user)
    if isinstance(current, Attempt) and current.shown_at is not None:
        task, none = current.task, [(NO_WIN, NO_WINNING_MOVE)] if NO_WIN.startswith(_bare(typed)) else []
        board = BoardPlay(task.game, task.position)
        moves = await app.workers.in_thread(_moves_like, board, typed) if task.goes_by_taps else []
        return [*moves[: _SUGGESTED - len(none)], *none]
    is_their_turn = (
        isinstance(current, Match) and current.status is Status.PLAYING and current.mover in (user, CHANNEL)
    )
    if is_their_turn and isinstance(current, Match) and isinstance(current.play, BoardPlay):
        return await app.workers.in_thread(_moves_like, current.play, typed)
    return []


def _moves_like(board: BoardPlay, typed: str) -> list[tuple[str, Text]]:
    legal = map(board.ruleset.notation.format_move, board.ruleset.rules.moves(board.positions[-1]))
    fitting = (move for move in legal if _bare(move).startswith(_bare(typed)))
    return [(move, board.describe(move)) for move in islice(fitting, _SUGGESTED)]


def _bare(text: str) -> str:
    return "".join(filter(str.isalnum, text.lower()))
