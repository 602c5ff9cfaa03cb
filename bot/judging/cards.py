"""Cards for judge input: the output to copy, and one case explained."""

from bot.analysis.cards import analysis_picture, play_button
from bot.boards.explanations import steps_blocks
from bot.core.cards import (
    MENU_LENGTH,
    Accent,
    Block,
    Button,
    Card,
    File,
    Menu,
    Row,
    action,
    bold,
    fenced,
    lines,
)
from bot.core.language import Voice, code
from solver import problems
from solver.problems.checking import Verdict
from solver.problems.explaining import CaseReport
from solver.problems.solving import Solution
from solver.problems.testing import TestFile
from solver.text import Text, _, plural, quoted

_MAX_OUTPUT, _MAX_OUTPUT_LINES = 1500, 60
_MAX_CASE = 200


def output_blocks(say: Voice, output: str, name: str = "output.txt") -> list[Block]:
    if len(output) <= _MAX_OUTPUT and output.count("\n") <= _MAX_OUTPUT_LINES:
        return [fenced(output.rstrip("\n"))]
    return [say(_("The output is too long for a message, so it is attached.")), File(name, output.encode())]


def warnings_blocks(say: Voice, warnings: tuple[Text, ...], room: int = 1800) -> list[Block]:
    text = lines(*(f"⚠️ {say(warning)}" for warning in warnings))
    if len(text) <= room:
        return [text]
    return [f"⚠️ {say(warnings[0])}", File("warnings.txt", lines(*map(say.plain, warnings)).encode())]


def solution_card(say: Voice, problem: str, solution: Solution, token: str | None, sharer: str = "") -> Card:
    """`token` names the paste behind the buttons; a shared card has none."""
    count = solution.output.count("\n")
    answers = solution.output.split("\n", MENU_LENGTH)[: min(count, MENU_LENGTH)]
    cases = say(plural("{n} case", "{n} cases", count))
    blocks = [
        *output_blocks(say, solution.output),
        f"-# {problems.get(problem).title} · {cases}{sharer}",
        *warnings_blocks(say, solution.cautions),
        *(f"✅ {say(remark)}" for remark in solution.remarks[len(solution.cautions) :]),
    ]
    if token and answers:
        options = [
            Button(say(_("Case {n}: {answer}", n=n, answer=short(answer))), action("case", token, n))
            for n, answer in enumerate(answers, 1)
        ]
        other = [Button(say(_("Another case…")), action("which-case", token))] if count > MENU_LENGTH else []
        share = Button(say(_("Share")), action("share", token, 0))
        blocks += [Menu(say(_("Explain a case")), options), Row([*other, share])]
    return Card(blocks, Accent.WAITING if solution.cautions else Accent.GOOD)


def short(answer: str) -> str:
    return answer if len(answer) <= 24 else answer[:23] + "…"


def case_blocks(say: Voice, report: CaseReport, room: int) -> list[Block]:
    analysis = report.analysis
    position = analysis.position if analysis else report.text
    return [
        code(position) if len(position) <= _MAX_CASE and "\n" not in position else "",
        *(analysis_picture(say, analysis) if analysis else []),
        *steps_blocks(say, report.steps, room),
    ]


def case_card(say: Voice, report: CaseReport, token: str | None, can_play: bool, sharer: str = "") -> Card:
    analysis = report.analysis
    buttons = play_button(say, analysis.game, analysis.position) if analysis and can_play else []
    if token:
        buttons.append(Button(say(_("Share")), action("share", token, report.number)))
    title = say(_("Case {n}: {answer}", n=report.number, answer=short(report.answer)))
    return Card([f"### {title}{sharer}", *case_blocks(say, report, room=3300), Row(buttons)])


def tests_card(say: Voice, problem: str, seed: int, tests: TestFile) -> Card:
    heading = _("### Test for {problem}, seed {seed}", problem=problems.get(problem).title, seed=seed)
    how = _(
        "Run your program on the `.in` file and save what it prints. The `.out` file is the expected output."
    )
    files = [
        File(f"{problem}-{seed}.in", tests.input.encode()),
        File(f"{problem}-{seed}.out", tests.output.encode()),
    ]
    check = Button(say(_("Check my output…")), action("check-test", problem, seed), "primary")
    return Card([lines(say(heading), say(how)), *files, Row([check])])


def verdict_card(say: Voice, verdict: Verdict, can_play: bool) -> Card:
    mark = "✅" if verdict.accepted else "❌"
    blocks: list[Block] = [
        lines(bold(f"{mark} {say(verdict.summary)}"), *map(say, verdict.diagnosis)),
        *warnings_blocks(say, verdict.warnings, room=600),
    ]
    if report := verdict.smallest:
        smallest = _(
            "### Smallest failing case: {n}\nExpected {ours}, but your program says {theirs}.",
            n=report.number,
            ours=quoted(report.answer),
            theirs=quoted(verdict.given),
        )
        fits = len(report.text) <= _MAX_CASE and report.text.count("\n") < 15
        blocks += [say(smallest), fenced(report.text) if fits else File("case.txt", report.text.encode())]
        blocks += case_blocks(say, report, room=1900)
        if report.analysis and can_play:
            blocks.append(Row(play_button(say, report.analysis.game, report.analysis.position)))
    return Card(blocks, Accent.GOOD if verdict.accepted else Accent.BAD)
