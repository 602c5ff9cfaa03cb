"""Tests for a described problem. They start from the smallest cases, and grow as far as search can answer."""

import re
from collections.abc import Hashable, Iterator, Sequence
from functools import cached_property
from itertools import chain, islice, takewhile, zip_longest
from random import Random

from solver.core.text import InputError, Text, _, quoted
from solver.games.described_positions import Game
from solver.judging.described_answers import Answerer, Case, by_search
from solver.judging.problem import UNANSWERED
from solver.language import values
from solver.language.cases import OPEN_TOP, Maker, items_in
from solver.language.checker import data_names
from solver.language.compiler import Data
from solver.language.pickers import Size
from solver.language.plain_taking import amounts_of
from solver.language.syntax import Name, Numbers
from solver.solving.walk import USUAL, Unplayable

CASE_STEPS = 300_000
"""What a generated case may take."""
_STEPS_WITH_A_TABLE = 10_000
"""Where each case has its own subtraction set, whose table takes far longer than the steps that it pays."""
_HEAVY_CASE_STEPS, _HEAVY_POOL = USUAL.steps // 2, 4
"""Where even the smallest cases take more, as on a board of fixed size: the steps of one, and how many are kept."""
_SURVEY_STEPS, _POOL_STEPS, _FILE_STEPS = 4_000_000, 2_000_000, 400_000
_LENGTHS = (1, 2, 3, 5, 7, 11, 15, 23, 40, 100, 300, 1000)
_VALUES = (1, 2, 4, 8, 15, 40, 100, 300, 1000, 10**4, 10**6, 10**9, 10**18)
_FULL = Size(10**18, 10**18, 1_000_000)
_SMALLEST, _DRAWN, _IN_A_FILE, _MANY_CASES = 120, 300, 60, 100_000
_STEPS_TO_MAKE = 150
_FEW_ANSWERS, _LONGEST_CASE = 6, 80


def _width(number: re.Match[str]) -> str:
    """In bits, of the usual type that holds it. A program that uses too narrow a one is wrong only on the wider."""
    return "32" if len(number[0]) <= 10 and int(number[0]) < 1 << 31 else "64"


class Tests:
    def __init__(self, game: Game, larger_cases: int = 0) -> None:
        """`larger_cases` is how many past search's reach a file may have, where something else can answer them."""
        self._game = game
        self._maker = Maker(game.layout)
        self._answerer = Answerer(game, USUAL)
        self._oracle = by_search(game)
        self._larger_cases = larger_cases
        self._answers: dict[Data, str] = {}
        has_a_table_a_case = amounts_of(game.description) and game.program.data_of_the_rule
        self._case_steps = (
            _STEPS_WITH_A_TABLE if has_a_table_a_case and not game.description.stuck else CASE_STEPS
        )
        self._steps = 0
        """Taken so far."""

    def _answer(self, data: Data) -> str:
        if data not in self._answers:
            try:
                self._answers[data] = self._answerer.answer(Case(data, 1, self._case_steps), self._oracle)
            except Unplayable as fault:
                case = quoted(self._game.layout.write(data).replace("\n", " / "), _LONGEST_CASE)
                why = _(
                    "{cause} That was in a case that I made, {case}. "
                    "If the statement rules it out, add a range or a where.",
                    cause=fault.text,
                    case=case,
                )
                raise Unplayable(why) from None
            self._steps += self._answerer.last_steps
        self._steps += _STEPS_TO_MAKE
        return self._answers[data]

    def _is_answered(self, data: Data | None) -> bool:
        return data is not None and self._answer(data) is not UNANSWERED

    def _drawn(self, rng: Random, size: Size, fullness: float = 0.1, tries: int = 12) -> Data | None:
        made = (self._maker.at_random(rng, size, fullness / (1 + attempt // 3)) for attempt in range(tries))
        return next((data for data in made if data is not None), None)

    @cached_property
    def _smallest(self) -> list[Data]:
        limit = self._steps + _POOL_STEPS // 2
        cases = islice(self._maker.smallest(8 * _SMALLEST), _SMALLEST)
        return [data for data in cases if self._steps < limit and self._is_answered(data)]

    @cached_property
    def _reached(self) -> dict[Size, Data]:
        """A case of each size that search can answer. Sizes past the ranges give the same one, which costs nothing."""
        limit = self._steps + _SURVEY_STEPS
        reached: dict[Size, Data] = {}
        tops = list(_VALUES)
        for length in _LENGTHS:
            for rank, top in enumerate(tops):
                size = Size(length, top)
                data = self._drawn(Random(length), size, fullness=1)
                if data is not None and (self._steps > limit or not self._is_answered(data)):
                    del tops[rank:]
                    break
                if data is not None:
                    reached[size] = data
        return reached

    def reach(self) -> Text:
        try:
            cases = [*self._reached.values(), *self._smallest]
        except Unplayable:  # in a case of ours, which is no fault of their input
            return _("With the statement's ranges in the read lines, I could say how far it reaches.")
        if not cases:
            return _("I found no case at all that it can answer.")
        longest = max(cases, key=lambda data: (self._length(data), self._largest_number(data)))
        highest = max(cases, key=lambda data: (self._largest_number(data), self._length(data)))
        is_higher = self._largest_number(highest) > 2 * self._largest_number(longest)
        sizes = map(self._sizes_of, [longest, highest] if is_higher else [longest])
        reach = _("Search quickly answers cases as large as: {sizes}.", sizes="; ".join(sizes))
        if any(
            isinstance(item.domain, Numbers) and item.domain.high is None for item in self._game.layout.items
        ):
            return _("{cause} Numbers with no range were tried only to {n}.", cause=reach, n=OPEN_TOP)
        return reach

    def _length(self, data: Data) -> int:
        return sum(map(items_in, data))

    def _largest_number(self, data: Data) -> int:
        """Apart from those that count."""
        layout = self._game.layout
        places = (at for item, at in layout.places.items() if item.names[0].name not in layout.counts)
        return max((values.largest(data[at]) for at in places), default=0)

    def _sizes_of(self, data: Data) -> str:
        """In signs, so that it needs no translation."""
        told = []
        for item, first in self._game.layout.places.items():
            for name, value in zip(item.names, data[first:], strict=False):
                if isinstance(value, int):
                    told.append(f"{name.name} = {value}")
                elif isinstance(value, str) or None in item.sizes[:1]:
                    told.append(f"len({name.name}) = {len(value)}")
                if isinstance(item.domain, Numbers) and item.sizes:
                    told.append(f"{name.name} ≤ {values.largest(value)}")
        return ", ".join(told)

    def _after_a_win(self, data: Data) -> Data | None:
        """A lost case, which random ones may seldom be. It needs a start that is just what was read."""
        game, start = self._game, self._game.description.start
        names = [name.name for name in data_names(game.description)]
        if not (start and isinstance(start.value, Name) and start.value.name in names):
            return None
        at = names.index(start.value.name)

        def changed() -> Data | None:
            parts = game.start_of(data)
            case = game.of_case(data)
            if released := case.as_released(parts):
                take = released[0].solver.winning_move(released[1])
                left = (
                    None if take is None else case.after(parts, take.heap, (parts[take.heap] - take.amount,))
                )
            else:
                wins = (
                    (index, one.leaves)
                    for one in case.best(parts, 0)
                    for index, part in enumerate(parts)
                    if one in case.options(part, 0)
                )
                left = next(
                    (case.after(parts, index, leaves) for index, leaves in wins if isinstance(leaves, tuple)),
                    None,
                )
            if not left or (start.keyword == "start" and len(left) > 1):
                return None
            return self._maker.refitted(
                (*data[:at], left if start.keyword == "parts" else left[0], *data[at + 1 :])
            )

        found = self._answerer.within(self._case_steps, changed)
        self._steps += self._answerer.last_steps
        return found

    def _random(self, rng: Random, steps: int) -> list[Data]:
        """Most are small, where mistakes show just as well, and search is quick."""
        sizes = list(self._reached)
        weights = [1 / (1 + size.length / 8) for size in sizes]
        limit = self._steps + steps
        found = []
        for size in rng.choices(sizes, weights, k=_DRAWN) if sizes else ():
            if self._steps > limit:
                break
            if (data := self._drawn(rng, size)) is not None and self._is_answered(data):
                found.append(data)
                if (
                    len(found) % 3 == 0
                    and (lost := self._after_a_win(data)) is not None
                    and self._is_answered(lost)
                ):
                    found.append(lost)
        return found

    @cached_property
    def pool(self) -> list[Data]:
        found = [*self._smallest, *self._reached.values(), *self._random(Random(0), _POOL_STEPS)]
        if not (found := found or self._heavy()):
            raise InputError(
                _(
                    "I could make no case that keeps the description and is small enough to search. "
                    "Check its ranges and where lines."
                )
            )
        return list(dict.fromkeys(found))

    def _heavy(self) -> list[Data]:
        self._case_steps = _HEAVY_CASE_STEPS
        self._answers = {}
        rng = Random(0)
        drawn = [self._drawn(rng, Size(1, top)) for top in _VALUES[1 : 2 * _HEAVY_POOL - 1 : 2]]
        cases = (data for data in [*islice(self._maker.smallest(_SMALLEST), 1), *drawn] if data is not None)
        return list(takewhile(self._is_answered, cases))

    def _by_answer(self, cases: Sequence[Data]) -> list[list[Data]]:
        """Where there are many answers, as with leads, their signs, widths and first words stand for them."""
        is_few = len({self._answers[data] for data in cases}) <= _FEW_ANSWERS
        groups: dict[Hashable, list[Data]] = {}
        for data in dict.fromkeys(cases):
            answer = self._answers[data]
            words = set(re.sub(r"[1-9][0-9]*", _width, answer).split())
            groups.setdefault(answer if is_few else frozenset(islice(sorted(words), 4)), []).append(data)
        return list(groups.values())

    @cached_property
    def _pool_by_answer(self) -> list[list[Data]]:
        return self._by_answer(self.pool)

    def _larger(self, rng: Random) -> list[Data]:
        sizes = [Size(rng.choice(_LENGTHS), rng.choice(_VALUES[-5:])) for _case in range(self._larger_cases)]
        return [data for size in sizes if (data := self._drawn(rng, size)) is not None]

    def file(self, rng: Random, most: int) -> list[Case]:
        """Every answer that occurs has an equal share."""
        if most == 1:
            larger = self._larger(rng) if rng.random() < 0.3 else []
            data = rng.choice(larger or rng.choice(self._pool_by_answer))
            if self._case_steps > CASE_STEPS and self._is_answered(
                fresh := self._drawn(rng, Size(1, rng.choice(_VALUES)))
            ):
                data = (
                    data if fresh is None else fresh
                )  # so few are kept that they would soon come round again
            return [Case(data, 1, self._case_steps)]
        groups = self._by_answer([*self.pool, *self._random(rng, _FILE_STEPS)])
        in_turn = chain.from_iterable(zip_longest(*(rng.sample(group, len(group)) for group in groups)))
        chosen = list(islice((data for data in in_turn if data is not None), _IN_A_FILE))
        cases = list(
            dict.fromkeys([*chosen[: most // 2], *self._larger(rng), *self._smallest[:10], *chosen])
        )[:most]
        return [Case(data, 1, self._case_steps) for data in rng.sample(cases, len(cases))]

    def largest(self, rng: Random, most: int) -> list[Case]:
        """One case at the limits, or many where each is a few numbers. A limit on all cases together is not known."""
        lengths = (10**18, 10**6, 2 * 10**5, 10**4, 2000, 1000, 300, 100, 10)
        made = (self._drawn(rng, _FULL._replace(length=length), fullness=1, tries=4) for length in lengths)
        data = next((data for data in made if data is not None), None)
        if data is None:
            return self.file(rng, most)
        more = min(most, _MANY_CASES) - 1 if len(self._game.layout.write(data)) < 100 else 0
        others = [self._drawn(rng, _FULL) or data for _case in range(min(more, 20))]
        return [
            Case(one, 1, self._case_steps) for one in (data, *(rng.choices(others, k=more) if more else ()))
        ]

    def simpler(self, case: Case) -> Iterator[Case]:
        for data in chain(self._smallest[:40], self._maker.simpler(case.data)):
            yield Case(data, case.number, self._case_steps)
