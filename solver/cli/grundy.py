"""`nimsolve grundy`."""

import json
import sys
from argparse import Namespace

from solver import grundy
from solver.cli.progress import progress_bar

_PER_LINE = 20
_MAX_UNASKED = 10_000


def run(arguments: Namespace) -> int:
    if arguments.rule.strip() == "4":
        print("note: 4 is read as the subtraction set {4}; the octal game is written 4.0", file=sys.stderr)
    with progress_bar("Heaps", delay=1) as bar:

        def report(heap: int, limit: int) -> None:
            bar.total = limit
            bar.update(heap - bar.n)

        table = grundy.table(arguments.rule, arguments.upto, report)
    values = table.values
    if arguments.json:
        print(json.dumps({"rule": arguments.rule, **table._asdict(), "searched": len(values) - 1}))
        return 0
    if arguments.upto is None:
        values = values[: (table.preperiod or 0) + 2 * table.period if table.period else _MAX_UNASKED]
    print(
        f"The {'octal game' if '.' in arguments.rule else 'subtraction set'} {arguments.rule}, from heap 0:"
    )
    margin, width = len(str(len(values))), len(str(max(values)))
    for start in range(0, len(values), _PER_LINE):
        print(f"{start:{margin}}:", *(f"{value:{width}}" for value in values[start : start + _PER_LINE]))
    if table.period:
        print(f"Proven: preperiod {table.preperiod}, period {table.period}.")
        print(f"G(n + {table.period}) = G(n) for every n ≥ {table.preperiod}.")
    else:
        print(
            f"No period is proven up to heap {len(table.values) - 1}. --upto N looks further, and prints every value."
        )
    return 0
