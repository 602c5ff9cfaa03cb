"""`stress` on programs that are functions here, so that a try costs no process."""

from functools import reduce
from itertools import pairwise
from operator import xor

import pytest

from solver import nim_product, solve
from solver.cli.arguments import parse
from solver.cli.stress import stress
from solver.cli.trials import Trial
from solver.judging import problems
from solver.judging.by_game import Statement, key_for
from solver.judging.solving import Input
from solver.running.batch import Execution, Exit

NIM = key_for("nim", Statement(numbers="1..9"))


def printing(*answers):
    return Execution(Exit.FINISHED, "", "\n".join(map(str, answers)), "", 0, 0)


def ending(how):
    return Execution(how, how.name, "", "", 0, 0)


@pytest.fixture
def shrunk(tmp_path, capsys):
    """Gives what is printed and saved, and every file tried, for a program that is a function of its cases."""

    def run(key, program):
        problem, files = problems.get(key), []

        def runner(data, _room):
            files.append(data.decode())
            return program(list(Input(problem, data).cases()))

        assert stress(Trial(problem, runner), parse(["stress", "--save", str(tmp_path / "f.in"), "x"])) == 1
        return capsys.readouterr().out, (tmp_path / "f.in").read_text(), files

    return run


@pytest.mark.parametrize(
    ("worth", "diagnosis", "most_cells"),
    [
        (lambda x, y: x * y, "ordinary multiplication", 2),
        (min, "min(x, y)", 3),
        (lambda x, y: nim_product(x, y) & 255, "products cut to 8 bits", 1),
        (lambda x, y: nim_product(x % 256, y % 256), "coordinates cut to 8 bits", 3),
    ],
)
def test_a_program_that_passes_the_sample_is_shrunk_and_explained(shrunk, worth, diagnosis, most_cells):
    def program(cases):
        return printing(*(int(reduce(xor, (worth(*cell) for cell in cells)) != 0) for _, cells in cases))

    out, saved, _files = shrunk("winstrat", program)
    assert diagnosis in out and ("XOR" in out or "Its Grundy value is" in out)
    assert saved.split()[0] == "1" and int(saved.split()[2]) <= most_cells


def test_the_earlier_case_that_a_bug_needs_is_kept(shrunk):
    def never_resetting(cases):
        total, answers = 0, []
        for _side, cells in cases:
            total = reduce(xor, (nim_product(*cell) for cell in cells), total)
            answers.append(int(total != 0))
        return printing(*answers)

    out, saved, _files = shrunk("winstrat", never_resetting)
    assert saved.split()[0] == "2" and len(saved.split()) <= 15 and "not reset between cases" in out


@pytest.mark.parametrize("key", [key for key in problems.KEYS if key != "winstrat"])
def test_every_format_shrinks_to_a_few_small_numbers_and_only_legal_inputs_are_tried(shrunk, key):
    mistake = problems.get(key).mistakes()[0]
    _out, saved, files = shrunk(key, lambda cases: printing(*map(mistake.answer, cases)))
    numbers = [int(word) if word.isdigit() else len(word) for word in saved.split()]
    assert len(numbers) <= 6 and max(numbers) < 20
    assert [text for text in files if solve(key, text).warnings] == []


@pytest.mark.parametrize("key", ["cses-sticks", "bachet", "dp-k", "bowling-pins", "deforestation"])
def test_a_program_that_fails_on_anything_still_gets_an_input_that_keeps_the_statement(shrunk, key):
    _out, saved, files = shrunk(key, lambda _cases: ending(Exit.CRASHED))
    assert len(saved) < 20 and [text for text in files if solve(key, text).warnings] == []


@pytest.mark.parametrize(
    "otherwise", [ending(Exit.CRASHED), ending(Exit.FLOODED), printing("debugging", "output")]
)
def test_a_wrong_answer_is_not_traded_for_a_failure_of_another_kind(shrunk, otherwise):
    def program(cases):
        if all(len(heaps) < 3 for heaps in cases):
            return otherwise
        return printing(*("first" for _heaps in cases))

    out, saved, _files = shrunk(NIM, program)
    assert saved.split()[:2] == ["1", "3"] and "Expected second, but the program says first" in out


def test_a_crash_is_not_traded_for_a_wrong_answer(shrunk):
    def program(cases):
        return ending(Exit.CRASHED) if max(map(len, cases)) > 3 else printing(*["second"] * len(cases))

    assert shrunk(NIM, program)[1] == "1\n4\n1 1 1 1\n"


def test_shrinking_ends_after_a_number_of_tries_and_few_of_them_wait_for_the_time_limit(shrunk):
    seen = []

    def wrong_only_at_first(cases):
        seen.append(cases)
        return printing(*(problems.get(NIM).answer(case if seen[1:] else cases[0]) for case in cases))

    out, saved, files = shrunk(NIM, wrong_only_at_first)
    assert "stopped early" in out and saved == files[0] and 300 < len(files) <= 601
    assert len(shrunk(NIM, lambda _cases: ending(Exit.TOO_SLOW))[2]) <= 6


def test_an_interrupt_keeps_the_smallest_so_far(shrunk):
    seen = [()]

    def program(cases):
        if len(seen[-1]) == 1:
            raise KeyboardInterrupt
        seen.append(cases)
        return printing(*["first"] * len(cases))

    out, saved, _files = shrunk(NIM, program)
    assert "stopped early" in out and saved.startswith("1\n") and solve(NIM, saved).output == "second\n"


def test_floating_point_rounding_is_named(shrunk):
    def by_the_golden_ratio(cases):
        return printing(*(int(min(pair) != int(abs(pair[0] - pair[1]) * (5**0.5 + 1) / 2)) for pair in cases))

    out, _saved, _files = shrunk("poj-wythoff", by_the_golden_ratio)
    assert "floating-point rounding" in out and "real judge may not catch it" in out


def test_two_cases_that_have_to_fit_each_other_are_shrunk_together(shrunk):
    def crashing_on_two_of_a_length(cases):
        lengths = [len(heaps) for heaps in cases]
        if any(first == second for first, second in pairwise(lengths)):
            return ending(Exit.CRASHED)
        return printing(*("first" if reduce(xor, heaps) else "second" for heaps in cases))

    assert shrunk(NIM, crashing_on_two_of_a_length)[1] == "2\n1\n1\n1\n1\n"


def test_a_limit_that_is_met_only_once_is_the_machines_doing(capsys):
    problem, endings = problems.get(NIM), [ending(Exit.TOO_SLOW)]

    def runner(data, _room):
        return endings.pop() if endings else printing(solve(NIM, data).output)

    assert stress(Trial(problem, runner), parse(["stress", "--runs", "2", "x"])) == 0
    assert "Accepted" in capsys.readouterr().out


def test_a_shrunk_failure_that_does_not_happen_again_is_not_reported(shrunk):
    seen = set()

    def slow_when_long_or_new(cases):
        is_new = repr(cases) not in seen
        seen.add(repr(cases))
        is_slow = len(cases) > 50 or is_new
        return ending(Exit.TOO_SLOW) if is_slow else printing(*map(problems.get(NIM).answer, cases))

    out, saved, files = shrunk(NIM, slow_when_long_or_new)
    assert saved == files[0] and "not when it was run again" in out
    assert out.count("\n") < 25 and "more lines]" in out and "f.in" in out
