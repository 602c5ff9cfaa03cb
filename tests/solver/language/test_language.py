"""The rule language, fuzzed against an evaluator that shares no code with it."""

import math
import operator
import re
from contextlib import suppress
from itertools import product
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from solver import InputError, analyze, games
from solver.core.budget import Meter
from solver.language import arithmetic
from solver.language.parser import parse
from solver.language.spelling import key_of
from tests.solver import brute


class Undefined(Exception):
    pass


class RuledOut(Undefined):
    """A loop's bounds make no sense, but its `if` is false. Whether that is an error depends on the `if`."""


def partial(function, is_defined):
    def checked(*values):
        if not is_defined(*values):
            raise Undefined
        return function(*values)

    return checked


LEVELS = [["|"], ["^"], ["&"], ["<<", ">>"], ["+", "-"], ["*", "/", "%"]]
OPERATORS = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "&": operator.and_,
    "|": operator.or_,
    "^": operator.xor,
    "/": partial(operator.floordiv, lambda a, b: b),
    "%": partial(operator.mod, lambda a, b: b),
    "<<": partial(operator.lshift, lambda a, b: 0 <= b <= 64),
    ">>": partial(operator.rshift, lambda a, b: 0 <= b <= 64),
}
FUNCTIONS = {
    "min": (2, min),
    "max": (3, max),
    "gcd": (2, math.gcd),
    "abs": (1, abs),
    "isqrt": (1, partial(lambda a: int(a**0.5), lambda a: a >= 0)),
    "popcount": (1, partial(lambda a: bin(a).count("1"), lambda a: a >= 0)),
}
SIGNS = {
    "<": operator.lt,
    "≤": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "=": operator.eq,
    "≠": operator.ne,
}


def number(rng, names, depth, least=0):
    """Text with no more brackets than precedence asks for, and what it means."""
    kind = rng.random() if depth else 0
    if kind < 0.3:
        word = rng.choice([*names, *names, rng.randint(0, 5)])
        return str(word), lambda scope: scope.get(word, word)
    if kind < 0.38:
        text, value = number(rng, names, depth - 1, len(LEVELS))
        return f"−{text}", lambda scope: -value(scope)
    if kind < 0.5:
        name, (count, function) = rng.choice(list(FUNCTIONS.items()))
        texts, values = zip(*(number(rng, names, depth - 1) for _ in range(count)), strict=True)
        return f"{name}({','.join(texts)})", lambda scope: function(*(value(scope) for value in values))
    level = rng.choice([0, 1, 2, 3, 4, 4, 4, 5, 5])
    sign = rng.choice(LEVELS[level])
    (left, first), (right, second) = (
        number(rng, names, depth - 1, level),
        number(rng, names, depth - 1, level + 1),
    )
    would_be_a_power = sign == "^" and left[-1].isdigit() and right[0].isdigit()
    text = f"{left} {sign} ({right})" if would_be_a_power else f"{left} {sign} {right}"
    return f"({text})" if level < least else text, lambda scope: OPERATORS[sign](first(scope), second(scope))


def condition(rng, names, depth):
    kind = rng.random()
    if depth and kind < 0.4:
        (a, first), (b, second), (c, third) = (condition(rng, names, depth - 1) for _ in range(3))
        return f"({a} or not {b} and {c})", lambda scope: first(scope) or (not second(scope) and third(scope))
    (a, first), (b, second), (c, third) = (number(rng, names, 1) for _ in range(3))
    if kind > 0.85:
        return (
            f"prime({a})",
            lambda scope: first(scope) > 1 and all(first(scope) % d for d in range(2, first(scope))),
        )
    (one, holds), (two, also) = rng.choices(list(SIGNS.items()), k=2)
    if kind > 0.7:
        return f"{a}{one}{b} {two} {c}", lambda s: holds(first(s), second(s)) and also(second(s), third(s))
    return f"{a} {one} {b}", lambda scope: holds(first(scope), second(scope))


def source(rng, names):
    (a, first), (b, second) = number(rng, names, 1), number(rng, names, 1)
    return rng.choice(
        [
            (f"{a}..{b}", lambda scope: range(first(scope), second(scope) + 1)),
            (f"{{{a}, {b}}}", lambda scope: [first(scope), second(scope)]),
            (
                f"divisors({a})",
                lambda scope: [d for d in range(1, first(scope) + 1) if first(scope) % d == 0],
            ),
        ]
    )


def move(rng, names):
    scope_names, loops = list(names), []
    for name in "jk"[: rng.randint(0, 2)]:
        loops.append((name, *source(rng, names)))
        scope_names.append(name)
    guard, holds = condition(rng, scope_names, 1) if rng.random() < 0.5 else ("", lambda scope: True)
    parts = [[number(rng, scope_names, 2) for _ in names] for _ in range(rng.choice([0, 1, 1, 1, 2]))]
    written = ", ".join("(" + ", ".join(text for text, _ in part) + ")" for part in parts)
    text = written if len(parts) == 1 else f"[{written}]"
    text += "".join(f"\nfor {name} in {values}" for name, values, _ in loops) + (guard and f" IF {guard}")

    def options(scope, remaining=tuple(loops)):
        if remaining:
            name, _text, values = remaining[0]
            is_known = not any(re.search(rf"\b{later}\b", guard) for later, _text, _values in remaining)
            try:
                looped = values(scope)
            except Undefined:
                if is_known and not holds(scope):
                    raise RuledOut from None
                raise
            return {one for value in looped for one in options({**scope, name: value}, remaining[1:])}
        if not holds(scope):
            return set()
        found = []
        for _text, value in (each for part in parts for each in part):
            if value(scope) < 0:
                return set()
            found.append(value(scope))
        return {tuple(sorted(found if len(names) == 1 else zip(found[::2], found[1::2], strict=True)))}

    return text, options


def rule(seed):
    rng = Random(seed)
    names = rng.choice(["n", "n", "ab"])
    texts, moves = zip(*(move(rng, names) for _ in range(rng.randint(1, 2))), strict=True)

    def options(part):
        scope = dict(zip(names, [part] if len(names) == 1 else part, strict=True))
        return set().union(*(one(scope) for one in moves))

    parts = range(8) if len(names) == 1 else list(product(range(4), repeat=2))
    return f"{','.join(names)} → {'; '.join(texts)}", options, parts


def test_random_rules_have_the_moves_that_the_reference_gives():
    compared = undefined = 0
    for seed in range(600):
        text, options, parts = rule(seed)
        ruleset = games.get(text)
        assert games.get(ruleset.key).key == ruleset.key
        for part in parts:
            try:
                expected = options(part)
            except RuledOut:
                continue
            except Undefined:
                with pytest.raises(InputError, match="An if can leave that case out"):
                    ruleset.kind.search.options(part)
                undefined += 1
            else:
                assert set(ruleset.kind.search.options(part)) == expected, (text, part)
                compared += bool(expected)
    assert compared > 2000 and undefined > 200


def test_random_rules_have_the_values_that_the_reference_gives_or_a_true_cycle():
    class Circles(Exception):
        pass

    def value(part, options, known, path=()):
        if part in path:
            raise Circles
        if len(path) > 12 or max(part if isinstance(part, tuple) else [part]) > 40:
            raise Undefined
        if part not in known:
            worth = [[value(left, options, known, (*path, part)) for left in one] for one in options(part)]
            known[part] = brute.mex(brute.xor(values) for values in worth)
        return known[part]

    seen = {"won": 0, "circles": 0}
    for seed in range(600, 1200):
        text, options, parts = rule(seed)
        with suppress(Undefined):
            try:
                expected = value(parts[-1], options, {})
            except Circles:
                seen["circles"] += 1
                with pytest.raises(InputError):
                    games.get(text).kind.search.solved_afresh([parts[-1]], SMALL)
            else:
                assert analyze(text, [parts[-1]]).value == expected, text
                seen["won"] += expected > 0
    assert min(seen.values()) > 35


SMALL = games.get("squares").kind.search.budget._replace(steps=50_000)
WORDS = [
    *re.findall(
        r"\S+", "n k 1 20 -> - + * / << ( ) [ ] { } , ; .. for in if and not < = prime min divisors é `"
    )
]


@given(st.lists(st.sampled_from(WORDS), max_size=12).map(" ".join) | st.text(max_size=12))
def test_any_text_is_a_rule_or_a_clear_error(text):
    for whole in (text, f"n -> {text}", f"n -> n-k for k in {text}", f"n -> n-1 if {text}"):
        with suppress(InputError):
            key = games.get(whole).key
            assert key_of(parse(key)) == key


@pytest.mark.parametrize(
    "typed",
    [
        "```\nN → n − K×k\nFOR k IN 1…ISQRT(n)\nif k ≥ 1 and k≠n//1 and n=n;```",
        "(n) => (n-(k*k)) for k in 1...isqrt(n) if k>=1 && k!=n/1 && n==n",
        "n–>n—k*k for k in 1 .. isqrt( n ) if (k >= 1) and k != n÷1 and n == n",
    ],
)
def test_phones_and_habits_are_forgiven(typed):
    assert games.get(typed).key == "n -> n-k*k for k in 1..isqrt(n) if k >= 1 and k != n/1 and n == n"


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("n -> n-", 'n -> n-▸": expected a number, a name or a bracket'),
        ("n -> n-2k", 'n-2▸k": expected an operator'),
        ("n -> n-k for k 1..n", 'for k ▸1..n": expected one of "in"'),
        ("n -> n-k for k in n", 'in ▸n": expected values such as 1..n'),
        ("n -> n-k", 'n-▸k": "k" is unknown; expected one of "n"'),
        ("n -> sqrt(n)", '▸sqrt(n)": "sqrt" is unknown'),
        ("n -> if n > 0 n/2", "the result first and its if after it"),
        ("n -> [n-1; n-3]", "drop the brackets"),
        ("n -> {n-1, n-3}", "no braces"),
        ("n -> n-k for k in 1,3,4", "braces round the values"),
        ("n -> n-k; n-2*k for k in 1..3", "a for of its own"),
        ("n -> n-k for k in 1..n**0.5", "isqrt(n)"),
        ("read n\nread a[m]\nparts a\nh -> h-1", 'Line 2 goes wrong at the ▸ in "read a[▸m]"'),
        ("read n m; start n; h -> h-1", "a comma between"),
        ("read n; h -> h-1", "expected start or parts"),
        ("read n; parts n; h -> h-1", "for one part, write start"),
        ("read a[]; start a; p -> p-1", "expected a number here, but this is a list"),
        ("read a[]; start a; p -> p[0]", "expected a list of numbers here"),
        ("read s in word; start s; w -> w[1:] if w[0] == 1", 'as in s[i] == "1"'),
        ("read s in word; start s; w -> sorted(w) + [1]", "expected a list of words"),
        ("p -> p[1:]", "as in p[] or read a[n]"),
        ("n -> n-1; print lead", "lead needs a move with gain"),
        ("n -> n-1 gain 1; print grundy", "no Grundy values"),
        ("n -> n-1 if wins", "belongs in print"),
        ("n -> n-1 gain 1; loops draw", "has to end"),
        ("n -> n-1; say YES/NO", "as in say Alice | Bob"),
        ("n -> n-1; say A | B; print 1", "but not both"),
        ("read N, n; start n; h -> h-1", "capitals make no difference"),
        ("read g in graph(5); start 1; v -> u for u in g[v]", "graph(n, m)"),
        ("g[][] -> g if g[0, 1]", "g[r][c]"),
        ("n -> n-1, n-2", "expected ; between moves"),
        ("n -> n-1 or n/2", "expected ; between moves"),
        ("n -> n-p for p in primes", "if prime(p)"),
        ("n -> (1, n-1)", "square brackets"),
        ("a,b -> a-1", "expected 2 values"),
        ("a,b,c,d,e,f,g,h,i -> []", "h,▸i"),
        ("n -> n-n for n in 1..2", '"n" is taken'),
        ("n -> min(n)", 'used as in "min(a, b)"'),
        ("n -> k for k in abs(n)", "such as 1..n, {1, 3, 4}"),
        ("n-1; n-2", 'n▸-1; n-2": expected the part'),
        ("n -> __import__('os')", "▸__import__"),
    ],
)
def test_an_error_points_at_its_place_and_says_what_was_expected(text, said):
    with pytest.raises(InputError) as caught:
        games.get(text)
    assert said in str(caught.value)


def test_a_power_that_makes_a_cycle_is_named_and_spaces_do_not_count_as_length():
    with pytest.raises(InputError, match="XOR, not a power"):
        analyze("n -> n-k^2 for k in 1..isqrt(n)", "9")
    assert analyze("n->" + ";".join(f"n-{k}" for k in range(1, 80)), "85").value == 5


def test_primes_and_divisors_of_large_numbers():
    meter = Meter(math.inf)
    around = range(2**20 - 50, 2**20 + 300)
    assert [n for n in around if arithmetic.prime(meter, n)] == [
        n for n in around if all(n % d for d in range(2, 1100))
    ]
    assert arithmetic.prime(meter, 10**18 - 11) and not arithmetic.prime(meter, 341_550_071_728_321)
    assert len(set(arithmetic.divisors(meter, 1, 10**12))) == 169
    assert analyze("n -> d for d in divisors(n) if d < n", str(2**20 * 3**4 * 999_983)).value == 25
