"""Strong WINSTRAT tests, and the wrong programs that they catch.

A random board is almost never lost, so a wrong program prints 1 and passes. Here boards are built
by linear algebra instead: a set of cells is lost when its values XOR to 0, and any 17 values of
16 bits hold such a set. The same tool builds decoys, which are won but look lost to one wrong
program, so that each mistake leaves a fingerprint of its own in the output.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import combinations
from operator import add, and_, mul, or_, xor
from random import Random

from solver.core.sampling import draw
from solver.core.text import Text, _
from solver.impartial.nimbers import nim_inverse, nim_product, nim_sum
from solver.judging.formats.winstrat_limits import MAX_CASES, MAX_CELLS, MAX_SIDE, Case, Cell
from solver.judging.problem import Mistake
from solver.judging.shrinking import fewer, smaller

Worth = Callable[[int, int], int]

_BOUNDARIES = (1, 2, 3, 4, 7, 8, 15, 16, 17, 31, 32, 63, 64, 127, 128, 255, 256, 257, 511, 512, 513)
_LAST = MAX_SIDE - 1


def _instead(operation: str) -> Text:
    return _("{operation} in place of the nim-product", operation=operation)


def _table(size: int) -> Worth:
    return lambda x, y: nim_product(x, y) if max(x, y) < size else 0


def _operands(bits: int) -> Worth:
    return lambda x, y: nim_product(x % (1 << bits), y % (1 << bits))


def _results(bits: int) -> Worth:
    return lambda x, y: nim_product(x, y) % (1 << bits)


_OPERATIONS: list[tuple[Text, Worth]] = [
    (_("ordinary multiplication in place of the nim-product"), mul),
    (_instead("x AND y"), and_),
    (_instead("min(x, y)"), min),
    (_instead("x XOR y"), xor),
    (_instead("x + y"), add),
    (_instead("x OR y"), or_),
    (_instead("max(x, y)"), max),
    (_("indices shifted up by one, (x+1)⊗(y+1)"), lambda x, y: nim_product(x + 1, y + 1)),
    (_("indices shifted down by one, (x−1)⊗(y−1)"), lambda x, y: nim_product(max(x - 1, 0), max(y - 1, 0))),
]
_CUTS: list[tuple[Text, Worth]] = [
    *((_("a product table of only {n}×{n}", n=size), _table(size)) for size in (16, 100, 256, 512, _LAST)),
    *((_("coordinates cut to {n} bits", n=bits), _operands(bits)) for bits in (4, 8, 9)),
    *((_("products cut to {n} bits", n=bits), _results(bits)) for bits in (8, 10, 15)),
]


def _total(cells: Sequence[Cell], worth: Worth = nim_product) -> int:
    return nim_sum(worth(x, y) for x, y in cells)


def _program(worth: Worth) -> Callable[[Case], str]:
    return lambda case: str(int(_total(case[1], worth) != 0))


MISTAKES = [
    *(Mistake(name, _program(worth)) for name, worth in _OPERATIONS + _CUTS),
    Mistake[Case](
        _("adding the products instead of XOR-ing them"), lambda case: str(int(any(map(all, case[1]))))
    ),
    Mistake[Case](
        _("XOR-ing the lines as listed, so that a repeated cell cancels"), _program(nim_product), rare=True
    ),
]


def _cells(rng: Random, coordinates: Sequence[int], count: int) -> list[Cell]:
    size = len(coordinates)
    picks = rng.sample(range(size * size), min(count, size * size))
    return [(coordinates[pick // size], coordinates[pick % size]) for pick in picks]


def _cancelling(pool: Sequence[Cell], worths: Sequence[Worth]) -> Iterator[list[Cell]]:
    """Sets of cells whose values XOR to 0 under every one of `worths`, by Gaussian elimination."""
    basis: dict[int, tuple[int, int]] = {}
    for index, (x, y) in enumerate(pool):
        vector, chosen = sum(worth(x, y) << 24 * i for i, worth in enumerate(worths)), 1 << index
        while vector.bit_length() in basis:
            other, others = basis[vector.bit_length()]
            vector, chosen = vector ^ other, chosen ^ others
        if vector:
            basis[vector.bit_length()] = vector, chosen
        else:
            yield [cell for i, cell in enumerate(pool) if chosen >> i & 1]


def _built(
    rng: Random, coordinates: Sequence[int], count: int, total: int, keep: Sequence[Cell] = ()
) -> list[Cell]:
    """`count` different cells that XOR to `total`: random ones, and a last found by division."""

    def attempt() -> list[Cell] | None:
        cells = list(dict.fromkeys([*keep, *_cells(rng, coordinates, count)]))[: count - 1]
        missing = total ^ _total(cells)
        for x in rng.sample(coordinates, min(len(coordinates), 40)):
            y = nim_product(missing, nim_inverse(x)) if x else 0
            if 0 < y <= coordinates[-1] and (x, y) not in cells:
                return [*cells, (x, y)]
        return None

    return draw(attempt)


def _decoy(rng: Random, side: int, worths: Sequence[Worth]) -> list[Cell]:
    """A won board that is lost to each of `worths`."""
    return draw(
        lambda: next(filter(_total, _cancelling(_cells(rng, range(1, side), MAX_CELLS), worths)), None)
    )


def generate(rng: Random) -> list[Case]:
    everywhere, corner = range(1, MAX_SIDE), [(_LAST, _LAST)]
    edges = [(0, 0), (0, _LAST), (rng.randint(1, _LAST), 0)]
    lost = [
        edges,
        _built(rng, range(1, 4), 2, 0),
        _built(rng, range(1, 8), 3, 0),
        _built(rng, range(1, 16), rng.randint(4, 8), 0),
        _built(rng, range(1, 100), rng.randint(5, 20), 0),
        _built(rng, range(1, 256), rng.randint(10, 40), 0),
        _built(rng, range(1, 512), rng.randint(10, 60), 0),
        next(cells for cells in _cancelling(_cells(rng, _BOUNDARIES, 99), [nim_product]) if len(cells) > 4),
        _built(rng, everywhere, MAX_CELLS, 0, corner),
        _built(rng, everywhere, MAX_CELLS, 0, [(rng.randint(1, _LAST), _LAST), *edges]),
    ]
    operations = [worth for _name, worth in _OPERATIONS]
    won = [
        # Near misses: one bit away from lost.
        _built(rng, everywhere, MAX_CELLS, 1 << 15, corner),
        _built(rng, everywhere, rng.randint(3, 9), 1 << 15),
        _built(rng, everywhere, rng.randint(10, 60), 1 << rng.randint(8, 9)),
        _built(rng, everywhere, rng.randint(10, 60), 1 << rng.randint(10, 14)),
        _built(rng, range(1, 256), rng.randint(3, 30), 1, edges[:1]),
        _decoy(rng, 8, operations[:1]),
        *(
            _decoy(rng, 100, [operations[i] for i in group])
            for group in [(0, 1, 2, 3), (3, 4, 5, 8), (1, 5, 6, 7)]
        ),
        _decoy(rng, MAX_SIDE, [operations[2], operations[4], operations[7], _operands(9)]),
    ]
    cases: list[Case] = []
    for cells in lost + won:
        rng.shuffle(cells)
        cases.append((_side(cells), cells))
    rng.shuffle(cases)
    return cases


def largest(rng: Random) -> list[Case]:
    totals = [rng.choice([0, 1 << rng.randrange(16)]) for _case in range(MAX_CASES)]
    return [(MAX_SIDE, _built(rng, range(1, MAX_SIDE), MAX_CELLS, total)) for total in totals]


def _side(cells: Sequence[Cell]) -> int:
    return 1 + max(map(max, cells))


def simpler(case: Case) -> Iterator[Case]:
    side, cells = case
    for candidate in _simpler_cells(list(cells)):
        if candidate and len(set(candidate)) == len(candidate):
            yield _side(candidate), candidate
    if side > _side(cells):
        yield _side(cells), cells


def _simpler_cells(cells: list[Cell]) -> Iterator[list[Cell]]:
    """Dropping a cell of a lost board makes it won, so most of these keep the nim-sum as it is."""
    total = _total(cells)
    if len(cells) > 2 or _side(cells) > 4:
        yield from ([(1, 1), (2, 3)], [(1, 3), (2, 2)], [(1, 1), (1, 2), (1, 3)], [(0, 1)], [(1, 1)])
    if len(cells) > 2:
        for x, y in sorted(cells, key=max, reverse=True)[:8]:
            yield [(x, y), (y, x)]
            yield from ([(x, y), other] for other in _single_cells(total ^ nim_product(x, y)))
            yield from _split_in_two(x, y)
    yield from ([cell] for cell in _single_cells(total))
    yield from fewer(cells)
    for subset in _cancelling(cells, [nim_product]):
        yield from (subset, [cell for cell in cells if cell not in subset])
    if len(cells) <= 12:
        for a, b in combinations(cells, 2):
            rest = [cell for cell in cells if cell not in (a, b)]
            yield from ([*rest, merged] for merged in _single_cells(_total([a, b])))
        for old in sorted({number for cell in cells for number in cell}, reverse=True):
            for new in smaller(old, 0):
                yield [(new if x == old else x, new if y == old else y) for x, y in cells]


def _single_cells(value: int) -> list[Cell]:
    """The two smallest cells that are worth `value`."""
    cells = ((x, nim_product(value, _INVERSES[x])) for x in range(1, MAX_SIDE))
    return sorted((cell for cell in cells if 0 < cell[1] < MAX_SIDE), key=max)[:2]


def _split_in_two(x: int, y: int) -> Iterator[list[Cell]]:
    """Lost boards of three cells, from x ⊗ y = x ⊗ a ⊕ x ⊗ (y ⊕ a)."""
    if y & y - 1:
        yield [(x, y), (x, y & -y), (x, y & y - 1)]


_INVERSES = [0, *map(nim_inverse, range(1, MAX_SIDE))]
