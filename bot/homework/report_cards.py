"""The coach's report: a grid of students against positions, and for each position who answered what."""

from collections.abc import Sequence

from bot.analysis.cards import analysis_picture, why_button
from bot.analysis.verdicts import Reasons, analysis_in, why_it_fails
from bot.attempts.cards import game_name
from bot.attempts.model.marking import NO_WIN, NO_WINNING_MOVE
from bot.core import columns
from bot.core.cards import (
    Button,
    Card,
    File,
    Menu,
    Row,
    action,
    fenced,
    headline,
    joined,
    lines,
    page_turner,
    small,
    title,
)
from bot.core.language import Voice, code
from bot.core.names import shortened
from bot.homework.cards import name_of, terms
from bot.homework.model import Mistake, Report, Student, TaskReport
from solver.core.text import Code, _

_POSITIONS_A_PAGE, _STUDENTS_A_PAGE = 8, 12
_MISTAKES_SHOWN, _NAMES_SHOWN, _LONGEST_NAME = 4, 12, 16
_MARKS = {True: "✓", False: "✗", None: "·"}


def _grid(say: Voice, students: Sequence[Student], steps: range, shown: slice) -> str:
    """Each column is headed by the last digit of its position's number."""
    marks = [[_MARKS[student.marks.get(step)] for step in steps] for student in students[shown]]
    headings = [(step + 1) % 10 for step in steps]
    names = shortened([student.name for student in students], columns.room_after([headings]))[shown]
    rows = [(*own, name) for own, name in zip(marks, names, strict=True)]
    legend = _(
        "Positions {first}–{last}: ✓ right, ✗ wrong, · to do. Furthest behind first.",
        first=steps[0] + 1,
        last=steps[-1] + 1,
    )
    return lines(
        fenced("\n".join(columns.aligned([(*headings, say.plain(_("Name"))), *rows]))), small(say(legend))
    )


def _option(say: Voice, report: Report, outcome: TaskReport) -> Button:
    task, (done, right) = outcome.task, outcome.progress
    name = report.saved_names.get(task.game) or say.plain(task.ruleset.name)
    score = _("{right} of {n} right", right=right, n=done) if done else _("no answer yet")
    label = f"{outcome.step + 1}. {say.plain(score)} · {name} {task.position}"
    return Button(label, action("homework-why", report.homework.id, outcome.step))


def report_card(say: Voice, report: Report, asked: int, now: float) -> Card:
    """Its pages run through the positions, and then through the students."""
    homework, students = report.homework, report.students()
    size = len(homework.tasks)
    across, down = -(-size // _POSITIONS_A_PAGE), max(1, -(-len(students) // _STUDENTS_A_PAGE))
    page, turner = page_turner(asked, across * down, 1, lambda to: action("homework-report", homework.id, to))
    first_step, first_student = page % across * _POSITIONS_A_PAGE, page // across * _STUDENTS_A_PAGE
    steps = range(size)[first_step : first_step + _POSITIONS_A_PAGE]
    finished = sum(student.progress.done == size for student in students)
    fact = _("{started} started, {finished} finished.", started=len(students), finished=finished)
    close = Button(say(_("Close it now…")), action("homework-close", homework.id))
    return Card(
        [
            lines(
                headline(say(fact if students else _("Nobody has started yet."))),
                small(f"{say(name_of(homework))} · {say(terms(homework, now))}"),
                _grid(say, students, steps, slice(first_student, first_student + _STUDENTS_A_PAGE))
                if students
                else "",
            ),
            Menu(
                say(_("Who missed a position?")),
                [_option(say, report, report.outcome(step)) for step in steps],
            ),
            Row([*turner.buttons, *([close] if homework.is_open(now) else [])]),
            File(f"homework-{homework.id}.csv", report.to_csv()),
        ]
    )


def _mistake_line(say: Voice, mistake: Mistake) -> str:
    answer = _("“{words}”", words=NO_WINNING_MOVE) if mistake.answer == NO_WIN else Code(mistake.answer)
    names = [code(name) for name in shortened(sorted(mistake.names)[:_NAMES_SHOWN], _LONGEST_NAME)]
    more = [f"+{len(mistake.names) - _NAMES_SHOWN}"] if len(mistake.names) > _NAMES_SHOWN else []
    return say(_("❌ {answer}: {names}", answer=answer, names=", ".join([*names, *more])))


def position_card(say: Voice, report: Report, outcome: TaskReport, reasons: Reasons) -> Card:
    """`reasons` are for the commonest mistake, if there is one."""
    task, (done, right), analysis = outcome.task, outcome.progress, analysis_in(reasons)
    score = _("{right} of {n} right", right=right, n=done) if done else _("no answer yet")
    mistakes = [_mistake_line(say, mistake) for mistake in outcome.mistakes[:_MISTAKES_SHOWN]]
    if mistakes:
        mistakes.insert(1, small(why_it_fails(say, reasons)))
    others = _("The file has the other answers.")
    best = _("Best move: {move}", move=Code(analysis.better))
    blocks = [
        headline(say(_("Position {n}: {score}", n=outcome.step + 1, score=score))),
        title(game_name(say, task, report.saved_names.get(task.game)), task.position),
        *analysis_picture(say, analysis),
        f"🟩 {say(best)}" if analysis.better else say(_("No move could win here.")),
        *mistakes,
        small(say(others)) if len(outcome.mistakes) > _MISTAKES_SHOWN else "",
        Row([why_button(say, analysis.game, analysis.position)]),
    ]
    return Card(joined(blocks))
