"""The shared card of a piece of homework, the student's cards, and the coach's report."""

from collections.abc import Mapping, Sequence

from bot.analysis.model import Judgement
from bot.attempts.cards import why_it_fails
from bot.attempts.model.attempt import Attempt
from bot.attempts.model.marking import NO_WIN, NO_WINNING_MOVE
from bot.core.cards import (
    Accent,
    Block,
    Button,
    Card,
    File,
    Menu,
    Row,
    action,
    bold,
    countdown,
    fenced,
    lines,
    link,
    page_turner,
    question_card,
)
from bot.core.language import Voice, code
from bot.core.names import shortened
from bot.core.players import Place
from bot.homework.model import Homework, Progress, Report, Student, TaskReport
from solver.core.text import Code, Text, _, plural
from solver.explaining.analysis import Analysis
from solver.explaining.plain_text import PHONE_WIDTH

POSITIONS_A_PAGE, _STUDENTS_A_PAGE = 5, 20
_LONGEST_POSITION = 80
_COACH_SEES = _("The coach will see your name, your answers and the time that you took.")


def _title(say: Voice, homework: Homework) -> str:
    return "### " + say(_("📝 Homework {name}", name=Code(homework.name)))


def _terms(homework: Homework, now: float) -> Text:
    size, at = plural("{n} position", "{n} positions", len(homework.tasks)), f"<t:{int(homework.ends)}:f>"
    if homework.is_open(now):
        return _("{size}, due {time} ({when}).", size=size, time=at, when=countdown(homework.ends))
    return _("{size}. It closed {time}.", size=size, time=at)


def homework_card(homework: Homework, now: float) -> Card:
    say = Voice(homework.place.language)
    text = lines(_title(say, homework), say(_terms(homework, now)))
    if not homework.is_open(now):
        return Card([text], Accent.OVER)
    start = Button(say(_("Start")), action("homework", homework.id), "primary")
    return Card([lines(text, f"-# {say(_COACH_SEES)}"), Row([start])], Accent.WAITING)


def moved_card(place: Place, message_id: int) -> Card:
    text = _("This homework has [a new card and deadline]({link}).", link=link(place, message_id))
    return Card([Voice(place.language)(text)], Accent.OVER)


def notice_card(say: Voice, homework: Homework, now: float) -> Card:
    how = _("Your first answer to each counts. You can stop, and go on later. Your /practice stays your own.")
    text = lines(_title(say, homework), say(_terms(homework, now)), bold(say(_COACH_SEES)), say(how))
    return Card([text, Row([Button(say(_("Begin")), action("homework-begin", homework.id), "primary")])])


def open_lines(say: Voice, pieces: Sequence[tuple[Homework, Progress]]) -> list[Block]:
    """Each with how far its reader is, and a way in."""
    listed = [
        _(
            "- {name}: {done} of {n} done, due {when}",
            name=Code(homework.name),
            done=progress.done,
            n=len(homework.tasks),
            when=countdown(homework.ends),
        )
        for homework, progress in pieces
    ]
    options = [
        Button(homework.name, action("homework", homework.id), "primary") for homework, _done in pieces
    ]
    return [
        lines(*map(say, listed)),
        Row(options) if len(options) <= 2 else Menu(say(_("Open homework")), options),
    ]


def choice_card(say: Voice, pieces: Sequence[tuple[Homework, Progress]]) -> Card:
    return Card(["### " + say(_("Which homework?")), *open_lines(say, pieces)])


def heading(say: Voice, homework: Homework, attempt: Attempt) -> str:
    return "-# " + say(_("📝 Homework · {number} of {n}", number=attempt.step + 1, n=len(homework.tasks)))


def done_card(say: Voice, homework: Homework, attempts: Sequence[Attempt]) -> Card:
    progress = Progress.of(attempts)
    marks = "".join("✅" if one.marked.is_right else "❌" for one in attempts if one.marked)
    result = _("Done: {right} of {n} right.", right=progress.right, n=len(homework.tasks))
    later = _("What you missed comes back in /practice, a day later.")
    text = lines(_title(say, homework), bold(say(result)), marks, f"-# {say(later)}" if "❌" in marks else "")
    return Card([text, Row([Button(say(_("Practise")), action("practise", ""))])], Accent.GOOD)


def _students(say: Voice, students: Sequence[Student], size: int, page: int) -> str:
    if not students:
        return say(_("Nobody has started yet."))
    finished = sum(student.progress.done == size for student in students)
    summary = say(_("{started} started, {finished} finished.", started=len(students), finished=finished))
    width = len(str(size))
    names = shortened([student.name for student in students], PHONE_WIDTH - 3 * width - 3)
    rows = [
        f"{student.progress.done:>{width}}/{size} {student.progress.right:>{width}} {name}"
        for student, name in zip(students, names, strict=True)
    ][page * _STUDENTS_A_PAGE : (page + 1) * _STUDENTS_A_PAGE]
    legend = _("Done, right; those furthest behind first")
    return lines(summary, *([f"-# {say(legend)}", fenced("\n".join(rows))] if rows else []))


def _position(say: Voice, outcome: TaskReport, reasons: Judgement | Analysis | None) -> str:
    task, (done, right) = outcome.task, outcome.progress
    position = (
        task.position if len(task.position) <= _LONGEST_POSITION else task.position[:_LONGEST_POSITION] + "…"
    )
    score = _("{right} of {n} right", right=right, n=done) if done else _("no answer yet")
    text = f"**{outcome.step + 1}. {say(task.ruleset.name)}** {code(position)} · {say(score)}"
    if reasons is None:
        return text
    answer = (
        _("“{words}”", words=NO_WINNING_MOVE)
        if outcome.commonest_wrong == NO_WIN
        else Code(outcome.commonest_wrong)
    )
    commonest = _("Commonest mistake: {answer}, by {n}.", answer=answer, n=outcome.times)
    return lines(text, f"-# {say(commonest)} {why_it_fails(say, reasons)}")


def _page_of(report: Report, page: int) -> tuple[int, Row]:
    """It turns the students and the positions together."""
    homework = report.homework
    pages = max(-(-len(homework.tasks) // POSITIONS_A_PAGE), -(-len(report.students()) // _STUDENTS_A_PAGE))
    return page_turner(page, pages, 1, lambda to: action("homework-report", homework.id, to))


def outcomes_on(report: Report, asked: int) -> tuple[int, list[TaskReport]]:
    """The nearest page that there is, and its positions."""
    page = _page_of(report, asked)[0]
    steps = range(len(report.homework.tasks))[page * POSITIONS_A_PAGE : (page + 1) * POSITIONS_A_PAGE]
    return page, list(map(report.outcome, steps))


def report_card(
    say: Voice,
    report: Report,
    page: int,
    outcomes: Sequence[TaskReport],
    reasons: Mapping[int, Judgement | Analysis],
    now: float,
) -> Card:
    homework = report.homework
    tables = [
        Button(f"{one.step + 1}. {one.task.position}"[:80], action("homework-why", homework.id, one.step))
        for one in outcomes
    ]
    close = Button(say(_("Close it now…")), action("homework-close", homework.id))
    return Card(
        [
            lines(_title(say, homework), say(_terms(homework, now))),
            _students(say, report.students(), len(homework.tasks), page),
            lines(*(_position(say, outcome, reasons.get(outcome.step)) for outcome in outcomes)),
            *([Menu(say(_("Show a position's table")), tables)] if tables else []),
            Row([*_page_of(report, page)[1].buttons, *([close] if homework.is_open(now) else [])]),
            File(f"homework-{homework.id}.csv", report.to_csv()),
        ]
    )


def close_question(say: Voice, homework: Homework) -> Card:
    question = _("Close {name} now? No more answers will be taken.", name=Code(homework.name))
    return question_card(say, say(question), _("Yes, close it"), action("homework-close-yes", homework.id))
