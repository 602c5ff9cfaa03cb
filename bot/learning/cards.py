"""The pages of a lesson."""

from typing import Literal

from bot.analysis.cards import judgement_blocks, rules_lines, task_blocks
from bot.analysis.model import Judgement
from bot.boards.explanations import steps_blocks
from bot.boards.picking import target
from bot.boards.pictures import position_picture
from bot.core.cards import Accent, Block, Button, Card, Menu, Row, action, bold, joined, lines
from bot.core.language import Voice, code
from bot.guessing.cards import range_picture
from bot.learning.model.exercises import Diagram, FindMove, Question
from bot.learning.model.grading import Chosen, Page
from bot.learning.model.lessons import LESSONS
from bot.learning.model.pages import Bookmark, Screen
from solver import games
from solver.core.text import Code, _
from solver.interactive.guessing import Judge


def _button(label: str, to: Page, style: Literal["primary", "secondary"] = "primary") -> Button:
    return Button(label, action("learn", to.topic, to.step, to.seed, ""), style, disabled=to.step < 0)


def _next_button(say: Voice, page: Page) -> Button:
    return _button(say(_("Next")), page.turned(1))


def _heading(say: Voice, page: Page) -> str:
    lesson = LESSONS[page.topic]
    return lines(
        f"### {say(lesson.title)}",
        "-# " + "●" * (page.place + 1) + "○" * (len(lesson.pages) - page.place - 1),
    )


def _shown(say: Voice, shown: Diagram | Judge | None) -> list[Block]:
    if isinstance(shown, Diagram):
        return [
            code(shown.position),
            *position_picture(say, games.get(shown.game), shown.position, shown.move),
        ]
    return [range_picture(say, shown)] if shown else []


def _topics(say: Voice, progress: list[Bookmark]) -> Menu:
    done = {entry.topic for entry in progress if entry.done}
    options = [
        Button(f"{number}. {say(lesson.title)}{' ✓' if key in done else ''}", action("topic", key))
        for number, (key, lesson) in enumerate(LESSONS.items(), 1)
    ]
    return Menu(say(_("All lessons ({done} of {n} done)", done=len(done), n=len(LESSONS))), options)


def page_card(say: Voice, page: Page, tapped: str, progress: list[Bookmark]) -> Card:
    content, back = page.content(), _button("◀", page.turned(-1), "secondary")
    if content is None:
        return _finished_card(say, page, progress)
    body: list[Block]
    match content:
        case Screen(text, shown, steps):
            onward = _next_button(say, page)
            body = [say(text), *_shown(say, shown), *steps_blocks(say, steps), Row([back, onward])]
        case FindMove(Diagram(game, position), needed):
            task = lines(
                bold(say(_("Find a winning move."))),
                rules_lines(say, games.get(game), position),
                code(position),
            )
            ids = target("learn", "learn-answer", page.topic, page.step, page.seed)
            body = [
                *joined([task, *steps_blocks(say, needed)]),
                *task_blocks(say, game, position, tapped, ids, back),
            ]
        case Question():
            options = [
                Button(
                    str(option), action("learn-answer", page.topic, page.step, page.seed, option), "success"
                )
                for option in content.options
            ]
            given = [*_shown(say, content.shown), *steps_blocks(say, content.given)]
            body = [*given, bold(say(content.text)), Row(options), Row([back])]
    return Card([_heading(say, page), *body, _topics(say, progress)])


def feedback_card(say: Voice, page: Page, graded: Chosen | Judgement) -> Card:
    if isinstance(graded, Chosen):
        verdict = _("✅ Right: {what}.", what=graded.option)
        if not graded.right:
            verdict = _("❌ Not {yours}, but {answer}.", yours=graded.option, answer=graded.question.answer)
        body = [
            lines(say(graded.question.text), bold(say(verdict))),
            *_shown(say, graded.feedback.shown),
            *steps_blocks(say, graded.feedback.steps),
        ]
        if other := graded.feedback.other:
            body += [say(other.label), *_shown(say, other.diagram)]
    else:
        body = judgement_blocks(say, graded)
        if not graded.right:
            analysis = graded.analysis
            solution = say(
                _("**Back on the question's board,** {position}:", position=Code(analysis.position))
            )
            body += joined([solution, *steps_blocks(say, analysis.steps[len(analysis.reasoning.table) :])])
    onward = Row([_next_button(say, page) if graded.right else _button(say(_("Try again")), page.another())])
    return Card([_heading(say, page), *body, onward], Accent.GOOD if graded.right else Accent.BAD)


def _finished_card(say: Voice, page: Page, progress: list[Bookmark]) -> Card:
    done = {entry.topic for entry in progress if entry.done}
    following = next((key for key in LESSONS if key not in done), None)
    text = _("🎉 Lesson done: {title}.", title=LESSONS[page.topic].title)
    practise = action("practise", "")
    if following is None:
        ending = _(
            "That was the whole course. /practice goes on from here, with endless positions at your level."
        )
        onward = [Button(say(_("Practise")), practise, "primary")]
        return Card([lines(bold(say(text)), say(ending)), Row(onward), _topics(say, progress)], Accent.GOOD)
    onward = [
        Button(say(_("Next lesson")), action("topic", following), "primary"),
        Button(say(_("Practise")), practise),
    ]
    return Card([bold(say(text)), Row(onward), _topics(say, progress)], Accent.GOOD)
