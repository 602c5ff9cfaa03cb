"""What a described problem prints for a case: by search, by the user's claim, or as a usual wrong program would."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

from solver.core.budget import AllowanceSpent, Meter
from solver.core.text import InputError, TooLarge, _
from solver.games.described_case import size_in_steps
from solver.games.described_positions import Game
from solver.games.searched import Parts
from solver.judging.problem import UNANSWERED
from solver.language import checker, values
from solver.language.compiler import Ask, Data
from solver.solving.tables import paying, sharing
from solver.solving.walk import USUAL, Budget

T = TypeVar("T")

DEFAULT_WORDS = ("first", "second", "draw")
_SMALL_CASE, _SMALL_CASES = 100_000, 3_000_000
"""Once a large case has failed, what each further case may take, and what they may waste together."""
_LEAST_STEPS = 200
"""What any case may take, since it paid as much to be read."""
_STEPS_A_QUESTION, _STEPS_A_PRINTED_ITEM = 20, 8


class Case(NamedTuple):
    data: Data
    number: int = 1
    steps: int | None = None
    """What its search may take, if it was generated."""


class Oracle(NamedTuple):
    """Says what parts are worth. Each function takes a case's data, the parts, and the side to move."""

    value: Callable[[Data, Parts, int], int]
    grundy: Callable[[Data, Parts, int], int]
    best: Callable[[Data, Parts, int], tuple[Any, ...]]


def by_search(game: Game) -> Oracle:
    are_labels_alike = checker.label_kind(game.description) is not None

    def best(data: Data, parts: Parts, turn: int) -> tuple[Any, ...]:
        options = game.of_case(data).best(parts, turn)
        return tuple(
            one.label if are_labels_alike else game.label_of(one) or game.result_of(one) for one in options
        )

    return Oracle(
        value=lambda data, parts, turn: game.of_case(data).fate(parts, turn).value,
        grundy=lambda data, parts, _turn: game.of_case(data).grundy(parts),
        best=best,
    )


def asking(game: Game, data: Data, oracle: Oracle) -> Ask:
    has_sides = checker.has_sides(game.description)
    start: list[Parts] = []

    def ask(question: str, given: Sequence[Any] | None, turn: int) -> Any:
        if given is None and not start:
            start.append(game.start_of(data))
        parts = start[0] if given is None else game.checked(tuple(given))
        with paying(USUAL) as meter:
            meter.spend(_STEPS_A_QUESTION + len(parts) + sum(map(size_in_steps, parts)))
        if turn not in (0, 1):
            raise InputError(_("A turn is 0 for the first player, or 1 for the second."))
        turn = turn if has_sides else 0
        if question in ("grundy", "best"):
            return (oracle.grundy if question == "grundy" else oracle.best)(data, parts, turn)
        value = oracle.value(data, parts, turn)
        return {"lead": value, "wins": int(value > 0), "loses": int(value < 0), "draws": int(value == 0)}[
            question
        ]

    return ask


class Answerer:
    """The cases of one input share a budget and their tables."""

    def __init__(self, game: Game, budget: Budget) -> None:
        self.game = game
        self._budget = budget
        self._tables: dict[Any, dict[Any, Any]] = {}
        self._steps_in_tables = 0
        self.last_steps = 0
        """What the latest work took."""
        self._begin_an_input()

    def _begin_an_input(self) -> None:
        self._steps_left = self._budget.steps + _SMALL_CASES
        self._steps_to_waste = _SMALL_CASES
        self._has_failed = False

    @cached_property
    def _printers(self) -> list[Any]:
        return list(map(self.game.program.printer, self.game.description.prints))

    def output(self, case: Case, oracle: Oracle) -> str:
        """It pays from the shared budget."""
        ask = asking(self.game, case.data, oracle)
        if not self._printers:
            win, loss, draw = (*(self.game.description.say or DEFAULT_WORDS), DEFAULT_WORDS[2])[:3]
            value = ask("lead", None, 0)
            return (win if value > 0 else loss if value else draw).replace("#", str(case.number))
        with paying(USUAL) as meter:
            lines = [
                line for printer in self._printers for line in printer(case.data, meter, ask, case.number)
            ]
            meter.spend(_STEPS_A_PRINTED_ITEM * _items_in(lines, meter))
        return "\n".join(map(values.printed, lines))

    def within(self, steps: int, work: Callable[[], T]) -> T | None:
        """None if it takes more steps."""
        if (
            self._steps_in_tables > _SMALL_CASES and len(self._tables) > 1
        ) or self._steps_in_tables > USUAL.steps:
            self._forget()
        try:
            with sharing(self._tables, self._budget._replace(steps=steps)) as meter:
                granted = meter.left
                found = work()
        except AllowanceSpent:
            raise
        except TooLarge:
            self._forget()
            self.last_steps = steps
            return None
        self.last_steps = int(granted - meter.left)
        self._steps_in_tables += self.last_steps
        return found

    def _forget(self) -> None:
        self._tables = {}
        self._steps_in_tables = 0

    def answer(self, case: Case, oracle: Oracle) -> str:
        if case.steps is not None:
            found = self.within(case.steps, lambda: self.output(case, oracle))
            return UNANSWERED if found is None else found
        if case.number == 1:
            self._begin_an_input()
        most = min(_SMALL_CASE, self._steps_to_waste) if self._has_failed else USUAL.steps
        found = self.within(max(_LEAST_STEPS, min(most, self._steps_left)), lambda: self.output(case, oracle))
        self._steps_left -= self.last_steps
        if found is None:
            self._steps_to_waste -= self.last_steps if self._has_failed else 0
            self._has_failed = True
        return UNANSWERED if found is None else found


def _items_in(value: Any, meter: Meter) -> int:
    """A list may hold one long list many times over, so even counting has to be paid for."""
    if isinstance(value, int):
        return 1
    if isinstance(value, str):
        return 1 + len(value) // _STEPS_A_PRINTED_ITEM
    meter.spend(len(value))
    return sum(_items_in(item, meter) for item in value)
