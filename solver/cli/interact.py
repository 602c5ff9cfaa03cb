"""`nimsolve interact`: plays a program through several games, and explains its first failure."""

from argparse import Namespace
from random import Random

from solver.cli import duels
from solver.core.text import InputError, Text, quoted
from solver.interactive import abc278g, protocols
from solver.interactive.guessing import Judge
from solver.interactive.interactor import Outcome
from solver.interactive.protocols import Protocol
from solver.running import dialogue, process, programs
from solver.running.dialogue import Conversation
from solver.running.programs import Runnable

_RANDOM_SECRETS = 5
_OPPOSITES = {"classic": "reversed", "reversed": "classic"}
_MISREAD_REPLIES = (Outcome.WRONG_ANSWER, Outcome.OUT_OF_RANGE, Outcome.TOO_MANY_QUERIES, Outcome.EARLY_END)


def secrets(protocol: Protocol) -> list[int | None]:
    """None is the adaptive judge."""
    high, rng = protocol.high, Random(protocol.key)
    return [
        None,
        1,
        high,
        2,
        high - 1,
        high // 2,
        high // 2 + 1,
        *rng.sample(range(3, high - 1), _RANDOM_SECRETS),
    ]


def run(arguments: Namespace) -> int:
    if arguments.game or (arguments.protocol or "").strip().lower() == abc278g.KEY:
        judges = duels.judges(arguments)
        with programs.prepared(arguments.program, arguments.memory_limit) as program:
            return duels.play(arguments, program, judges)
    if arguments.position:
        raise InputError(Text("--position goes with a duel: --game, or --protocol abc278g.", {}))
    protocol = protocols.get(arguments.protocol or "classic")
    if arguments.secret is not None and not 1 <= arguments.secret <= protocol.high:
        raise InputError(Text("--secret takes a number from 1 to {high}.", {"high": protocol.high}))
    with programs.prepared(arguments.program, arguments.memory_limit) as program:
        return _guess(arguments, protocol, program)


def _guess(arguments: Namespace, protocol: Protocol, program: Runnable) -> int:
    games = secrets(protocol) if arguments.secret is None else [arguments.secret]
    most = 0
    for index, secret in enumerate(games):
        result = dialogue.play(program, Judge(protocol, secret), arguments.time_limit)
        failed, queries = result.verdict is not Outcome.ACCEPTED, len(result.judge.exchanges)
        name = "Adaptive judge" if secret is None else f"Secret {secret}"
        if failed or index == 0:
            print(
                f"{name} (> from the program, < from the judge)", *_transcript(result), sep="\n", flush=True
            )
            dialogue.pass_on_errors(result)
        if failed:
            _explain(result, arguments, program)
            return 1
        print(f"{name}: right, in {queries} queries")
        most = max(most, queries)
    print(f"\nVerdict: accepted. At most {most} queries; the limit is {protocol.limit}.")
    return 0


def _transcript(result: Conversation[Judge]) -> list[str]:
    def line(arrow: str, text: str, left: range) -> str:
        return f"  {arrow} {text:<26} [{left[0]}, {left[-1]}]"

    judge, lines = result.judge, []
    for exchange in judge.exchanges:
        lines += [
            line(">", judge.protocol.query(exchange.query), exchange.before),
            line("<", exchange.reply, exchange.left),
        ]
    return lines if result.last_line is None else [*lines, line(">", quoted(result.last_line), judge.left)]


def _explain(result: Conversation[Judge], arguments: Namespace, program: Runnable) -> None:
    judge = result.judge
    print(f"\nVerdict: {result.verdict}. {result.why}", flush=True)
    if result.verdict in _MISREAD_REPLIES and judge.exchanges:
        advice = _other_convention(judge.protocol, program, arguments.time_limit)
        if not advice and (query := judge.point_of_no_return()):
            advice = (
                f"After query {query}, the queries that were left could no longer be sure to find the secret."
            )
        if advice:
            print(advice)
    replay = [
        "nimsolve",
        "interact",
        "--protocol",
        judge.protocol.key,
        "--secret",
        str(judge.witness),
        *dialogue.limit_flags(result, arguments),
    ]
    if not arguments.protocol:
        print("No protocol was named, so this was guess-the-number. For a duel, give --game or --protocol.")
    print(f"Replay it with:\n  {process.shell_words([*replay, '--', *arguments.program])}")


def _other_convention(protocol: Protocol, program: Runnable, time_limit: float) -> str | None:
    def passes(other: Protocol) -> bool:
        results = (dialogue.play(program, Judge(other, secret), time_limit) for secret in secrets(other)[:5])
        return all(result.verdict is Outcome.ACCEPTED for result in results)

    here = f"Under {protocol.key}: {protocol.rule}"
    if protocol.key in _OPPOSITES and passes(opposite := protocols.get(_OPPOSITES[protocol.key])):
        return (
            f"The program passes under the opposite convention, --protocol {opposite.key}: {opposite.rule}\n{here} "
            "So it moves the wrong bound after each reply, a mistake that a well-known tutorial makes too."
        )
    if passes(protocol.swapped()):
        return f"The program passes when the two replies are swapped, so it reads them the wrong way round.\n{here}"
    return None
