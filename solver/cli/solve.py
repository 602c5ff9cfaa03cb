"""`nimsolve solve`: standard output carries the judge's output and nothing else."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING

from solver.cli import files
from solver.cli.choosing import advising, other_formats, problem_from
from solver.judging.solving import Input, solve

if TYPE_CHECKING:
    from argparse import Namespace


def run(arguments: Namespace) -> int:
    problem = problem_from(arguments)
    data = files.read(arguments.file)
    with advising(arguments, problem, data):
        solution = solve(problem, data)
    sys.stdout.write(solution.output)
    sys.stdout.flush()
    for remark in solution.remarks:
        print(f"{'warning' if remark in solution.cautions else 'note'}: {remark}", file=sys.stderr)
    if solution.cautions and (more := other_formats(arguments, problem, data)):
        print(f"note: {more}", file=sys.stderr)
    if arguments.explain:
        from solver.explaining.plain_text import render
        from solver.judging.explaining import report

        for number, case in enumerate(Input(problem, data).cases(), 1):
            explained = report(problem, number, case)
            print(f"\nCase {number}: {explained.answer[:40]}\n{render(explained.steps)}", file=sys.stderr)
    return 0
