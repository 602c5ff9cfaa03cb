"""What a board shape provides: its picture, its alt text, and the taps that make a move."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic

from bot.boards.canvas import Canvas
from solver.core.rules import M, P
from solver.core.text import Text

Taps = tuple[str, ...]
"""The labels pressed so far. They hold no words, and no `/` or `:`."""


@dataclass(frozen=True)
class Solution(Generic[M]):
    """What a picture may give away, where a position is explained rather than set."""

    worths: tuple[tuple[M, int], ...] = ()
    """What moves come to for their player, where a search has compared them."""
    has_scores: bool = False


@dataclass(frozen=True)
class Scene(Generic[P, M]):
    position: P
    past: Sequence[tuple[P, M]] = ()
    """The moves that led here, each with the position that it was played in."""
    picked: Sequence[M] = ()
    """The moves that fit the taps so far."""
    taps: Taps = ()
    moved_last: bool = True
    """False in a sum, where the last move may have been in another game."""
    solution: Solution[M] | None = None

    @property
    def last(self) -> tuple[P, M] | None:
        return self.past[-1] if self.past and self.moved_last else None

    @property
    def chosen(self) -> M | None:
        return self.picked[0] if len(self.picked) == 1 else None


@dataclass(frozen=True, kw_only=True)
class Presenter(Generic[P, M]):
    draw: Callable[[Scene[P, M]], Canvas]
    alt: Callable[[P], Text]
    taps: Callable[[P, M], Sequence[Taps]]
    """Every way to tap in a legal move."""
    prompt: Callable[[P, Taps], Text]
    label: Callable[[Taps], Text | None] = lambda _taps: None
    """The words for the button that makes the last of these taps, where the tap itself would not do."""
    draws_picks: bool = True
    """False where the buttons show them well enough, so that a tap needs no new picture."""
    confirm: bool = False
    """Whether a move is shown on the board before it is played."""
    keypad: Callable[[P], Sequence[Sequence[str]]] | None = None
    """Where the first tap's labels sit, when they should mirror the board."""
    drawable: Callable[[P], bool] | None = None
    """For shapes that can picture more than a match may start from."""
