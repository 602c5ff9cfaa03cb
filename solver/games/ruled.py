"""Games given by a rule. A move names its part and what that becomes.

>>> squares = ruleset("n -> n-k*k for k in 1..isqrt(n)")
>>> squares.notation.format_move(squares.solver.winning_move((10, 6)))
'B -> 2'
"""

import re
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import replace
from functools import cache, partial
from typing import Any

from solver.compiled.tables import compiled_tables
from solver.core import notation
from solver.core.notation import format_numbers, letter
from solver.core.rules import LOSS
from solver.core.text import Code, NotationError, Text, _, quoted
from solver.core.writing import Notation
from solver.games import kinds, searched
from solver.games.nim import Take
from solver.games.ruled_samples import Sampler, numbers_of
from solver.games.ruleset import AnyRuleset, Listing, Ruleset
from solver.games.searched import Become, Parts
from solver.games.taking import SEARCHED_UP_TO, Taking, largest_first, taking_in
from solver.impartial.search import PartSearch
from solver.impartial.sums import Sum
from solver.language.compiler import Program
from solver.language.doubts import doubts
from solver.language.parser import parse
from solver.solving.solver import Solver
from solver.solving.translated import Translated, Translation

ARROW = re.compile(r"[-−–—]\s?>|→")
_NOTHING = "[]"
_MOVE = re.compile(r"[\s`(]*+([A-Za-z]{1,2})(?![A-Za-z])[\s:]*+([-−–—=]?>|→|=)?(.*)", re.DOTALL)
_EXAMPLES = {1: "10 12", 2: "3,5 2,7", 3: "3,5,2", 4: "3,5,2,4"}


def spelled(leaves: Parts) -> str:
    return " + ".join(map(format_numbers, leaves)) or _NOTHING


def _grouped(values: tuple[int, ...], names: int) -> Parts:
    if len(values) % names:
        raise NotationError(
            _(
                "Each part needs {n} numbers. Write it like {example}.",
                n=names,
                example=Code(_EXAMPLES[names]),
            )
        )
    return values if names == 1 else tuple(zip(*[iter(values)] * names, strict=True))


def is_nothing(text: str) -> bool:
    return "".join(text.split()).strip("`()") == _NOTHING


def _parse_position(text: str, names: int) -> Parts:
    if is_nothing(text):
        return ()
    example = _EXAMPLES[names]
    if names <= 2:
        parts: Parts = notation.parts(text, example) if names == 1 else notation.pairs(text, example)
    else:
        parts = _grouped(notation.numbers(text, example), names)
    if not parts:
        raise notation.empty(example)
    notation.check_count(len(parts))
    return parts


def _read_move(text: str, names: int) -> Become | None:
    if not (found := _MOVE.fullmatch(text)):
        return None
    try:
        part, values = (
            notation.lettered(found[1], "", counts=(0,))[0],
            notation.numbers(found[3].replace("+", " "), ""),
        )
    except NotationError:
        return None
    if len(values) % names or not (values or is_nothing(found[3])):
        return None
    if len(values) == 1 and not found[2]:
        raise NotationError(
            _(
                "That could mean taking {n} or leaving {n}. Say what the part becomes, after an arrow.",
                n=values[0],
            )
        )
    return Become(part, tuple(sorted(_grouped(values, names))))


def _parse_move(text: str, names: int) -> Become:
    if move := _read_move(text, names):
        return move
    raise NotationError(
        _(
            "{text} is not a move. Give a part's letter, an arrow, and all that the part becomes.",
            text=quoted(text),
        )
    )


def _describe(parts: Parts, move: Become) -> Text:
    """A part that splits or vanishes moves the letters after it, so it is named by what it was."""
    part = format_numbers(parts[move.part])
    if not move.leaves:
        return _("take a whole part of {part}", part=part)
    if len(move.leaves) > 1:
        return _("split {part} into {parts}", part=part, parts=spelled(move.leaves))
    return _("turn {part} into {parts}", part=letter(move.part), parts=spelled(move.leaves))


def _in_words(rule: str) -> Text:
    return _("A move changes one part, and whoever cannot move loses. The rule: {rule}", rule=Code(rule))


def _with_theorems(game: Sum[Parts, Become], taking: Callable[[], Taking | None]) -> Solver[Parts, Become]:
    """Its rules list the moves of a far heap lazily, and check one by arithmetic."""

    def far(parts: Parts) -> tuple[AnyRuleset, Any] | None:
        found = taking() if max(parts, default=0) > SEARCHED_UP_TO else None
        return found.as_released(parts) if found else None

    def become(parts: Parts, takes: Iterable[Take]) -> Iterator[Become]:
        return (Become(heap, (parts[heap] - amount,)) for heap, amount in takes)

    def take(parts: Parts, move: Become) -> Take:
        notation.check_part(move.part, len(parts))
        return Take(move.part, parts[move.part] - move.leaves[0] if len(move.leaves) == 1 else 0)

    def moves(parts: Parts) -> Iterator[Become]:
        if released := far(parts):
            return become(parts, largest_first(released[0].rules.moves(released[1])))
        return game.rules.moves(parts)

    def play(parts: Parts, move: Become) -> Parts:
        if released := far(parts):
            released[0].rules.play(released[1], take(parts, move))
            return searched.replaced(parts, move)
        return game.rules.play(parts, move)

    def translate(parts: Parts) -> Translation[Become]:
        if released := far(parts):
            solver, position = released[0].solver, released[1]
            return Translation(
                solver, position, partial(take, parts), lambda takes: become(parts, largest_first(takes))
            )
        return Translation(game.solver, parts)

    return Translated(replace(game.rules, moves=moves, play=play), translate)


def ruleset(
    rule: str, key: str | None = None, name: Text | None = None, rules: Text | None = None
) -> Ruleset[Parts, Become]:
    """`rule` is canonical. It is not compiled until a move is asked for."""
    names = tuple(rule.partition(" ->")[0].split(","))

    program = cache(lambda: Program(parse(rule)))

    def identity(parts: Parts) -> Hashable:
        """It never runs the rule, so that it is quick for any."""
        return frozenset(Counter(part for part in parts if any(numbers_of(part))).items())

    search = PartSearch(lambda: program().part_moves(()), compiled=compiled_tables(program, (), LOSS))
    game = searched.sum_of(search, format_numbers, spelled, lambda part: sum(numbers_of(part)))
    solver = game.solver if len(names) > 1 else _with_theorems(game, cache(lambda: taking_in(program(), ())))
    return Ruleset(
        key=key or rule,
        name=name or _("A game by its rule"),
        how_to_play=rules or _in_words(rule),
        kind=kinds.Parts(len(names), search),
        sample=Sampler(search, game.rules, len(names)),
        family=lambda _parts: rule,
        listing=Listing(numbers=len(names), position=tuple),
        notation=Notation(
            example=_EXAMPLES[len(names)],
            parse_position=lambda text: _parse_position(text, len(names)),
            format_position=lambda parts: " ".join(map(format_numbers, parts)) or _NOTHING,
            parse_move=lambda text: _parse_move(text, len(names)),
            format_move=lambda move: f"{letter(move.part)} -> {spelled(move.leaves)}",
            describe=_describe,
        ),
        rules=solver.rules,
        solver=solver,
        nimbers=game.nimbers,
        symmetry=replace(game.symmetry, identity=identity),
        chart=searched.chart(search, names, format_numbers) if len(names) <= 2 else None,
        notes=cache(lambda: doubts(parse(rule)) if key is None else ()),
    )
