"""A problem that is given by its game."""

import re

import pytest

from solver import InputError, analyze, solve
from solver.judging.by_game import Statement, key_for
from solver.judging.checking import check
from solver.judging.testing import make_tests
from tests.solver.programs import nimsolve, python

HALVING = "n -> n-k for k in 1..n/2"
WRONG = """
values = [0]
for n in range(1, 101):
    options = {values[n - k] for k in range(1, n // 2 + 1)}
    values.append(int(0 in options))
for _ in range(int(input())):
    input()
    print("YES" if sum(values[int(heap)] for heap in input().split()) % 2 else "NO")
"""


def test_one_command_catches_shrinks_and_explains_a_wrong_solution_to_an_unknown_problem(tmp_path):
    status, out, _ = nimsolve(
        "stress", "--game", HALVING, "--layout", "cases", "--words", "YES,NO", *python(WRONG), cwd=tmp_path
    )
    assert status == 1 and (tmp_path / "stress-failure.in").read_text() == "1\n2\n2 4\n"
    assert "not its Grundy value" in out and "G(4) = mex{0, 1} = 2" in out and "Expected YES" in out
    right = WRONG.replace("int(0 in options)", "min(set(range(99)) - options)").replace(
        "sum(v", "eval('^'.join(str(v"
    )
    right = right.replace("] for heap in input().split()) % 2", "]) for heap in input().split()))")
    assert (
        nimsolve("stress", "--runs", 3, "--game", HALVING, "--words", "YES,NO", *python(right), cwd=tmp_path)[
            0
        ]
        == 0
    )


def test_a_file_of_one_verdict_gathers_its_evidence_from_several(tmp_path):
    greedy = "input()\nt = 0\nfor x in input().split(): t ^= int(x)\nprint('first' if t else 'second')"
    status, out, _ = nimsolve(
        "stress", "--game", "1,3,4", "--layout", "single", *python(greedy), cwd=tmp_path
    )
    assert (
        status == 1 and "too little" not in out and (tmp_path / "stress-failure.in").read_text() == "1\n2\n"
    )


@pytest.mark.parametrize("layout", ["cases", "each", "lines"])
@pytest.mark.parametrize(
    ("game", "numbers", "names"),
    [
        ("nim", "0..10^18", 1),
        ("misere", None, 1),
        ("staircase", "0..9", 1),
        ("2..5", "1..1e9", 1),
        ("dawson", "1..2*10^5", 1),
        ("grundy", "3..300", 1),
        ("wythoff", "0..400", 2),
        ("euclid", None, 2),
        ("a,b,c -> (a-1, b, c); (a, b-2, c+1); (a, b, c-3)", None, 3),
    ],
)
def test_tests_keep_to_the_range_have_lost_positions_and_agree_with_the_analysis(
    game, numbers, names, layout
):
    key = key_for(game, Statement(layout, "Alice wins,Bob wins", numbers))
    made = make_tests(key, 1)
    assert solve(key, made.input) == (made.output, (), None) and check(key, made.input, made.output).accepted
    words, answers = iter(map(int, made.input.split()[layout != "lines" :])), made.output.splitlines()
    for answer in answers:
        parts = [
            tuple(next(words) for _ in range(names)) for _ in range(next(words) if layout == "cases" else 1)
        ]
        assert analyze(game, parts).winning == (answer == "Alice wins")
    assert "Bob wins" in answers and (layout != "cases" or answers.count("Bob wins") > len(answers) / 4)


def test_a_lone_pair_is_lost_on_purpose_even_among_huge_numbers():
    made = make_tests(key_for("wythoff", Statement("lines", "1,0", "0..10^9")), 1)
    lost = [
        line
        for line, answer in zip(made.input.splitlines(), made.output.split(), strict=True)
        if answer == "0"
    ]
    assert sum(len(line) > 12 for line in lost) > 5


def test_all_four_commands_take_the_game(tmp_path):
    flags = ["--game", "0.07", "--layout", "each", "--words", "W,L"]
    (tmp_path / "a.in").write_text(text := nimsolve("tests", *flags, "--range", "5..60")[1])
    assert {int(word) for word in text.split()[1:]} <= set(range(5, 61))
    status, out, err = nimsolve("solve", *flags, "--explain", stdin=b"Input\n2\n4\n5\nOutput\nW\nL\nThanks")
    assert (status, out) == (0, "W\nL\n") and "agrees" in err and "G(5) = mex" in err
    status, out, _ = nimsolve("check", *flags, tmp_path / "a.in", "-", stdin=b"W\n" * int(text.split()[0]))
    assert status == 1 and "As a whole input:\n1\n5\n" in out
    (tmp_path / "g.py").write_text("def moves(n):\n    return [[n - 1]] if n else []")
    assert (
        nimsolve("solve", "--game", tmp_path / "g.py", "--layout", "lines", stdin=b"1 2")[1]
        == "first\nsecond\n"
    )


@pytest.mark.parametrize(
    ("game", "statement", "cause"),
    [
        ("cram", Statement(), "parts are numbers"),
        ("nim", Statement(layout="rows"), "no layout"),
        ("nim", Statement(words="yes"), "two different answers"),
        ("nim", Statement(words="@everyone,```"), "two different answers"),
        ("nim", Statement(numbers="9..1"), "not a range"),
    ],
)
def test_bad_options_name_their_cause(game, statement, cause):
    with pytest.raises(InputError, match=re.escape(cause)):
        key_for(game, statement)


@pytest.mark.parametrize(
    ("game", "text"),
    [
        ("a,b -> (a-1, b); (a, b-1)", "2\n4\n1 2 3 1\n6\n1 1 1 1 1 1\n"),
        ("nim", "1\n3 2\n4 5 6\n"),
    ],
)
def test_a_case_that_ends_inside_a_line_is_a_sign_of_the_wrong_layout(game, text):
    assert "layout is probably wrong" in str(solve(key_for(game, Statement()), text).warnings[0])


@pytest.mark.parametrize("text", ["2 1 5 2 3 3", "2\n1 5 2 3 3", "2\n1 5\n2 3 3", "2\n1\n5\n\n2\n3\n3"])
def test_other_spacings_of_the_right_layout_are_not(text):
    assert solve(key_for("nim", Statement()), text).warnings == []


def test_capitals_are_named_and_can_be_ignored(tmp_path):
    source = WRONG.replace('"YES" if sum', '"Yes" if 1 or sum')
    command = ["stress", "--game", "nim", "--layout", "each", "--words", "YES,NO", "--runs", 2]
    right = 'for _ in range(int(input())): print("Yes" if int(input()) else "no")'
    status, out, _ = nimsolve(*command, *python(right), cwd=tmp_path)
    assert status == 1 and "--ignore-case" in out
    assert nimsolve(*command, "--ignore-case", *python(right), cwd=tmp_path)[0] == 0
    command[4] = "cases"
    status, out, _ = nimsolve(*command, "--ignore-case", *python(source), cwd=tmp_path)
    assert status == 1 and "Expected NO, but the program says YES" in out


@pytest.mark.parametrize("key", ["bachet", "cses-sticks", "snim", "dp-k", "bowling-pins"])
def test_every_kind_of_answer_can_be_checked_in_any_case(key):
    made = make_tests(key, 1)
    assert not check(key, made.input, made.output.swapcase()).accepted
    assert check(key, made.input, made.output.swapcase(), ignores_case=True).accepted


def test_other_answers_name_the_words_option():
    assert "--words" in str(check(key_for("nim", Statement()), "2 1 5 2 3 3", "Alice\nBob").summary)


def test_a_python_game_passes_on_errors_in_the_input(tmp_path):
    (tmp_path / "game.py").write_text("def moves(n): return [[k] for k in range(n)]")
    status, _, err = nimsolve("solve", "--game", "game.py", stdin=b"2\n1\n5\n", cwd=tmp_path)
    assert status == 2 and "case 2" in err.lower() and "There is no game" not in err


def test_the_layout_is_named_where_it_may_be_the_cause(tmp_path):
    each = 'for _ in range(int(input())): print("first" if int(input()) else "second")'
    assert "give --layout" in nimsolve("stress", "--game", "nim", *python(each), cwd=tmp_path)[1]
    counted = nimsolve("solve", "--game", "nim", "--layout", "lines", stdin=b"3\n4\n7\n9\n")
    assert "the layout is each" in counted[2]
