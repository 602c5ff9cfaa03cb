"""Whole statements and chat messages. The pages have the headings of real judges, round words of our own."""

import pytest

from solver import InputError, solve
from solver.judging import problems
from solver.judging.checking import check
from solver.judging.recognising import other_formats
from solver.judging.solving import Input
from solver.judging.testing import make_tests
from tests.solver.judging.test_problems import SAMPLES

STORY = (
    "Two friends play with n heaps, 1 ≤ n ≤ 100. The input is large, and the output small. Who wins test 2?"
)
PAGES = {
    "cses": "CSES - Heaps\nTime limit: 1.00 s\nMemory limit: 512 MB\n{story}\nInput\nThe first input line has t.\n"
    "Output\nPrint the winner.\nConstraints\n\n1 \\le t \\le 2 \\cdot 10^5\n\n"
    "Example\nInput:\n{input}\n\nOutput:\n"
    "{output}\nMathematics\n...\nNim Game II\nYour submissions\n2026-01-05 10:11:12",
    "atcoder": "K - Stones\nTime Limit: 2 sec\nScore : 100 points\n{story}\nInput\nN K\na_1 a_2\nOutput\nPrint it.\n"
    "Sample Input 1Copy\nCopy\n{input}\nSample Output 1Copy\nCopy\n{output}\n3 stones are left, and so she wins.\n",
    "kattis": "{story}\nInput\nSeveral lines.\nOutput\nOne each.\nSample Input 1\tSample Output 1\n{input}\n{output}\n"
    "Please log in to submit a solution to this problem\nLog in",
    "poj": "Time Limit: 1000MS\t\tMemory Limit: 10000K\nDescription\n{story}\nInput\nPairs.\n"
    "Output\n1 or 0 on each line.\n"
    "Sample Input\n\n{input}\nSample Output\n\n{output}\nSource\n\nNOI\n2002",
    "spoj": "HEAPS - Heaps\nno tags\n{story}\nDữ liệu vào\n• Dòng đầu ghi số bộ (không quá 20).\n"
    "Dữ liệu ra\nGhi 1 hoặc 0.\n"
    "Ví dụ\nDữ liệu vào\n{input}\n\nDữ liệu ra\n{output}\nAdded by:\tsomeone\nDate:\t2009-01-04\nTime limit:\t0.019s",
    "vnoj": "Điểm: 0,20\nGiới hạn thời gian: 0.6s\nInput: stdin\nOutput: stdout\n{story}\nDữ liệu:\nDòng 1 chứa k.\n"
    "Kết quả:\nk dòng.\nVí dụ:\nDữ liệu\nKết quả\n{input}\n\n{output}\nRàng buộc: 50% số test có n ≤ 50.\nBình luận",
    "hackerrank": "{story}\nInput Format\nT first.\n"
    "Output Format\nOne line.\nSample Input 0\n\n{input}\nSample Output 0\n\n"
    "{output}\nExplanation 0\n\n1 is the root.",
    "markdown": "# Heaps\n{story} Print `1` or `0`.\n## Input\nSee `n`.\n## Example\n**Input:**\n```\n{input}\n```\n"
    "**Output:**\n```\n{output}\n```\nGood luck!",
}


def laid_out(key):
    problem = problems.get(key)

    return problem.format_input(list(Input(problem, SAMPLES[key][0]).cases())).rstrip(), "\n".join(
        SAMPLES[key][1]
    )


@pytest.mark.parametrize("key", problems.KEYS)
@pytest.mark.parametrize("page", PAGES)
def test_a_whole_statement_is_answered_from_its_example(key, page):
    given, output = laid_out(key)
    text = PAGES[page].format(story=STORY, input=given, output=output)
    assert solve(key, text) == (output + "\n", (), True)
    assert solve(key, text.replace("\n", "\r\n").encode("utf-16")) == (output + "\n", (), True)
    assert solve(key, " ".join(text.split())).output == output + "\n"  # as a slash command's option arrives


def test_a_statement_keeps_its_line_numbers_and_a_wrong_output_is_still_wrong():
    page = PAGES["poj"]
    assert (
        solve("poj-wythoff", page.format(story=STORY, input="1 2\n1 3", output="0\n0")).pasted_output_agrees
        is False
    )
    with pytest.raises(InputError, match=r"Line 13, case 1: cell \(9, 9\)"):
        solve("winstrat", page.format(story=STORY, input="1\n5\n1\n9 9", output="1"))
    twice = (
        PAGES["atcoder"].format(story=STORY, input="2 4\n2 3", output="First")
        + "Sample Input 2\n2 5\n2 3\nSample Output 2\nSecond"
    )
    assert (
        solve("dp-k", twice).output == "First\n"
        and "more than one example" in solve("dp-k", twice).warnings[0]
    )
    assert (
        solve("winstrat", f"{STORY}\n{STORY}\nInput\n1\n5\n1\n1 1\nNote\nCell 1,1 is worth 1.").output
        == "1\n"
    )


SAMPLE = "1\n10\n2\n1 2\n2 3"
CODE = "```cpp\nint main() { return 0; }\n```"


@pytest.mark.parametrize(
    "message",
    [
        "<@123456789012345678> why is case 2 wrong?\n```\n{}\n```\nI get 0, help",
        "@bob ```{}``` ???",
        "bài 3 sai test này ```text\n{}\n``` ra 0 mà đáp án là 1",
        f"my code\n{CODE}\nfails on\n```\n{{}}\n```",
        "on this:\n```\n{}\n```\nI print\n```\n0\n```",
        "is `/solve` right about `1 10 2 1 2 2 3` in 2 cases?",
    ],
)
def test_a_code_block_is_the_input_whatever_stands_round_it(message):
    assert solve("winstrat", message.replace("{}", SAMPLE)) == ("1\n", (), None)


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        (f"this\n```\n{SAMPLE}\n```\nor this\n```\n{SAMPLE}\n```", "Paste it alone"),
        (f"what is wrong here?\n{CODE}", "Paste the numbers"),
        (f"{STORY}\n{STORY}\nInput\nT, then T boards.\nOutput\n1 or 0.", "Paste only the example's input"),
    ],
)
def test_where_it_is_ambiguous_the_refusal_says_what_to_paste(text, advice):
    with pytest.raises(InputError, match=advice):
        solve("winstrat", text)


@pytest.mark.parametrize("key", [key for key in problems.KEYS if key != "winstrat"])
def test_the_sample_of_any_other_format_is_recognised(key):
    given, output = laid_out(key)
    assert key in other_formats("winstrat", given) and not other_formats(key, given)
    assert (
        len(fitting := other_formats("winstrat", f"Input\n{given}\nOutput\n{output}")) <= 4 and key in fitting
    )


@pytest.mark.parametrize("key", problems.KEYS)
def test_swapped_files_are_noticed(key):
    made = make_tests(key, 1)
    with pytest.raises(InputError, match="swapped"):
        check(key, made.output, made.input)


CHAT = "input:\n```\n2\n2\n1 1\n1\n5\n```\n%s\n```\n%s\nfirst\n```"


@pytest.mark.parametrize(
    ("key", "text", "output", "agrees"),
    [
        ("poj-wythoff", "Input\tOutput\n2 1\t0\n8 4\t0\n4 7\t1\n", "0 1 0", False),
        ("poj-wythoff", "| Input | Output |\n|---|---|\n| 2 1 | 0 |\n| 8 4 | 1 |\n\nThanks", "0 1", True),
        ("cses-nim", "NIM.INP\tNIM.OUT\n2\tsecond\n2\tfirst\n1 1\n1\n5", "second first", True),
        ("cses-nim", CHAT % ("output của em:", "second"), "second first", True),
        ("cses-nim", CHAT % ("my output:", "first"), "second first", False),
        (
            "cses-nim",
            "Test 1\nVerdict: WRONG ANSWER\ninput\n1\n2\n1 1\n\ncorrect output\nsecond\n\nuser output\nfirst\n",
            "second",
            True,
        ),
        (
            "dp-k",
            "Sample Input 1 Copy 2 4 2 3 Sample Output 1 Copy First If Taro takes 3, he wins.",
            "First",
            True,
        ),
    ],
)
def test_an_output_beside_the_input_is_compared_whatever_it_is_called(key, text, output, agrees):
    solution = solve(key, text)
    assert (solution.output.split(), solution.pasted_output_agrees) == (output.split(), agrees)


def test_fences_that_are_named_input_and_output_mark_an_example():
    statement = "## Sample\n```input1\n2 4\n2 3\n```\n```output1\nFirst\n```\n```input2\n2 5\n2 3\n```\n"
    assert solve("dp-k", statement).output == "First\n"
