"""CSES 1099, Stair Game: Staircase Nim. Stair 1 is the floor, so stairs 2, 4, 6, ... count."""

from solver.core.text import _
from solver.judging.formats import heap_lists
from solver.judging.formats.heap_lists import CSES_SIZE, PLAIN_NIM, Heaps, cut, total


def wins(stairs: Heaps) -> int:
    return total(stairs[1::2])


PROBLEM = heap_lists.problem(
    key="cses-stair",
    title="CSES Stair Game",
    wins=wins,
    position=lambda stairs: ("staircase", stairs),
    mistakes=[
        PLAIN_NIM,
        (_("counting stairs 1, 3, 5 instead of 2, 4, 6"), lambda stairs: total(stairs[::2])),
        (_("counting the stairs from the top"), lambda stairs: total(stairs[-2::-2])),
        cut(16, wins),
    ],
    sizes=(0, CSES_SIZE),
    special=[[0], [7], [0, 0], [0, 1], [0, 0, 5], [0, 1 << 16], [3, 1 << 29, 0]],
)
