"""Starting a board game and moving in it. These functions may search, so they run off the event loop."""

from dataclasses import replace
from random import Random
from typing import NamedTuple

from bot.boards.starts import random_start, vet_start
from bot.core.players import BOT
from bot.matches.model import opponent
from bot.matches.model.match import CHALLENGE_SECONDS, Draw, Ending, Match, Status, Win, finish
from bot.matches.model.play import Mark, Worth
from bot.matches.model.timer import Waiting
from solver.core.explanation import Step
from solver.explaining.analysis import explain_move

TIMES_FOR_A_DRAW = 3
"""That one position has to come up, with the same player to move."""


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
    played = _play(match, opponent.choose(board.ruleset.solver, board.positions[-1], match.level, rng))
    return Turn(played, explain_move(board.game, board.written(), played.board.moves[-1]))


def _play(match: Match, move: object) -> Match:
    board = match.board
    rules, solver = board.ruleset.rules, board.ruleset.solver
    before = board.positions[-1]
    rules.play(before, move)
    longer = replace(
        board,
        moves=(*board.moves, board.ruleset.notation.format_move(move)),
        worths=(*board.worths, Worth(solver.value(before), solver.worth(before, move))),
    )
    played = replace(match, play=longer, timer=Waiting(match.clock))
    if (lead := rules.final_lead(longer.states[-1])) is not None:
        return finish(played, Ending.PLAYED, Win(int(lead < 0)) if lead else Draw())
    if longer.states.count(longer.states[-1]) >= TIMES_FOR_A_DRAW:
        return finish(played, Ending.REPEATED, Draw())
    return played


def explained_ply(match: Match) -> int | None:
    """The move that Explain is about: the bot's last, or between people afterwards the one that decided."""
    if match.against_bot:
        return max(match.board.plies_of(match.players.index(BOT)), default=None)
    if match.finished and match.board.moves and not match.is_sealed:
        return max((ply for ply, mark in enumerate(match.board.marks) if mark is Mark.THREW), default=0)
    return None
