"""Formats that the table does not have yet, made from the parts that a new format has to hand."""

import pytest

from solver import InputError, solve
from solver.core.text import _
from solver.judging import problems
from solver.judging.answers import Checked, either
from solver.judging.checking import check
from solver.judging.problem import Explanation, Problem


def read(reader):
    return reader.number("x", -9, 9), reader.word("[IX]+", _("a row of I and X"))


def stan_or_ollie(case):
    return "Stan wins" if case[0] < 0 else "Ollie wins"


SPACED = Problem(
    key="spaced",
    title="Spaced",
    framing="counted",
    max_cases=9,
    read=read,
    write=lambda case: f"{case[0]} {case[1]}",
    answer=stan_or_ollie,
    answers=either("Stan wins", "Ollie wins"),
    explain=lambda case: Explanation([]),
    positions=lambda case: [],
    generate=list,
    largest=lambda rng: [],
    simpler=iter,
    mistakes=list,
)
ANY_PIN = SPACED._replace(
    answer=lambda case: f"pin {case[1].index('I')}",
    answers=Checked("pin [0-9]", _("a standing pin"), lambda case, line: case[1][int(line[4:])] == "I"),
)
INPUT = "2\n-3 IXI\n+4 XI\n"


@pytest.fixture(autouse=True)
def table(monkeypatch):
    monkeypatch.setattr(problems, "get", {"spaced": SPACED, "any": ANY_PIN}.get)


def test_an_answer_with_a_space_is_accepted_and_a_wrong_one_is_found():
    output = solve("spaced", INPUT).output
    assert output == "Stan wins\nOllie wins\n" and check("spaced", INPUT, output).accepted
    assert check("spaced", INPUT, " Stan  wins \r\n\nOllie wins").accepted
    wrong = check("spaced", INPUT, "Stan wins\nStan wins\n")
    assert (wrong.smallest.number, wrong.smallest.answer, wrong.given) == (2, "Ollie wins", "Stan wins")
    assert "Line 2" in str(check("spaced", INPUT, "Stan wins\nOllie\n").summary)
    assert solve("spaced", f"{INPUT}Output\n{output}").pasted_output_agrees


def test_a_checker_accepts_any_right_answer():
    assert check("any", INPUT, "pin 2\npin 1\n").accepted
    assert check("any", INPUT, "pin 2\npin 0\n").smallest.number == 2


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1\n-x I", "Line 2, case 1: expected a whole number"),
        ("1\n-1\n010", 'Line 3, case 1: expected a row of I and X, found "010"'),
        ("1\n-1", "ends early: case 1 expects a row of I and X"),
    ],
)
def test_a_bad_word_or_sign_is_located(text, cause):
    with pytest.raises(InputError, match=cause):
        solve("spaced", text)


def test_a_signed_number_beyond_its_limit_is_warned_of():
    assert "x = -10" in solve("spaced", "1 −10 I").warnings[0]
