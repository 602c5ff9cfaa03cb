"""How a game's positions and moves are written and read. `notation.py` has the pieces to make one from."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic

from solver.core.rules import M, P
from solver.core.text import Text


@dataclass(frozen=True, kw_only=True)
class Notation(Generic[P, M]):
    example: str
    """A small position."""
    parse_position: Callable[[str], P]
    """Forgiving; raises `NotationError`, or `TooLarge` past the notation's limits."""
    format_position: Callable[[P], str]
    parse_move: Callable[[str], M]
    format_move: Callable[[M], str]
    describe: Callable[[P, M], Text]
    """A move from a position, as an imperative without a full stop. It is also read beside the position that it
    leaves, so it names no letter that the move gives to another part."""
    resolve: Callable[[P, M], M] = lambda _position, move: move
    """Completes a parsed move whose text means something only in its position."""

    check_plain: Callable[[str], None] = lambda _text: None
    """Refuses a text that parses, but was probably meant as something else. Stored positions are not asked."""

    def read_position(self, typed: str) -> P:
        self.check_plain(typed)
        return self.parse_position(typed)

    def read_move(self, position: P, text: str) -> M:
        return self.resolve(position, self.parse_move(text))
