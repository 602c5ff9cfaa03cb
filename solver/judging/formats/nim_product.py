"""Library Checker, nim_product_64: the nim-product of each pair."""

from collections.abc import Callable, Iterator
from operator import mul
from random import Random

from solver.core.text import Text, _, plural
from solver.impartial import many_products
from solver.impartial.nimbers import nim_inverse, nim_product
from solver.impartial.products import explain_product
from solver.judging.answers import Words
from solver.judging.problem import Explanation, Mistake, Problem
from solver.judging.shrinking import smaller
from solver.language.reader import Reader

MAX_CASES, LARGEST = 10**6, (1 << 64) - 1

_FEW, _IN_A_BATCH = 1000, 1 << 14

Pair = tuple[int, int]


def _numbers(count: int) -> Text:
    return plural("{n} number", "{n} numbers", count)


def read(reader: Reader) -> Pair:
    a, b = reader.exactly(2, _numbers)
    if a | b > LARGEST:
        reader.limit("A, B", max(a, b), 0, LARGEST)
    return a, b


def at_once(reader: Reader) -> str | None:
    left = reader.number("T", 1, MAX_CASES)
    if left < _FEW:
        return None
    lines = []
    while numbers := reader.take(2 * _IN_A_BATCH):
        if len(numbers) % 2 or max(numbers) > LARGEST:
            return None
        left -= len(numbers) // 2
        lines.append("\n".join(map(str, many_products.products(numbers[::2], numbers[1::2]))) + "\n")
    return None if left else "".join(lines)


def generate(rng: Random) -> list[Pair]:
    edges = [
        0,
        1,
        LARGEST,
        1 << 63,
        *(number for bits in (1, 2, 4, 8, 16, 32) for number in (1 << bits, (1 << bits) - 1)),
    ]
    cases = [(edge, edge) for edge in edges] + [(rng.choice(edges), rng.getrandbits(64)) for _edge in edges]
    for bits in (2, 4, 8, 16, 32, 64):
        a, b = rng.getrandbits(bits) | 1, rng.getrandbits(bits)
        cases += [(a, b), (b, a), (a, nim_inverse(a)), (1 << rng.randrange(bits), 1 << bits - 1)]
    rng.shuffle(cases)
    return cases


def largest(rng: Random) -> list[Pair]:
    return rng.choices([(rng.getrandbits(64), rng.getrandbits(64)) for _case in range(50_000)], k=MAX_CASES)


def simpler(case: Pair) -> Iterator[Pair]:
    a, b = case
    yield from zip(smaller(a, 0), smaller(b, 0), strict=False)
    yield from ((less, b) for less in smaller(a, 0))
    yield from ((a, less) for less in smaller(b, 0))


def _program(product: Callable[[int, int], int]) -> Callable[[Pair], str]:
    return lambda case: str(product(*case))


def _signed(a: int, b: int) -> int:
    return (nim_product(a, b) ^ 1 << 63) - (1 << 63)


PROBLEM = Problem[Pair](
    key="nim-product",
    title="Library Checker nim_product_64",
    framing="counted",
    max_cases=MAX_CASES,
    read=read,
    write=lambda case: f"{case[0]} {case[1]}",
    answer=_program(nim_product),
    answers=Words("-?[0-9]+", _("a whole number")),
    explain=lambda case: Explanation(explain_product(*case)),
    positions=lambda _case: [],
    generate=generate,
    largest=largest,
    simpler=simpler,
    mistakes=lambda: [
        Mistake(_("ordinary multiplication in place of the nim-product"), _program(mul)),
        Mistake(
            _("ordinary multiplication in place of the nim-product"), _program(lambda a, b: a * b & LARGEST)
        ),
        Mistake(_("products cut to {n} bits", n=32), _program(lambda a, b: nim_product(a, b) % 2**32)),
        Mistake(
            _("operands cut to {n} bits", n=32), _program(lambda a, b: nim_product(a % 2**32, b % 2**32))
        ),
        Mistake(_("printing the product as a signed number"), _program(_signed)),
    ],
    pairs="large",
    largest_megabytes=42,
    seconds=10,
    at_once=at_once,
)
