"""The table of a compiled search, as a search of `solving.tables` uses it."""

from array import array
from collections.abc import Callable, Iterator, Sequence
from functools import cache, cached_property
from itertools import chain, islice
from math import prod
from typing import TYPE_CHECKING, Any

from solver.compiled import boxes
from solver.compiled.cells import Cells, FateCells, GrundyCells, GrundyCellsWithWins
from solver.compiled.function import Unsupported
from solver.compiled.module import MOST_STARTS, Source, axes_of, source
from solver.core.budget import has_an_allowance
from solver.impartial.grundy import Report
from solver.language import checker
from solver.language.checker import Method
from solver.language.compiler import Data, Program
from solver.solving.walk import Budget

if TYPE_CHECKING:
    from solver.compiled.machine import Machine

FUEL_IN_A_STEP = 1500
"""So that a step takes about as long on either path."""
_STEPS_FOR_ALL_THE_MEMORY = 6_000_000
"""A smaller budget has its share of the room for a table."""
_BYTES_WITHIN_AN_ALLOWANCE = 32 << 20
_STACK_BESIDE_A_TABLE = 0.4
_MOST_BOXES = 12
_BYTES_OF_AN_ENTRY = 200

Place = tuple[int, ...]


def compiled_tables(
    program: Callable[[], Program], data: Data, when_stuck: int
) -> Callable[[], "DenseTable | None"]:
    """It gives an empty table at each call, or None if the rule's parts are not a few numbers."""
    compiler = cache(lambda: Compiler(program(), data, when_stuck))
    return lambda: DenseTable(compiler()) if compiler().axes else None


class Compiler:
    """Of a rule whose parts are a few numbers, for one case's data."""

    def __init__(self, program: Program, data: Data, when_stuck: int) -> None:
        self._program = program
        self._data = data
        self.names = len(program.description.rule.names)
        self.axes = axes_of(program)
        by_method = {Method.GRUNDY: GrundyCells(), Method.GRUNDY_WITH_WINS: GrundyCellsWithWins()}
        self.cells: Cells = by_method.get(checker.method_of(program.description)) or FateCells(when_stuck)

    @cached_property
    def _source(self) -> Source | None:
        try:
            return source(self._program, self._data, self.cells)
        except Unsupported:
            return None

    @cached_property
    def _machines(self) -> Callable[[Sequence[int], int], "Machine | None"]:
        try:
            from solver.compiled import machine  # importing wasmtime takes longer than most searches
        except (ImportError, OSError, RuntimeError):  # it has no build for this platform
            return lambda _sides, _stack: None
        assert self._source
        module, data = machine.compiled(self._source), self._source.data

        def made(sides: Sequence[int], stack_bytes: int) -> "Machine | None":
            try:
                return machine.Machine(module, data, self.cells, sides, stack_bytes)
            except machine.NoRoom:
                return None

        return made

    def machine(self, sides: Sequence[int], stack_bytes: int) -> "Machine | None":
        return self._machines(sides, stack_bytes) if self._source else None

    def place_of(self, position: Any) -> Place | None:
        """A position is a part, or with fates a state. None if it is not of one part."""
        turn = ()
        if isinstance(self.cells, FateCells):
            if len(position) != 2:
                return None
            position, *turn = position
        return (*(position if self.names > 1 else [position]), *turn)[: self.axes]


class DenseTable:
    def __init__(self, compiler: Compiler) -> None:
        self._compiler = compiler
        self._machine: Machine | None = None
        self._furthest = [0] * compiler.axes

    def _cell(self, position: Any) -> int | None:
        place = self._compiler.place_of(position)
        return self._machine.cell(place) if self._machine and place else None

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

    def add(self, starts: Sequence[Any], budget: Budget) -> int | None:
        places = [place for place in map(self._compiler.place_of, starts) if place and min(place) >= 0]
        if len(places) < len(starts):
            return None
        places.sort()
        return self._filled(lambda: iter(places), list(map(max, zip(*places, strict=True))), budget)

    def square(self, last: int, budget: Budget, progress: Report | None) -> tuple[list[int], int] | None:
        compiler = self._compiler
        turn = (0,) * (compiler.axes - compiler.names)

        def places() -> Iterator[Place]:
            for first in range(last + 1):
                if progress and first % (MOST_STARTS // (last + 1) ** (compiler.names - 1) + 1) == 0:
                    progress(first, last)
                if compiler.names == 1:
                    yield first, *turn
                else:
                    yield from ((first, second, *turn) for second in range(last + 1))

        spent = self._filled(places, [last] * compiler.names + [*turn], budget)
        if spent is None or not self._machine:
            return None
        cells, stride = self._machine.cells, prod(self._machine.sides[compiler.names :])
        row = prod(self._machine.sides[1:])
        firsts = range(0, row * (last + 1), row) if compiler.names > 1 else [0]
        rows = (compiler.cells.numbers(cells[at : at + stride * (last + 1) : stride]) for at in firsts)
        return list(chain.from_iterable(rows)), spent

    def _filled(self, places: Callable[[], Iterator[Place]], corner: list[int], budget: Budget) -> int | None:
        """The steps that it took. The work lost in boxes that proved too small is free, up to as much again."""
        compiler = self._compiler
        most_cells = _room(budget) // compiler.cells.width
        fuel, lost = min(budget.steps * FUEL_IN_A_STEP, 1 << 62), 0
        corner[compiler.names :] = [1] * (compiler.axes - compiler.names)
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
            sides = boxes.grown(self._machine.sides, self._furthest, most_cells)
        self._machine = None  # its memory goes before the next is asked for
        if sides and boxes.fits(sides, most_cells):
            self._machine = self._compiler.machine(
                sides, int(most_cells * self._compiler.cells.width * _STACK_BESIDE_A_TABLE)
            )
        return self._machine


def _room(budget: Budget) -> int:
    share = int(budget.table_bytes * min(1, budget.steps / _STEPS_FOR_ALL_THE_MEMORY))
    return min(share, _BYTES_WITHIN_AN_ALLOWANCE) if has_an_allowance() else share


def _walked(machine: "Machine", places: Iterator[Place], fuel: int) -> tuple[bool, int]:
    """Whether it filled them all, and the fuel that is left."""
    while some := list(islice(places, MOST_STARTS)):
        frames = array("I", [number for place in reversed(some) for number in (*place, 1)])
        if not machine.walk(frames, fuel):
            return False, machine.fuel_left
        fuel = machine.fuel_left
    return True, fuel
