"""Tokens on a directed graph: move one along an arrow; whoever cannot move loses.

A token is worth its vertex's Grundy value, found backwards from the vertices with no way out. A token that
can reach a cycle has no value. Alone, it still has an outcome, found the same way, which may be a draw.

>>> RULESET.nimbers.table(parse_position("1>2 2>3 1>3: 1 2")).rows
(('A', 2), ('B', 1))
"""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from random import Random
from typing import NamedTuple

from solver.core import notation
from solver.core.explanation import MEX_RULE, Grid, Sentence, Step, Working
from solver.core.notation import letter
from solver.core.rules import LOSS, Payoff
from solver.core.text import Code, IllegalMove, InputError, NotationError, _
from solver.core.writing import Notation
from solver.games import kinds
from solver.games.ruleset import Ruleset
from solver.impartial import sums
from solver.impartial.nimbers import mex
from solver.impartial.sums import Arrangement, Commentary, Component
from solver.solving import backward, workings
from solver.solving.minimax import Fate
from solver.solving.searched import CIRCLES, Searched
from solver.solving.translated import Translated, Translation

_EXAMPLE = "1>2 2>3 1>3: 1 2"
_ARROW = re.compile(r"[-−–—]>|→")
_VERTICES_SHOWN = 20


class Arrows(tuple[tuple[int, int], ...]):
    """Sorted, without repeats."""

    @cached_property
    def out_of(self) -> dict[int, list[int]]:
        """Has every vertex."""
        targets: dict[int, list[int]] = {end: [] for arrow in self for end in arrow}
        for start, end in self:
            targets[start].append(end)
        return targets

    @cached_property
    def _into(self) -> dict[int, list[int]]:
        sources = defaultdict[int, list[int]](list)
        for start, end in self:
            sources[end].append(start)
        return sources

    @cached_property
    def values(self) -> dict[int, int]:
        """Of the vertices that can reach no cycle, each after those that it points to."""
        waiting = {vertex: len(targets) for vertex, targets in self.out_of.items()}
        ready, values = [vertex for vertex, count in waiting.items() if not count], dict[int, int]()
        for vertex in ready:
            values[vertex] = mex(map(values.__getitem__, self.out_of[vertex]))
            for source in self._into[vertex]:
                waiting[source] -= 1
                if not waiting[source]:
                    ready.append(source)
        return values

    @cached_property
    def fates(self) -> dict[int, Fate]:
        """Of a lone token on each vertex."""
        return backward.fates(self.out_of, lambda _vertex: LOSS)


class Tokens(NamedTuple):
    arrows: Arrows
    places: tuple[int, ...]

    @property
    def can_circle(self) -> bool:
        return any(place not in self.arrows.values for place in self.places)


class Slide(NamedTuple):
    token: int
    to: int
    start: int | None = None
    """In place of the token, until a move that was typed as an arrow is resolved."""


def parse_position(text: str) -> Tokens:
    listed, colon, tokens = text.rpartition(":")
    if not colon:
        raise NotationError(
            _("Give the arrows, a colon and the tokens, like {example}.", example=Code(_EXAMPLE))
        )
    arrows = Arrows(sorted(dict.fromkeys(notation.links(_ARROW.sub(">", listed), ">", _EXAMPLE))))
    position = Tokens(arrows, notation.parts(tokens, _EXAMPLE))
    for place in position.places:
        if place not in arrows.out_of:
            raise NotationError(_("A token stands on {vertex}, which no arrow touches.", vertex=place))
    if len(position.places) > 1 and position.can_circle:
        raise InputError(
            _(
                "A token can go round the cycle {cycle}. With a cycle, only one token can be analysed.",
                cycle=_cycle(position),
            )
        )
    return position


def _cycle(position: Tokens) -> Code:
    arrows, seen = position.arrows, dict[int, None]()
    vertex = next(place for place in position.places if place not in arrows.values)
    while vertex not in seen:
        seen[vertex] = None
        vertex = next(target for target in arrows.out_of[vertex] if target not in arrows.values)
    cycle = [*map(str, list(seen)[list(seen).index(vertex) :]), str(vertex)]
    return Code(">".join(cycle if len(cycle) <= 9 else [*cycle[:6], "…", *cycle[-2:]]))


def _format_position(position: Tokens) -> str:
    return (
        f"{' '.join(f'{start}>{end}' for start, end in position.arrows)}: {notation.spaced(position.places)}"
    )


def _parse_slide(text: str) -> Slide:
    bare = _ARROW.sub(" ", text).replace(">", " ")
    if re.search("[A-Za-z]", text):
        token, (to,) = notation.lettered(bare, "A 3")
        return Slide(token, to)
    if len(ends := notation.numbers(bare, "A 3")) != 2:
        raise notation.not_a_move(text, "A 3")
    return Slide(0, ends[1], ends[0])


def _resolve(position: Tokens, move: Slide) -> Slide:
    if move.start is None:
        return move
    if move.start not in position.places:
        raise IllegalMove(_("No token stands on {vertex}.", vertex=move.start))
    return Slide(position.places.index(move.start), move.to)


def _token(position: Tokens) -> Component[int, int]:
    arrows = position.arrows
    return Component(
        actions=arrows.out_of.__getitem__,
        result=lambda _vertex, to: [to],
        value=lambda vertex: arrows.values[vertex],
        size=lambda vertex: arrows.fates[vertex].moves_left or 0,
    )


def _locate(position: Tokens, move: Slide) -> tuple[int, int, int]:
    notation.check_part(move.token, len(position.places))
    place = position.places[move.token]
    if move.to not in position.arrows.out_of[place]:
        raise IllegalMove(_("No arrow leads from {start} to {end}.", start=place, end=move.to))
    return move.token, place, move.to


def _replace(position: Tokens, index: int, _place: int, left: Sequence[int]) -> Tokens:
    return position._replace(places=(*position.places[:index], *left, *position.places[index + 1 :]))


def _disguise(position: Tokens, rng: Random) -> Tokens:
    return position._replace(places=sums.shuffled(position.places, rng))


def _reduction(position: Tokens) -> list[Step]:
    values = position.arrows.values
    steps: list[Step] = [
        Sentence(_("Tokens never block one another, so each is a game of its own.")),
        Sentence(MEX_RULE),
    ]
    if len(values) <= _VERTICES_SHOWN:
        vertices = sorted(values)
        steps.append(Grid((("v", *map(str, vertices)), ("G", *(str(values[vertex]) for vertex in vertices)))))
    return [*steps, *sums.worked_values(position.places, str, _token(position).option_values)]


def _last_step(position: Tokens, move: Slide) -> list[Step]:
    reaches = _("An arrow leads to {vertex}, which has just that value:", vertex=move.to)
    return [Sentence(reaches), Working((sums.value_line([(move.to, position.arrows.values[move.to])]),))]


def _fate(position: Tokens) -> Fate:
    return position.arrows.fates[position.places[0]]


def _rounds(position: Tokens) -> list[Step]:
    fates = position.arrows.fates
    cycle = _(
        "The token can go round {cycle}. Backward analysis settles the vertices in rounds.",
        cycle=_cycle(position),
    )
    return [Sentence(cycle), *workings.rounds(sorted(fates), fates.__getitem__, str)]


_SUM = sums.sum_of(
    _token,
    Arrangement[Tokens, Slide, int, int](
        parts=lambda position: position.places,
        move=lambda index, _place, to: Slide(index, to),
        locate=_locate,
        replace=_replace,
        disguise=_disguise,
        setting=lambda position: position.arrows,
    ),
    Commentary[Tokens, Slide, int](size=str, size_heading="v", reduction=_reduction, last_step=_last_step),
)


def random_tokens(rng: Random, vertices: int, tokens: int, most_out: int) -> Tokens:
    arrows = [
        f"{start}>{end}"
        for start in range(1, vertices)
        for near in [range(start + 1, min(vertices, start + most_out + 1) + 1)]
        for end in rng.sample(near, min(len(near), rng.randint(most_out - 1, most_out)))
    ]
    places = sorted(rng.sample(range(1, max(vertices - 3, tokens + 1)), tokens))
    return parse_position(f"{' '.join(arrows)}: {' '.join(map(str, places))}")


_RULES = replace(_SUM.rules, payoff=Payoff.WITH_DRAWS, can_circle=lambda position: position.can_circle)
_NOTATION = Notation[Tokens, Slide](
    example=_EXAMPLE,
    parse_position=parse_position,
    format_position=_format_position,
    parse_move=_parse_slide,
    resolve=_resolve,
    format_move=lambda move: f"{letter(move.token)} {move.to}",
    describe=lambda _position, move: _(
        "move token {token} to {vertex}", token=letter(move.token), vertex=move.to
    ),
)
_BACKWARDS = Searched(rules=_RULES, notation=_NOTATION, fate=_fate, method=CIRCLES, more_working=_rounds)

RULESET = Ruleset[Tokens, Slide](
    key="graph",
    name=_("Tokens on a graph"),
    how_to_play=_("Move one token along an arrow. Tokens may share a vertex. Whoever cannot move loses."),
    kind=kinds.Arrows(),
    sample=lambda rng, size: random_tokens(rng, 7 + size // 2, 3 + (size + 1) // 3, 3),
    notation=_NOTATION,
    rules=_RULES,
    solver=Translated(
        _RULES, lambda at: Translation(_BACKWARDS if at.can_circle else _SUM.solver, at), lambda _at: 0
    ),
    nimbers=replace(_SUM.nimbers, has_table=lambda position: not position.can_circle),
    symmetry=_SUM.symmetry,
)
