"""Judge input as people really bring it."""

import tracemalloc
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from solver import InputError, solve
from solver.judging import problems

SAMPLE = "4\n100\n1\n0 0\n100\n3\n0 1\n0 20\n0 30\n100\n2\n2 3\n3 2\n10\n2\n1 2\n2 3\n"
OUTPUT = "0\n0\n0\n1\n"
ONE_LINE = SAMPLE.replace("\n", " ")
TITLES = [
    "Input",
    "Sample Input 1",
    "**Input #2:**",
    "Example",
    "Ví dụ 1",
    "Dữ liệu vào:",
    "WINSTRAT",
    "Bài về nhà",
]


def pairs(template):
    return lambda text: "\n".join(
        template.format(*line.split()) if " " in line else line for line in text.split("\n")
    )


@given(
    pair=st.sampled_from(
        ["{} {}", "({}, {})", "[{},{}]", "{}, {}", "{},{}", "{}\t{}", "{}\xa0{}", "{} \u200b{}  "]
    ),
    wrap=st.sampled_from(
        ["{}", "```\n{}```", "```text\n{}\n```", '"{}"', "“{}”", "`{}`", "'{}'", "\n\n{}\n\n"]
    ),
    title=st.sampled_from(["", *(title + "\n" for title in TITLES)]),
    newline=st.sampled_from(["\n", "\r\n", "\r", "\n\n", "\r\r\n", " \n", "\n> "]),
    encoding=st.sampled_from([None, "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]),
    end=st.sampled_from(["", "\x1a", "\x1a\r\n"]),
)
def test_every_harmless_rewriting_gives_the_clean_result(pair, wrap, title, newline, encoding, end):
    text = (title + wrap.format(pairs(pair)(SAMPLE))).replace("\n", newline) + end
    assert solve("winstrat", text.encode(encoding) if encoding else text) == (OUTPUT, (), None)


@pytest.mark.parametrize("title", ["", "Input: ", "Sample Input ", "Sample Input 1 ", "Ví dụ 2: ", "```"])
def test_everything_on_one_line(title):
    assert solve("winstrat", title + ONE_LINE) == (OUTPUT, (), None)


@pytest.mark.parametrize(
    "example",
    [
        "Example\nInput:\n{}\nOutput:\n{}",
        "Sample Input 1\nCopy\n{}Sample Output 1\nCopy\n{}Explanation\nIn case 4 the first player wins.",
        "inputCopy\n{}outputCopy\n{}",
        "WINSTRAT.INP\n{}WINSTRAT.OUT\n{}",
        "input.txt\n{}output.txt\n{}",
        "Sample Input\n{}Output for Sample Input\n{}",
        "Vi\u0301 du\u0323\n{}Ke\u0302\u0301t qua\u0309\n{}",
        "Ví dụ\nDữ liệu\n{}Kết quả\n{}",
        "### Input\n```\n{}```\n### Output\n```\n{}```",
    ],
)
def test_a_whole_example_says_whether_its_output_agrees(example):
    assert solve("winstrat", example.format(SAMPLE, OUTPUT)) == (OUTPUT, (), True)
    differing = solve("winstrat", example.format(SAMPLE, "0\n0\n1\n1\n"))
    assert (differing.output, differing.pasted_output_agrees) == (OUTPUT, False)
    assert "case 3" in differing.warnings[0]


def test_a_whole_example_on_one_line():
    assert solve("winstrat", f"Sample Input 1 {ONE_LINE} Sample Output 1 0 0 0 1") == (OUTPUT, (), True)


@pytest.mark.parametrize(
    ("text", "output", "warning"),
    [
        (
            "1\n5\n2\n2 3\n2 3\n",
            "1\n",
            "Line 5, case 1: cell (2, 3) is repeated. It counts once; a program that XORs",
        ),
        (SAMPLE + "7 7\n", OUTPUT, "Line 18: 2 numbers after the last case"),
        ("1 100000 1 70000 3", "1\n", "n = 100000 is beyond the statement's limits"),
        ("1 5 0", "0\n", "m = 0 is beyond"),
        ("21" + " 2 1 1 1" * 21, "1\n" * 21, "T = 21 is beyond"),
        ("Homework for 12 May\n" + SAMPLE, OUTPUT, "skipped as a title"),
        ("1 2\u200b0 1 1 1", "1\n", "invisible character"),
        (f"Input\n{SAMPLE}Output\n{OUTPUT}Input\n{SAMPLE}", OUTPUT, "more than one example"),
    ],
)
def test_an_answer_with_a_warning(text, output, warning):
    solution = solve("winstrat", text)
    assert solution.output == output and warning in solution.warnings[0]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("3\n2 1 1 1\n2 1 1 1\n9\n5\n1 1\n1 2\n1 3\n1 4\n", "Line 9: .*case 3 expects 5 cells, found 4"),
        ("2\n2 1 1 1\n", "case 2 of 2 is missing"),
        ("1\n5\n1\n2 5\n", r"Line 4, case 1: cell \(2, 5\) is outside .* 1-based"),
        ("1\n5\n1\n2 6\n", r"outside the 5×5 board\.$"),
        ("1\n5\n1\n-1 2\n", 'Line 4, case 1: "-1" is negative'),
        ("1\n5\n1\n1.5 2\n", "fractional"),
        ("1\n5\n1\n1,5 2\n", "could be a fraction"),
        ("1\n1,000\n1\n1 2\n", "could be a fraction"),
        ("1\n5\n1\n1 two\n", 'Line 4, case 1: expected a whole number, found "two"'),
        ("1\n5\n1\n1 1_0\n", '"1_0"'),
        ("1\n5\n1\n1 ²\n", "expected a whole number"),
        (SAMPLE + "thanks", "Line 18: expected a whole number"),
        (SAMPLE[2:], "case count seems to be missing"),
        ("10\n2\n1 2\n2 3\n", "case count seems to be missing"),
        ("1 5 1 1 " + "9" * 5000, "more than 30 digits"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not a text file"),
        (b"PK\x03\x04" + bytes(40), "not a text file"),
        (" \n", "no numbers"),
    ],
)
def test_a_refusal_names_line_case_and_cause(data, cause):
    with pytest.raises(InputError, match=cause):
        solve("winstrat", data)


def test_line_numbers_hold_across_blocks():
    with pytest.raises(InputError, match="Line 100001, case 100001"):
        solve("poj-wythoff", "10 20\n" * 100_000 + "1 x\n")


@pytest.mark.parametrize("text", [f"{10**25} 5 1 1 1", f"1 5 {10**25} 1 1"])
def test_a_huge_declared_count_costs_nothing(text):
    tracemalloc.start()
    with pytest.raises(InputError, match="ends early"):
        solve("winstrat", text)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 1 << 20


def test_warnings_are_bounded():
    warnings = solve("winstrat", "20" + " 5 2 1 1 1 1" * 20).warnings
    assert len(warnings) == 4 and "17 more" in warnings[-1]


WORDS = [
    "0",
    "1",
    "2",
    "3",
    "17",
    "\n",
    "Input",
    "Output",
    "Sample",
    "(",
    ",",
    "```",
    "-",
    "x",
    ":",
    "9" * 25,
]


@pytest.mark.parametrize("problem", problems.KEYS)
@given(data=st.binary(max_size=40) | st.text(max_size=20) | st.lists(st.sampled_from(WORDS)).map(" ".join))
def test_any_bytes_give_a_result_or_a_clear_error(problem, data):
    with suppress(InputError):
        assert isinstance(solve(problem, data).output, str)


def test_the_lines_tell_a_missing_count_from_a_cut_off_input():
    with pytest.raises(InputError, match=r"expects 3 heaps, found 2\.$"):
        solve("cses-nim", "3\n4\n5 7 2 5\n2\n4 1\n3\n3 5\n")
    with pytest.raises(InputError, match="count seems to be missing"):
        solve("cses-nim", "2\n1 2\n3\n1 2 3\n2\n4 4\n")
    assert solve("winstrat", "Sample Input " + SAMPLE) == (OUTPUT, (), None)


@pytest.mark.parametrize(
    ("problem", "text"),
    [
        *(("poj-wythoff", text) for text in ["1,597 2,584", "(1,597, 2,584)", "[1,597]", "`1,597, 7`"]),
        ("cses-nim", "1\n2\n[1,597]"),
    ],
)
def test_what_may_be_a_thousands_separator_is_not_guessed_at(problem, text):
    with pytest.raises(InputError, match="1,597"):
        solve(problem, text)


def test_a_comma_splits_a_pair_that_cannot_be_one_number():
    assert solve("poj-wythoff", "(1,2) [3, 500]").output == "0\n1\n"
    assert solve("winstrat", "1\n999\n1\n1,597\n") == ("1\n", (), None)


def test_an_extra_answer_in_a_pasted_output_is_not_taken_for_a_label():
    assert solve("winstrat", f"{SAMPLE}Output\n1\n{OUTPUT}").pasted_output_agrees is False


def test_megabytes_of_accents_are_refused_like_any_stray_word():
    with pytest.raises(InputError, match="expected a whole number"):
        solve("winstrat", "1 10 1 1 1 a" + "\u0301" * 500_000 + "\u0316" * 500_000)


@pytest.mark.parametrize("encoding", ["cp1258", "cp1252", "utf-8", "utf-16-le", "utf-16-be", "utf-32"])
def test_a_titled_example_in_each_encoding_that_the_docs_list(encoding):
    titles = (
        ("Input\xa0:", "Output") if encoding == "cp1252" else ("Dư\u0303 liê\u0323u", "Kê\u0301t qua\u0309")
    )
    text = f"{titles[0]}\n{SAMPLE}{titles[1]}\n{OUTPUT}"
    assert solve("winstrat", text.encode(encoding)) == (OUTPUT, (), True)
