"""The one walk through a game, for moves that nobody has vouched for: they may circle, or never end.

A position costs the steps of all that it can reach, each counted once, whatever is remembered from earlier
questions. So a position that follows from an accepted one is accepted too, in any process.

>>> def count_down(number, meter, known):
...     if number and number - 1 not in known:
...         yield number - 1
...     known[number] = known[number - 1] + 2 if number else 0
>>> Walker(evaluate=count_down, name=str).afresh([50_000], USUAL)[50_000]
100000
"""

from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass
from itertools import filterfalse, islice
from typing import Any, Generic, NamedTuple, TypeVar

from solver.core.budget import Meter, metered
from solver.core.text import AboutARule, Code, InputError, Text, TooLarge, _

T = TypeVar("T", bound=Hashable)
"""What is walked through: positions, or the parts of positions."""
V = TypeVar("V")
"""What is found out about each."""

STEPS_TO_REMEMBER = 50
"""What it costs to remember a position, so that a budget of steps bounds memory too."""
TOO_LONG = _("That takes too many steps to search. Try smaller numbers.")
_CYCLE_SHOWN = 10
_FAR_DOWN = 5000
_NOTHING: Any = object()


class Unplayable(InputError):
    """Play from some position circles, or meets a move that makes no sense."""


class Budget(NamedTuple):
    steps: int
    depth: int
    """The longest line of play that may be followed."""
    patience: float = 200_000
    """The steps after which a search is compiled, if it can be. They take about as long as that does."""
    table_bytes: int = 96 << 20
    """What a compiled search's table may take."""


USUAL = Budget(12_000_000, 110_000)


@dataclass(frozen=True, kw_only=True)
class Walker(Generic[T, V]):
    evaluate: Callable[[T, Meter, dict[T, V]], Iterator[T]]
    """Puts a position's value among the known ones. It yields any that it needs and lacks, and is resumed with that
    one known."""
    name: Callable[[T], str]
    admit: Callable[[T], int] = lambda _position: STEPS_TO_REMEMBER
    """The steps that it costs to remember a position. It refuses one that is past the game's limits."""
    about_cycles: Text | None = None
    """What may be behind one."""

    def explore(self, starts: Iterable[T], known: dict[T, V], meter: Meter, depth: int) -> None:
        """Adds to `known` whatever the starts can reach, each after all that it can become.

        An evaluation that waits takes much memory. So far down a line of play, one that has only just begun is dropped,
        and is later begun again with its steps given back.
        """
        path: dict[T, None] = {}
        waiting: list[Iterator[T] | None] = [filterfalse(known.__contains__, starts)]
        steps_of_the_dropped: list[float] = []
        has_just_begun = False
        while waiting:
            if (evaluation := waiting[-1]) is None:
                meter.left += steps_of_the_dropped.pop()
                evaluation = waiting[-1] = self.evaluate(next(reversed(path)), meter, known)
            before = meter.left
            needed = next(evaluation, _NOTHING)
            if needed is _NOTHING:
                has_just_begun = False
                waiting.pop()
                if path:
                    path.popitem()
                continue
            if has_just_begun and len(path) > _FAR_DOWN:
                waiting[-1] = None
                steps_of_the_dropped.append(before - meter.left)
            has_just_begun = True
            path[needed] = None
            if len(path) < len(waiting):  # it was there already
                raise self._cycle([*islice(path, list(path).index(needed), None)])
            if len(path) > depth:
                raise _too_deep(depth)
            meter.spend(self.admit(needed))
            waiting.append(self.evaluate(needed, meter, known))

    def afresh(self, starts: Iterable[T], budget: Budget) -> dict[T, V]:
        known: dict[T, V] = {}
        with metered(budget.steps, TOO_LONG) as meter:
            self.explore(starts, known, meter, budget.depth)
        return known

    def _cycle(self, positions: list[T]) -> InputError:
        names = [*map(self.name, positions[:_CYCLE_SHOWN])]
        if len(positions) > _CYCLE_SHOWN:
            names[-2:] = ["…", self.name(positions[-1])]
        cycle = Code(" → ".join([*names, names[0]]))
        if len(names) == 1:
            circle = _(
                "Play can go round in a circle, {cycle}: a move there changes nothing. Rule it out with an if, "
                "as in n/2 if n > 0, or start its loop at 1. If endless play is a draw, add loops draw.",
                cycle=cycle,
            )
        else:
            circle = _(
                "Play can go round in a circle, {cycle}, so it might never end. An if can rule one of those "
                "moves out. If endless play is a draw, add loops draw.",
                cycle=cycle,
            )
        if self.about_cycles:
            circle = _("{cause} {more}", cause=circle, more=self.about_cycles)
        return Unplayable(AboutARule(*circle))


def _too_deep(depth: int) -> TooLarge:
    return TooLarge(
        _(
            "A game from there can last over {n} moves, which is too long to search. "
            "Fixed amounts go further as a set, like 1,3.",
            n=depth,
        )
    )
