"""CSES 1098, Nim Game II: a move takes 1 to 3, so a heap is worth its size modulo 4."""

from solver.core.text import _
from solver.games import subtraction
from solver.judging.formats import heap_lists
from solver.judging.formats.heap_lists import PLAIN_NIM, total

PROBLEM = heap_lists.problem(
    key="cses-nim2",
    title="CSES Nim Game II",
    wins=lambda heaps: total(heaps) % 4,
    position=lambda heaps: ("subtraction", subtraction.SetPosition((1, 2, 3), tuple(heaps))),
    mistakes=[
        PLAIN_NIM,
        (_("taking each heap modulo 3 instead of 4"), lambda heaps: total([heap % 3 for heap in heaps])),
        (_("adding the heaps modulo 4 instead of XOR-ing them"), lambda heaps: sum(heaps) % 4),
    ],
    special=[[4], [3], [1, 3], [1, 1], [4, 4, 4]],
)
