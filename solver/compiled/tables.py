"""The table of a compiled search, as a search of `solving.tables` uses it."""

from array import array
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache, cached_property
from itertools import chain, islice, product
from math import prod
from typing import TYPE_CHECKING, Any, NamedTuple

from solver.compiled import boxes
from solver.compiled.axes import LONGEST_WHOLE, Axes, Place, Whole, axes_of
from solver.compiled.cells import Cells, FateCells, GrundyCells, GrundyCellsWithWins
from solver.compiled.data import Image, width_of_an_item
from solver.compiled.function import Unsupported
from solver.compiled.module import DATA, MOST_STARTS, Loaded, Source, source
from solver.core.budget import has_an_allowance
from solver.impartial.grundy import Report
from solver.language import checker
from solver.language.checker import Method
from solver.language.compiler import Data, Program
from solver.language.value_kinds import ValueKind
from solver.solving.walk import Budget

if TYPE_CHECKING:
    from solver.compiled.machine import Machine

FUEL_IN_A_STEP = 1500
"""So that a step takes about as long on either path."""
_STEPS_FOR_ALL_THE_MEMORY = 6_000_000
"""A smaller budget has its share of the room for a table."""
_BYTES_WITHIN_AN_ALLOWANCE = 32 << 20
_MOST_STACK, _LEAST_STACK = 0.4, 0.1
"""Shares of a table's room. The stack has the least beside a table that fills it."""
_MOST_BOXES = 12
_BYTES_OF_AN_ENTRY = 200
_ASKED_FOR_EACH_GUESSED = 8


def compiled_tables(
    program: Callable[[], Program], data: Data, when_stuck: int
) -> Callable[[], "DenseTable | None"]:
    """It gives an empty table at each call, or None if the rule's parts have no place in one."""

    @cache
    def compiler() -> Compiler | None:
        axes = axes_of(program())
        return axes and Compiler(program(), axes, data, when_stuck)

    return lambda: DenseTable(one) if (one := compiler()) else None


class Compiler:
    """Of a rule, for one case's data."""

    def __init__(self, program: Program, axes: Axes, data: Data, when_stuck: int) -> None:
        self._program = program
        self._data = data
        self.axes = axes
        by_method = {Method.GRUNDY: GrundyCells(), Method.GRUNDY_WITH_WINS: GrundyCellsWithWins()}
        self.cells: Cells = by_method.get(checker.method_of(program.description)) or FateCells(when_stuck)
        self.likely_side = 1 + max((_length(data[at]) for at in program.data_of_the_rule), default=0)
        """A part's numbers are often indices into the data."""

    @cached_property
    def _source(self) -> Source | None:
        try:
            return source(self._program, self.axes, self._data, self.cells)
        except Unsupported:
            return None

    @cached_property
    def _machines(self) -> Callable[[Loaded, Sequence[int], int], "Machine | None"]:
        try:
            from solver.compiled import machine  # importing wasmtime takes longer than most searches
        except (ImportError, OSError, RuntimeError):  # it has no build for this platform
            return lambda _data, _sides, _stack: None
        assert self._source
        module = machine.compiled(self._source)

        def made(data: Loaded, sides: Sequence[int], stack_bytes: int) -> "Machine | None":
            try:
                return machine.Machine(module, data, self.cells, sides, stack_bytes)
            except machine.NoRoom:
                return None

        return made

    def machine(
        self, wholes: Mapping[int, Whole], sides: Sequence[int], stack_bytes: int
    ) -> "Machine | None":
        if not self._source:
            return None
        image = Image(DATA + len(self._source.data))

        def origin(whole: Whole, kind: ValueKind) -> int:
            return image.placed(whole.value, kind).start.low + whole.origin * width_of_an_item(kind)

        try:
            origins = [origin(whole, self.axes.names[at].kind) for at, whole in wholes.items()]
        except Unsupported:
            return None
        data = Loaded(self._source.data + bytes(image.bytes), origins)
        return self._machines(data, sides, stack_bytes)

    def values_in(self, position: Any) -> Sequence[Any] | None:
        """Those of the names, and the turn if it counts. A position is a part, or with fates a state of one part."""
        turn = ()
        if isinstance(self.cells, FateCells):
            if len(position) != 2 or position[0] is None:
                return None
            position, *turn = position
        return (*(position if len(self.axes.names) > 1 else [position]), *turn[: self.axes.has_sides])


def _length(value: Any) -> int:
    """Of a grid, its longer side."""
    if isinstance(value, tuple) and value:
        return max(len(value), _length(value[0]))
    return len(value) if isinstance(value, str) else 0


class Run(NamedTuple):
    """Questions whose last number has gone up by one each time, as in `print grundy(i) for i in 1..n`."""

    expected: Place
    length: int


class DenseTable:
    def __init__(self, compiler: Compiler) -> None:
        self._compiler = compiler
        self._axes = compiler.axes
        self._machine: Machine | None = None
        self._wholes: dict[int, Whole] = {}
        self._furthest = [0] * compiler.axes.in_all
        self.serves_any_start = not compiler.axes.sliced
        self._run: Run | None = None if compiler.axes.sliced else Run((), 0)
        """None where it does not look ahead."""

    def _places_of(self, position: Any) -> Iterable[Place]:
        if (values := self._compiler.values_in(position)) is None:
            return ()
        if not self._wholes:
            return [tuple(values)]
        choices = (
            self._wholes[at].places_of(value) if at in self._wholes else [(value,)]
            for at, value in enumerate(values)
        )
        return (tuple(chain.from_iterable(chosen)) for chosen in product(*choices))

    def _cell(self, position: Any) -> int | None:
        for place in self._places_of(position) if self._machine else ():
            if self._machine and (cell := self._machine.cell(place)) is not None:
                return cell
        return None

    def __contains__(self, position: object) -> bool:
        return self._cell(position) is not None

    def __getitem__(self, position: Any) -> Any:
        if (cell := self._cell(position)) is None:
            raise KeyError(position)
        return self._compiler.cells.value(cell)

    @property
    def size(self) -> int:
        return (
            prod(self._machine.sides) * self._compiler.cells.width // _BYTES_OF_AN_ENTRY
            if self._machine
            else 0
        )

    def serves(self, starts: Sequence[Any]) -> bool:
        return self.serves_any_start or all(any(self._places_of(start)) for start in starts)

    def _columns(self, starts: Sequence[Any]) -> list[tuple[Any, ...]]:
        """What the starts have for each name. There are none if one has no place."""
        rows = [row for row in map(self._compiler.values_in, starts) if row is not None]
        return list(zip(*rows, strict=True))[: len(self._axes.names)] if len(rows) == len(starts) else []

    def _corner(self, columns: Sequence[Sequence[Any]]) -> list[int]:
        """That of the smallest box for the starts, and for every slice of them."""
        corner: list[int] = []
        for at, column in enumerate(columns):
            cut = self._axes.sliced.get(at)
            corner += cut.corner(list(map(len, set(column)))) if cut else [max(column)]
        return corner

    def likely_cells(self, starts: Sequence[Any]) -> int:
        return prod(
            max(number + 1, self._compiler.likely_side) for number in self._corner(self._columns(starts))
        )

    def add(self, starts: Sequence[Any], budget: Budget) -> int | None:
        if not (columns := self._columns(starts)):
            return None
        corner = self._corner(columns)
        if not self._wholes and self._axes.sliced:
            if any(sum(map(len, set(columns[at]))) > LONGEST_WHOLE for at in self._axes.sliced):
                return None
            self._wholes = {at: Whole(columns[at], cut) for at, cut in self._axes.sliced.items()}
        places = sorted(next(iter(self._places_of(start))) for start in starts)
        if min(map(min, places)) < 0:
            return None
        if len(places) == 1 and (steps := self._looked_ahead(places[0], corner, budget)) is not None:
            return steps
        return self._filled(lambda: iter(places), corner, budget)

    def _looked_ahead(self, place: Place, corner: list[int], budget: Budget) -> int | None:
        """A call takes far longer than most cells, so along a run it fills the next few as well.

        Those may have faults that the questions never reach. Then it starts afresh, and never looks ahead again.
        """
        if not (self._run and self._machine):
            return None
        axis = self._axes.of_a_part - 1
        length = self._run.length if place == self._run.expected else 0
        stop = min(place[axis] + 1 + length // _ASKED_FOR_EACH_GUESSED, self._machine.sides[axis])
        numbers = range(place[axis], max(stop, place[axis] + 1))
        *places, expected = ((*place[:axis], one, *place[axis + 1 :]) for one in (*numbers, numbers.stop))
        self._run = Run(expected, length + len(places))
        if len(places) == 1:
            return None
        furthest = self._furthest
        if (steps := self._filled(lambda: iter(places), corner, budget)) is None:
            self._run, self._furthest = None, furthest
        return steps

    def square(self, last: int, budget: Budget, progress: Report | None) -> tuple[list[int], int] | None:
        names, turn = len(self._axes.names), (0,) * self._axes.has_sides

        def places() -> Iterator[Place]:
            for first in range(last + 1):
                if progress and first % (MOST_STARTS // (last + 1) ** (names - 1) + 1) == 0:
                    progress(first, last)
                if names == 1:
                    yield first, *turn
                else:
                    yield from ((first, second, *turn) for second in range(last + 1))

        spent = self._filled(places, [last] * names, budget)
        if spent is None or not self._machine:
            return None
        cells, stride = self._machine.cells, prod(self._machine.sides[names:])
        row = prod(self._machine.sides[1:])
        firsts = range(0, row * (last + 1), row) if names > 1 else [0]
        rows = (self._compiler.cells.numbers(cells[at : at + stride * (last + 1) : stride]) for at in firsts)
        return list(chain.from_iterable(rows)), spent

    def _filled(self, places: Callable[[], Iterator[Place]], corner: list[int], budget: Budget) -> int | None:
        """The steps that it took. The work lost in boxes that proved too small is free, up to as much again."""
        compiler = self._compiler
        most_cells = _room(budget) // compiler.cells.width
        fuel, lost = min(budget.steps * FUEL_IN_A_STEP, 1 << 62), 0
        corner = corner + [1] * self._axes.has_sides
        for _box in range(_MOST_BOXES):
            self._furthest = list(map(max, self._furthest, corner))
            if not (machine := self._machine_for_the_furthest(most_cells)):
                break
            is_done, left = _walked(machine, places(), fuel)
            if is_done:
                return (fuel - left) // FUEL_IN_A_STEP
            corner, lost = machine.furthest, lost + fuel - left
            if lost > fuel or all(map(int.__lt__, corner, machine.sides)):
                break
        self._machine = None
        return None

    def _machine_for_the_furthest(self, most_cells: int) -> "Machine | None":
        sides: Sequence[int] | None = [number + 1 for number in self._furthest]
        if self._machine:
            if all(map(int.__lt__, self._furthest, self._machine.sides)):
                return self._machine
            sides = boxes.grown(self._machine.sides, self._furthest, most_cells, self._compiler.likely_side)
        self._machine = None  # its memory goes before the next is asked for
        if sides and boxes.fits(sides, most_cells):
            share = min(_MOST_STACK, 1 + _LEAST_STACK - prod(sides) / most_cells)
            stack_bytes = int(share * most_cells * self._compiler.cells.width)
            self._machine = self._compiler.machine(self._wholes, sides, stack_bytes)
        return self._machine


def _room(budget: Budget) -> int:
    share = int(budget.table_bytes * min(1, budget.steps / _STEPS_FOR_ALL_THE_MEMORY))
    return min(share, _BYTES_WITHIN_AN_ALLOWANCE) if has_an_allowance() else share


def _walked(machine: "Machine", places: Iterator[Place], fuel: int) -> tuple[bool, int]:
    """Whether it filled them all, and the fuel that is left."""
    while some := list(islice(places, MOST_STARTS)):
        frames = array("I", [number for place in reversed(some) for number in (*place, 0)])
        if not machine.walk(frames, fuel):
            return False, machine.fuel_left
        fuel = machine.fuel_left
    return True, fuel
