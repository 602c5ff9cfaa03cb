"""What a kind of position says about the positions that suit a card."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from typing import Generic

from solver.core.rules import P
from solver.core.text import InputError, Text, _

READING_STEPS = 200_000
"""What the bot's own process may spend on reading a position, which runs a description's `let` and `start`."""


@dataclass(frozen=True, kw_only=True)
class Starts(Generic[P]):
    fits: Callable[[P], bool]
    """Whether a card can hold the position. It never searches."""
    fits_a_task: Callable[[P], bool] | None = None
    """Where a card that asks for just one move can hold more than that."""
    vet: Callable[[P], object] | None = None
    """Where only a search can tell that whatever play can reach fits too: refuses a start for which it does not."""
    limits: Text
    """Both of those in words."""
    for_match: Callable[[Random], P] | None = None
    """A start for a short match, where the game's own smallest samples would not make one."""
    for_match_like: Callable[[P, Random], P] | None = None
    """The same, where a position also says which game is played, and that is to stay."""
    puzzle_odds: Callable[[int], int] = lambda level: 6 + level
    """How many moves a puzzle has, at least, for one that is right."""


def past_limits(limits: Text) -> InputError:
    return InputError(_("A match takes {limits}. For any other position, use /analyze.", limits=limits))
