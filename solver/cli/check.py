"""`nimsolve check`."""

import sys
from argparse import Namespace

from solver.cli import files
from solver.cli.choosing import advising, other_formats, problem_from
from solver.core.text import InputError, Text
from solver.explaining.plain_text import render
from solver.judging.checking import Verdict, check

_MAX_SHOWN, _MAX_LINES = 2000, 24
_FIRST_LINES = 8


def run(arguments: Namespace) -> int:
    if arguments.input == arguments.output == "-":
        raise InputError(Text("only one of INPUT and OUTPUT can be standard input.", {}))
    problem, given, output = (
        problem_from(arguments),
        files.read(arguments.input),
        files.read(arguments.output),
    )
    with advising(arguments, problem, given):
        verdict = check(problem, given, output, arguments.ignore_case)
    for warning in verdict.warnings:
        print(f"warning: {warning}", file=sys.stderr)
    if verdict.warnings and (more := other_formats(arguments, problem, given)):
        print(f"note: {more}", file=sys.stderr)
    print(verdict.summary, *verdict.diagnosis, sep="\n")
    if verdict.smallest:
        print(
            f"\nThe smallest failing case is case {verdict.smallest.number}. As a whole input:",
            clipped(verdict.smallest.text),
            sep="\n",
        )
        explain(verdict)
    return 0 if verdict.accepted else 1


def clipped(text: str) -> str:
    if text.count("\n") > _MAX_LINES:
        *first, rest = text.split("\n", _FIRST_LINES)
        return clipped("\n".join(first)) + f"\n[{len(rest.splitlines())} more lines]"
    if len(text) > _MAX_SHOWN:
        return f"{text[:_MAX_SHOWN]}… [{len(text) - _MAX_SHOWN} more characters]"
    return text


def explain(verdict: Verdict) -> None:
    if verdict.smallest:
        print(
            f"\nExpected {clipped(verdict.smallest.answer)}, but the program says {clipped(verdict.given)}.\n"
        )
        print(render(verdict.smallest.steps))
