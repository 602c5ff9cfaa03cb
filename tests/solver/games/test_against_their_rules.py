"""Each game against a search of its own, written from the wording of its rules."""

from itertools import combinations, pairwise, product
from math import isqrt
from random import Random

import pytest

from solver import InputError, analyze, games
from solver.games.hackenbush_values import Figure
from tests.solver import brute


def agrees(game, text, value, options):
    """`options` holds the value of each position that a move leaves."""
    found, ruleset = analyze(game, text), games.get(game)
    assert (found.value, found.winning_move_count) == (value, options.count(0)), text
    position = ruleset.notation.parse_position(text)
    for wanted in {*options, value + 1} - {value}:
        moves = list(ruleset.nimbers.moves_to(position, wanted))
        assert len(set(moves)) == len(moves) == options.count(wanted), (text, wanted)
        assert all(
            ruleset.nimbers.table(ruleset.rules.play(position, move)).total == wanted for move in moves
        )


OTHER_COINS = {
    "turtles": lambda head: [c for size in (0, 1) for c in combinations(range(head), size)],
    "mock-turtles": lambda head: [c for size in (0, 1, 2) for c in combinations(range(head), size)],
    "ruler": lambda head: [range(start, head) for start in range(head + 1)],
}


@pytest.mark.parametrize("game", OTHER_COINS)
def test_every_row_of_eight_coins(game):
    def options(row):
        return [row ^ {head, *others} for head in row for others in OTHER_COINS[game](head)]

    value = brute.values_under(options)
    for sides in product("TH", repeat=8):
        row = frozenset(coin for coin, side in enumerate(sides) if side == "H")
        agrees(game, "".join(sides), value(row), list(map(value, options(row))))


def standing(edges):
    reached = {0}
    for _ in edges:
        reached |= {end for edge in edges if reached & set(edge) for end in edge}
    return tuple(edge for edge in edges if edge[0] in reached)


def cuts(edges):
    return [standing(edges[:at] + edges[at + 1 :]) for at in map(edges.index, set(edges))]


def test_hackenbush_on_any_small_graph():
    rng, value = Random(0), brute.values_under(cuts)
    for _ in range(250):
        vertices = rng.randint(2, 8)
        edges = [(rng.randint(max(0, v - 2), v - 1), v) for v in range(1, vertices)]
        edges += [tuple(sorted(rng.choices(range(vertices), k=2))) for _ in range(rng.randint(0, 3))]
        edges = tuple(sorted(edges))
        agrees(
            "hackenbush", " ".join(f"{b}-{a}" for a, b in edges), value(edges), list(map(value, cuts(edges)))
        )


def test_hackenbush_cuts_in_long_rings_agree_with_the_values_that_they_leave():
    rng = Random(1)
    for _ in range(25):
        ring = rng.randint(10, 25)
        edges = [(v, (v + 1) % ring) for v in range(ring)] + [
            (rng.randrange(v), v) for v in range(ring, ring + 30)
        ]
        edges = tuple(
            sorted({tuple(sorted(e)) for e in [*edges, *(rng.sample(range(ring + 30), 2) for _ in range(3))]})
        )
        written = [" ".join(f"{a}-{b}" for a, b in figure) or "0" for figure in (edges, *cuts(edges))]
        value, *options = (
            games.get("hackenbush").nimbers.table(games.get("hackenbush").notation.parse_position(text)).total
            for text in written
        )
        assert value == brute.mex(options)
        agrees("hackenbush", written[0], value, options)


@pytest.mark.parametrize(("ring", "stalks"), [(600, [300, 255, 1]), (6, [66_000, 65_535, 256])])
def test_hackenbush_cuts_in_a_ring_whose_values_take_several_bytes(ring, stalks):
    around = [(v, (v + 1) % ring) for v in range(ring)]
    edges, top = list(around), ring
    for root, height in zip(Random(2).sample(range(1, ring), 3), stalks, strict=True):
        edges += pairwise([root, *range(top, top + height)])
        top += height
    figure = Figure(edges)
    for cut in around[:: 1 + ring // 40]:
        assert cut in figure.cuts_to(Figure([edge for edge in edges if edge != cut]).value)


def test_every_chomp_bar_within_four_by_five():
    def options(bar):
        return [frozenset((r, c) for r, c in bar if r < row or c < column) for row, column in bar - {(0, 0)}]

    value = brute.values_under(options)
    for rows in (
        rows for rows in product(range(6), repeat=4) if rows[0] and list(rows) == sorted(rows)[::-1]
    ):
        bar = frozenset((r, c) for r, length in enumerate(rows) for c in range(length))
        agrees("chomp", " ".join(map(str, rows)), value(bar), list(map(value, options(bar))))
    assert analyze("chomp", "6x6").winning_moves == ["b2"] and not analyze("chomp", "40 39").winning


def test_a_refused_bar_leaves_smaller_ones_their_answers():
    with pytest.raises(InputError):
        analyze("chomp", "30x30")
    assert analyze("chomp", "29 1").move == "c1"


def test_tokens_on_random_graphs():
    rng = Random(0)
    for _ in range(100):
        names = rng.sample(range(20), 6)
        arrows = [(a, b) for a, b in combinations(names, 2) if rng.random() < 0.5] or [(names[0], names[1])]
        tokens = tuple(rng.choices([end for arrow in arrows for end in arrow], k=3))

        def options(at, arrows=arrows):
            return [(*at[:i], b, *at[i + 1 :]) for i in range(3) for a, b in arrows if a == at[i]]

        value, text = brute.values_under(options), " ".join(f"{a}>{b}" for a, b in arrows)
        agrees(
            "graph", f"{text}: {' '.join(map(str, tokens))}", value(tokens), list(map(value, options(tokens)))
        )


def test_one_token_among_cycles_wins_loses_or_draws():
    rng, outcomes = Random(0), set()
    for _ in range(200):
        arrows = {(rng.randrange(7), rng.randrange(7)) for _ in range(9)}
        won, lost = set(), set()
        for _ in range(8):
            lost = {v for v in range(7) if all(b in won for a, b in arrows if a == v)}
            won = {a for a, b in arrows if b in lost}
        start, text = min(arrows)[0], " ".join(f"{a}>{b}" for a, b in arrows)
        found = analyze("graph", f"{text}: {start}")
        assert (
            found.outcome == ("win" if start in won else "loss" if start in lost else "draw") and found.steps
        )
        assert sorted(found.winning_moves) == sorted(f"A {b}" for a, b in arrows if a == start and b in lost)
        outcomes.add((found.outcome, found.value is None))
    assert {("draw", True), ("win", True), ("win", False), ("loss", False)} <= outcomes
    with pytest.raises(InputError, match="1>2>1"):
        analyze("graph", "1>2>1 2>3: 1 3")


def test_the_named_rules():
    squares = brute.values_under(lambda n: [n - k * k for k in range(1, isqrt(n) + 1)])
    halves = brute.values_under(
        lambda heaps: [
            tuple(sorted(h for h in (*heaps[:i], a, n - a, *heaps[i + 1 :]) if h > 2))
            for i, n in enumerate(heaps)
            for a in range(1, (n + 1) // 2)
        ]
    )
    pairs = brute.values_under(lambda pins: [pins - {p, p + 1} for p in pins if p + 1 in pins])
    for n in range(1, 17):
        found = [analyze(game, str(n)).value for game in ("squares", "grundy", "dawson")]
        assert found == [squares(n), halves((n,)), pairs(frozenset(range(n)))]


def test_the_theorems_of_fibonacci_and_euclid_agree_with_a_search_on_both_sides_of_their_threshold():
    def taking(heap):
        return [(heap[0] - k, 2 * k) for k in range(1, min(heap) + 1)]

    def reducing(pair):
        low, high = sorted(pair)
        return [(rest, low) for rest in range(high % low, high, low)] * (1 + (low == high)) if low else []

    rng = Random(0)
    heaps = [(n, most) for n in range(90, 150) for most in (1, 2, 4, 12, n - 1, n + 5)]
    pairs = [(1001, 1001), *((rng.randint(900, 1500), rng.randint(20, 1500)) for _ in range(150))]
    for game, options, parts in (("fibonacci", taking, heaps), ("euclid", reducing, pairs)):
        value = brute.values_under(options)
        for part in parts:
            found = analyze(game, [part])
            assert found.winning_move_count == sum(not value(left) for left in options(part)), part
            assert found.value in (None, value(part)) and found.steps


def test_a_single_part_to_10_to_the_18_is_played_out_by_its_theorem():
    assert (
        not analyze("fibonacci", "679891637638612258").winning
        and analyze("fibonacci", "43").position == "43,42"
    )
    for game, position in (("fibonacci", str(10**18)), ("euclid", f"{10**18} 1"), ("euclid", f"7 {10**18}")):
        assert not analyze(game, analyze(game, position).after).winning
    assert (
        analyze("euclid", "420196140727489673,679891637638612258").winning
        != analyze("euclid", "259695496911122585,420196140727489673").winning
    )


def test_sets_and_ranges():
    rng = Random(0)
    texts = [
        "3..14",
        "2..110",
        "40..150",
        "1..20,25,31..50",
        "5,9..30",
        *(f"{rng.randint(1, 9)}..{rng.randint(9, 130)}" for _ in range(6)),
    ]
    for text in texts:
        amounts = [
            k
            for piece in text.split(",")
            for k in range(int(piece.split("..")[0]), int(piece.split("..")[-1]) + 1)
        ]
        value = brute.values_under(lambda n, amounts=amounts: [n - k for k in amounts if k <= n])
        for n in range(400):
            if value(n) < 3 or n % 23 == 0:
                agrees(text, str(n), value(n), [value(n - k) for k in amounts if k <= n])
    assert analyze(f"1..{10**18}", [10**18, 5]).move == f"A {10**18 - 5}"
    assert (
        analyze("1..50000,100000", "100001").value == analyze("subtraction", "1..50000,100000: 100001").value
    )


@pytest.mark.parametrize("game", ["turtles", "mock-turtles", "ruler", "hackenbush", "graph"])
def test_a_hundred_thousand_pieces(game):
    rng, size = Random(0), 100_000
    if game == "hackenbush":
        position = (
            "-".join(map(str, range(size // 2)))
            + "-0 "
            + " ".join(f"{rng.randrange(v)}-{v}" for v in range(size // 2, size))
        )
    elif game == "graph":
        position = (
            " ".join(f"{v}>{v + step}" for v in range(size // 2) for step in (1, rng.randint(2, 9))) + ": 0 1"
        )
    else:
        position = "".join(rng.choices("HT", k=size))
    found = analyze(game, position)
    assert found.winning and found.steps and not analyze(game, found.after).winning


def test_a_function_is_a_game():
    def moves(word):
        return [[word[:at], word[at + 1 :]] for at in range(1, len(word) - 1) if word[at - 1] == word[at + 1]]

    found = analyze(moves, ["abacaba"])  # Codeforces 305E
    assert (found.outcome, found.move, found.after) == (
        "win",
        "A -> ['a', 'acaba']",
        "['a', 'acaba']",
    ) and found.steps
    assert (
        analyze(lambda n: ([n - k] for k in (1, 3, 4) if k <= n), [5000, 4]).value
        == analyze("1,3,4", "5000 4").value
    )
    for function, position, cause in [
        (lambda n: [n - 1], [3], "Put .2. in a list"),
        (lambda n: [[n]], [3], "3 → 3"),
        (lambda n: None, [3], "for no move"),
        (moves, "abc", "list of parts"),
        (moves, [["a"]], "hashable"),
    ]:
        with pytest.raises(InputError, match=cause):
            analyze(function, position)


@pytest.mark.parametrize(
    ("game", "position", "cause"),
    [
        ("sum", "nim 3 + misere 2", "misère"),
        ("sum", "nim 3 + wythoff 900,1", "out of reach"),
        ("sum", "nim 3 + n -> n-1 4", "round brackets"),
        ("sum", "nim 3 +", "not a game and its position"),
        ("hackenbush", "0-1 5-6", "5-6 does not reach"),
        ("chomp", "11x11", "20 million"),
        ("chomp", "3 5", "none longer"),
        ("turtles", "HXT", "neither H nor T"),
        ("graph", "1>2: 3", "no arrow touches"),
        ("14..3", "5", "smaller number first"),
        ("0.8", "5", "not an octal code"),
        ("077", "5", "did you mean"),
        ("kales", "5", "no game"),
    ],
)
def test_bad_input_names_its_cause(game, position, cause):
    with pytest.raises(InputError, match=cause):
        analyze(game, position)


def test_a_sum_holds_sets_codes_and_rules():
    terms = [
        ("1,3,4", "10"),
        ("0.137", "5"),
        ("n -> [a, n-a] for a in 1..n-1 if a+1 < n-a", "9"),
        ("cram", "2x3"),
    ]
    found = analyze("sum", "1, 3, 4: 10 + 0.137 5+(n -> [a, n-a] for a in 1..n-1 if a+1 < n-a) 9 + CRAM 2x3")
    assert found.value == brute.xor(analyze(*term).value for term in terms)
    assert analyze("sum", found.position).position == found.position
