"""VNOJ PARIGAME: delete the last row or the last column of a table, if its sum is even; whoever cannot move loses.

What is left is always the top left corner, so there are only n² positions, each decided by two smaller ones.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate
from operator import add
from random import Random

from solver.core.explanation import Grid, Sentence, Step
from solver.core.notation import spaced
from solver.core.sampling import draw
from solver.core.text import _, plural
from solver.judging.answers import either
from solver.judging.problem import Explanation, InGame, Mistake, Problem
from solver.judging.shrinking import simpler_cases
from solver.language.reader import Reader

MAX_SIDE, MAX_ENTRY = 500, 10**9
_ANY_NUMBER_OF_CASES = 10**9
_SIDE_SHOWN, _SIDE_SEARCHED = 8, 12

Rows = Sequence[Sequence[int]]


def read(reader: Reader) -> Rows:
    side = reader.number("n", 1, MAX_SIDE)
    entries = reader.exactly(side, lambda n: plural("{n} row", "{n} rows", n), size=side or 1)
    if entries:
        reader.limit("a", max(entries) if min(entries) else 0, 1, MAX_ENTRY)
    return [entries[start : start + side] for start in range(0, len(entries), side or 1)]


def _won(rows: Rows, deletable: int = 0) -> list[list[bool]]:
    """By the rows and then the columns that are left, from 0. `deletable` is the parity of a line that may go."""
    won, columns = [[False] * (len(rows) + 1)], [0] * len(rows)
    for row in rows:
        columns, line = list(map(add, columns, row)), [False]
        for across, down, above in zip(accumulate(row), columns, won[-1][1:], strict=True):
            line.append((across % 2 == deletable and not above) or (down % 2 == deletable and not line[-1]))
        won.append(line)
    return won


def _with_whole_lines(rows: Rows) -> bool:
    side, won = len(rows), [False] * (len(rows) + 1)
    even_columns = [sum(column) % 2 == 0 for column in zip(*rows, strict=True)]
    for is_even in (sum(row) % 2 == 0 for row in rows):
        for column in range(1, side + 1):
            won[column] = (is_even and not won[column]) or (even_columns[column - 1] and not won[column - 1])
    return won[-1]


def _rows_first(rows: Rows) -> bool:
    height = width = len(rows)
    while height and width:
        if sum(rows[height - 1][:width]) % 2 == 0:
            height -= 1
        elif sum(row[width - 1] for row in rows[:height]) % 2 == 0:
            width -= 1
        else:
            break
    return (height + width) % 2 == 1


def _program(wins: Callable[[Rows], bool]) -> Callable[[Rows], str]:
    return lambda rows: "YES" if wins(rows) else "NO"


def _wins(rows: Rows) -> bool:
    return _won(rows)[-1][-1]


def explain(rows: Rows) -> Explanation:
    side, won = len(rows), _won(rows)
    shown = range(max(1, side - _SIDE_SHOWN + 1), side + 1)
    how = _(
        "What is left is always the top left corner. It is won (W) if its last row or column has an even sum and "
        "deleting it leaves a lost one (L). Here are the corners, by rows down and columns across:"
    )
    steps: list[Step] = [
        Sentence(_("The player to move wins.") if won[-1][-1] else _("The player to move loses."))
    ]
    if side:
        lines = ((str(r), *("LW"[won[r][c]] for c in shown)) for r in shown)
        steps += [Sentence(how), Grid((("", *map(str, shown)), *lines))]
        for line, total, leaves_won in [
            (_("The last row"), sum(rows[-1]), won[-2][-1]),
            (_("The last column"), sum(row[-1] for row in rows), won[-1][-2]),
        ]:
            if total % 2:
                steps.append(
                    Sentence(_("{line} sums to {n}, which is odd, so it cannot go.", line=line, n=total))
                )
            elif leaves_won:
                steps.append(
                    Sentence(
                        _("{line} sums to {n} and may go, but that leaves a won table.", line=line, n=total)
                    )
                )
            else:
                steps.append(
                    Sentence(
                        _(
                            "{line} sums to {n}. Deleting it leaves a lost table, and wins.",
                            line=line,
                            n=total,
                        )
                    )
                )
    return Explanation(steps, next((one.explained().analysis for one in in_game(rows)), None))


def _as_data(rows: Rows) -> tuple[int, Rows]:
    return len(rows), tuple(map(tuple, rows))


def in_game(rows: Rows) -> list[InGame]:
    return [InGame.described("parigame", _as_data(rows))] if 0 < len(rows) <= _SIDE_SEARCHED else []


def _table(rng: Random, side: int) -> Rows:
    """With few odd entries, play goes deep into the table."""
    top, odd = rng.choice([4, MAX_ENTRY]) // 2, rng.choice([0.5, 0.5 / side, 0.2 / side, 1 / side**2])
    return [
        [2 * rng.randint(1, top) - (rng.random() < odd) for _column in range(side)] for _row in range(side)
    ]


def generate(rng: Random) -> list[Rows]:
    def table(side: int, wins: bool) -> Rows:
        return draw(lambda: _table(rng, side), lambda rows: _wins(rows) == wins)

    sides = [1, 1, *(rng.randint(2, 7) for _case in range(40)), 20, 20, 50, 50]
    cases = [table(side, index % 2 == 0) for index, side in enumerate(sides)]
    rng.shuffle(cases)
    return cases


def simpler(rows: Rows) -> Iterator[Rows]:
    yield [[2 - entry % 2 for entry in row] for row in rows]
    yield from (data[1] for data in simpler_cases("parigame", _as_data(rows)))


PROBLEM = Problem[Rows](
    key="parigame",
    title="VNOJ PARIGAME",
    framing="counted",
    max_cases=_ANY_NUMBER_OF_CASES,
    read=read,
    write=lambda rows: "\n".join([str(len(rows)), *map(spaced, rows)]),
    answer=_program(_wins),
    answers=either("YES", "NO"),
    explain=explain,
    positions=in_game,
    generate=generate,
    largest=lambda rng: [_table(rng, MAX_SIDE), *(_table(rng, rng.randint(1, 9)) for _case in range(200))],
    simpler=simpler,
    mistakes=lambda: [
        Mistake(
            _("deleting a line whose sum is odd"), _program(lambda rows: _won(rows, deletable=1)[-1][-1])
        ),
        Mistake(_("summing a whole line, with the entries that are gone"), _program(_with_whole_lines)),
        Mistake(_("always deleting the row when it may go"), _program(_rows_first)),
    ],
    megabytes=512,
)
