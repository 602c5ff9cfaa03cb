"""Games given by a Python function, from a hashable part to the lists of parts that it can leave.

>>> halves = ruleset(lambda n: [[n // 2]] if n else [])
>>> halves.notation.format_move(halves.solver.winning_move((5,)))
'A -> [2]'
"""

from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import Any, NoReturn

from solver.core import notation
from solver.core.budget import Meter
from solver.core.text import InputError, Text, quoted
from solver.core.writing import Notation
from solver.games import kinds, ruled_samples, searched
from solver.games.ruleset import Listing, Ruleset
from solver.games.searched import Become, Parts
from solver.impartial.search import PartMoves, PartSearch
from solver.solving.walk import Budget

Function = Callable[[Any], Iterable[Iterable[Any]]]

_BUDGET = Budget(100_000_000, 300_000)
"""The caller's own code runs on the caller's own machine, so this only stops what would never end."""


def _error(template: str, thing: object) -> InputError:
    return InputError(Text(template, {"thing": quoted(repr(thing))}))


def checked_parts(parts: object) -> Parts:
    if not isinstance(parts, list | tuple):
        raise _error("A position is a list of parts. Put {thing} in a list.", parts)
    try:
        hash(tuple(parts))
    except TypeError:
        raise _error("A part has to be hashable, as a tuple is and a list is not: {thing}.", parts) from None
    return tuple(parts)


def _no_notation(text: str) -> NoReturn:
    raise _error("A game given by a function takes a list of parts, not the text {thing}.", text)


def _spelled(parts: Parts) -> str:
    return repr(list(parts))


def _name(part: Hashable) -> str:
    return str(quoted(repr(part)))


def ruleset(function: Function) -> Ruleset[Parts, Become]:
    def options(part: Hashable, meter: Meter) -> Iterator[Parts]:
        found = function(part)
        if not isinstance(found, Iterable):
            raise _error("The function has to return lists of parts, or [] for no move, not {thing}.", found)
        for option in found:
            meter.spend(3)
            if not isinstance(option, list | tuple):
                raise _error(
                    "The function has to give a list of parts for each move. Put {thing} in a list.", option
                )
            yield checked_parts(option)

    search = PartSearch(lambda: PartMoves(options=options, name=_name), _BUDGET)
    game = searched.sum_of(search, _name, _spelled, lambda part: part if isinstance(part, int) else 0)
    key = getattr(function, "__name__", "function")
    return Ruleset(
        key=key,
        name=Text("{name}", {"name": key}),
        how_to_play=Text("A move changes one part. Whoever cannot move loses.", {}),
        kind=kinds.Parts(1, search),
        sample=ruled_samples.Sampler(search, game.rules, 1),
        listing=Listing(position=tuple),
        notation=Notation(
            example="[]",
            parse_position=_no_notation,
            format_position=_spelled,
            parse_move=_no_notation,
            format_move=lambda move: f"{notation.letter(move.part)} -> {_spelled(move.leaves)}",
            describe=lambda _position, move: Text(
                "turn {part} into {parts}",
                {"part": notation.letter(move.part), "parts": _spelled(move.leaves)},
            ),
        ),
        rules=game.rules,
        solver=game.solver,
        nimbers=game.nimbers,
        symmetry=game.symmetry,
        chart=searched.chart(search, ("n",), _name),
    )
