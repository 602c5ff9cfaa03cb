"""How a nim-product is worked out by hand."""

from solver.core.explanation import Matrix, Sentence, Step, Working
from solver.core.text import _
from solver.impartial.nimbers import nim_product

_MAX_TERMS = 9

RULES = _(
    "To find a nim-product, split both numbers into powers of two, multiply each pair, and ⊕ the results. "
    "Different numbers among 2, 4, 16, 256 multiply as usual; one times itself is 1.5 times itself "
    "(2⊗2 = 3, 4⊗4 = 6)."
)


def table_of_products(last: int) -> Matrix:
    numbers = range(1, last + 1)
    rows = tuple((str(x), *(str(nim_product(x, y)) for y in numbers)) for x in numbers)
    return Matrix(corner="⊗", columns=tuple(map(str, numbers)), rows=rows)


def explain_product(x: int, y: int) -> list[Step]:
    """
    >>> explain_product(2, 3)[1].lines
    ('2⊗3 = 2⊗(2⊕1)', '2⊗2 = 3', '2⊗1 = 2', '2⊗3 = 3 ⊕ 2 = 1')
    """
    left, right = _powers_of_two(x), _powers_of_two(y)
    if len(left) * len(right) > _MAX_TERMS:
        right = [y]
    terms = [(a, b) for a in left for b in right]
    if len(terms) <= 1:
        return [Sentence(RULES), Working((_term(x, y),))]
    values = " ⊕ ".join(str(nim_product(a, b)) for a, b in terms)
    lines = (
        f"{x}⊗{y} = {_bracketed(left)}⊗{_bracketed(right)}",
        *(_term(a, b) for a, b in terms),
        f"{x}⊗{y} = {values} = {nim_product(x, y)}",
    )
    return [Sentence(RULES), Working(lines)]


def _powers_of_two(number: int) -> list[int]:
    return [1 << bit for bit in reversed(range(number.bit_length())) if number >> bit & 1]


def _bracketed(powers: list[int]) -> str:
    return str(powers[0]) if len(powers) == 1 else f"({'⊕'.join(map(str, powers))})"


def _term(a: int, b: int) -> str:
    """One product; for powers of two, by way of their Fermat factors.

    >>> _term(8, 2)
    '8⊗2 = 4⊗2⊗2 = 4⊗3 = 12'
    """
    stages = [f"{a}⊗{b}"]
    if a.bit_count() == b.bit_count() == 1 and min(a, b) > 1:
        factors = [1 << power for n in (a, b) for power in _powers_of_two(n.bit_length() - 1)]
        squared = [f * 3 // 2 if factors.count(f) == 2 else f for f in dict.fromkeys(factors)]
        stages += ["⊗".join(map(str, factors)), "⊗".join(map(str, squared))]
    return " = ".join(dict.fromkeys([*stages, str(nim_product(a, b))]))
