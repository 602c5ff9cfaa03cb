"""`nimsolve tests`: prints the input alone, so that it can be piped."""

import sys
from argparse import Namespace

from solver.cli.choosing import problem_from
from solver.judging.testing import Size, cases_of


def run(arguments: Namespace) -> int:
    problem = problem_from(arguments)
    sys.stdout.write(
        problem.format_input(
            cases_of(problem, arguments.seed, Size.LARGEST if arguments.largest else Size.STRONG)
        )
    )
    return 0
