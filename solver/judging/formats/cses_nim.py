"""CSES 1730, Nim Game I: plain Nim."""

from solver.core.text import _
from solver.judging.formats import heap_lists
from solver.judging.formats.heap_lists import PARITY, cut, total

PROBLEM = heap_lists.problem(
    key="cses-nim",
    title="CSES Nim Game I",
    wins=total,
    position=lambda heaps: ("nim", heaps),
    mistakes=[
        PARITY,
        cut(16, total),
        cut(29, total),
        (
            _("the rule of misère Nim"),
            lambda heaps: total(heaps) if max(heaps, default=0) > 1 else not total(heaps),
        ),
    ],
    special=[[1], [1, 1], [1, 1, 1]],
)
