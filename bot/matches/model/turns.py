"""Starting a board game and moving in it. These functions may search, so they run off the event loop."""

from dataclasses import replace
from random import Random
from typing import NamedTuple

from bot.boards.starts import random_start, vet_start
from bot.core.players import BOT
from bot.matches.model import opponent
from bot.matches.model.match import CHALLENGE_SECONDS, Ending, Match, Status, finish
from bot.matches.model.play import Mark
from bot.matches.model.timer import Waiting
from solver.core.explanation import Step
from solver.explaining.analysis import explain_move


class Turn(NamedTuple):
    match: Match
    reason: tuple[Step, ...] = ()
    """For the bot's reply. It comes with the move, while the search that found it is still warm."""


def begin(draft: Match, like: str | None = None) -> Turn:
    """Sets a new match going. Without a start, it gets one that a person can win."""
    if draft.board.start:
        vet_start(draft.board.ruleset, draft.board.positions[0])
    else:
        start = random_start(draft.board.game, draft.seed, draft.players[0] != BOT, like)
        draft = replace(draft, play=replace(draft.board, start=start))
    if draft.against_bot:
        return _bot_replies(draft)
    return Turn(replace(draft, status=Status.PENDING, timer=Waiting(CHALLENGE_SECONDS)))


def advance(match: Match, move: str) -> Turn:
    """Plays the mover's move, and the bot's reply if it is next."""
    return _bot_replies(_play(match, match.board.read_move(move)))


def _bot_replies(match: Match) -> Turn:
    if match.finished or match.mover != BOT:
        return Turn(match)
    board = match.board
    rng = Random(f"{match.seed}/{len(board.moves)}")
    played = _play(match, opponent.choose(board.ruleset.theory, board.positions[-1], match.level, rng))
    return Turn(played, explain_move(board.game, board.written(), played.board.moves[-1]))


def _play(match: Match, move: object) -> Match:
    board = match.board
    theory, before = board.ruleset.theory, board.positions[-1]
    after = theory.play(before, move)
    mark = Mark.KEPT
    if theory.is_winning(after):
        mark = Mark.THREW if theory.is_winning(before) else Mark.LOST
    longer = replace(
        board, moves=(*board.moves, board.ruleset.notation.format_move(move)), marks=(*board.marks, mark)
    )
    played = replace(match, play=longer, timer=Waiting(match.clock))
    if theory.is_over(after):
        return finish(played, Ending.PLAYED, board.turn if theory.last_move_wins else longer.turn)
    return played


def explained_ply(match: Match) -> int | None:
    """The move whose table the card shows: the bot's last, or afterwards the one that decided."""
    plies = range(len(match.board.moves))
    if match.against_bot:
        return max((ply for ply in plies if match.players[ply % 2] == BOT), default=None)
    if match.finished and plies and not match.is_sealed:
        return max((ply for ply in plies if match.board.marks[ply] is Mark.THREW), default=0)
    return None
