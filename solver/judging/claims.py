"""Testing a guessed formula against search, from the smallest cases up.

>>> found = test("1,3,4", "n%7 != 0")
>>> found.counterexample.position, found.counterexample.claimed
('2', 1)
"""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import chain, islice
from random import Random
from typing import Any, NoReturn

from solver import games
from solver.core.rules import LOSS, WIN, Payoff
from solver.core.text import Code, InputError, Text, TooLarge, _, plural, quoted
from solver.explaining.analysis import Analysis, explain_position
from solver.games import kinds
from solver.games.described import Described
from solver.games.described_positions import Game
from solver.games.ruleset import AnyRuleset
from solver.games.searched import Parts
from solver.judging import shrinking
from solver.judging.described_answers import Answerer, Oracle, asking, by_search
from solver.judging.described_tests import CASE_STEPS
from solver.language import checker, doubts, syntax, values
from solver.language.cases import Maker
from solver.language.compiler import Data
from solver.language.kind_checker import QUESTIONS, KindChecker
from solver.language.parser import parse, parse_formula
from solver.language.pickers import Size
from solver.language.sequences import xor
from solver.language.spelling import spelled
from solver.language.syntax import Apply, Compare, Name, Node
from solver.solving.tables import paying
from solver.solving.walk import TOO_LONG, USUAL, Unplayable

_IN_ORDER, _AT_RANDOM, _STEPS = 2000, 600, 5_000_000
_STEPS_A_CASE = 300
_SIZES = [
    Size(length, value)
    for length, value in [
        (3, 6),
        (4, 12),
        (6, 4),
        (5, 40),
        (8, 10),
        (12, 3),
        (7, 300),
        (3, 10**9),
        (14, 30),
        (30, 3000),
    ]
]


def _is_a_condition(node: Node) -> bool:
    match node:
        case Apply("and" | "or", sides):
            return all(map(_is_a_condition, sides))
        case Apply(syntax.CHOICE, [chosen, _condition, other]):
            return _is_a_condition(chosen) and _is_a_condition(other)
        case Apply(word) | Name(word):
            return word in ("not", "prime", "any", "all", "true", "false", "wins", "loses", "draws")
    return isinstance(node, Compare)


class Claim:
    """A formula about the cases of a game."""

    def __init__(self, ruleset: AnyRuleset, typed: str) -> None:
        self.ruleset = ruleset
        self.game, self.position_of = _subject(ruleset)
        description = self.game.description
        formula, source = parse_formula(typed)
        scope = {name.name: name.kind for name in checker.data_names(description)}
        KindChecker(source, checker.asking_about(description, has_a_start=True)).bits(formula, scope)
        self.written = spelled(formula)
        self.notes = list(doubts.about(formula))
        self._formula = self.game.program.formula(formula)
        asks_of_the_start = bool((syntax.names_in(formula) - set(scope)) & set(QUESTIONS))
        if _is_a_condition(formula):
            self.question = "true" if asks_of_the_start else "wins"
            """What it stands for. One that speaks of the start itself has simply to be true."""
        elif ruleset.rules.payoff is Payoff.SCORE:
            self.question = "lead"
        elif ruleset.nimbers or checker.method_of(description) is checker.Method.GRUNDY_WITH_WINS:
            self.question = "grundy"
        else:
            raise source.fault(
                _("this game has no Grundy values; expected a condition for a win, such as n%3 != 0"), 0
            )
        self.oracle = by_search(self.game) if isinstance(ruleset.kind, Described) else _by_solver(ruleset)

    def claimed(self, data: Data) -> int:
        with paying(USUAL) as meter:
            return int(self._formula(data, meter, asking(self.game, data, self.oracle), 1))

    def true(self, data: Data) -> int:
        return (
            1
            if self.question == "true"
            else int(asking(self.game, data, self.oracle)(self.question, None, 0))
        )


def _by_solver(ruleset: AnyRuleset) -> Oracle:
    def position(parts: Parts) -> Any:
        assert ruleset.listing
        return ruleset.listing.position(parts)

    def grundy(_data: Data, parts: Parts, _turn: int) -> int:
        assert ruleset.nimbers
        if not ruleset.nimbers.has_table(position(parts)):
            raise TooLarge(TOO_LONG)
        return ruleset.solver.grundy(position(parts)) or ruleset.nimbers.table(position(parts)).total

    def best(*_position: Any) -> tuple[Any, ...]:
        raise InputError(_("best needs a game that is given by a description."))

    return Oracle(lambda _data, parts, _turn: ruleset.solver.value(position(parts)), grundy, best)


def _subject(ruleset: AnyRuleset) -> tuple[Game, Callable[[Data], Any]]:
    """A description that reads what a formula may name, and the position that each of its cases stands for."""
    if isinstance(ruleset.kind, Described):
        samples = ruleset.kind.samples
        if not samples.source.description.start:
            raise InputError(_("A claim is about the start, so the description needs start or parts."))
        return samples.source, samples.position_of
    listing = ruleset.listing
    if listing is None:
        raise InputError(
            _("A claim needs a game whose parts are numbers, or one that is given by a description.")
        )
    rule = ruleset.family_of(None)
    names = (
        ruleset.chart.names
        if ruleset.chart
        else rule.partition(" ->")[0].split(",")
        if isinstance(ruleset.kind, kinds.Parts) and isinstance(rule, str)
        else ()
    )
    if names:
        listed = ", ".join(names)
        text = f"read {', '.join(f'{name} in 0..10**6' for name in names)}; start ({listed}); {listed} -> []"
    else:
        text = "read a[] in 1..10**6; parts a; h -> []"
    game = Game(parse(text + (" gain 0" if ruleset.rules.payoff is Payoff.SCORE else "")))
    return game, lambda data: listing.position(game.start_of(data))


@dataclass(frozen=True)
class Counterexample:
    position: str
    names: str
    """What the formula's names are there."""
    claimed: int
    difference: Text
    analysis: Analysis


@dataclass(frozen=True)
class Finding:
    formula: str
    agreed: int
    """How many cases."""
    counterexample: Counterexample | None
    notes: tuple[Text, ...] = ()

    @property
    def summary(self) -> Text:
        if self.counterexample:
            return _("The claim fails at {case}.", case=Code(self.counterexample.names))
        return plural(
            "The claim held in {n} case. That is no proof.",
            "The claim held in all {n} cases. That is no proof.",
            self.agreed,
        )


def test(game: str | AnyRuleset, formula: str) -> Finding:
    return tested(Claim(games.get(game) if isinstance(game, str) else game, formula))


def tested(claim: Claim) -> Finding:
    maker = Maker(claim.game.layout)
    answerer = Answerer(claim.game, USUAL)
    steps = 0

    def agrees(data: Data) -> bool | None:
        """None where search gives no answer."""
        nonlocal steps
        try:
            true = answerer.within(2 * CASE_STEPS, lambda: claim.true(data))
        except Unplayable:
            true = None
            if claim.game is _own_game(claim.ruleset):
                raise
        steps += answerer.last_steps + _STEPS_A_CASE
        claimed = None if true is None else answerer.within(CASE_STEPS, lambda: claim.claimed(data))
        steps += answerer.last_steps
        return None if claimed is None else claimed == true

    rng = Random(0)
    drawn = (maker.at_random(rng, size) for size in _SIZES for _case in range(_AT_RANDOM // len(_SIZES)))
    agreed: set[Data] = set()
    for share, cases in ((0.5, maker.smallest(_IN_ORDER)), (1, drawn)):
        for data in cases:
            if steps > share * _STEPS:
                break
            if data is None or data in agreed:
                continue
            if (verdict := agrees(data)) is False:
                smallest = _shrunk(claim.game, maker, data, lambda simpler: agrees(simpler) is False)
                return Finding(
                    claim.written, len(agreed), _counterexample(claim, smallest), tuple(claim.notes)
                )
            if verdict:
                agreed.add(data)
    if not agreed:
        raise InputError(
            _(
                "I could make no case that keeps the description and is small enough to search. "
                "Check its ranges and where lines."
            )
        )
    return Finding(claim.written, len(agreed), None, tuple(claim.notes))


def _own_game(ruleset: AnyRuleset) -> Game | None:
    return ruleset.kind.game if isinstance(ruleset.kind, Described) else None


def _shrunk(game: Game, maker: Maker, data: Data, fails: Callable[[Data], bool]) -> Data:
    def weight(case: Data) -> tuple[int, int]:
        return shrinking.weight_of(game.layout.write(case))

    for _round in range(60):
        lighter = (
            one
            for one in islice(chain(maker.smallest(200), maker.simpler(data)), 400)
            if weight(one) < weight(data)
        )
        if (found := next(filter(fails, lighter), None)) is None:
            break
        data = found
    return data


def _counterexample(claim: Claim, data: Data) -> Counterexample:
    claimed, true = claim.claimed(data), claim.true(data)
    position = claim.position_of(data)
    analysis = explain_position(claim.ruleset, position)
    if claim.question in ("lead", "grundy"):
        what = _("the lead") if claim.question == "lead" else _("the Grundy value")
        difference = _(
            "Your formula gives {claimed}, but {what} is {true}.", claimed=claimed, what=what, true=true
        )
    else:
        said = _("Your formula is true there.") if claimed else _("Your formula is false there.")
        difference = _("{cause} {more}", cause=said, more=analysis.verdict)
    layout = claim.game.layout
    named = (
        f"{name.name} = {quoted(values.written(data[at], name.kind, is_inside=True), 60)}"
        for item, first in layout.places.items()
        for at, name in enumerate(item.names, first)
    )
    return Counterexample(analysis.position, ", ".join(named), claimed, difference, analysis)


def as_an_oracle(claim: Claim, game: Game) -> Oracle:
    """It answers for the start of a game's case. A claim about one part's Grundy value serves any parts."""

    def refuse(*_position: Any) -> NoReturn:
        raise TooLarge(TOO_LONG)

    def claimed(data: Data, parts: Parts, turn: int) -> int:
        if claim.game is _own_game(claim.ruleset):
            return claim.claimed(data) if not turn and parts == game.start_of(data) else refuse()
        if len(parts) > 1 and claim.question != "grundy":
            return refuse()
        return xor(map(of_a_part, parts))

    def of_a_part(part: Any) -> int:
        numbers = part if len(game.description.rule.names) > 1 else (part,)
        with paying(USUAL) as meter:
            case = claim.game.layout.filled(lambda at, _shape: [numbers[at]], meter)
        return claim.claimed(case) if case else refuse()

    def value(data: Data, parts: Parts, turn: int) -> int:
        found = claimed(data, parts, turn)
        return found if claim.question == "lead" else WIN if found else LOSS

    def grundy(data: Data, parts: Parts, turn: int) -> int:
        return claimed(data, parts, turn) if claim.question == "grundy" else refuse()

    return Oracle(value, grundy, refuse)
