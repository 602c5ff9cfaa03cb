"""The channel's move: a poll, and what it decided."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from bot.core.errors import Refusal, UnknownButton
from bot.core.players import CHANNEL, Member
from bot.matches.model import turns
from bot.matches.model.match import Match, check_not_paused, check_open
from bot.matches.model.turns import Turn
from solver.core.text import _


class Vote(NamedTuple):
    move: str
    walked_in: bool
    """The voter joined the night by this very vote."""


class Tally(NamedTuple):
    move: str
    votes: int
    winning: bool


@dataclass(frozen=True)
class Poll:
    voted: int
    voters: int
    reopened: bool
    """Whether it has already run out once with no votes."""
    last: Sequence[Tally]
    """How the previous poll ended, the most votes first."""


def check_poll(match: Match, ply: int) -> None:
    if CHANNEL not in match.players:
        raise UnknownButton
    check_open(match)
    check_not_paused(match)
    if ply != len(match.play.moves):
        raise Refusal(_("That vote has closed. Press Vote on the card for the current one."))


def is_complete(votes: Mapping[Member, Vote], present: Collection[Member]) -> bool:
    """Where all have walked in, more may follow, and the first of them must not be taken for everybody."""
    return votes.keys() >= set(present) and not all(vote.walked_in for vote in votes.values())


def last_poll_ply(match: Match) -> int | None:
    """The channel always sits first."""
    return max(match.board.plies_of(0), default=None)


def decide(match: Match, votes: Mapping[Member, Vote]) -> tuple[Turn, set[str]]:
    """Plays the move with most votes, by lot among equals. Also gives the moves that were right."""
    board, counts = match.board, Counter(vote.move for vote in votes.values())
    leading = sorted(move for move, count in counts.items() if count == max(counts.values()))
    chosen = Random(f"{match.seed}/{len(board.moves)}").choice(leading)
    winning = set(
        map(board.ruleset.notation.format_move, board.ruleset.solver.right_moves(board.positions[-1]))
    )
    return turns.advance(match, chosen), winning
