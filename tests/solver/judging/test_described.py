"""Problems that are given by a description alone: solved, tested, stressed, and their claims tried."""

import json
import re
from itertools import islice
from random import Random

import pytest

from solver import InputError, analyze, solve
from solver.cli.arguments import parse
from solver.cli.stress import stress
from solver.cli.trials import Trial
from solver.judging import claims, problems
from solver.judging.checking import check
from solver.judging.solving import Input
from solver.judging.testing import Size, cases_of, make_tests
from solver.language.layouts import Graph
from solver.running.batch import Execution, Exit
from tests.solver import brute
from tests.solver.programs import nimsolve, python

HEAPS = """
cases T in 1..100
read n in 1..9
read a[n] in 1..10^9
parts a
h -> h-k for k in 1..h/2
say Case #: Yes | Case #: No
"""
MISERE = "cases T; read a[] in 1..10^9; parts a; h -> h-k for k in 1..h; stuck wins"
ENDS = """
read n in 1..3000
read a[n] in -10^9..10^9
start a
p -> p[1:] gain p[0] if p
p[:-1] gain p[-1] if p
print lead
"""
WORD = """
cases to end
read s in word("01", 1..99)
start s
w -> w[:i] + w[i+2:] for i in range(len(w)-1) if w[i] != w[i+1]
say DA | NET
"""
TREE = """
cases T
read n in 2..500
read g in tree(n)
start (1, 0)
v,up -> (u, v) for u in g[v] if u != up
"""
CHASE = """
cases until 0 0
read n in 1..99, m in 0..300
read g in digraph(n, m)
start 1
v -> u for u in g[v]
loops draw
say W | L | D
"""
SIDES = """
cases T
read n in 1..10^5, a in 1..n, b in 1..n
start n
h -> h-k for k in 1..(b if turn else a)
say A | B
"""
GRID = """
cases T
read h in 1..99, w in 1..99
read g[h] in word(".#", w)
start (0, 0)
r,c -> (y, x) for y, x in {(r+1, c), (r, c+1)} if y < h and x < w and g[y][x] == "."
"""
TARGET = """
cases T
read n in 1..9
read (x, y)[n] in 1..99
parts zip(x, y)
a,b -> win if a == b
(a-1, b)
(a, b-2)
"""


def halving(heap):
    return heap // 2 if heap % 2 == 0 else halving(heap // 2)


def best_lead(coins):
    lead = [0] * (len(coins) + 1)
    for length in range(1, len(coins) + 1):
        lead = [
            max(coins[at] - lead[at + 1], coins[at + length - 1] - lead[at]) for at in range(len(lead) - 1)
        ]
    return lead[0]


def greedy_lead(coins):
    return (
        coins
        and (
            coins[0] - greedy_lead(coins[1:])
            if coins[0] >= coins[-1]
            else coins[-1] - greedy_lead(coins[:-1])
        )
    ) or 0


def wins_by(moves):
    def wins(position, known):
        if position not in known:
            known[position] = not all(wins(after, known) for after in moves(position))
        return known[position]

    return lambda position: wins(position, {})


def chase(graph):
    value = [0] * len(graph)
    for _round in graph:
        value = [max((-value[after] for after in targets), default=-1) for targets in graph]
    return value[1]


def with_a_target(xs, ys):
    def moves(parts):
        for at, (a, b) in enumerate(parts):
            for left in [(a - 1, b), (a, b - 2)]:
                if min(left) >= 0 and left[0] != left[1]:
                    yield tuple(sorted((*parts[:at], left, *parts[at + 1 :])))

    value = brute.values_under(moves)
    return any(map(int.__eq__, xs, ys)) or brute.xor(value((part,)) for part in zip(xs, ys, strict=True))


def first(wins):
    return "first" if wins else "second"


def on_the_grid(h, w, grid, wall):
    def moves(at):
        steps = [(at[0] + 1, at[1]), (at[0], at[1] + 1)]
        return [(y, x) for y, x in steps if y < h and x < w and grid[y][x] != wall]

    return first(wins_by(moves)((0, 0)))


# A description, a right and a wrong program of a case's data, the mistake that has to be named, and the most words
# in the shrunk input.
KINDS = {
    "heaps": (
        HEAPS,
        lambda n, a: "Yes" if brute.xor(map(halving, a)) else "No",
        lambda n, a: "Yes" if sum(halving(heap) > 0 for heap in a) % 2 else "No",
        "not its Grundy value",
        4,
    ),
    "misère": (
        MISERE,
        lambda a: first(brute.xor(a) if max(a) > 1 else not brute.xor(a)),
        lambda a: first(brute.xor(a)),
        "the wrong ending",
        3,
    ),
    "greed": (ENDS, lambda n, a: best_lead(a), lambda n, a: greedy_lead(a), "greedy play", 5),
    "overflow": (
        ENDS,
        lambda n, a: best_lead(a),
        lambda n, a: (best_lead(a) + 2**31) % 2**32 - 2**31,
        "overflows",
        9,
    ),
    "word": (
        WORD,
        lambda s: "DA" if min(s.count("0"), s.count("1")) % 2 else "NET",
        lambda s: "NET" if min(s.count("0"), s.count("1")) % 2 else "DA",
        "players swapped",
        1,
    ),
    "tree": (
        TREE,
        lambda n, g: first(wins_by(lambda at: [(u, at[0]) for u in g[at[0]] if u != at[1]])((1, 0))),
        lambda n, g: first(any(len(g[u]) == 1 for u in g[1])),
        "",
        8,
    ),
    "draws": (CHASE, lambda n, m, g: "DWL"[chase(g)], lambda n, m, g: "LWL"[chase(g)], "a missed draw", 8),
    "sides": (
        SIDES,
        lambda n, a, b: "A" if a > b or n <= a or (a == b and n % (a + 1)) else "B",
        lambda n, a, b: "A" if b > a or n <= b or (a == b and n % (a + 1)) else "B",
        "the other's moves",
        4,
    ),
    "grid": (
        GRID,
        lambda h, w, g: on_the_grid(h, w, g, "#"),
        lambda h, w, g: on_the_grid(h, w, g, ""),
        "",
        4,
    ),
    "win": (
        TARGET,
        lambda n, x, y: first(with_a_target(x, y)),
        lambda n, x, y: first(x[0] == y[0] or sum(x) % 2),
        "",
        4,
    ),
}


def stressed(description, program, tmp_path, capsys):
    problem, files = problems.get(description), []

    def runner(data, _room):
        files.append(data)
        cases = list(Input(problem, data).cases())
        prefix = "Case {}: " if "#:" in description else ""
        lines = (prefix.format(case.number) + str(program(*case.data)) for case in cases)
        return Execution(Exit.FINISHED, "", "\n".join(lines), "", 0, 0)

    runs = 40 if problem.has_one_verdict else 3
    arguments = parse(
        ["stress", "--game", description, "--runs", str(runs), "--save", str(tmp_path / "f.in"), "x"]
    )
    problem = problem._replace(largest=problem.generate)
    return stress(Trial(problem, runner), arguments), capsys.readouterr().out, files


@pytest.mark.parametrize("kind", KINDS)
def test_a_right_program_passes_and_a_wrong_one_is_caught_shrunk_and_explained(kind, tmp_path, capsys):
    description, right, wrong, mistake, most_words = KINDS[kind]
    status, out, _files = stressed(description, right, tmp_path, capsys)
    assert status == 0 and "as large as" in out, out
    status, out, files = stressed(description, wrong, tmp_path, capsys)
    assert status == 1 and mistake in out and len((tmp_path / "f.in").read_text().split()) <= most_words, out
    assert "Best play" in out or "No move is left" in out
    assert not any(solve(description, data).warnings for data in files[-20:])


@pytest.mark.parametrize("description", [HEAPS, MISERE, WORD, TREE, CHASE, SIDES, GRID])
def test_a_test_holds_every_outcome_and_the_largest_keeps_the_limits(description):
    answers = [line.split()[-1] for line in make_tests(description, 2).output.splitlines()]
    assert min(map(answers.count, answers)) >= 10 and len(set(answers)) == 2 + (description == CHASE)
    problem = problems.get(description)
    source = Input(problem, problem.format_input(cases_of(problem, 1, Size.LARGEST)))
    assert list(source.cases()) and not source.warnings


def test_cases_past_the_search_are_never_guessed_and_the_rest_are_answered():
    given = "3\n1\n999999999\n1\n3\n1\n999999998\n"
    solution = solve(HEAPS, given)
    assert solution.output == "?\nCase 2: No\n?\n" and "as large as" in solution.warnings[0]
    assert check(HEAPS, given, "Case 1: No\nCase 2: No\nCase 3: No").accepted
    assert not check(HEAPS, given, "Case 1: No\nCase 2: Yes\nCase 3: No").accepted
    with pytest.raises(InputError, match="as large as"):
        solve(HEAPS, "1 1 999999999")


@pytest.mark.parametrize(
    ("description", "given", "output"),
    [
        (ENDS, "Input: nums = [1, 5,-2]\nOutput: 0\nExplanation: a = 3", "-6"),
        (ENDS, "Sample Input 1\n3\n1 5 −2\nSample Output 1\n-6", "-6"),
        (GRID, 'g = [".#", ".."]', "second"),
        (GRID, 'Input: g = [[".","#"],[".","."]]', "second"),
        (TREE, "n = 3, edges = [[1,2],[2,3]]", "second"),
        (WORD, "```\n01\n0011\n```", "DA NET"),
        ('read s in word("()", 1..9); start s; w -> w[2:] if w[:2] == "()"', "()((", "first"),
    ],
)
def test_input_is_read_as_people_paste_it(description, given, output):
    assert solve(description, given).output.split() == output.split()


@pytest.mark.parametrize(
    ("description", "given", "said"),
    [
        (GRID, "1\n2 2\n..\n.x", 'Line 4, case 1: ".x" has "x"'),
        (GRID, "1\n2 2\n..\n.", "has 1 letters; expected 2"),
        (TREE, "1\n2\n0 1", "there is no vertex 0"),
        (TREE, "1\n3\n1 2\n1 2", "the edges make a tree"),
        (SIDES, "1\n3 4 1", "a = 4 is beyond"),
        (HEAPS, "1\n2\n5", "ends early"),
        ("read n; where n%2 == 0; start n; h -> h-1", "3", "n%2 == 0"),
        (ENDS, "a = [1, 2", "bracket"),
    ],
)
def test_input_that_breaks_the_description_is_named(description, given, said):
    try:
        remarks = solve(description, given).warnings
    except InputError as error:
        remarks = [str(error)]
    assert said in remarks[0]


def test_answers_of_several_lines_are_compared_case_by_case():
    description = "cases t; read n; start n; h -> h-k as k for k in 1..3; print wins; print best"
    assert check(description, "3 1 4 6", "1 1 0 1 2").accepted
    verdict = check(description, "3 1 4 6", "1\n1\n0\n1\n3\n")
    assert verdict.smallest.number == 3 and verdict.given.split() == ["1", "3"]
    assert not check(description, "2 1 4", "1 1 0 0").accepted
    assert not check(description, "2 1 4", "1 1").accepted


@pytest.mark.parametrize(
    ("game", "formula", "fails_at"),
    [
        ("1,3,4", "n%7 != 0 and n%7 != 2", None),
        ("1,3,4", "n%7 not in {0, 2} or n > 500", "n = 504"),
        ("nim", "n", None),
        ("kayles", "n%4", "n = 4"),
        ("wythoff", "x != y", "x = 1, y = 1"),
        ("misere", "xor(a) != 0", "a = [1]"),
        ("deque", "lead >= 0 or len(a)%2 == 1", None),
        ("word s -> s[1:] if s", "len(s)%2", None),
        (WORD, 'min(s.count("0"), s.count("1")) is odd', None),
        (SIDES, "a > b or n <= a", "n = 3, a = 1, b = 1"),
        (ENDS, "abs(sum(a[::2]) - sum(a[1::2]))", "n = 1, a = [-1]"),
        (HEAPS, "xor(grundy(h) for h in a)", None),
    ],
)
def test_a_claim_holds_or_gets_its_smallest_counterexample(game, formula, fails_at):
    finding = claims.test(game, formula)
    assert (finding.counterexample and finding.counterexample.names) == fails_at
    assert fails_at or finding.agreed > 300


def test_from_a_file_through_a_claim_to_the_statements_limits(tmp_path):
    text = (
        "# one heap\ncases T in 1..50\nread n in 1..10^18\nstart n\nh -> h-k for k in 1..h/2\nsay Yes | No\n"
    )
    (tmp_path / "half.game").write_text(text, encoding="utf-16", newline="\r\n")
    wrong = nimsolve("claim", "--game", "half.game", "n%2 == 0", cwd=tmp_path)
    assert wrong[0] == 1 and '"n = 5"' in wrong[1] and "G(3) = 0" in wrong[1]
    right = nimsolve("claim", "--game", "half.game", "n & n+1 != 0", cwd=tmp_path)
    assert right[0] == 0 and "no proof" in right[1]
    source = 'for _ in range(int(input())): n = int(input()) %s; print("Yes" if n & n+1 else "No")'
    command = ["stress", "--game", "half.game", "--runs", 3]
    cut_short = python(source % "; n = n if n < 2**40 else 1")
    assert nimsolve(*command, *cut_short, cwd=tmp_path)[0] == 0
    status, out, _ = nimsolve(*command, "--claim", "n & n+1 != 0", *cut_short, cwd=tmp_path)
    assert status == 1 and "rests on your claim" in out
    assert nimsolve(*command, "--claim", "n & n+1 != 0", *python(source % ""), cwd=tmp_path)[0] == 0
    assert nimsolve(*command, "--claim", "n > 1", *python(source % ""), cwd=tmp_path)[0] == 2


def test_a_description_without_read_takes_a_layout():
    given = b"2\n2\n1 1\n1\n3\n"
    assert nimsolve("solve", "--game", "n -> n-1; stuck wins; say A | B", stdin=given)[1] == "A\nB\n"
    assert (
        nimsolve("solve", "--game", "n -> n-1 gain n; print lead", "--layout", "each", stdin=b"1\n3")[1]
        == "2\n"
    )


def test_a_position_is_one_case_and_what_a_move_leaves_can_be_analysed_in_turn():
    for description, position in [
        (ENDS, "3 / 1 5 2"),
        (SIDES, "7 2 1"),
        (TARGET, "1\n1\n2 2"),
        (GRID, "2 2 .. #."),
    ]:
        found = analyze(description, position)
        while found.move:
            after = analyze(description, found.after)
            assert after.position == found.after and (found.lead is not None or after.outcome == "loss")
            found = after
    assert analyze(ENDS, "a = [10, 80, 90, 30]").lead == 10
    assert analyze("sum", "(let k = 2; n -> n-k; n-1) 4 + nim 1").outcome == "loss"


def test_grundy_tabulates_outcomes_and_leads_and_lists_the_smallest_lost_lists():
    def table(rule, *more):
        return json.loads(nimsolve("grundy", rule, "--json", *more)[1])

    assert table("let k = 2; n -> n-j for j in 1..k; stuck wins", "--upto", 6)["values"] == [
        1,
        -1,
        1,
        1,
        -1,
        1,
        1,
    ]
    assert table("n -> n-1 gain n-2", "--upto", 3)["values"] == [0, -1, 1, 0]
    assert "0: W L W W L" in nimsolve("grundy", "n -> n-1; n-2; stuck wins")[1]
    assert table("p[] -> put(p, i, p[i]-1) for i in range(len(p)) if p[i]")["lost"][:2] == ["[2]", "[1,1]"]


LETTERED = """
read n in 2..100, m in 1..200
read (u, v, c in word("a-z", 1))[m] in 1..n
start (1, "a")
x, last -> (v[i], c[i]) for i in range(m) if u[i] == x < v[i] and c[i] >= last
"""


def test_columns_of_numbers_and_letters_are_read_written_and_made():
    assert solve(LETTERED, "3 2  1 2 b  2 3 a").output == "first\n"
    assert solve(LETTERED, "3 2  1 2 b  2 3 b").output == "second\n"
    with pytest.raises(InputError, match="expected only"):
        solve(LETTERED, "3 1  1 2 3")
    problem = problems.get(LETTERED)
    assert problems.get(problem.key).key == problem.key
    for seed in range(5):
        (case,) = problem.generate(Random(seed))
        assert re.fullmatch(r"\d+ \d+(\n\d+ \d+ [a-z])+", problem.write(case))
        assert all(solve(LETTERED, problem.write(one)).output for one in islice(problem.simpler(case), 60))


def test_reads_on_both_sides_of_cases_are_refused():
    with pytest.raises(InputError, match="all the read lines make one case"):
        solve("read k; cases T; read n; start n; h -> h-k", "2 1 4")


def test_tests_are_made_where_even_the_smallest_case_is_a_long_search():
    board = "read x in 1..9; start [0]*8; p -> put(p, i, turn+1) gain x*i for i in range(8) if p[i] == 0; print lead"
    cases = [problems.get(board).generate(Random(seed))[0] for seed in range(2)]
    assert [problems.get(board).answer(case) for case in cases] == [str(4 * case.data[0]) for case in cases]


def test_a_mismatch_of_kinds_says_what_differs():
    with pytest.raises(InputError, match="same kinds as before"):
        analyze('n -> n-1 if (n, 1) in [(1, 2), (1, "a")]', "3")
    with pytest.raises(InputError, match="marked as in word s"):
        analyze('s -> s-1 if s == "a"', "3")


def test_a_fault_in_a_case_that_we_made_is_shown_with_it_and_never_blamed_on_their_input():
    shifting = "read n, x; start x; h -> h-1 if (h << n) != 77"
    with pytest.raises(InputError, match=r"too many steps.*statement's ranges"):
        solve(shifting, f"1 {10**15}")
    with pytest.raises(InputError, match=r"shifts by.*a case that I made"):
        problems.get(shifting).generate(Random(0))


def test_an_empty_file_is_called_empty(tmp_path):
    (tmp_path / "a.game").write_text("\n")
    assert nimsolve("solve", "--game", "a.game", cwd=tmp_path) == (2, "", "nimsolve: a.game is empty.\n")


def test_a_rule_that_hides_a_name_of_the_input_has_its_table():
    assert (
        nimsolve("grundy", "read n; start n; n -> n-1; n-2", "--upto", "3", "--csv")[1].split()[-1] == "3,0"
    )


def test_a_question_for_each_vertex_does_not_read_the_whole_graph_again(monkeypatch):
    passes = []
    monkeypatch.setattr(Graph, "__hash__", lambda graph: passes.append(1) or tuple.__hash__(graph))
    problem = "read n, m; read g in dag(n, m); start 1; v -> u for u in g[v]; print grundy(v) for v in 1..n"
    path = " ".join(f"{vertex} {vertex + 1}" for vertex in range(1, 500))
    assert solve(problem, f"500 499 {path}").output.split() == ["1", "0"] * 250
    assert len(passes) < 10


def test_a_question_pays_for_the_length_of_its_parts():
    problem = "read n; read k; read a[n]; start a; p -> [] gain p[0]; print lead for i in 1..k"
    assert solve(problem, f"5000 3 {'7 ' * 5000}").output == "7\n" * 3
    with pytest.raises(InputError, match="too many steps"):
        solve(problem, f"5000 3000 {'7 ' * 5000}")


def test_a_set_that_shows_no_period_is_searched_past_its_table():
    amounts = Random(1).sample(range(50, 3000), 100)
    problem = "read n, k; read p[k]; start n; h -> h-x for x in p; print wins(i) for i in n-999..n"
    with pytest.raises(InputError, match="No period"):
        analyze(",".join(map(str, amounts)), "150000")
    wins, moves = 0, sum(1 << amount for amount in amounts)
    for heap in range(150_001):
        if not wins >> heap & 1:
            wins |= moves << heap
    expected = [str(wins >> heap & 1) for heap in range(149_001, 150_001)]
    assert solve(problem, f"150000 100 {' '.join(map(str, amounts))}").output.split() == expected
    assert set(expected) == {"0", "1"}


def test_long_cases_keep_a_promise_about_each_row_without_being_all_alike():
    problem = """cases T in 1..50; read n in 1..100; read (l, r)[n] in 1..100; read s[n] in word("ab", 1..2)
    where all(l[i] < r[i] for i in 0..n-1) and all(x != 7 for x in l); where all(w != "a" for w in s)
    start n; h -> h-1"""
    found = problems.get(problem)
    cases = [case.data for seed in range(3) for case in cases_of(found, seed, Size.STRONG)]
    assert any(count > 50 and len(set(lefts)) > 25 for count, lefts, _rights, _words in cases)
    for _count, lefts, rights, words in cases:
        assert all(map(int.__lt__, lefts, rights)) and 7 not in lefts and "a" not in words


def test_a_promise_about_each_row_that_cannot_be_kept_is_given_up():
    with pytest.raises(InputError, match="could make no case"):
        make_tests("read n in 1..9; read a[n] in 1..9; where all(x > 9 for x in a); start n; h -> h-1", 1)
