"""What the formats share whose game is one heap and a set of amounts."""

from collections.abc import Callable, Iterator, Sequence

from solver.core.notation import spaced
from solver.core.text import _, plural
from solver.games import subtraction
from solver.impartial import amounts as sets
from solver.impartial import grundy
from solver.judging.problem import InGame, Mistake
from solver.judging.shrinking import fewer, smaller
from solver.language.reader import Reader

_HARD_HEAP, _HARD_WORK = 2 * 10**7, 10**10
"""A few digits can ask for any amount of work, so past these the answer is a refusal."""
_BLOCK = 2048
_SHORT_WINDOW, _HEAPS_FOR_A_PERIOD = 100, 3000

Case = tuple[int, Sequence[int]]
"""The heap and the amounts."""


def read_amounts(reader: Reader, count: int, heap: int) -> list[int]:
    amounts = reader.exactly(count, lambda n: plural("{n} move size", "{n} move sizes", n))
    if heap > _HARD_HEAP or heap * count > _HARD_WORK:
        raise reader.error(
            reader.taken - 1, _("the heap may be at most 2·10^7, and the heap times the moves 10^10.")
        )
    if 0 in amounts:
        raise reader.error(reader.taken - count + amounts.index(0), _("a move must take at least one stick."))
    return amounts


def promise_a_one(reader: Reader, amounts: Sequence[int]) -> None:
    reader.promise(1 in amounts, _("one of the moves is 1"))


def verdicts(case: Case) -> str:
    """W or L for the heaps from 1. It works a block of heaps at a time, as the bits of one integer."""
    last, amounts = case[0], sorted(set(case[1]))
    near = sum(1 << amount for amount in amounts if amount < _BLOCK) | 1
    full, lost = (1 << _BLOCK) - 1, [0] * (last // _BLOCK + 2)
    reaches = [divmod(amount, _BLOCK) for amount in amounts]
    for block in range(len(lost) - 1):
        # First the heaps that can move to a lost one of an earlier block. lost[-1] stays 0.
        won = 0
        for back, shift in reaches:
            if back <= block:
                won |= lost[block - back] << shift | lost[block - back - 1] >> _BLOCK - shift
        undecided, found = ~won & full, 0
        while undecided:
            lowest = undecided & -undecided
            found |= lowest
            undecided ^= undecided & near << lowest.bit_length() - 1
        lost[block] = found
    letters = str.maketrans("01", "WL")
    return "".join(f"{bits:0{_BLOCK}b}"[::-1].translate(letters) for bits in lost)[1 : last + 1]


def wins(case: Case) -> bool:
    heap, amounts = case[0], tuple(sorted({amount for amount in case[1] if amount <= case[0]}))
    if not amounts:
        return False
    if heap > _HEAPS_FOR_A_PERIOD and amounts[-1] <= _SHORT_WINDOW:
        table = grundy.subtraction_table(amounts, _HEAPS_FOR_A_PERIOD)
        if table.period:
            return table.value(heap) != 0
    return verdicts((heap, amounts))[-1] == "W"


def cost(case: Case) -> int:
    return case[0] * (50 + len(case[1])) // 100


def in_game(amounts: Sequence[int], *heaps: int) -> InGame:
    return InGame("subtraction", subtraction.SetPosition(sets.parse(spaced(amounts)), heaps or (0,)))


def shorten(case: Case, last: int) -> Case:
    return last, [amount for amount in case[1] if amount <= last] or sorted(case[1])[:1]


def simpler(case: Case) -> Iterator[Case]:
    """Some break a format's promises, and are left out by its validator."""
    heap, amounts = case
    for tiny in ([1], [2], [1, 2], [2, 1], [1, 3], [2, 3], [1, 4], [1, 3, 4]):
        yield from ((small, tiny) for small in range(max(tiny), max(tiny) + 5))
    yield from (shorten(case, less) for less in [*range(1, min(heap, 20)), *smaller(heap, min(amounts))])
    yield from ((heap, rest) for rest in fewer(amounts))
    yield max(1, heap // 2), sorted({max(1, amount // 2) for amount in amounts})


def usual_mistakes(word: Callable[[bool], str]) -> list[Mistake[Case]]:
    """For a format that asks about the one heap."""

    def greedily(case: Case) -> bool:
        heap, moves = case[0], 0
        for amount in sorted(case[1], reverse=True):
            heap, moves = heap % amount, moves + heap // amount
        return moves % 2 == 1

    return [
        Mistake(_("always taking as much as possible"), lambda case: word(greedily(case))),
        Mistake(_("using only the smallest move"), lambda case: word(wins((case[0], sorted(case[1])[:1])))),
        Mistake(
            _("allowing every move from 1 to the largest"),
            lambda case: word(case[0] % (max([0, *case[1]]) + 1) != 0),
        ),
        Mistake(
            _("answering for a heap that is one smaller"), lambda case: word(wins((case[0] - 1, case[1])))
        ),
    ]
