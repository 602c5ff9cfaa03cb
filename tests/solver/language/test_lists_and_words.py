"""Seeded random descriptions, against Python's own meaning of their expressions and a plain search of their games."""

from functools import cache
from itertools import combinations
from random import Random

import pytest

from solver import InputError, analyze, games, solve
from tests.solver import brute

DATA = {"n": 3, "k": -2, "p": [3, 1, 4, 1], "q": [2], "s": "abba", "g": [[1, 2], [0, 5]]}
READ = "read n, k; read p[]; read q[]; read s in word; read g[2][2]; start 0; h -> h-1"
INPUT = "3 -2\n4 3 1 4 1\n1 2\nabba\n1 2\n0 5\n"
FORMS = {
    "N": [
        *("n", "k", "0", "1", "2"),
        *(
            "(N + N)",
            "(N - N)",
            "(N * N)",
            "(N // N)",
            "(N % N)",
            "(-N)",
            "(N < N <= N)",
            "(not L)",
            "(N and N)",
        ),
        *(
            "L[N]",
            "len(L)",
            "len(W)",
            "sum(L)",
            "max(L)",
            "min(N, N)",
            "(N in L)",
            "(W in W)",
            "(L == L)",
            "(L < L)",
        ),
        *("(N if L else N)", "sum(x * N for x in L)", "any(x > N for x in L)", "all(c == 'a' for c in W)"),
        *("W.count('b')", "L.index(N)", "(N not in L)", "len(subsets(q + q))", "ord(W[N])", "(L in G)"),
    ],
    "L": [
        *("p", "q"),
        *(
            "(L + L)",
            "L[N:]",
            "L[:N]",
            "L[N:N]",
            "L[::-1]",
            "[N, N]",
            "sorted(L)",
            "(L * 2)",
            "G[N]",
            "(L or L)",
        ),
        *("[x + N for x in L]", "[x for x in L if x != N]", "[x * y for x, y in zip(L, L)]", "put(L, N, N)"),
        *(
            "cut(L, N)",
            "cut(L, 0, -1)",
            "[i + x for i, x in enumerate(L)]",
            "list(range(N, N))",
            "sorted(set(L))",
        ),
        "[x for row in G for x in row]",
    ],
    "W": [
        "s",
        "'b'",
        "(W + W)",
        "W[N:]",
        "W[::2]",
        "W[N]",
        "join(sorted(W))",
        "put(W, N, 'c')",
        "cut(W, N)",
        "str(N * 1)",
    ],
    "G": ["g", "[L, L]", "G[N:]", "sorted(G)", "put(G, N, L)", "subsets(q + [N])"],
}
PLAIN = {"N": 5, "L": 2, "W": 2, "G": 1}


def expression(rng, kind, depth):
    form = rng.choice(FORMS[kind] if depth else FORMS[kind][: PLAIN[kind]])
    return "".join(expression(rng, sign, depth - 1) if sign in FORMS else sign for sign in form)


def put(values, at, item):
    changed = list(values)
    changed[at] = item
    return "".join(changed) if isinstance(values, str) else changed


def cut(values, *places):
    gone = {range(len(values))[place] for place in places}
    kept = [item for at, item in enumerate(values) if at not in gone]
    return "".join(kept) if isinstance(values, str) else kept


def subsets(values):
    return [list(one) for size in range(1, len(values) + 1) for one in combinations(values, size)]


def words(value):
    if isinstance(value, list):
        return [word for item in value for word in words(item)]
    return value.split() if isinstance(value, str) else [str(int(value))]


def test_random_expressions_mean_what_they_do_in_python():
    rng, compared, undefined = Random(0), 0, 0
    for _case in range(1500):
        text = expression(rng, rng.choice("NNLLWG"), 3)
        description = f"{READ}; print 0, {text}"
        try:
            expected = eval(text, {**DATA, "put": put, "cut": cut, "subsets": subsets, "join": "".join})
        except (IndexError, ValueError, ZeroDivisionError):
            with pytest.raises(InputError, match="the description"):
                solve(description, INPUT)
            undefined += 1
        else:
            assert solve(games.get(description).key, INPUT).output.split()[1:] == words(expected), text
            compared += 1
    assert compared > 900 and undefined > 100


def random_game(rng):
    """Its description, and its moves as a function from a part and a turn to pairs of a result and a gain."""
    scores, has_sides, circles = rng.choice(
        [(0, 0, 0), (0, 0, 0), (1, 0, 0), (1, 1, 0), (0, 1, 0), (0, 0, 1), (0, 1, 1)]
    )
    results = ["p[1:]", "p[:-1]", "[p[1:2], p[2:]]", "[]", "put(p, 0, p[0] // 2)"]
    results += [] if scores else rng.choice([[], ["win"], ["win", "lose", "draw"]])
    results += ["p[::-1]", "p[1:] + p[:1]"] if circles else []
    guards = ["p[0] > 1", "p[0] % 2", "len(p) > 2", "p[-1] > p[0]", "sum(p) % 3"]
    guards += ["p[0] % 2 == turn", "turn"] if has_sides else []
    moves = [
        (
            rng.choice(results),
            rng.choice(["p[0]", "len(p) - 2"]) if scores else "0",
            f"p and p[0] and {rng.choice(guards)}",
        )
        for _move in range(rng.randint(2, 4))
    ]
    stuck = "" if scores else rng.choice(["", "", "stuck wins", "stuck draws"])
    lines = (f"{result} {f'gain {gain}' if scores else ''} if {guard}" for result, gain, guard in moves)
    text = "\n".join(["p[] ->", *lines, stuck, "loops draw" if circles else ""])

    def options(part, turn):
        scope = {"p": list(part), "turn": turn, "put": put, "win": 1, "draw": 0, "lose": -1}
        for result, gain, guard in moves:
            if eval(guard, scope):
                left = eval(result, scope)
                parts = left if isinstance(left, int) or result.startswith("[") else [left]
                yield parts if isinstance(parts, int) else tuple(map(tuple, parts)), eval(gain, scope)

    return text, options, 0 if scores else {"": -1, "stuck wins": 1, "stuck draws": 0}[stuck]


def plain_search(options, when_stuck):
    @cache
    def value(parts, turn, moves_left):
        """Play that has not ended by then is a draw."""
        worths = [
            left
            if isinstance(left, int)
            else moves_left and gain - value(parts[:at] + left + parts[at + 1 :], 1 - turn, moves_left - 1)
            for at, part in enumerate(parts)
            for left, gain in options(part, turn)
        ]
        return max(worths, default=when_stuck)

    return lambda parts: value(parts, 0, 30)


def test_random_games_have_the_values_of_a_plain_search_by_every_method():
    rng, seen = Random(0), set()
    for _game in range(400):
        text, options, when_stuck = random_game(rng)
        value = plain_search(options, when_stuck)
        parts = tuple(
            tuple(rng.randint(1, 4) for _x in range(rng.randint(1, 3))) for _part in range(rng.randint(1, 2))
        )
        found = analyze(text, " ".join(str(list(part)) for part in parts))
        assert (found.lead if "gain" in text else ["draw", "win", "loss"].index(found.outcome)) == (
            value(parts) if "gain" in text else value(parts) % 3
        ), (text, parts)
        assert found.steps and (
            not found.move or analyze(found.game, found.after).outcome != "win" or "gain" in text
        )
        seen.add((found.outcome, found.value is None, found.lead is None))
    assert len(seen) == 8


def test_reach_and_grundy_values_of_a_game_on_a_tree():
    description = """
        read n; read g in tree(n)
        start 1..n
        left -> [reach(g, u, [w for w in left if w != v]) for u in g[v] if u in left] as v for v in left
        print grundy, sorted(best)"""
    edges = [(1, 2), (2, 3), (2, 4), (4, 5), (5, 6)]
    value = brute.values_under(lambda left: [left - {vertex} for vertex in left])
    given = "6\n" + "\n".join(f"{a} {b}" for a, b in edges[:-1]) + "\n5 6"
    assert solve(description, given).output == f"{value(frozenset(range(6)))}\n"
    assert solve(description, "3 1 2 2 3").output == "1 1 2 3\n"


@pytest.mark.parametrize(
    ("rule", "same"),
    [
        ("n -> n-k for k in 1..n", "nim"),
        ("n -> k for k in range(n); stuck wins", "misere"),
        ("let most = 7; n -> n-k as k for k in 1..min(n, most)", "1..7"),
        ("n -> n-1; n-3 if n >= 3; n-4", "1,3,4"),
        ("let s = [2, 5]; n -> n-k for k in s if k <= n", "2,5"),
    ],
)
def test_a_rule_that_plainly_is_a_released_game_is_answered_at_any_size(rule, same):
    rng = Random(0)
    for _case in range(20):
        heaps = " ".join(
            str(rng.choice([1, rng.randint(1, 9), rng.randint(1, 10**18)])) for _heap in range(3)
        )
        found, theirs = analyze(rule, heaps), analyze(same, heaps)
        assert (found.outcome, found.value, found.winning_move_count) == (
            theirs.outcome,
            theirs.value,
            theirs.winning_move_count,
        )
        ruleset = games.get(rule)
        if found.move:
            position = ruleset.notation.parse_position(heaps)
            after = ruleset.rules.play(position, ruleset.notation.read_move(position, found.move))
            assert ruleset.solver.value(after) < 0 and found.steps
