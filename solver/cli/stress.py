"""`nimsolve stress`: runs a program on generated files, and shrinks its first failure."""

from argparse import Namespace
from collections.abc import Sequence
from functools import partial

from solver.cli import check, comparing, reporting
from solver.cli.choosing import problem_from, what_was_assumed
from solver.cli.progress import progress_bar
from solver.cli.trials import Failure, Shrinker, Trial
from solver.judging.checking import TOO_LITTLE
from solver.judging.problem import C
from solver.judging.testing import Size, cases_of
from solver.running import batch, programs
from solver.running.batch import Exit

_RUNS, _RUNS_OF_ONE_VERDICT = 20, 60
_LARGEST_UNCHECKED = (
    "Past that only time, memory and crashes are checked. Give a formula as --claim to check answers too."
)
_LARGEST_BY_CLAIM = "Larger cases were checked against your claim."


def run(arguments: Namespace) -> int:
    if arguments.generator or arguments.reference:
        return comparing.run(arguments)
    problem = problem_from(arguments)._replace(ignores_case=arguments.ignore_case)
    with programs.prepared(arguments.program, arguments.memory_limit or problem.megabytes) as program:
        names = batch.file_names(program, problem.key, arguments.files)
        runner = partial(batch.run, program, names, arguments.time_limit or problem.seconds)
        return stress(Trial(problem, runner), arguments)


def stress(trial: Trial[C], arguments: Namespace) -> int:
    """The last of several tests is the largest, so that a wrong answer is found before slowness is."""
    count = arguments.runs or (_RUNS_OF_ONE_VERDICT if trial.problem.has_one_verdict else _RUNS)
    if trial.problem.ending_elsewhere:
        trial.settle_ending(cases_of(trial.problem, arguments.seed, Size.STRONG))
    with progress_bar("Tests", count) as bar:
        for index in range(count):
            seed, size = arguments.seed + index, Size.LARGEST if 0 < index == count - 1 else Size.STRONG
            cases = cases_of(trial.problem, seed, size)
            if failure := trial.lasting_failure(cases):
                break
            bar.update()
    if failure is None:
        reporting.accepted(trial.runs)
        if trial.problem.reach:
            print(f"{trial.problem.reach()} The tests went that far.")
            print(_LARGEST_BY_CLAIM if arguments.claim else _LARGEST_UNCHECKED)
        elif arguments.game and not arguments.range:
            print("The tests' numbers were small. Give the statement's limits with --range A..B.")
        return 0
    which = f"largest test, of {len(cases)} cases" if size is Size.LARGEST else f"test of seed {seed}"
    print(f"Failed on the {which.removesuffix(', of 1 cases')}. {failure.message}")
    reporting.usage(trial.runs)
    print(*(line for line in trial.diagnosis(cases, failure) if line != TOO_LITTLE), sep="\n")
    if failure.run.ending is Exit.FINISHED and not failure.run.output.strip():
        print("If it reads NAME.INP and writes NAME.OUT, say so with --files NAME.")
    if assumed := what_was_assumed(arguments, trial.problem):
        print(assumed)
    smallest, failure = _shrunk(trial, cases, failure)
    smallest = trial.problem.numbered(smallest)
    _report(trial.problem.format_input(smallest), len(smallest), failure, arguments.save)
    return 1


def _shrunk(trial: Trial[C], cases: Sequence[C], failure: Failure) -> tuple[Sequence[C], Failure]:
    print("Shrinking it. Ctrl+C keeps the smallest so far.", flush=True)
    with progress_bar("Shrinking") as bar:
        shrinker = Shrinker(trial, cases, failure, bar.update)
        is_done = shrinker.shrink()
    if not shrinker.confirm():
        print("A smaller input failed once, but not when it was run again. So this is the whole test.")
    elif not is_done:
        print("Shrinking stopped early, so a smaller failing input may exist.")
    return shrinker.cases, shrinker.failure


def _report(text: str, cases: int, failure: Failure, save: str | None) -> None:
    print(f"\nThe smallest failing input found:\n{check.clipped(text.rstrip())}")
    if failure.verdict and failure.verdict.smallest:
        where = f"Case {failure.verdict.smallest.number} is wrong" if cases > 1 else failure.message
        alone = ", but only beside another case. Is something not reset between cases?" if cases > 1 else ""
        print(f"\n{where}{alone}")
        check.explain(failure.verdict)
    else:
        print(f"\n{failure.message}")
    reporting.last_words(failure.run)
    reporting.save(text.encode(), save)
