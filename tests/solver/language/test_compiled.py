"""The compiled path, against the Python search."""

from collections import Counter
from contextlib import suppress
from itertools import product
from math import inf, isqrt
from random import Random

import pytest

from solver import InputError, analyze, games, solve
from solver.compiled.tables import compiled_tables
from solver.core.text import NotationError
from solver.games.described_case import CaseGame
from solver.games.described_positions import Game
from solver.impartial.charts import Effort
from solver.impartial.grundy import BLANK
from solver.impartial.nimbers import mex
from solver.language.checker import Method
from solver.language.parser import parse
from solver.solving.tables import sharing
from solver.solving.walk import USUAL, Budget
from tests.solver.programs import nimsolve_afresh

DATA = 'let p = [3,-1,4,1,-5]; let g = [[1,2],[0,3],[2,2]]; let s = "abba"; let rows = ["01","10","11"]; '
SQUARES = "n -> n-k*k for k in 1..isqrt(n)"
SHEET = "w,h -> [(k,h),(w-k,h)] for k in 2..w-2; [(w,k),(w,h-k)] for k in 2..h-2"
KNIGHTS = "r,c -> (r+1,c-2); (r-1,c-3); (r-1,c-2); (r-2,c-1); (r-3,c-1); (r-2,c+1)"
ENDS = (
    "read n; read a[n]; start (0, n); l, r -> (l+1, r) gain a[l] if l < r; (l, r-1) gain a[r-1] if l < r; "
    "print lead"
)
SLICES = "read n; read a[n]; start a; p -> p[1:] gain p[0] if p; p[:-1] gain p[-1] if p; print lead"

# N is a number, C a condition, L a list of numbers, and V a name.
FORMS = {
    "N": """(N + N) ¦ (N - N) ¦ (N * N) ¦ (N / N) ¦ (N % N) ¦ (N / 3) ¦ (N % -3) ¦ (N & N) ¦ (N | N) ¦ (V ^ N)
        ¦ (N << V) ¦ (N >> 1) ¦ (N ** 2) ¦ (2 ** V) ¦ (-N) ¦ abs(N) ¦ isqrt(abs(N)) ¦ popcount(V)
        ¦ gcd(N, N) ¦ min(N, N, N) ¦ max(N, N) ¦ (N if C else N) ¦ (2 if C else -1) ¦ (0 if p[N:] else 3)
        ¦ (C) ¦ (N and N) ¦ (N or N) ¦ p[N % 5]
        ¦ p[-V % 3 - 4] ¦ g[V % 3][V & 1] ¦ p[V] ¦ [N, N][V % 2] ¦ int(rows[V % 3][V % 2]) ¦ ord(s[V % 4])
        ¦ sum(L) ¦ xor(L) ¦ len(L) ¦ min(L) ¦ max(L) ¦ gcd(L) ¦ count(L, N) ¦ count(s[V:], "b")
        ¦ len(g[V % 3]) ¦ (V * 10**17) ¦ isqrt(V * 10**16 + 999999999 * 999999999 / 2 - 1)""",
    "C": """N < N ¦ N == N ¦ N != N ¦ N <= N < N ¦ (C and C) ¦ (C or C) ¦ (not C) ¦ prime(N) ¦ N in L
        ¦ N not in {N, N} ¦ N in N..N ¦ s[V % 4] == "a" ¦ s[V % 4] in "bc" ¦ s[V % 4] < s[-1] ¦ any(L)
        ¦ all(L) ¦ (V, N) == (1, N) ¦ (V, N) in g ¦ len(p[N:N]) ¦ (V, V) not in {(V, 1), (2, N)}""",
    "L": """p[N:] ¦ p[:N] ¦ p[N:N] ¦ [N, N] ¦ g[V % 3] ¦ [x * N for x in L] ¦ [x for x in N % 7..5 if C]
        ¦ [x for x in range(V, -2, -2)] ¦ [x for x in range(V)] ¦ [x for x in divisors(N % 50)]
        ¦ [x - y for x, y in g if C] ¦ [x for x in {V, V, 2}]""",
}


def expression(rng, sort, names, depth):
    if sort == "V":
        return rng.choice(names)
    if sort == "N" and (depth <= 0 or rng.random() < 0.25):
        return str(rng.choice([*names, *names, rng.randint(0, 5)]))
    forms = [" ".join(form.split()) for form in FORMS[sort].split("¦")]
    form = rng.choice([one for one in forms if depth > 0 or not {"C", "L"} & set(one)])
    return "".join(expression(rng, sign, names, depth - 1) if sign in "NCLV" else sign for sign in form)


def a_description(rng):
    own = ["a", "b"][: rng.randint(1, 2)]
    method = rng.choice(["grundy", "grundy", "wins", "gain", "outcomes"])
    sides = ["turn"] * (method in ("gain", "outcomes") and rng.random() < 0.5)

    def move():
        loop = rng.choice(["", "", "1..3", "range(a)", "p", "{1, a}", "divisors(a)"])
        names = own + sides + ["k"] * bool(loop)

        def part():
            first = f"a - 1 - {expression(rng, 'N', names, 2)} % 3" if rng.random() < 0.97 else "a % 2"
            return first if len(own) == 1 else f"({first}, {expression(rng, 'N', names, 1)} % 6 - 1)"

        results = [part(), part(), "[]"]
        if method in ("grundy", "wins"):
            results += [f"[{part()}, {part()}]", f"[{part()} for i in 1..a % 3]"]
        results += {"wins": ["win"], "outcomes": ["win", "lose", "draw"]}.get(method, [])
        gain = f" gain {expression(rng, 'N', names, 3)}" if method == "gain" else ""
        test = f" if {expression(rng, 'C', names, 2)}" if rng.random() < 0.7 else ""
        return rng.choice(results) + gain + (loop and f" for k in {loop}") + test

    ending = rng.choice(["", "; stuck wins", "; stuck draws"]) if method == "outcomes" else ""
    return f"{DATA}{','.join(own)} -> {'; '.join(move() for _move in range(rng.randint(1, 3)))}{ending}"


def a_description_of_slices(rng):
    """With some starts. Its part is q, a list or a word, and perhaps a number a."""
    method = rng.choice(["grundy", "gain", "outcomes"])
    has_a, is_word = rng.random() < 0.4, rng.random() < 0.5
    names = ["len(q)", "ord(q[0])" if is_word else "q[-1]", "k", *["a"] * has_a]
    names += ["turn"] * (method != "grundy" and rng.random() < 0.5)
    fronts, backs = ["q[1 + {}:]", "q[k+1:]"], ["q[:-1 - {}]", "q[:k]"]
    slices = rng.choice([fronts, backs, *[[*fronts, *backs, "q[1:-1]", "q[k:1]"]] * 2])

    def part():
        piece = rng.choice(slices).format(f"{expression(rng, 'N', names, 1)} % 3")
        return f"({expression(rng, 'N', names, 1)} % 4 - 1, {piece})" if has_a else piece

    def move():
        result = rng.choice([part(), part(), "[]", "win" if method == "outcomes" else part()])
        result = f"[{part()}, {part()}]" if method == "grundy" and rng.random() < 0.5 else result
        gain = f" gain {expression(rng, 'N', names, 2)}" if method == "gain" else ""
        test = rng.choice(
            ["", " if q[k] == q[-1]", " if q[k] in q[:k]", f" if {expression(rng, 'C', names, 1)}"]
        )
        return f"{result}{gain} for k in range(len(q)){test}"

    head = "a, " * has_a + ("word q" if is_word else "q[]")
    ending = "; stuck wins" * (method == "outcomes")
    rows = [rng.choices("ab" if is_word else [-2, 1, 99], k=length) for length in (9, 0, 1, 6)]
    values = ["".join(row) if is_word else tuple(row) for row in rows]
    starts = [(2, value) if has_a else value for value in (*values, values[0][2:7])]
    return f"{DATA}{head} -> {move()}; {move()}{ending}", starts


def both_ways(text, parts=None):
    """What became of each start: `agreed`, or why there was nothing to compare."""
    game = Game(parse(text))
    case = CaseGame(game.program, game.constants)
    new_table = compiled_tables(lambda: game.program, game.constants, case.when_stuck)
    numbers = range(10) if len(game.description.rule.names) == 1 else product((0, 1, 4, 9), (0, 3))
    has_fates = case.method in (Method.MINIMAX, Method.OUTCOMES)
    table = new_table()
    for part in parts or numbers:
        start = (part, part == 4 and case.has_sides) if has_fates else part
        if not table.serves([start]):
            table = new_table()
        is_compiled = table.add([start], USUAL) is not None
        try:
            with sharing({}, USUAL._replace(patience=inf)):
                searched = case.search.solved([start])
        except InputError:
            assert not is_compiled, (text, part)
            yield "refused"
            continue
        if not is_compiled:
            yield "left to Python"
            continue
        for position, value in searched.items():
            if not has_fates or (position[0] is not None and len(position) > 1):
                assert table[position] == value, (text, position)
        yield "agreed"


@pytest.mark.parametrize("seed", range(4))
def test_random_rules_agree_on_both_paths(seed):
    rng, outcomes = Random(seed), Counter()
    for _rule in range(100):
        text = a_description(rng)
        try:
            parse(text)
        except InputError:  # too long, or its numbers could grow too large
            continue
        outcomes.update(both_ways(text))
    assert outcomes["agreed"] > 400 and outcomes["refused"] > 20, outcomes
    assert outcomes["left to Python"] < outcomes["agreed"] / 5, outcomes


def test_random_rules_that_slice_agree_on_both_paths():
    rng, outcomes = Random(0), Counter()
    for _rule in range(150):
        text, starts = a_description_of_slices(rng)
        with suppress(NotationError):  # its numbers could grow too large
            outcomes.update(both_ways(text, starts))
    assert outcomes["agreed"] > 400 and outcomes["refused"] > 20, outcomes
    assert outcomes["left to Python"] < outcomes["agreed"] / 5, outcomes


def test_subtract_a_square_is_answered_past_the_python_search():
    lost = bytearray([1]) * 200_001
    for heap in range(len(lost)):
        if lost[heap]:
            for root in range(1, isqrt(len(lost) - 1 - heap) + 1):
                lost[heap + root * root] = 0
    values = games.get(SQUARES).chart.tabulate(len(lost) - 1, Effort()).values
    assert [not value for value in values] == list(map(bool, lost))
    assert analyze(SQUARES, str(lost.rindex(1))).outcome == "loss"


def test_a_sheet_has_the_values_of_a_plain_loop():
    side, values = 45, {}
    for w, h in product(range(side + 1), repeat=2):
        across = {values[k, h] ^ values[w - k, h] for k in range(2, w - 1)}
        values[w, h] = mex(across | {values[w, k] ^ values[w, h - k] for k in range(2, h - 1)})
    assert games.get(SHEET).chart.tabulate(side, Effort()).values == list(values.values())


def test_a_chart_of_leads_or_outcomes_is_the_same_on_both_paths():
    for rule in (
        "a,b -> (a-1-turn, b) gain b; (a, b-2) gain 3",
        "a,b -> win if a == b; (a-2, b); (b/2, a/2) if a+b",
    ):
        chart = games.get(rule).chart
        large, small = chart.tabulate(50, Effort()).values, chart.tabulate(30, Effort()).values
        assert [large[51 * a + b] for a, b in product(range(31), repeat=2)] == small


def lead_of(coins):
    leads = [0] * (len(coins) + 1)
    for length in range(1, len(coins) + 1):
        ends = zip(coins, coins[length - 1 :], leads, leads[1:], strict=False)
        leads = [max(left - rest, right - first) for left, right, first, rest in ends]
    return leads[0]


def written(row):
    return f"{len(row)} {' '.join(map(str, row))}"


def test_two_ends_at_the_judges_limit():
    coins = Random(1).choices(range(1, 10**9), k=3000)
    assert {solve(rule, written(coins)).output for rule in (ENDS, SLICES)} == {f"{lead_of(coins)}\n"}


def test_a_row_that_is_taken_from_one_end_needs_only_a_row_of_cells():
    """LeetCode's Stone Game III."""
    rule = "read n; read a[n]; start a; p -> p[k:] gain sum(p[:k]) for k in 1..min(3, len(p)); print lead"
    row, leads = Random(4).choices(range(-1000, 1001), k=50_000), {50_000: 0}
    for at in reversed(range(len(row))):
        leads[at] = max(sum(row[at:end]) - leads[end] for end in range(at + 1, at + 4) if end in leads)
    assert solve(rule, written(row)).output == f"{leads[0]}\n"


def test_two_rows_that_are_each_taken_from_one_end_need_only_a_square():
    moves = "p,q -> (p[1:], q) gain p[0] if p; (p, q[:-1]) gain q[-1] if q"
    rule = f"read n; read a[n]; read m; read b[m]; start (a, b); {moves}; print lead"
    first, second = Random(5).choices(range(1, 1000), k=400), Random(6).choices(range(1, 1000), k=500)
    leads = {}
    for i, j in product(range(len(first) + 1), range(len(second) + 1)):
        from_first = [first[-i] - leads[i - 1, j]] if i else []
        leads[i, j] = max(from_first + ([second[j - 1] - leads[i, j - 1]] if j else []), default=0)
    assert solve(rule, f"{written(first)} {written(second)}").output == f"{leads[400, 500]}\n"


@pytest.mark.parametrize(
    "moves", ["w[1:] if w; w[2:] if w[1:] and w[0] == w[1]", "w[:k] for k in range(len(w))"]
)
def test_many_words_that_are_cut_at_one_end_share_a_table(moves):
    game, rng = Game(parse(f"word w -> {moves}")), Random(7)
    words = ["".join(rng.choices("ab", k=rng.randrange(12))) for _word in range(60)]
    table = compiled_tables(lambda: game.program, (), -1)()
    assert table.add(words, USUAL) is not None
    for word, value in CaseGame(game.program, ()).search.solved_afresh(words, USUAL).items():
        assert table[word] == value


def test_each_long_case_of_slices_gets_a_table_and_short_ones_share_what_was_searched():
    rng = Random(2)
    rows = [rng.choices([1, 2], k=length) for length in (700, *[11] * 3000, 800, 0, 700)]
    given = "\n".join([str(len(rows)), *map(written, rows)])
    assert solve(f"cases T; {SLICES}", given).output.split() == [str(lead_of(row)) for row in rows]


def test_letters_that_a_table_cannot_hold_are_left_to_python():
    rule = 'word s -> s[1:] gain (s[0] == "a") if s; s[:-1] gain (s[-1] == "a") if s'
    word = "".join(Random(3).choices("ab", k=151))
    assert analyze(rule, word.replace("b", "đ")).lead == lead_of([letter == "a" for letter in word])


def test_long_words_that_split_are_explained_from_their_table():
    """Codeforces 305E, whose words fall into rows of Dawson's chess."""
    rule = "word s -> [s[:i], s[i+1:]] for i in 1..len(s)-2 if s[i-1] == s[i+1]"
    found = analyze(rule, f"{'ab' * 200}xy{'c' * 300} {'ba' * 51}")
    assert found.value == analyze("0.137", "398 298 100").value != 0
    assert analyze(rule, found.after).value == 0


def test_a_search_that_is_plainly_long_is_compiled_early():
    case = CaseGame(Game(parse(SHEET)).program, ())
    with sharing({}, USUAL) as meter:
        case.part_values([(190, 190)])
    assert USUAL.steps - meter.left < USUAL.patience * 0.6


@pytest.mark.parametrize(
    ("rule", "position"),
    [
        ("n -> n-1 gain 10**13", "5001"),
        ("n -> n-1 gain 10**9", "20000"),
        ("n -> n-1 if n*n*n*n*n*n % 7 != 9", "5001"),
        ("n -> n-1 if len(sorted([n, 2])) > 1", "5001"),
        ("a,b -> (a-1, b)", f"5001,{10**17}"),
    ],
)
def test_what_does_not_fit_64_bits_or_a_box_is_left_to_python(rule, position):
    found = analyze(rule, position)
    assert (found.lead, found.outcome) in [(10**13, "win"), (0, "draw"), (None, "win")]


def test_a_fault_or_a_cycle_far_down_is_named_as_ever():
    with pytest.raises(InputError, match=r"n = 7.*divides by zero"):
        analyze("n -> n-1 if 5/(n-7) < 99", "9000")
    with pytest.raises(InputError, match="2 → 1 → 2"):
        analyze("n -> n-1 if n != 0; 2 if n == 1", "9000")


@pytest.mark.parametrize(
    ("rule", "start"),
    [("n -> k for k in 0..n-1 if k != 7", 300), (SHEET, (20, 30)), (KNIGHTS, (40, 40)), (SQUARES, 3000)],
)
def test_whatever_follows_an_accepted_position_costs_no_more(rule, start):
    game = Game(parse(rule))
    new_table = compiled_tables(lambda: game.program, (), -1)
    cost = new_table().add([start], USUAL)
    following = {part for option in CaseGame(game.program, ()).options(start, 0) for part in option.leaves}
    assert all(new_table().add([part], USUAL) <= cost for part in sorted(following)[-8:])
    assert new_table().add([start, *following], USUAL) == cost > 0


def test_many_small_questions_that_add_up_are_compiled_too():
    problem = f"cases T; read x; start x; {SQUARES}"
    heaps = range(0, 100_000, 10)
    lines = solve(problem, f"{len(heaps)} {' '.join(map(str, heaps))}").output.split()
    assert lines == [
        "first" if value else "second"
        for value in games.get(SQUARES).chart.tabulate(99_990, Effort()).values[::10]
    ]


def test_every_start_up_to_200000_is_printed():
    problem = "read n; start n; h -> h-1; h-3; h/2 if h; print grundy(i) for i in 1..n"
    values = [0]
    for heap in range(1, 200_001):
        values.append(mex({values[left] for left in (heap - 1, heap - 3, heap // 2) if left >= 0}))
    assert solve(problem, "200000").output.split() == list(map(str, values[1:]))


@pytest.mark.parametrize("beyond", ["1/(h-h)", f"{10**17}", "h"], ids=["a fault", "a far part", "a cycle"])
def test_what_lies_just_past_the_last_question_does_no_harm(beyond):
    moves = f"h -> h-k*k for k in 1..isqrt(h); {beyond} if h > n"
    printed = solve(f"read n; start n; {moves}; print grundy(i) for i in 0..n", "80000").output
    assert printed.split() == list(map(str, games.get(SQUARES).chart.tabulate(80_000, Effort()).values))


def test_a_compiled_search_keeps_to_its_budget():
    case = CaseGame(Game(parse(SQUARES)).program, ())
    with pytest.raises(InputError, match="too many steps"), sharing({}, Budget(300_000, USUAL.depth)):
        case.part_values([300_000])


def test_a_short_search_never_imports_wasmtime():
    prelude = "import atexit, sys; atexit.register(lambda: print('wasmtime' in sys.modules))"
    assert nimsolve_afresh("analyze", SQUARES, "500", prelude=prelude)[1].endswith("False\n")
    assert nimsolve_afresh("analyze", SQUARES, "50000", prelude=prelude)[1].endswith("True\n")


def test_the_command_line_has_room_for_a_row_of_5000():
    """CSES's Removal Game, with its largest lead."""
    row = b"5000 " + b"-1000000000 1000000000 " * 2500
    assert nimsolve_afresh("solve", "--game", ENDS, stdin=row) == (0, f"{5 * 10**12}\n", "")


def test_a_line_of_play_may_have_a_million_moves():
    assert analyze("n -> n-1 gain n % 2", "999999").lead == 500_000


def test_a_table_past_a_fault_takes_no_more_steps_than_its_parts():
    chart = games.get("n -> n-1 if 5/(n-400) < 99").chart
    assert chart.tabulate(5000, Effort(rule_steps=10**6)).values[399:402] == [1, BLANK, BLANK]
