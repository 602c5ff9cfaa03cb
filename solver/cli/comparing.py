"""`nimsolve stress --generator --reference`: for a problem that is known only by two more programs."""

import math
from argparse import Namespace
from contextlib import ExitStack
from itertools import zip_longest
from typing import NamedTuple

from solver.cli import reporting
from solver.cli.check import clipped
from solver.cli.progress import progress_bar
from solver.core.text import InputError, Text
from solver.running import batch, programs
from solver.running.batch import Execution, Exit, FileNames
from solver.running.errors import CompileError
from solver.running.programs import Runnable

_RUNS, _SECONDS, _MEGABYTES = 100, 5, 1024
_HELPER_SECONDS = 60
"""A reference may be slow."""
_FURTHER_SEEDS = 100
"""Tried after the first failure, for a smaller one."""
_ROOM = 64 << 20


class _Failure(NamedTuple):
    seed: int
    data: bytes
    expected: str
    run: Execution


def _usage(template: str, **args: object) -> InputError:
    return InputError(Text(template, args))


def _trusted(role: str, program: Runnable, names: FileNames, data: bytes, seed: int) -> str:
    run = batch.run(program, names, _HELPER_SECONDS, data, _ROOM)
    if run.ending is not Exit.FINISHED or not run.output.strip():
        why = f"{run.complaint or 'It printed nothing.'}\n{run.stderr}".rstrip()
        raise _usage(
            "the {role} failed on seed {seed}, so there is no verdict. {why}", role=role, seed=seed, why=why
        )
    return run.output


def _helper(stack: ExitStack, role: str, command: str) -> Runnable:
    try:
        return stack.enter_context(programs.prepared(programs.split(command), _MEGABYTES))
    except CompileError as error:
        raise _usage("the {role} does not compile:\n{error}", role=role, error=error) from None


def run(arguments: Namespace) -> int:
    if not (arguments.generator and arguments.reference):
        raise _usage("--generator and --reference go together.")
    if arguments.problem or arguments.game or arguments.layout or arguments.words or arguments.range:
        raise _usage("--generator and --reference stand in for --problem and --game. Give one or the other.")
    with ExitStack() as stack:
        generator, reference = (
            _helper(stack, "generator", arguments.generator),
            _helper(stack, "reference", arguments.reference),
        )
        program = stack.enter_context(
            programs.prepared(arguments.program, arguments.memory_limit or _MEGABYTES)
        )
        reference_names, names = (batch.file_names(one, "", arguments.files) for one in (reference, program))
        runs: list[Execution] = []
        inputs: set[int] = set()
        smallest = None
        last_seed = math.inf
        bar = stack.enter_context(progress_bar("Tests", arguments.runs or _RUNS))
        for seed in range(arguments.seed, arguments.seed + (arguments.runs or _RUNS)):
            if seed > last_seed:
                break
            bar.update()
            seeded = generator._replace(command=[*generator.command, str(seed)])
            data = _trusted("generator", seeded, FileNames([]), b"", seed).encode()
            inputs.add(hash(data))
            if smallest and len(data) >= len(smallest.data):
                continue
            expected = _trusted("reference", reference, reference_names, data, seed)
            result = batch.run(program, names, arguments.time_limit or _SECONDS, data, _ROOM)
            if result.ending is Exit.TOO_SLOW:  # once may be the machine's doing
                result = batch.run(program, names, arguments.time_limit or _SECONDS, data, _ROOM)
            runs.append(result._replace(output=""))
            if arguments.ignore_case:
                expected = expected.casefold()
                result = result._replace(output=result.output.casefold())
            if result.ending is not Exit.FINISHED or result.output.split() != expected.split():
                smallest = _Failure(seed, data, expected, result)
                last_seed = min(last_seed, seed + _FURTHER_SEEDS)
    if smallest:
        _report(smallest, runs, arguments.save)
        return 1
    reporting.accepted(runs)
    if len(inputs) == 1 < len(runs):
        print("Every test was the same. Does the generator use the seed, which is its last argument?")
    return 0


def _report(failure: _Failure, runs: list[Execution], save: str | None) -> None:
    seed, data, expected, result = failure
    pairs = enumerate(zip_longest(expected.split(), result.output.split(), fillvalue="nothing"), 1)
    differences = (
        f"Wrong answer at word {place}: the reference says {clipped(ours)}, but the program says {clipped(theirs)}."
        for place, (ours, theirs) in pairs
        if ours != theirs
    )
    print(
        f"Failed on the test of seed {seed}. {result.complaint or next(differences, 'The outputs differ in length.')}"
    )
    if not result.complaint and expected.casefold().split() == result.output.casefold().split():
        print("Only the capitals differ. If the judge takes either, give --ignore-case.")
    reporting.usage(runs)
    print(f"\nThe smallest failing input met:\n{clipped(data.decode().rstrip())}")
    print(f"\nThe reference prints:\n{clipped(expected.rstrip())}")
    if result.ending is Exit.FINISHED:
        print(f"\nThe program prints:\n{clipped(result.output.rstrip())}")
    reporting.last_words(result)
    reporting.save(data, save)
