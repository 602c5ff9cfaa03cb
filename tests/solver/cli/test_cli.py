import json
import sys

import pytest

from solver import solve
from tests.solver.judging.test_problems import SAMPLES
from tests.solver.programs import nimsolve, nimsolve_afresh, python, spawner, survivors

SAMPLE = SAMPLES["winstrat"][0].encode()
WINSTRAT = """
import sys
from solver import nim_product
numbers = iter(map(int, sys.stdin.read().split()))
for case in range(next(numbers)):
    side, count = next(numbers), next(numbers)
    total = 0
    for _ in range(count):
        x, y = next(numbers), next(numbers)
        total ^= {worth}
    print(int(total != 0))
"""


def winstrat(worth="nim_product(x, y)"):
    return python(WINSTRAT.format(worth=worth))


def test_solve_keeps_standard_output_for_the_answers(tmp_path):
    (tmp_path / "a.in").write_bytes(SAMPLE + b" 9")
    status, out, err = nimsolve("solve", tmp_path / "a.in", "--explain")
    assert (status, out) == (0, "0\n0\n0\n1\n") and "after the last case" in err and "2,3 1 |" in err
    assert nimsolve("solve", "--problem", "poj-wythoff", stdin=b"2 1") == (0, "0\n", "")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["solve"], "expects 2 cells"),
        (["solve", "missing.in"], "No such file"),
        (["solve", "."], "directory"),
        (["solve", "--problem", "x"], "Choose from"),
        (["analyze", "nim", "x"], "not a whole number"),
        (["grundy", "0.78"], "not an octal code"),
        (["grundy", "077"], "did you mean 0.77"),
        (["analyze", "nim", "1,500 3"], "one number or several"),
        (["grundy", "0,1"], "at least 1"),
        (["stress", "--", "no-such-program"], "cannot run"),
        (["interact", "--", "no-such-program"], "cannot run"),
        (["interact", "--secret", "0", "--", "true"], "from 1 to"),
        (["stress", "--time-limit", "nan", "--", "true"], "expected a number"),
        ([], "usage"),
    ],
)
def test_bad_input_and_usage_exit_with_2(arguments, cause):
    status, out, err = nimsolve(*arguments, stdin=b"1 5 2 1 1")
    assert (status, out) == (2, "") and cause in err


def test_input_over_64_mib_is_refused():
    status, _, err = nimsolve("solve", stdin=b" " * (64 << 20) + b"1")
    assert status == 2 and "64 MiB" in err


def test_analyze_as_json():
    found = json.loads(nimsolve("analyze", "nim", "3", "4", "5", "--json")[1])
    assert (found["winning"], found["move"], found["after"]) == (True, "A 2", "1 4 5")


def test_tests_then_check(tmp_path):
    (tmp_path / "a.in").write_text(text := nimsolve("tests", "--seed", 3)[1])
    assert nimsolve("check", tmp_path / "a.in", "-", stdin=solve("winstrat", text).output.encode())[0] == 0
    status, out, _ = nimsolve("check", tmp_path / "a.in", "-", stdin=b"1\n" * 20)
    assert status == 1 and "10 of 20" in out and "smallest failing case" in out


def test_stress_accepts_a_right_program(tmp_path):
    status, out, _ = nimsolve("stress", "--runs", 3, *winstrat(), cwd=tmp_path)
    assert status == 0 and "all 3 tests" in out and not list(tmp_path.iterdir())


def test_stress_shrinks_and_explains_a_program_that_passes_the_sample(tmp_path):
    (tmp_path / "stress-failure.in").write_text("mine")
    status, out, _ = nimsolve("stress", *winstrat("x * y"), cwd=tmp_path)
    saved = (tmp_path / "stress-failure-2.in").read_text().split()
    assert status == 1 and "ordinary multiplication" in out and "XOR" in out
    assert saved[0] == "1" and int(saved[2]) <= 2
    assert (tmp_path / "stress-failure.in").read_text() == "mine"


@pytest.mark.parametrize("command", ["solve", "analyze", "tests", "check", "stress", "interact", "grundy"])
def test_every_command_loads_what_it_needs_in_a_new_interpreter(command, tmp_path):
    (tmp_path / "a.in").write_bytes(SAMPLE)
    arguments = {
        "solve": ["a.in", "--explain"],
        "analyze": ["n -> n-1", 3],
        "tests": ["--game", "1,2"],
        "check": ["a.in", "-"],
        "stress": ["--runs", 1, *winstrat()],
        "interact": ["--secret", 1, *python("print('! 1')")],
        "grundy": ["1,2"],
    }
    assert nimsolve_afresh(command, *arguments[command], stdin=b"0 0 0 1", cwd=tmp_path)[0] == 0


@pytest.mark.skipif(sys.platform != "linux", reason="looks for processes in /proc")
@pytest.mark.parametrize(
    ("ending", "seconds", "message"),
    [
        ("import os; os.abort()", 100, "killed by SIGABRT"),
        ("while True: pass", 0.5, "Time limit"),
        ("while True: print('1' * 9999)", 100, "Output limit"),
    ],
)
def test_stress_reports_crashes_hangs_and_floods_and_leaves_no_process(tmp_path, ending, seconds, message):
    status, out, _ = nimsolve(
        "stress", "--time-limit", seconds, *python(spawner(tmp_path) + ending), cwd=tmp_path
    )
    assert status == 1 and message in out and survivors(tmp_path) == []
