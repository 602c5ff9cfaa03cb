"""A duel against the perfect opponent, in any game, as an interactor.

The judge writes a position, and the program answers `first` or `second`. Before each of the program's turns the
judge writes the position, and the program a move. At the close the judge writes `end`. The opponent never gives
anything back, so the duel stops at the first line that gives up some value. In a drawn position either side will do.

>>> judge = begin(games.get("nim"), (0, 2)).hear("first")
>>> judge.says, judge.hear("B 2").says, judge.hear("B 1").verdict.name
(('0 2',), ('end',), 'WRONG_ANSWER')
"""

from dataclasses import dataclass, replace
from itertools import islice, product
from random import Random
from typing import Any

from solver import games
from solver.core.explanation import Recommendation, Sentence, Step
from solver.core.rules import Payoff
from solver.core.text import Code, IllegalMove, InputError, NotationError, Text, quoted
from solver.explaining.analysis import explain_move, explain_position
from solver.games import levels
from solver.games.ruleset import AnyRuleset
from solver.interactive.interactor import Outcome
from solver.solving.opponents import hardest_to_answer

_LEVELS = (0, 0, 1, 2, 3, 5)


@dataclass(frozen=True)
class Duel:
    ruleset: AnyRuleset
    start: str
    position: Any
    says: tuple[str, ...]
    side: str | None = None
    moves_made: int = 0
    verdict: Outcome | None = None
    why: Text | None = None
    lesson: tuple[Step, ...] = ()
    goal = "finished the game"

    def hear(self, line: str) -> "Duel":
        return self._move(line) if self.side else self._choose(line.strip().lower())

    def _choose(self, side: str) -> "Duel":
        if side not in ("first", "second"):
            return self._ended(Outcome.MALFORMED, "Expected first or second, not {line}.", line=quoted(side))
        analysis = explain_position(self.ruleset, self.position)
        if analysis.outcome == ("loss" if side == "first" else "win"):
            lost = self._ended(
                Outcome.WRONG_ANSWER, "Moving {side} from {start} loses.", side=side, start=Code(self.start)
            )
            return replace(lost, lesson=(Sentence(analysis.verdict), *analysis.steps))
        chosen = replace(self, side=side)
        return chosen._to_program(self.position) if side == "first" else chosen._to_judge(self.position)

    def _move(self, line: str) -> "Duel":
        notation = self.ruleset.notation
        before = self.position
        try:
            after = self.ruleset.rules.play(before, move := notation.read_move(before, line))
        except InputError as error:
            outcome = Outcome.ILLEGAL_MOVE if isinstance(error, IllegalMove) else Outcome.MALFORMED
            return self._ended(outcome, "{error}", error=error.text)
        if not (given_up := self.ruleset.solver.given_up(before, move)):
            return replace(self, moves_made=self.moves_made + 1)._to_judge(after)
        written, played = notation.format_position(before), notation.format_move(move)
        better = [
            step for step in explain_position(self.ruleset, before).steps if isinstance(step, Recommendation)
        ]
        threw = self._ended(
            Outcome.WRONG_ANSWER,
            "Its move {n}, {move} in {position}, {effect}.",
            effect=self._effect(given_up),
            n=self.moves_made + 1,
            move=Code(played),
            position=Code(written),
        )
        return replace(threw, lesson=(*explain_move(self.ruleset.key, written, played), *better))

    def _effect(self, given_up: int) -> str:
        if self.ruleset.rules.payoff is Payoff.SCORE:
            return f"gave up {given_up} of its lead"
        return f"threw the {'win' if self.ruleset.solver.is_winning(self.position) else 'draw'} away"

    def _to_judge(self, position: Any) -> "Duel":
        """Its choice depends on the position alone, so that a duel can be replayed."""
        rules = self.ruleset.rules
        if rules.is_over(position):
            return self._to_program(position)
        rng = Random(self.ruleset.notation.format_position(position))
        return self._to_program(rules.play(position, hardest_to_answer(self.ruleset.solver, position, rng)))

    def _to_program(self, position: Any) -> "Duel":
        if self.ruleset.rules.is_over(position):
            return replace(self, position=position, says=("end",), verdict=Outcome.ACCEPTED)
        return replace(self, position=position, says=(self.ruleset.notation.format_position(position),))

    def _ended(self, verdict: Outcome, template: str, **args: object) -> "Duel":
        return replace(self, verdict=verdict, why=Text(template, args), says=())


def begin(ruleset: AnyRuleset, position: Any) -> Duel:
    written = ruleset.notation.format_position(position)
    if any(game.rules.can_circle(part) for game, part in games.games_in(ruleset, position)):
        raise NotationError(
            Text("A duel needs a game that has to end, and play here can go round a cycle.", {})
        )
    ruleset.solver.is_winning(position)  # what is too large is refused before the program starts
    return Duel(ruleset, written, position, (written,))


def starts(ruleset: AnyRuleset) -> list[Any]:
    """Won and lost ones by turns, growing. A lost one is what a winning move leaves."""
    rng = Random(ruleset.key)
    found = [ruleset.notation.parse_position(ruleset.usual_start)] if ruleset.usual_start else []
    for size, wins in product(_LEVELS, (True, False)):
        drawn = (levels.with_outcome(ruleset, rng, size, wins) for _try in range(40))
        found += islice((one for one in drawn if one is not None and not ruleset.rules.is_over(one)), 1)
    return list(dict.fromkeys(found))
