"""SPOJ MMMGAME: misère Nim. John moves first."""

from solver.core.text import _
from solver.games.misere import is_winning as wins
from solver.judging.formats import heap_lists
from solver.judging.formats.heap_lists import PLAIN_NIM, cut, total

PROBLEM = heap_lists.problem(
    key="mmmgame",
    title="SPOJ MMMGAME",
    wins=wins,
    position=lambda heaps: ("misere", heaps),
    mistakes=[
        PLAIN_NIM,
        (_("plain Nim with every answer reversed"), lambda heaps: not total(heaps)),
        cut(8, wins),
    ],
    words=("John", "Brother"),
    sizes=(1, 4747),
    max_cases=474,
    max_heaps=47,
    megabytes=1536,
    special=[[1], [1, 1], [1, 1, 1], [1] * 46, [1] * 47, [1, 1, 2], [2, 2], [256, 2, 2]],
)
