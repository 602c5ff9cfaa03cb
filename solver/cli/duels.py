"""`nimsolve interact --game`, and `--protocol abc278g`: plays a program, and explains its first loss."""

from argparse import Namespace
from collections.abc import Iterable

from solver.cli.games import stated_game
from solver.core.text import InputError, Text, quoted
from solver.explaining.plain_text import render
from solver.interactive import abc278g, duel
from solver.interactive.abc278g import CardGame
from solver.interactive.duel import Duel
from solver.interactive.interactor import Outcome
from solver.running import dialogue, process
from solver.running.dialogue import Conversation
from solver.running.programs import Runnable

_LINES_SHOWN = 40


def judges(arguments: Namespace) -> list[Duel] | list[CardGame]:
    if arguments.secret is not None or (arguments.game and arguments.protocol):
        raise InputError(
            Text("A duel takes --position rather than --secret, and --game or --protocol but not both.", {})
        )
    if not arguments.game:
        return (
            [abc278g.begin(arguments.position)]
            if arguments.position
            else list(map(abc278g.begin, abc278g.STARTS))
        )
    ruleset = stated_game(arguments.game)
    starts = (
        [ruleset.notation.read_position(arguments.position)] if arguments.position else duel.starts(ruleset)
    )
    return [duel.begin(ruleset, start) for start in starts]


def play(arguments: Namespace, program: Runnable, starts: Iterable[Duel | CardGame]) -> int:
    for index, judge in enumerate(starts):
        result = dialogue.play(program, judge, arguments.time_limit)
        failed = result.verdict is not Outcome.ACCEPTED
        if failed or index == 0:
            print(
                f"Start {judge.start} (> from the program, < from the judge)", *_transcript(result), sep="\n"
            )
            dialogue.pass_on_errors(result)
        if failed:
            _explain(result, arguments)
            return 1
        print(f"Start {judge.start}: won, moving {result.judge.side}")
    print("\nVerdict: accepted.")
    return 0


def _transcript(result: Conversation[Duel | CardGame]) -> list[str]:
    lines = [f"  {arrow} {text if arrow == '<' else quoted(text)}" for arrow, text in result.lines]
    if len(lines) <= _LINES_SHOWN:
        return lines
    return [*lines[:4], f"  [{len(lines) - _LINES_SHOWN} more lines]", *lines[4 - _LINES_SHOWN :]]


def _explain(result: Conversation[Duel | CardGame], arguments: Namespace) -> None:
    print(f"\nVerdict: {result.verdict}. {result.why}")
    if result.judge.lesson:
        print(f"\n{render(result.judge.lesson)}\n")
    which = ["--game", arguments.game] if arguments.game else ["--protocol", abc278g.KEY]
    replay = [
        "nimsolve",
        "interact",
        *which,
        "--position",
        result.judge.start,
        *dialogue.limit_flags(result, arguments),
    ]
    print(f"Replay it with:\n  {process.shell_words([*replay, '--', *arguments.program])}")
