"""One running copy of a compiled search, with its box. This is the only module that knows wasmtime."""

import atexit
from array import array
from collections.abc import Sequence
from functools import cache
from math import prod
from typing import Any, TypeVar
from weakref import WeakSet

import wasmtime

from solver.compiled.cells import FIRST_VALUE, Cells
from solver.compiled.module import DATA, MOST_STARTS, Loaded, Register, Source

T = TypeVar("T")
NoRoom = wasmtime.WasmtimeError
_PAGE = 1 << 16
_FRAMES_A_CELL = 4


_open: WeakSet[Any] = WeakSet()


def _closed_at_exit(resource: T) -> T:
    _open.add(resource)
    return resource


@atexit.register
def _close_all() -> None:
    """Left to the interpreter's last moments, wasmtime's objects print errors as they go."""
    for resource in list(_open):
        resource.close()


@cache
def _engine() -> wasmtime.Engine:
    config = wasmtime.Config()
    config.parallel_compilation = False  # no threads, so that the process can still be forked
    return _closed_at_exit(wasmtime.Engine(config))


def compiled(source: Source) -> wasmtime.Module:
    return _closed_at_exit(wasmtime.Module(_engine(), source.text))


class Machine:
    def __init__(
        self, module: wasmtime.Module, data: Loaded, cells: Cells, sides: Sequence[int], stack_bytes: int
    ) -> None:
        """It raises `NoRoom` if the memory cannot be had."""
        self.sides = sides
        self._store = _closed_at_exit(wasmtime.Store(_engine()))
        exports: Any = wasmtime.Instance(self._store, module, []).exports(self._store)
        self._walk = exports["walk"]
        table = DATA + len(data.content)
        self._floor = table + 8 * -(-prod(sides) * cells.width // 8)
        self._frame = 4 * (len(sides) + 1)
        frames = min(stack_bytes // self._frame, _FRAMES_A_CELL * prod(sides)) + MOST_STARTS
        ceiling = self._floor + frames * self._frame
        exports["memory"].grow(self._store, (ceiling + self._frame) // _PAGE)
        self._memory = memoryview(exports["memory"].get_buffer_ptr(self._store)).cast("B")
        self._memory[DATA:table] = data.content
        self._registers = self._memory[:DATA].cast("q")
        self._registers[Register.TABLE] = table
        self._registers[Register.FLOOR] = self._floor
        self._registers[Register.CEILING] = ceiling
        self._registers[Register.SIDES : Register.SIDES + len(sides)] = array("q", sides)
        self._registers[Register.WHOLES : Register.WHOLES + len(data.wholes)] = array("q", data.wholes)
        self.cells = self._memory[table : self._floor].cast(cells.typecode)
        """It must not outlive the machine."""

    def cell(self, place: Sequence[int]) -> int | None:
        """None unless it has been filled."""
        index = 0
        for side, number in zip(self.sides, place, strict=True):
            if not 0 <= number < side:
                return None
            index = index * side + number
        cell: int = self.cells[index]
        return None if 0 <= cell < FIRST_VALUE else cell

    def walk(self, starts: "array[int]", fuel: int) -> bool:
        """Whether it has filled their cells. `starts` are frames inside the box, and the last is taken first."""
        top = self._floor + 4 * len(starts)
        self._memory[self._floor : top] = starts.tobytes()
        self._registers[Register.TOP] = top
        self._registers[Register.FUEL] = fuel
        return bool(self._walk(self._store))

    @property
    def fuel_left(self) -> int:
        return self._registers[Register.FUEL]

    @property
    def furthest(self) -> list[int]:
        return self._registers[Register.FURTHEST : Register.FURTHEST + len(self.sides)].tolist()
