"""The one sum: a position is several parts, and a move changes one of them.

By the Sprague–Grundy theorem a part acts as a Nim heap of its Grundy value. So the player to move wins
exactly when the nim-sum S of the values is not 0, by turning some part of value v into parts worth v ⊕ S.

A `Component` says what one part can become. An `Arrangement` says where the parts lie in a position.

>>> heap = Component[int, int](actions=range, result=lambda _heap, left: [left], value=lambda heap: heap)
>>> nim = sum_of(lambda _position: heap, in_a_row(lambda index, left: (index, left)))
>>> list(nim.solver.winning_moves((3, 4, 5)))
[(0, 1)]
"""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import islice
from operator import xor
from random import Random
from typing import Any, Generic, NamedTuple, TypeVar

from solver.core import notation
from solver.core.explanation import (
    MAX_ROWS,
    MEX_RULE,
    Sentence,
    Step,
    Working,
    Worth,
    XorTable,
    mex_line,
    table_rows,
)
from solver.core.rules import M, P, Rules, Symmetry
from solver.impartial.sprague_grundy import MovedPart, Nimbers, SpragueGrundy

T = TypeVar("T", bound=Hashable)
"""A part."""
A = TypeVar("A")
"""An action: what a move does to its part."""

_PARTS_WORKED = 4


@dataclass(frozen=True, kw_only=True)
class Component(Generic[T, A]):
    """One part of a position, whose play must always end."""

    actions: Callable[[T], Iterable[A]]
    """Everything that can be done to a part, lazily."""
    result: Callable[[T, A], Sequence[T]]
    """The parts that an action leaves in its place."""
    value: Callable[[T], int]
    """A part's Grundy value: by a theorem, or by a search that has a budget."""
    move_theorem: Callable[[T, int], Iterable[A]] | None = None
    """The actions that leave parts of a given value. Without it, every action is tried."""
    size: Callable[[T], int] = lambda _part: 1
    mirrors: Callable[[T], Sequence[T]] = lambda part: (part,)
    """The parts that play just as this one does, itself included."""
    cost: Callable[[T], int] = lambda _part: 0
    can_fall: Callable[[T, int], bool] | None = None
    """Whether a change of the nim-sum makes the part smaller. By default, whether it lowers the part's value."""

    def total(self, parts: Iterable[T]) -> int:
        return reduce(xor, map(self.value, parts), 0)

    def option_values(self, part: T) -> Iterator[int]:
        return (self.total(self.result(part, action)) for action in self.actions(part))

    def actions_to(self, part: T, value: int) -> Iterable[A]:
        if self.move_theorem:
            return self.move_theorem(part, value)
        return (action for action in self.actions(part) if self.total(self.result(part, action)) == value)

    def worked_options(
        self, part: T, name: Callable[[T], object] = str
    ) -> Iterator[list[tuple[object, int]]]:
        """What each action leaves, for a `Chart`."""
        for action in self.actions(part):
            yield [(name(left), self.value(left)) for left in self.result(part, action)]

    def is_spent(self, part: T) -> bool:
        return not any(True for _action in self.actions(part))

    def falls(self, part: T, change: int) -> bool:
        if self.can_fall:
            return self.can_fall(part, change)
        return self.value(part) ^ change < self.value(part)


@dataclass(frozen=True, kw_only=True)
class Arrangement(Generic[P, M, T, A]):
    parts: Callable[[P], Sequence[T]]
    move: Callable[[int, T, A], M]
    """The move that does an action to the part at an index."""
    locate: Callable[[P, M], tuple[int, T, A]]
    """The inverse of `move`. Raises `IllegalMove`, in the game's own words, for what the rules forbid."""
    replace: Callable[[P, int, T, Sequence[T]], P]
    """The position with the part at an index replaced."""
    disguise: Callable[[P, Random], P]
    label: Callable[[int, T], str] = lambda index, _part: notation.letter(index)
    new_rows: Callable[[Sequence[T], Sequence[T]], Iterable[int]] | None = None
    """Given the parts before and after a move, where they do not keep their order."""
    setting: Callable[[P], Hashable] = lambda _position: None
    """Whatever a position says besides its parts, such as the arrows of a graph."""


@dataclass(frozen=True, kw_only=True)
class Commentary(Generic[P, M, T]):
    """What a game adds to the explanation of its sum."""

    worth: Worth = Worth.GRUNDY
    size: Callable[[T], object] | None = None
    """What a part is, for a column beside its value."""
    size_heading: str = "n"
    reduction: Callable[[P], Sequence[Step]] = lambda _position: (Sentence(MEX_RULE),)
    last_step: Callable[[P, M], Sequence[Step]] = lambda _position, _move: ()


def shuffled(parts: Sequence[T], rng: Random) -> tuple[T, ...]:
    return tuple(rng.sample(parts, len(parts)))


def not_there_before(before: Sequence[T], after: Sequence[T]) -> list[int]:
    old = set(before)
    return [index for index, part in enumerate(after) if part not in old]


def in_a_row(
    move: Callable[[int, A], M], check: Callable[[T, Any], None] = lambda _part, _move: None
) -> Arrangement[tuple[T, ...], M, T, A]:
    """Parts lettered from A. A move is the pair of an index and an action, and `check` refuses a bad one."""

    def locate(parts: tuple[T, ...], chosen: Any) -> tuple[int, T, A]:
        index, action = chosen
        notation.check_part(index, len(parts))
        check(parts[index], chosen)
        return index, parts[index], action

    return Arrangement(
        parts=lambda parts: parts,
        move=lambda index, _part, action: move(index, action),
        locate=locate,
        replace=lambda parts, index, _part, left: (*parts[:index], *left, *parts[index + 1 :]),
        disguise=shuffled,
    )


class Sum(NamedTuple, Generic[P, M]):
    """All that follows from a component and its arrangement."""

    rules: Rules[P, M]
    nimbers: Nimbers[P, M]
    symmetry: Symmetry[P]

    @property
    def solver(self) -> SpragueGrundy[P, M]:
        return SpragueGrundy(self.rules, self.nimbers)


def sum_of(
    component_of: Callable[[P], Component[T, A]],
    arrangement: Arrangement[P, M, T, A],
    commentary: Commentary[P, M, T] = Commentary(),
) -> Sum[P, M]:
    """`component_of` takes the position, since that may carry the rule, as `1,3,4: 10 12` does."""

    def moves(position: P) -> Iterator[M]:
        actions = component_of(position).actions
        for index, part in enumerate(arrangement.parts(position)):
            yield from (arrangement.move(index, part, action) for action in actions(part))

    def play(position: P, move: M) -> P:
        index, part, action = arrangement.locate(position, move)
        return arrangement.replace(position, index, part, component_of(position).result(part, action))

    def moves_to(position: P, target: int) -> Iterator[M]:
        component, parts = component_of(position), arrangement.parts(position)
        total = component.total(parts) ^ target
        if total == 0:
            return
        # A value can always fall, but only sometimes rise. The plainer case comes first.
        for falling in (True, False):
            for index, part in enumerate(parts):
                if component.falls(part, total) == falling:
                    for action in component.actions_to(part, component.value(part) ^ total):
                        yield arrangement.move(index, part, action)

    def table(position: P) -> XorTable:
        parts, value = arrangement.parts(position), component_of(position).value
        rows = table_rows(len(parts), lambda index: arrangement.label(index, parts[index]), map(value, parts))
        sizes = [str(commentary.size(part)) for part in parts[:MAX_ROWS]] if commentary.size else []
        if sizes and len(parts) > MAX_ROWS:
            sizes[-1] = ""
        return XorTable(rows, commentary.worth, tuple(sizes), commentary.size_heading)

    def moved_part(position: P, move: M) -> MovedPart:
        index, part, _action = arrangement.locate(position, move)
        label, value = arrangement.label(index, part), component_of(position).value(part)
        if arrangement.new_rows is None:
            added = len(arrangement.parts(play(position, move))) - len(arrangement.parts(position))
            return MovedPart(index, label, value, tuple(range(index, index + added + 1)))
        before, after = arrangement.parts(position), arrangement.parts(play(position, move))
        gone = tuple(row for row in arrangement.new_rows(after, before) if row != index)
        return MovedPart(index, label, value, tuple(arrangement.new_rows(before, after)), gone)

    def identity(position: P) -> Hashable:
        component, counts = component_of(position), Counter[Hashable]()
        for part, count in Counter(arrangement.parts(position)).items():
            if not component.is_spent(part):
                counts[frozenset(component.mirrors(part))] += count
        return arrangement.setting(position), frozenset(counts.items())

    def size(position: P) -> int:
        return sum(map(component_of(position).size, arrangement.parts(position)))

    nimbers = Nimbers(
        table=table,
        moves_to=moves_to,
        moved_part=moved_part,
        reduction=commentary.reduction,
        last_step=commentary.last_step,
        cost=lambda position: sum(map(component_of(position).cost, set(arrangement.parts(position)))),
    )
    rules = Rules(moves=moves, play=play, size=size)
    return Sum(rules, nimbers, Symmetry(identity=identity, disguise=arrangement.disguise))


def worked_values(
    parts: Iterable[T], name: Callable[[T], object], option_values: Callable[[T], Iterable[int]]
) -> list[Step]:
    """The mex of the first few different parts, written out."""
    first = islice(dict.fromkeys(parts), _PARTS_WORKED)
    lines = tuple(mex_line(f"G({name(part)})", option_values(part)) for part in first)
    return [Working(lines)] if lines else []


def value_line(named: Sequence[tuple[object, int]]) -> str:
    """What some parts are worth together.

    >>> value_line([(2, 2), (4, 1)])
    'G(2) ⊕ G(4) = 2 ⊕ 1 = 3'
    """
    stages = [
        " ⊕ ".join(f"G({name})" for name, _value in named),
        " ⊕ ".join(str(value) for _name, value in named),
        str(reduce(xor, (value for _name, value in named))),
    ]
    return " = ".join(dict.fromkeys(stages))
