"""A game that is given by a description: with input, lists, scores, draws or two sides.

>>> from solver.language.parser import parse
>>> coins = ruleset(parse("p[] -> p[1:] gain p[0] if p; p[:-1] gain p[-1] if p"))
>>> position = coins.notation.parse_position("[4,5,1,3]")
>>> coins.solver.value(position), coins.notation.format_move(next(coins.solver.best_moves(position)))
(3, 'A -> [4,5,1]')
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import islice
from typing import Any

from solver.core import notation
from solver.core.rules import Payoff, Rules, Symmetry
from solver.core.text import Code, IllegalMove, Text, _
from solver.core.writing import Notation
from solver.games import described_samples, described_tables, described_workings, kinds
from solver.games.described_case import Option, size_of
from solver.games.described_positions import Choice, Game, Position, find_choice
from solver.games.nim import Take
from solver.games.ruleset import AnyRuleset, Ruleset
from solver.games.searched import Become
from solver.games.taking import SEARCHED_UP_TO, largest_first
from solver.impartial.sprague_grundy import Nimbers
from solver.language import checker
from solver.language.checker import Method
from solver.language.doubts import doubts
from solver.language.spelling import key_of, lines_of
from solver.language.syntax import Description, Let
from solver.solving import searched
from solver.solving.minimax import Fate
from solver.solving.searched import Searched
from solver.solving.translated import Translated, Translation

_WITH_WINS = _(
    "A part with a win move wins at once, so nobody will make one. The other parts have Grundy values, "
    "which leave out the moves that would."
)
_OTHER_ENDING = _(
    "A nim-sum needs the last move to win, and here it need not. So every line of play is searched."
)
_GRUNDY = _("Each part has a Grundy value, and the nim-sum of those decides.")


def method_in_words(description: Description) -> Text:
    method = checker.method_of(description)
    if method is not Method.OUTCOMES:
        return {Method.GRUNDY: _GRUNDY, Method.GRUNDY_WITH_WINS: _WITH_WINS, Method.MINIMAX: searched.SCORES}[
            method
        ]
    if description.loops_draw:
        return searched.CIRCLES
    if checker.has_sides(description):
        return searched.SIDES
    return searched.DRAWS if checker.can_be_drawn(description) else _OTHER_ENDING


class _Play:
    """The rules and the solver of one description."""

    def __init__(self, game: Game) -> None:
        self._game = game
        description = game.description
        self._method = checker.method_of(description)
        payoff = Payoff.WITH_DRAWS if checker.can_be_drawn(description) else Payoff.WIN_OR_LOSS
        self.rules = Rules[Position, Choice](
            moves=self._moves,
            play=self._play,
            play_unchecked=self._replay,
            payoff=Payoff.SCORE if self._method is Method.MINIMAX else payoff,
            when_stuck=lambda at: game.of_case(at.data).when_stuck if at.payoff is None else at.payoff,
            gain=lambda _position, choice: choice.option.gain,
            side=(lambda position: position.turn) if checker.has_sides(description) else None,
            can_circle=lambda _position: description.loops_draw,
            size=lambda position: size_of(position.parts),
        )
        self.notation = Notation[Position, Any](
            example="",
            parse_position=game.parse_position,
            format_position=game.format_position,
            parse_move=str,
            resolve=self._resolve,
            format_move=lambda choice: f"{notation.letter(choice.part)} {choice.written}",
            describe=game.describe,
        )
        self.by_its_moves = Searched(
            rules=self.rules,
            notation=self.notation,
            fate=self._fate,
            method=method_in_words(description),
            more_working=partial(described_workings.of, game, self.rules, self._fate),
        )
        self.solver = Translated(self.rules, self._translate)

    def _far(self, position: Position) -> tuple[AnyRuleset, Any] | None:
        """Where a theorem applies, and there may be too many moves to list."""
        case = self._game.of_case(position.data)
        is_large = case.taking and (
            len(position.parts) > 6 or max(position.parts, default=0) > SEARCHED_UP_TO
        )
        is_misere = case.taking and self._method is Method.OUTCOMES
        return case.as_released(position.parts) if is_large or is_misere else None

    def _taken(self, position: Position, takes: Iterable[Take]) -> Iterator[Choice]:
        is_labelled = self._game.description.rule.moves[0].label is not None
        for heap, amount in takes:
            left = position.parts[heap] - amount
            option = Option((left,), 0, amount if is_labelled else left)
            yield Choice(heap, self._game.written(option), option)

    def _take(self, position: Position, choice: Choice) -> Take:
        assert isinstance(choice.option.leaves, tuple)
        return Take(choice.part, position.parts[choice.part] - choice.option.leaves[0])

    def _moves(self, position: Position) -> Iterator[Choice]:
        if released := self._far(position):
            return self._taken(position, released[0].rules.moves(released[1]))
        return (choice for at in range(len(position.parts)) for choice in self._game.choices(position, at))

    def _resolve(self, position: Position, typed: str) -> Choice:
        def listed(at: int) -> Sequence[Choice]:
            if not (released := self._far(position)):
                return self._game.choices(position, at)
            numbers = [int(digits) for digits in re.findall(r"[0-9]{1,19}", typed)[-1:]]
            amounts = {*numbers, *(position.parts[at] - number for number in numbers)}
            case = self._game.of_case(position.data)
            assert case.taking
            takes = [
                Take(at, one) for one in amounts if one in case.taking.amounts and one <= position.parts[at]
            ]
            return list(self._taken(position, takes or islice(released[0].rules.moves(released[1]), 1)))

        return find_choice(self._game, position, typed, listed)

    def _play(self, position: Position, choice: Choice) -> Position:
        notation.check_part(choice.part, len(position.parts))
        if released := self._far(position):
            released[0].rules.play(released[1], self._take(position, choice))
        elif choice.option not in self._game.of_case(position.data).options(
            position.parts[choice.part], position.turn
        ):
            raise IllegalMove(_("The rule does not allow that."))
        return self._replay(position, choice)

    def _replay(self, position: Position, choice: Choice) -> Position:
        leaves = choice.option.leaves
        if isinstance(leaves, int):
            return Position(position.data, (), 0, -leaves)
        case = self._game.of_case(position.data)
        return Position(
            position.data, case.after(position.parts, choice.part, leaves), case.next_turn(position.turn)
        )

    def _fate(self, position: Position) -> Fate:
        if position.payoff is not None:
            return Fate(position.payoff, 0)
        return self._game.of_case(position.data).fate(position.parts, position.turn)

    def _chosen(self, position: Position, moves: Iterable[Become]) -> Iterator[Choice]:
        by_leaves = cache(partial(self._by_leaves, position))
        return (choice for move in moves for choice in by_leaves(move.part)[move.leaves])

    def _by_leaves(self, position: Position, at: int) -> dict[Any, list[Choice]]:
        found: dict[Any, list[Choice]] = {}
        for choice in self._game.choices(position, at):
            found.setdefault(_become(choice).leaves, []).append(choice)
        return found

    def _translate(self, position: Position) -> Translation[Choice]:
        if released := self._far(position):
            return Translation(
                released[0].solver,
                released[1],
                partial(self._take, position),
                lambda takes: self._taken(position, largest_first(takes)),
            )
        if self._method is Method.GRUNDY:
            solver = self._game.of_case(position.data).as_a_sum.solver
            return Translation(solver, position.parts, _become, partial(self._chosen, position))
        return Translation(self.by_its_moves, position)

    def nimbers(self) -> Nimbers[Position, Choice] | None:
        def theirs(position: Position) -> Nimbers[Any, Become]:
            return self._game.of_case(position.data).as_a_sum.nimbers

        if self._method is not Method.GRUNDY:
            return None
        return Nimbers(
            table=lambda at: theirs(at).table(at.parts),
            moves_to=lambda at, value: self._chosen(at, theirs(at).moves_to(at.parts, value)),
            moved_part=lambda at, choice: theirs(at).moved_part(at.parts, _become(choice)),
            reduction=lambda at: theirs(at).reduction(at.parts),
            last_step=lambda at, choice: theirs(at).last_step(at.parts, _become(choice)),
            cost=lambda _position: 1,
        )


def _become(choice: Choice) -> Become:
    assert isinstance(choice.option.leaves, tuple)
    return Become(choice.part, tuple(sorted(choice.option.leaves)))


def _in_words(description: Description) -> Text:
    """The lines about input and output are no part of the play."""
    constants = [step for step in description.steps if isinstance(step, Let)]
    rule = Code("; ".join(lines_of(replace(description, cases=None, steps=[*constants], say=[], prints=[]))))
    method = checker.method_of(description)
    if method is Method.MINIMAX:
        return _("A move changes one part, and the larger total of gains wins. {rule}", rule=rule)
    if description.stuck == "wins":
        return _("A move changes one part, and whoever cannot move wins. {rule}", rule=rule)
    if description.stuck == "draws":
        return _("A move changes one part, and having no move is a draw. {rule}", rule=rule)
    return _("A move changes one part, and whoever cannot move loses. {rule}", rule=rule)


def ruleset(description: Description) -> Ruleset[Position, Choice]:
    game = Game(description)
    play = _Play(game)
    samples = described_samples.Samples(game, play.rules)
    return Ruleset(
        key=key_of(description),
        name=_("A described game"),
        how_to_play=_in_words(description),
        sides=(_("side 1"), _("side 2")) if play.rules.side else None,
        notes=cache(lambda: doubts(description)),
        rules=play.rules,
        solver=play.solver,
        notation=replace(play.notation, example=samples.example()),
        kind=Described(game, play.by_its_moves, samples),
        sample=samples.at_random,
        symmetry=Symmetry(identity=lambda at: (at.data, frozenset(Counter(at.parts).items()), *at[2:])),
        nimbers=play.nimbers(),
        chart=described_tables.chart(game),
    )


@dataclass(frozen=True)
class Described(kinds.Kind):
    """Its positions are `described_positions.Position`s."""

    game: Game
    by_its_moves: Searched[Position, Choice]
    """It explains any position by a table of moves, whatever the method."""
    samples: described_samples.Samples
