"""`nimsolve tests`: prints the input alone, so that it can be piped."""

import sys
from argparse import Namespace

from solver.problems.testing import make_tests


def run(arguments: Namespace) -> int:
    sys.stdout.write(make_tests(arguments.problem, arguments.seed).input)
    return 0
