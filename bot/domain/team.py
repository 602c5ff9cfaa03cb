"""The channel's move in a team game: a poll, and what it decided."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from bot.domain import turns
from bot.domain.match import Match


class Tally(NamedTuple):
    move: str
    votes: int
    winning: bool


@dataclass(frozen=True)
class Poll:
    voted: int
    voters: int
    silent: bool
    """Whether this poll has already run out once with no votes."""
    last: tuple[Tally, ...]
    """How the previous poll ended, the most votes first."""


def last_poll_ply(match: Match) -> int | None:
    """The channel always moves first, so its moves are the even ones."""
    return (len(match.moves) - 1) // 2 * 2 if match.moves else None


def decide(match: Match, votes: Mapping[int, str], now: float) -> tuple[Match, set[str]]:
    """Plays the move with most votes, by lot among equals. Also gives the moves that would have won."""
    counts = Counter(votes.values())
    leading = sorted(move for move, count in counts.items() if count == max(counts.values()))
    chosen = Random(f"{match.seed}/{len(match.moves)}").choice(leading)
    winning = set(
        map(match.ruleset.notation.format_move, match.ruleset.theory.winning_moves(match.positions[-1]))
    )
    return turns.advance(match, chosen, now), winning
