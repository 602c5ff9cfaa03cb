"""A described game for one case's data: its moves, and what its positions are worth by the method that suits it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property, reduce
from itertools import starmap
from operator import xor
from typing import Any, NamedTuple

from solver.compiled.tables import compiled_tables
from solver.core.budget import Meter
from solver.core.rules import DRAW, LOSS, WIN
from solver.core.text import InputError, _
from solver.games import searched, subtraction
from solver.games.ruleset import AnyRuleset
from solver.games.searched import Become, Parts
from solver.games.taking import Taking, taking_in
from solver.impartial.search import HOT, OPTIONS, PartMoves, PartSearch, check_options, least_missing
from solver.impartial.sums import Sum
from solver.language import checker
from solver.language.checker import Method
from solver.language.compiler import Data, Functions, Leaves, Program
from solver.language.doubts import doubts
from solver.solving import backward, minimax
from solver.solving.minimax import Fate, Tree
from solver.solving.tables import Search, paying
from solver.solving.walk import USUAL

_STEPS_AN_OPTION, _STEPS_A_STATE, _STEPS_A_SUM = 10, 5, 90
_STEPS_TO_WEIGH = 30
_TABLE_STEPS_IN_A_STEP = 40


class Option(NamedTuple):
    """A move of one part."""

    leaves: Leaves
    gain: int
    label: Any


class CaseGame:
    def __init__(self, program: Program, data: Data) -> None:
        self.program = program
        self._data = data
        description = program.description
        self.method = checker.method_of(description)
        self.has_sides = checker.has_sides(description)
        stuck = {"wins": WIN, "draws": DRAW, None: LOSS}[description.stuck]
        self.when_stuck = DRAW if self.method is Method.MINIMAX else stuck
        self._is_paid_for = False
        self._compiled = compiled_tables(lambda: program, data, self.when_stuck)

    @cached_property
    def _rule(self) -> Functions:
        return self.program.rule(self._data)

    def next_turn(self, turn: int) -> int:
        return 1 - turn if self.has_sides else 0

    def listed(self, part: Any, turn: int, meter: Meter) -> list[Option]:
        """Each different move once, in the rule's order."""
        found: dict[Option, None] = {}
        for leaves, gain, label in self._rule.moves(part, turn, meter):
            found[Option(leaves, gain, label)] = None
            items = 0 if isinstance(leaves, int) else sum(map(self.program.items_in, leaves))
            meter.spend(_STEPS_AN_OPTION + items)
            check_options(len(found))
        return list(found)

    def options(self, part: Any, turn: int) -> Sequence[Option]:
        """The same, remembered for a while."""
        found: list[Option] | None = OPTIONS.get((self, part, turn))
        with paying(USUAL) as meter:
            if found is None:
                granted = meter.left
                found = self.listed(part, turn, meter)
                OPTIONS.make_room()
                OPTIONS.keep((self, part, turn), found, int(granted - meter.left) // _STEPS_AN_OPTION)
            meter.spend(len(found))
        return found

    @cached_property
    def taking(self) -> Taking | None:
        return taking_in(self.program, self._data)

    def as_released(self, parts: Parts) -> tuple[AnyRuleset, Any] | None:
        """The same position in a game that has a theorem, whose table is paid for once."""
        released = self.taking.as_released(parts) if self.taking else None
        if released and not self._is_paid_for and (cost := released[0].solver.cost(released[1])):
            with paying(USUAL) as meter:
                meter.spend(cost // _TABLE_STEPS_IN_A_STEP)
            self._is_paid_for = True
        return released

    def _by_theorem(self, parts: Parts) -> tuple[AnyRuleset, Any] | None:
        """Where a set shows no period, a compiled search goes further than its table."""
        released = self.as_released(parts)
        match released:
            case _, subtraction.SetPosition() as position if not subtraction.is_answered(position):
                return None
        return released

    def fate(self, parts: Parts, turn: int) -> Fate:
        if released := self._by_theorem(parts):
            return Fate(released[0].solver.value(released[1]), None)
        if self.method in (Method.MINIMAX, Method.OUTCOMES):
            if not parts:
                return Fate(self.when_stuck, 0)
            state = (*sorted(parts), turn)
            return self._whole_search.solved([state])[state]
        worths = self.part_values(parts)
        return Fate(WIN, 1) if HOT in worths else Fate(WIN if _total(worths) else LOSS, None)

    def grundy(self, parts: Parts) -> int:
        if (released := self._by_theorem(parts)) and (
            value := released[0].solver.grundy(released[1])
        ) is not None:
            return value
        if HOT in (worths := self.part_values(parts)):
            raise InputError(_("A part that wins at once has no Grundy value. Ask wins instead."))
        return _total(worths)

    def part_values(self, parts: Parts) -> list[int]:
        return list(map(self.part_search.solved(parts).__getitem__, parts))

    def after(self, parts: Parts, at: int, leaves: tuple[Any, ...]) -> Parts:
        return (*parts[:at], *leaves, *parts[at + 1 :])

    def best(self, parts: Parts, turn: int) -> list[Option]:
        """The winning moves, or with scores the best. The same move of two equal parts counts twice."""
        wanted = self.fate(parts, turn).value if self.method is Method.MINIMAX else WIN
        total = self.grundy(parts) if self.method is Method.GRUNDY else None
        found: dict[Any, list[Option]] = {}

        def worth(at: int, option: Option) -> int:
            if isinstance(option.leaves, int):
                return option.leaves
            with paying(USUAL) as meter:
                meter.spend(_STEPS_TO_WEIGH + (len(parts) if total is None else 0))
            if total is not None:
                return LOSS if total ^ self.grundy((parts[at], *option.leaves)) else WIN
            return option.gain - self.fate(self.after(parts, at, option.leaves), self.next_turn(turn)).value

        for at, part in enumerate(parts):
            if part not in found:
                same = {_identity(one): one for one in self.options(part, turn) if worth(at, one) == wanted}
                found[part] = list(same.values())
        with paying(USUAL) as meter:
            meter.spend(sum(len(found[part]) for part in parts))
        return [option for part in parts for option in found[part]]

    @property
    def search(self) -> Search[Any, Any]:
        """The one that its method uses."""
        return self._whole_search if self.method in (Method.MINIMAX, Method.OUTCOMES) else self.part_search

    @cached_property
    def part_search(self) -> PartSearch[Any]:
        return PartSearch(self._part_moves, USUAL, self._compiled)

    def _part_moves(self) -> PartMoves[Any]:
        moves = self.program.part_moves(self._data)
        return (
            moves if self.method is Method.GRUNDY else replace(moves, evaluate=self._with_wins, values=None)
        )

    def _with_wins(self, part: Any, meter: Meter, known: dict[Any, int]) -> Iterator[Any]:
        """Nobody makes a part that wins at once, so such moves are left out."""
        if any(isinstance(leaves, int) for leaves, _gain, _label in self._rule.moves(part, 0, meter)):
            known[part] = HOT
            return
        seen = 0
        for leaves, _gain, _label in self._rule.moves(part, 0, meter):
            assert isinstance(leaves, tuple)
            yield from (left for left in leaves if left not in known)
            if HOT not in (worths := [known[left] for left in leaves]):
                seen |= 1 << _total(worths)
        known[part] = least_missing(seen)

    @cached_property
    def as_a_sum(self) -> Sum[Parts, Become]:
        name = self.program.name
        return searched.sum_of(
            self.part_search, name, lambda parts: " + ".join(map(name, parts)) or "[]", size_of
        )

    @cached_property
    def _whole_search(self) -> Search[Any, Fate]:
        """A state is its parts in order and the turn; or after a move that ends the game, None and the payoff."""
        description = self.program.description
        tree = Tree[Any](
            options=self._whole_options,
            when_stuck=lambda state: state[1] if state[0] is None else self.when_stuck,
            name=lambda state: " ".join(map(self.program.name, state[:-1])),
            admit=self._admit,
            evaluate=self._weighed if self.program.leaves_one_part else None,
            about_cycles=next(iter(doubts(description)), None),
        )
        return (
            backward.search(tree, USUAL)
            if description.loops_draw
            else minimax.search(tree, USUAL, self._compiled)
        )

    def _weighed(self, state: Any, meter: Meter, known: dict[Any, Fate]) -> Iterator[Any] | None:
        return self._rule.minimax(state, meter, known, self.when_stuck) if len(state) == 2 else None

    def _admit(self, state: Any) -> int:
        if state[0] is None:
            return 0
        if len(state) == 2:
            return self.program.admit(state[0])
        items = sum(map(self.program.items_in, state[:-1]))
        return max(map(self.program.admit, state[:-1]), default=0) + items + _STEPS_A_SUM + 2 * len(state)

    @cached_property
    def _can_win_at_once(self) -> bool:
        return checker.can_be_won_at_once(self.program.description)

    def _whole_options(self, state: Any, meter: Meter) -> Iterable[tuple[Any, int]]:
        """Where a move wins at once, the others are not followed, since they may go on for ever."""
        if state[0] is None:
            return ()
        *parts, turn = state
        if self._can_win_at_once and any(
            leaves == WIN for part in parts for leaves, _gain, _label in self._rule.moves(part, turn, meter)
        ):
            return [((None, LOSS), 0)]
        if len(parts) == 1:  # no generator of its own, since a long line of play keeps one for each move
            return starmap(_LEADING_TO[self.next_turn(turn)], self._rule.moves(parts[0], turn, meter))
        return self._options_of_a_sum(state, meter)

    def _options_of_a_sum(self, state: Any, meter: Meter) -> Iterator[tuple[Any, int]]:
        leading_to = _LEADING_TO[self.next_turn(state[-1])]
        for at in range(len(state) - 1):
            if at and state[at] == state[at - 1]:
                continue
            others = state[:at] + state[at + 1 : -1]
            steps = _STEPS_A_STATE + sum(map(size_in_steps, others))
            for leaves, gain, label in self._rule.moves(state[at], state[-1], meter):
                meter.spend(steps)
                yield leading_to(leaves if isinstance(leaves, int) else others + leaves, gain, label)


def _leading_to(turn: int) -> Callable[[Leaves, int, Any], tuple[Any, int]]:
    def state_and_gain(leaves: Leaves, gain: int, _label: Any) -> tuple[Any, int]:
        if isinstance(leaves, int):
            return (None, -leaves), 0
        return (leaves[0], turn) if len(leaves) == 1 else (*sorted(leaves), turn), gain

    return state_and_gain


_LEADING_TO = _leading_to(0), _leading_to(1)


def _identity(option: Option) -> tuple[Any, Any]:
    """A split's order makes no difference, unless it is the label that does."""
    leaves = option.leaves if isinstance(option.leaves, int) else tuple(sorted(option.leaves))
    return leaves, leaves if option.label == option.leaves else option.label


def _total(worths: Sequence[int]) -> int:
    return reduce(xor, worths, 0)


def size_of(value: Any) -> int:
    """How much there is of it, roughly."""
    if isinstance(value, int):
        return abs(value)
    return len(value) + (0 if isinstance(value, str) else sum(map(size_of, value)))


def size_in_steps(value: Any) -> int:
    """What it costs to compare or remember it."""
    if isinstance(value, int):
        return 1
    is_flat = isinstance(value, str) or all(isinstance(item, int) for item in value)
    return 1 + len(value) if is_flat else sum(map(size_in_steps, value))
