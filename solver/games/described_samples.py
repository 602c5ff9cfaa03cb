"""Positions of a described game: the smallest in order, and random ones."""

from collections.abc import Iterator
from functools import cached_property
from itertools import islice
from random import Random

from solver.core.budget import AllowanceSpent
from solver.core.rules import Rules
from solver.core.sampling import draw
from solver.core.text import InputError, _
from solver.games.described_positions import Choice, Game, Position
from solver.language import presets, values
from solver.language.cases import Maker
from solver.language.compiler import Data
from solver.language.pickers import Size
from solver.solving.tables import sharing
from solver.solving.walk import USUAL, Budget

_CHOOSY_SIZE, _CHOOSY_TRIES, _SHORTEST_GAME = 4, 10, 2
"""From the size of a match, the first tries pass over a game that one move may end."""
_SAMPLE_BUDGET = Budget(100_000, USUAL.depth)
_TRIES = 60
_COUNTS = (3, 3, 4, 4, 5, 5, 6, 6, 7, 8)
_VALUES = (6, 7, 8, 9, 10, 12, 14, 17, 20, 25)
"""By size."""


class Samples:
    def __init__(self, game: Game, rules: Rules[Position, Choice]) -> None:
        self._game = game
        self._rules = rules

    @cached_property
    def source(self) -> Game:
        """The game whose cases give the positions: this one if it has `read`, or else one that reads a part."""
        description = self._game.description
        return self._game if description.reads else Game(presets.reading_one_part(description))

    @cached_property
    def maker(self) -> Maker:
        return Maker(self.source.layout)

    def position_of(self, data: Data) -> Position:
        parts = self.source.start_of(data)
        return Position(data if self.source is self._game else self._game.constants, parts)

    def example(self) -> str:
        """It runs nothing, so that finding a game is always quick."""
        kind = self._game.program.part_kind
        reads = self._game.description.reads
        names = (", ".join(name.name for item in read.items for name in item.names) for read in reads)
        return " / ".join(names) or values.written(values.example_of(kind), kind)

    def smallest(self, tries: int) -> Iterator[Position]:
        return map(self.position_of, self.maker.smallest(tries))

    def _lasts(self, position: Position, moves: int) -> bool:
        """Whether play goes on for so many, by each of the first few ways."""
        first = list(islice(self._rules.moves(position), 3)) if moves else []
        return not moves or (
            bool(first) and all(self._lasts(self._rules.replay(position, move), moves - 1) for move in first)
        )

    def at_random(self, rng: Random, size: int) -> Position:
        """It has a move, and is quick to solve. Where that takes it, it is smaller."""
        description = self._game.description
        if description.start and not description.reads:
            return Position(self._game.constants, self._game.start_of(self._game.constants))
        if description.reads and not description.start:
            raise InputError(
                _("This description has no start, so give the parts too: the case, then @ and the parts.")
            )
        attempts = iter(range(_TRIES))

        def make() -> Position | None:
            attempt = next(attempts)
            level = max(0, size - attempt // 6)
            data = self.maker.at_random(rng, Size(_COUNTS[level] - rng.randint(0, 1), _VALUES[level]))
            try:
                with sharing({}, _SAMPLE_BUDGET):
                    position = None if data is None else self.position_of(data)
                    is_choosy = size >= _CHOOSY_SIZE and attempt < _CHOOSY_TRIES
                    if position and self._lasts(position, _SHORTEST_GAME if is_choosy else 1):
                        self._game.of_case(position.data).fate(position.parts, 0)
                        return position
            except AllowanceSpent:
                raise
            except InputError:
                pass
            return None

        return draw(make, tries=_TRIES)
