"""HackerRank, Bowling Pins: Kayles on a string of I (standing) and X (down)."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from random import Random

from solver.core.sampling import draw
from solver.core.text import _
from solver.impartial import grundy
from solver.impartial.nimbers import nim_sum
from solver.judging.answers import either
from solver.judging.problem import InGame, Mistake, Problem
from solver.judging.shrinking import fewer, smaller
from solver.language.reader import Reader

MAX_CASES, MAX_PINS = 1000, 300


def read(reader: Reader) -> str:
    count = reader.number("n", 1, MAX_PINS)
    pins = reader.word("[IX]+", _("a row of I and X"))
    if len(pins) != count:
        raise reader.error(
            reader.taken - 1, _("n is {n}, but the row has {found} pins.", n=count, found=len(pins))
        )
    reader.promise("I" in pins, _("at least one pin stands"))
    return pins


def rows_of(pins: str) -> tuple[int, ...]:
    return tuple(len(row) for row in pins.split("X") if row)


@cache
def _kayles() -> grundy.Table:
    return grundy.octal_table(grundy.parse_code("0.77"), grundy.OCTAL_HEAPS)


def _total(rows: Sequence[int]) -> int:
    return nim_sum(map(_kayles().value, rows))


def _program(wins: Callable[[Sequence[int]], object]) -> Callable[[str], str]:
    return lambda pins: "WIN" if wins(rows_of(pins)) else "LOSE"


def _joined(rows: Sequence[int]) -> str:
    return "X".join("I" * row for row in rows)


def _case(rng: Random, room: int, wins: bool) -> str:
    def pins() -> str:
        longest = rng.choice([4, 12, room // 2, room])
        rows = "".join("I" * rng.randint(1, longest) + "X" * rng.choice([1, 1, 2]) for _row in range(room))
        return (rng.choice(["", "X"]) + rows)[:room]

    return draw(pins, lambda pins: bool(_total(rows_of(pins))) == wins)


def generate(rng: Random) -> list[str]:
    rooms = [*(rng.randint(5, 20) for _case in range(30)), *[100] * 10, *[MAX_PINS] * 20]
    cases = [
        "I",
        "IXI",
        "I" * MAX_PINS,
        *(_case(rng, room, index % 2 == 0) for index, room in enumerate(rooms)),
    ]
    rng.shuffle(cases)
    return cases


def simpler(pins: str) -> Iterator[str]:
    rows = rows_of(pins)
    yield from map(
        _joined, [rows, *([a] for a in range(1, 6)), *([a, b] for b in range(1, 6) for a in range(1, b + 1))]
    )
    yield from map(_joined, fewer(rows))
    for index, row in enumerate(rows):
        same_value = [
            less for less in range(1, min(row, 30)) if _kayles().value(less) == _kayles().value(row)
        ]
        yield from (
            _joined([*rows[:index], less, *rows[index + 1 :]]) for less in [*same_value[:1], *smaller(row, 1)]
        )
    yield from (pins[1:], pins[:-1], pins.replace("XX", "X"))


PROBLEM = Problem[str](
    key="bowling-pins",
    title="HackerRank Bowling Pins",
    framing="counted",
    max_cases=MAX_CASES,
    read=read,
    write=lambda pins: f"{len(pins)}\n{pins}",
    answer=_program(_total),
    answers=either("WIN", "LOSE"),
    explain=lambda pins: InGame("kayles", rows_of(pins)).explained(),
    positions=lambda pins: [InGame("kayles", rows_of(pins))],
    generate=generate,
    largest=lambda rng: rng.choices(
        [_case(rng, MAX_PINS, index % 2 == 0) for index in range(60)], k=MAX_CASES
    ),
    simpler=simpler,
    mistakes=lambda: [
        Mistake(_("the rule of plain Nim, the XOR of all heaps"), _program(nim_sum)),
        Mistake(
            _("knocking pins down only at the end of a row"),
            _program(lambda rows: nim_sum(row % 3 for row in rows)),
        ),
        Mistake(
            _("keeping only whether each part is won, and not its Grundy value"),
            _program(lambda rows: len(rows) % 2),
        ),
        Mistake(_("forgetting the row that no X follows"), lambda pins: _program(_total)(pins.rstrip("I"))),
    ],
    letters="[IX]++",
    megabytes=512,
)
