"""`nimsolve claim`, and the `--claim` of other commands."""

import sys
from argparse import Namespace

from solver.cli.games import game_named
from solver.core.rules import Payoff
from solver.core.text import InputError, Text
from solver.explaining.plain_text import render
from solver.games.described import Described
from solver.games.ruleset import AnyRuleset
from solver.judging import claims


def run(arguments: Namespace) -> int:
    finding = claims.test(game_named(arguments.game), " ".join(arguments.formula))
    for note in finding.notes:
        print(f"warning: {note}", file=sys.stderr)
    print(finding.summary)
    if not (found := finding.counterexample):
        return 0
    print(found.difference, f"The position: {found.position}\n", render(found.analysis.steps), sep="\n")
    return 1


def passed(ruleset: AnyRuleset, formula: str) -> claims.Claim:
    """Only a claim that search cannot refute may answer for it."""
    claim = claims.Claim(ruleset, formula)
    if claim.question == "true":
        raise InputError(
            Text("--claim takes a formula for the answer, which does not itself ask for it.", {})
        )
    finding = claims.tested(claim)
    if finding.counterexample:
        template = "{summary} {difference} nimsolve claim explains it."
        raise InputError(
            Text(template, {"summary": finding.summary, "difference": finding.counterexample.difference})
        )
    if claim.question == "wins" and ruleset.rules.payoff is not Payoff.WIN_OR_LOSS and _tells_draws(ruleset):
        raise InputError(
            Text("That claim says only who wins, and this problem's answer depends on more.", {})
        )
    print(f"note: {finding.summary}", file=sys.stderr)
    return claim


def _tells_draws(ruleset: AnyRuleset) -> bool:
    """Whether the output can be other than one word for a win and one for the rest."""
    say = ruleset.kind.game.description.say if isinstance(ruleset.kind, Described) else []
    return say[1:2] != say[2:3] or not say
