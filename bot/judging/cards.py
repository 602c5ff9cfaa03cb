"""Cards for judge input: the output to copy, and one case explained."""

from collections.abc import Sequence
from dataclasses import replace

from bot.analysis.cards import advice_and_reasons, analysis_picture, play_button
from bot.boards.explanations import steps_blocks, steps_units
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
    game_handle,
    joined,
    lines,
    rows,
)
from bot.core.heights import TALLEST, height
from bot.core.language import Voice, code
from bot.core.steps import Steps
from bot.judging.model import ASSUMED, Paste
from solver.core.text import Text, _, plural, quoted
from solver.explaining import plain_text
from solver.judging import by_game, problems, recognising
from solver.judging.checking import Verdict
from solver.judging.explaining import CaseReport
from solver.judging.solving import Solution
from solver.judging.testing import Size, TestFile

_MAX_OUTPUT, _MAX_OUTPUT_LINES = 1500, 60
_MAX_CASE, _LINES_OF_A_CASE = 200, 8
DESCRIBED = _("your problem")
_ANY_OTHER = _("For another, pick it as `problem`, or give its rules as `game`, such as `game:1,3,4`.")


def output_blocks(say: Voice, output: str, name: str = "output.txt") -> list[Block]:
    if len(output) <= _MAX_OUTPUT and output.count("\n") <= _MAX_OUTPUT_LINES:
        return [fenced(output.rstrip("\n"))]
    return [say(_("The output is too long for a message, so it is attached.")), File(name, output.encode())]


def warnings_blocks(say: Voice, warnings: tuple[Text, ...], room: int = 1800) -> list[Block]:
    text = lines(*(f"⚠️ {say(warning)}" for warning in warnings))
    if len(text) <= room:
        return [text]
    return [f"⚠️ {say(warnings[0])}", File("warnings.txt", lines(*map(say.plain, warnings)).encode())]


def title_of(say: Voice, problem: str) -> str:
    if by_game.is_described(problem):
        return say(DESCRIBED)
    title = problems.get(problem).title
    return title if problem in problems.KEYS else code(title)


def offer_blocks(say: Voice, paste: Paste, fitting: Sequence[str], token: str) -> list[Block]:
    if not fitting:
        return []
    assumed = say(recognising.assumed(problems.get(paste.problem))) if paste.named == ASSUMED else ""
    buttons = [Button(problems.get(key).title, action("read-as", token, key), "primary") for key in fitting]
    return [lines(assumed, say(_("The input fits these. Which one is it for?"))), *rows(buttons)]


def refusal_card(say: Voice, cause: Text, paste: Paste, fitting: Sequence[str], token: str) -> Card:
    assumed = [say(recognising.assumed(problems.get(paste.problem)))]
    describe = Row(
        [
            Button(
                say(_("Describe my problem")),
                action("describe-paste", token),
                "secondary" if fitting else "primary",
            )
        ]
    )
    if not fitting:
        return Card([say(cause), lines(*assumed, say(_ANY_OTHER)), describe], Accent.WAITING)
    aside = _("Read as {problem}: {cause}", problem=title_of(say, paste.problem), cause=cause)
    return Card([*offer_blocks(say, paste, fitting, token), describe, f"-# {say(aside)}"], Accent.WAITING)


def solution_card(
    say: Voice,
    problem: str,
    solution: Solution,
    token: str | None,
    sharer: str = "",
    offer: Sequence[Block] = (),
) -> Card:
    """`token` names the paste behind the buttons; a shared card has none."""
    count = solution.output.count("\n")
    answers = solution.output.split("\n", MENU_LENGTH)[: min(count, MENU_LENGTH)]
    cases = say(plural("{n} case", "{n} cases", count))
    blocks = [
        *output_blocks(say, solution.output),
        "-# " + say(_("The expected output")) + f" · {title_of(say, problem)} · {cases}{sharer}",
        *warnings_blocks(say, solution.cautions),
        *(f"✅ {say(remark)}" for remark in solution.remarks[len(solution.cautions) :]),
        *offer,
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


def _case_in_short(report: CaseReport) -> list[Block]:
    position = report.analysis.position if report.analysis else report.case
    return [f"-# {code(position)}"] if len(position) <= _MAX_CASE and "\n" not in position else []


def _case_steps(
    say: Voice, report: CaseReport, token: str, buttons: Sequence[Button], sharer: str = ""
) -> Steps:
    analysis = report.analysis
    title = say(_("Case {n}: {answer}", n=report.number, answer=short(report.answer)))
    advice, reasons = advice_and_reasons(report.steps)
    verdict = [reasons.pop(0)] if analysis and reasons else []
    return Steps(
        opening=[
            f"### {title}{sharer}",
            *steps_blocks(say, verdict),
            *_case_in_short(report),
            *(analysis_picture(say, analysis) if analysis else []),
            *steps_blocks(say, advice),
        ],
        reminder=bold(title),
        units=steps_units(say, reasons),
        turn_to=lambda page: action("case-step", token, report.number, page),
        controls=[Row(buttons)],
    )


def _play(say: Voice, report: CaseReport, can_play: bool) -> list[Button]:
    analysis = report.analysis
    return play_button(say, analysis.game, analysis.position) if analysis and can_play else []


def case_card(say: Voice, report: CaseReport, token: str, can_play: bool, page: int) -> Card:
    share = Button(say(_("Share")), action("share", token, report.number))
    return Card(_case_steps(say, report, token, [*_play(say, report, can_play), share]).page(say, page))


def shared_case_card(say: Voice, report: CaseReport, can_play: bool, sharer: str) -> Card:
    """The paste is its sender's alone, and soon gone, so a long explanation is attached."""
    steps = _case_steps(say, report, "", _play(say, report, can_play), sharer)
    if len(pages := steps.pages(say)) == 1:
        return Card([*pages[0], *steps.controls])
    whole = File("explanation.txt", plain_text.render(report.steps, say.plain).encode())
    return Card([*joined(steps.opening), whole, *steps.controls])


def tests_card(say: Voice, problem: str, seed: int, size: Size, tests: TestFile) -> Card:
    heading = _("### Test for {problem}, seed {seed}", problem=title_of(say, problem), seed=seed)
    name = f"{problem if problem in problems.KEYS else 'game'}-{seed}{'-largest' if size is Size.LARGEST else ''}"
    how = _(
        "Run your program on the `.in` file and save what it prints. The `.out` file is the expected output."
    )
    files = [
        File(f"{name}.in", tests.input.encode()),
        File(f"{name}.out", tests.output.encode()),
    ]
    check = Button(say(_("Check my output…")), action("test-output", game_handle(problem), seed), "primary")
    warnings = [f"⚠️ {say(note)}" for note in problems.get(problem).notes]
    return Card(
        [lines(say(heading), say(how), *warnings), *files, Row([check] if size is Size.STRONG else [])]
    )


def ignore_case_row(say: Voice, token: str) -> Row:
    return Row([Button(say(_("Ignore capitals")), action("ignore-case", token), "primary")])


def verdict_card(
    say: Voice, verdict: Verdict, token: str, can_play: bool, offer: Sequence[Block] = ()
) -> Card:
    """`token` names a paste of the smallest failing case alone, if there is one."""
    mark = "✅" if verdict.accepted else "❌"
    blocks: list[Block] = [
        lines(bold(f"{mark} {say(verdict.summary)}"), *map(say, verdict.diagnosis)),
        *warnings_blocks(say, verdict.warnings, room=600),
        *offer,
    ]
    if report := verdict.smallest:
        smallest = _(
            "### Smallest failing case: {n}\nExpected {ours}, but your program says {theirs}.",
            n=report.number,
            ours=quoted(report.answer),
            theirs=quoted(verdict.given),
        )
        fits = len(report.text) <= _MAX_CASE and report.text.count("\n") < _LINES_OF_A_CASE
        blocks += [say(smallest), fenced(report.text) if fits else File("case.txt", report.text.encode())]
        why = Button(say(_("Why?")), action("case", token, 1), "primary")
        buttons = Row([why, *(replace(one, style="secondary") for one in _play(say, report, can_play))])
        picture = analysis_picture(say, report.analysis) if report.analysis else []
        blocks += [*(picture if height([*blocks, *picture, buttons]) <= TALLEST else []), buttons]
    return Card(blocks, Accent.GOOD if verdict.accepted else Accent.BAD)
