"""Starts for a game that is given by a description."""

from collections.abc import Iterator
from math import inf
from typing import Any, NamedTuple

from bot.boards.starts.kind import READING_STEPS, Starts, past_limits
from solver.core.budget import AllowanceSpent, Meter, within
from solver.core.rules import WIN
from solver.core.text import InputError, TooLarge, _
from solver.games.described_positions import Game, Position
from solver.games.ruleset import AnyRuleset
from solver.solving.tables import sharing
from solver.solving.walk import USUAL, Budget, Walker

_MAX_PARTS, _MAX_WRITTEN, _MAX_LISTING = 60, 400, 20_000
_MATCH_BUDGET = Budget(USUAL.steps // 4, USUAL.depth, patience=inf)
_MATCH_SIZE = 4


class _Extent(NamedTuple):
    """The most that a part can ever come to."""

    parts: int
    written: int
    listing: int
    """The steps that it takes to list the moves."""


def _together(extents: list[_Extent]) -> _Extent:
    return _Extent(*map(sum, zip(_Extent(0, 0, 0), *extents, strict=True)))


def _extent(game: Game, position: Position, meter: Meter) -> _Extent:
    """Past a move that wins at once it does not look, since play there may go on for ever."""
    case, begun = game.of_case(position.data), set()

    def evaluate(part: Any, meter: Meter, known: dict[Any, _Extent]) -> Iterator[Any]:
        begun.add(part)
        granted = meter.left
        options = [one for turn in range(1 + case.has_sides) for one in case.listed(part, turn, meter)]
        most = _Extent(1, 1 + len(game.program.name(part)), int(granted - meter.left))
        for option in [] if any(one.leaves == WIN for one in options) else options:
            leaves = () if isinstance(option.leaves, int) else option.leaves
            yield from (left for left in leaves if left not in begun)
            most = _Extent(*map(max, most, _together([known[left] for left in leaves if left in known])))
        known[part] = most

    known: dict[Any, _Extent] = {}
    walker = Walker(evaluate=evaluate, name=game.program.name, admit=game.program.admit)
    walker.explore(position.parts, known, meter, _MATCH_BUDGET.depth)
    return _together([known[part] for part in position.parts])


def for_description(ruleset: AnyRuleset, game: Game) -> Starts[Position]:
    limits = _(
        "up to {parts} parts and {n} characters at any time, and about a thousand moves to choose from",
        parts=_MAX_PARTS,
        n=_MAX_WRITTEN,
    )

    def fits(position: Position) -> bool:
        return len(position.parts) <= _MAX_PARTS and len(game.format_position(position)) <= _MAX_WRITTEN

    def vet(position: Position) -> None:
        too_long = _("That takes too long to search for a match. Try smaller numbers, or use /analyze.")
        try:
            if (
                game.description.steps
            ):  # the bot's own process reads a match's start, and has nothing remembered
                within(READING_STEPS, Game(game.description).parse_position, game.format_position(position))
        except AllowanceSpent:
            raise InputError(too_long) from None
        try:
            with sharing({}, _MATCH_BUDGET):
                ruleset.solver.value(position)
            with sharing({}, USUAL) as meter:
                extent = _extent(game, position, meter)
        except AllowanceSpent:
            raise
        except TooLarge:
            raise InputError(too_long) from None
        if extent.parts > _MAX_PARTS or extent.written > _MAX_WRITTEN or extent.listing > _MAX_LISTING:
            raise past_limits(limits)

    return Starts(
        fits=fits,
        vet=vet,
        limits=limits,
        for_match=lambda rng: ruleset.sample(rng, _MATCH_SIZE),
        puzzle_odds=lambda _level: 2,
    )
