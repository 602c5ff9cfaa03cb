"""The solver that asks a search of whole positions, and explains by a table of moves."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

from solver.core.budget import Meter
from solver.core.explanation import BestPlay, MoveRow, MoveTable, Reasoning, Sentence, Step
from solver.core.rules import M, P, Payoff, Rules
from solver.core.text import Code, Text, TooLarge, _, plural
from solver.core.writing import Notation
from solver.solving import minimax
from solver.solving.minimax import Fate, Tree
from solver.solving.solver import Solver
from solver.solving.walk import USUAL, Budget

SCORES = _("Points are scored here, and a nim-sum only tells who moves last. So this takes minimax.")
DRAWS = _(
    "This game can be drawn, and a nim-sum knows only wins and losses. So every line of play is searched."
)
SIDES = _(
    "The sides have different moves, and a nim-sum needs them alike. So every line of play is searched."
)
CIRCLES = _("Play can go round for ever, which is a draw, and a nim-sum needs an end. So I work backwards.")
ONE_PIECE = _(
    "This game does not fall into parts that a nim-sum could add. So every line of play is searched."
)
_BY_LEAD = _("A move is worth what it gains, less the lead that the opponent then gets. Take the largest.")
_BY_OUTCOME = _("A move wins if it leaves the opponent lost, and loses if it leaves them a win.")
_ROWS_SHOWN, _MOVES_OF_A_LINE = 12, 16
_STEPS_A_MOVE, _MOVES_RANKED = 12, 20_000


@dataclass(frozen=True, kw_only=True)
class Searched(Solver[P, M]):
    rules: Rules[P, M]
    notation: Notation[P, M]
    fate: Callable[[P], Fate]
    method: Text
    """Why the nim-sum does not apply, and what does."""
    more_working: Callable[[P], Sequence[Step]] = lambda _position: ()
    """It gives the answer away, and so follows the table of moves."""

    def value(self, position: P) -> int:
        return self.fate(position).value

    def moves_left(self, position: P) -> int | None:
        return self.fate(position).moves_left

    def cost(self, position: P) -> int:
        return 1

    def ranked(self, position: P) -> list[tuple[M, Fate]]:
        """Each move with what it comes to for its player, the best first: quick wins, and slow losses."""
        self.fate(position)  # one search then holds them all
        found: list[tuple[M, Fate]] = []
        for move in islice(self.rules.moves(position), _MOVES_RANKED + 1):
            if len(found) == _MOVES_RANKED:
                raise TooLarge(
                    _("That position has over {n} moves, which are too many to compare.", n=_MOVES_RANKED)
                )
            value, moves_left = self.fate(self.rules.replay(position, move))
            length = None if moves_left is None else moves_left + 1
            found.append((move, Fate(self.rules.gain(position, move) - value, length)))
        return sorted(found, key=lambda pair: self._rank(pair[1]))

    def _rank(self, fate: Fate) -> tuple[int, int]:
        if self.rules.payoff is Payoff.SCORE or not fate.value:
            return -fate.value, 0
        return -fate.value, fate.value * (fate.moves_left or 0)

    def winning_moves(self, position: P) -> Iterator[M]:
        return (move for move, fate in self.ranked(position) if fate.value > 0)

    def table(self, position: P, marked: M | None) -> MoveTable:
        """Of many moves, it has the best few, the marked one, and the worst."""
        ranked = self.ranked(position)
        shown = [
            pair
            for at, pair in enumerate(ranked, 1)
            if at < _ROWS_SHOWN or at == len(ranked) or pair[0] == marked
        ]
        rows = (
            MoveRow(
                move=self.notation.format_move(move),
                gain=self.rules.gain(position, move),
                worth=fate.value,
                moves_left=fate.moves_left,
                is_marked=move == marked,
            )
            for move, fate in shown
        )
        return MoveTable(tuple(rows), self.rules.payoff is Payoff.SCORE, len(ranked) - len(shown))

    def best_play(self, position: P, first: M | None) -> BestPlay:
        moves: list[str] = []
        seen = set()
        while len(moves) < _MOVES_OF_A_LINE and position not in seen and (ranked := self.ranked(position)):
            seen.add(position)
            move = ranked[0][0] if moves or first is None else first
            moves.append(self.notation.format_move(move))
            position = self.rules.replay(position, move)
        return BestPlay(tuple(moves), self.rules.is_over(position))

    def explain(self, position: P, move: M | None) -> Reasoning:
        how = _BY_LEAD if self.rules.payoff is Payoff.SCORE else _BY_OUTCOME
        conclusion = (
            self.table(position, move),
            *self.more_working(position),
            self.best_play(position, move),
        )
        return Reasoning((Sentence(self.method), Sentence(how)), conclusion)

    def explain_move(self, position: P, move: M) -> Sequence[Step]:
        ranked = self.ranked(position)
        best, best_fate = ranked[0]
        fate = next(fate for other, fate in ranked if other == move)
        better = Code(self.notation.format_move(best))
        if self.rules.payoff is Payoff.SCORE:
            effect = _scored(self.rules.gain(position, move), fate.value, best_fate.value, better)
            after = self.rules.replay(position, move)
            for reply, _fate in self.ranked(after)[:1] if fate.value < best_fate.value else ():
                lets = _(
                    "It opens the way to the reply {move}, which gains {n}.",
                    move=Code(self.notation.format_move(reply)),
                    n=self.rules.gain(after, reply),
                )
                effect = _("{cause} {more}", cause=lets, more=effect)
        else:
            effect = _decided(fate, best_fate, better)
        return self.table(position, move), Sentence(effect)


def _scored(gain: int, worth: int, best: int, better: Code) -> Text:
    sum_ = _(
        "It gains {gain}, and the opponent's lead is then {reply}: that is worth {worth}.",
        gain=gain,
        reply=gain - worth,
        worth=worth,
    )
    if worth == best:
        return _("{cause} No move is worth more.", cause=sum_)
    return _("{cause} That is {n} less than the move {move}.", cause=sum_, n=best - worth, move=better)


def _decided(fate: Fate, best: Fate, better: Code) -> Text:
    if fate.value > 0 and fate.moves_left is None:
        return _("That keeps the win.")
    if fate.value > 0:
        return plural(
            "That wins at once.",
            "That wins: the game ends within {n} moves, counting both players.",
            fate.moves_left or 1,
        )
    if best.value < 0:
        return _("There was nothing better: every move lost against best play.")
    if fate.value == best.value:
        return _("That holds the draw, and no move wins.")
    if fate.value == 0:
        return _("That only draws, where {move} wins.", move=better)
    if best.value == 0:
        return _("That loses, where {move} holds the draw.", move=better)
    return _("That loses, where {move} wins.", move=better)


def by_minimax(
    rules: Rules[P, M],
    notation: Notation[P, M],
    simplest: Callable[[P], Any] = lambda position: position,
    budget: Budget = USUAL,
) -> Searched[P, M]:
    """For any game whose play has to end. `simplest` may give one position for all that play alike."""

    def options(position: Any, meter: Meter) -> Iterator[tuple[Hashable, int]]:
        for move in rules.moves(position):
            meter.spend(_STEPS_A_MOVE)
            yield simplest(rules.replay(position, move)), rules.gain(position, move)

    tree: Tree[Any] = Tree(options=options, when_stuck=rules.when_stuck, name=notation.format_position)
    search = minimax.search(tree, budget)

    def fate(position: P) -> Fate:
        simple = simplest(position)
        return search.solved([simple])[simple]

    method = {Payoff.SCORE: SCORES, Payoff.WITH_DRAWS: DRAWS}.get(
        rules.payoff, SIDES if rules.side else ONE_PIECE
    )
    return Searched(rules=rules, notation=notation, fate=fate, method=method)
