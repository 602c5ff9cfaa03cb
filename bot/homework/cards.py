"""The shared card of a piece of homework, and the student's cards."""

from collections.abc import Sequence

from bot.attempts.model.attempt import Attempt
from bot.core.cards import (
    Accent,
    Block,
    Button,
    Card,
    Menu,
    Row,
    action,
    bold,
    countdown,
    headline,
    lines,
    link,
    question_card,
    small,
)
from bot.core.language import Voice
from bot.core.players import Place
from bot.homework.model import Homework, Progress
from solver.core.text import Code, Text, _, plural

_COACH_SEES = _("The coach will see your name, your answers and the time that you took.")


def name_of(homework: Homework) -> Text:
    return _("📝 Homework {name}", name=Code(homework.name))


def terms(homework: Homework, now: float) -> Text:
    size, at = plural("{n} position", "{n} positions", len(homework.tasks)), f"<t:{int(homework.ends)}:f>"
    if homework.is_open(now):
        return _("{size}, due {time} ({when}).", size=size, time=at, when=countdown(homework.ends))
    return _("{size}. It closed {time}.", size=size, time=at)


def homework_card(homework: Homework, now: float) -> Card:
    say = Voice(homework.place.language)
    text = lines(headline(say(name_of(homework))), say(terms(homework, now)))
    if not homework.is_open(now):
        return Card([text], Accent.OVER)
    start = Button(say(_("Start")), action("homework", homework.id), "primary")
    return Card([lines(text, f"-# {say(_COACH_SEES)}"), Row([start])], Accent.WAITING)


def moved_card(place: Place, message_id: int) -> Card:
    text = _("This homework has [a new card and deadline]({link}).", link=link(place, message_id))
    return Card([Voice(place.language)(text)], Accent.OVER)


def notice_card(say: Voice, homework: Homework, now: float) -> Card:
    how = _("Your first answer to each counts. You can stop, and go on later. Your /practice stays your own.")
    text = lines(
        headline(say(name_of(homework))), say(terms(homework, now)), bold(say(_COACH_SEES)), say(how)
    )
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


def result(homework: Homework, attempts: Sequence[Attempt]) -> Text:
    return _("Done: {right} of {n} right.", right=Progress.of(attempts).right, n=len(homework.tasks))


def done_card(say: Voice, homework: Homework, attempts: Sequence[Attempt]) -> Card:
    marks = "".join("✅" if one.marked.is_right else "❌" for one in attempts if one.marked)
    later = _("What you missed comes back in /practice, a day later.")
    text = lines(
        headline(say(result(homework, attempts))),
        small(say(name_of(homework))),
        marks,
        small(say(later)) if "❌" in marks else "",
    )
    return Card([text, Row([Button(say(_("Practise")), action("practise", ""))])], Accent.GOOD)


def close_question(say: Voice, homework: Homework) -> Card:
    question = _("Close {name} now? No more answers will be taken.", name=Code(homework.name))
    return question_card(say, say(question), _("Yes, close it"), action("homework-close-yes", homework.id))
