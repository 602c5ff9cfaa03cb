"""The pages of a lesson."""

from typing import Literal

from bot.analysis.cards import rules_lines, task_blocks, what_to_find, why_button
from bot.analysis.model import Judgement
from bot.analysis.verdicts import verdict_blocks
from bot.boards.explanations import steps_blocks, steps_units
from bot.boards.picking import target
from bot.boards.pictures import position_picture
from bot.core.cards import (
    Accent,
    Block,
    Button,
    Card,
    Menu,
    Row,
    action,
    bold,
    headline,
    joined,
    lines,
    small,
)
from bot.core.heights import first_that_fits
from bot.core.language import Voice, code
from bot.core.steps import Steps
from bot.guessing.cards import range_blocks
from bot.learning.model.exercises import Diagram, FindMove, Question
from bot.learning.model.grading import Chosen, Page
from bot.learning.model.lessons import LESSONS
from bot.learning.model.pages import Bookmark, Screen
from solver import games
from solver.core.text import _
from solver.interactive.guessing import Judge


def _button(label: str, to: Page, style: Literal["primary", "secondary"] = "primary") -> Button:
    return Button(label, action("learn", to.topic, to.step, to.seed, ""), style, disabled=to.step < 0)


def _next_button(say: Voice, page: Page) -> Button:
    return _button(say(_("Next")), page.turned(1))


def _dots(page: Page) -> str:
    return "●" * (page.place + 1) + "○" * (len(LESSONS[page.topic].pages) - page.place - 1)


def _shown(say: Voice, shown: Diagram | Judge | None) -> list[Block]:
    if isinstance(shown, Diagram):
        picture = position_picture(say, games.get(shown.game), shown.position, shown.move)
        return [small(code(shown.position)), *picture]
    return range_blocks(say, shown) if shown else []


def _topics(say: Voice, progress: list[Bookmark]) -> Menu:
    done = {entry.topic for entry in progress if entry.done}
    options = [
        Button(f"{number}. {say(lesson.title)}{' ✓' if key in done else ''}", action("topic", key))
        for number, (key, lesson) in enumerate(LESSONS.items(), 1)
    ]
    return Menu(say(_("All lessons ({done} of {n} done)", done=len(done), n=len(LESSONS))), options)


def page_card(say: Voice, page: Page, tapped: str, progress: list[Bookmark]) -> Card:
    content, back = page.content(), _button(say(_("Back")), page.turned(-1), "secondary")
    name = say(LESSONS[page.topic].title)
    where = small(f"{name} {_dots(page)}")
    match content:
        case None:
            return _finished_card(say, page, progress)
        case Screen(text, shown, steps):
            top = lines(headline(name), small(_dots(page)), say(text))
            turner = Row([back, _next_button(say, page)])
            explained = [top, *_shown(say, shown), *steps_blocks(say, steps), turner]
            layouts = [explained, [top, *steps_blocks(say, steps), turner]]
        case FindMove(Diagram(game, position), needed):
            ruleset = games.get(game)
            top = lines(headline(say(what_to_find(ruleset))), where)
            ids = target("learn", "learn-answer", page.topic, page.step, page.seed)
            task = [*steps_blocks(say, needed), *task_blocks(say, game, position, tapped, ids, back)]
            rules, written = rules_lines(say, ruleset, position), small(code(position))
            layouts = [[top, rules, written, *task], [top, written, *task]]
        case Question():
            options = [
                Button(_name(say, content, one), _answer(page, one), "primary") for one in content.options
            ]
            given = [*_shown(say, content.shown), *steps_blocks(say, content.given)]
            layouts = [[lines(bold(say(content.text)), where), *given, Row(options), Row([back])]]
    return Card(first_that_fits([[*layouts[0], _topics(say, progress)], *layouts]))


def _name(say: Voice, question: Question, option: int) -> str:
    return say(question.names[option]) if question.names else str(option)


def _answer(page: Page, option: int) -> str:
    return action("learn-answer", page.topic, page.step, page.seed, option)


def feedback_card(say: Voice, page: Page, graded: Chosen | Judgement, step: int = 0) -> Card:
    onward = _next_button(say, page) if graded.right else _button(say(_("Try again")), page.another())
    accent = Accent.GOOD if graded.right else Accent.BAD
    if isinstance(graded, Judgement):
        why = why_button(say, graded.analysis.game, graded.analysis.position)
        return Card([*joined(verdict_blocks(say, graded)), Row([why, onward])], accent)
    question, feedback = graded.question, graded.feedback
    yours, answer = (_name(say, question, option) for option in (graded.option, question.answer))
    if graded.right:
        top = lines(headline(say(_("✅ Right: {what}.", what=yours))), small(say(question.text)))
        working = [*steps_blocks(say, feedback.steps), Row([onward])]
        return Card(first_that_fits([[top, *_shown(say, feedback.shown), *working], [top, *working]]), accent)
    verdict = say(_("❌ The answer is: {answer}.", answer=answer))
    units = steps_units(say, feedback.steps)
    if feedback.other:
        units.append([say(feedback.other.label), *_shown(say, feedback.other.diagram)])
    said = small(say(_("{question} You said: {yours}.", question=question.text, yours=yours)))
    steps = Steps(
        opening=[lines(headline(verdict), said), *_shown(say, feedback.shown)],
        reminder=bold(verdict),
        units=units,
        turn_to=lambda to: action("learn-why", page.topic, page.step, page.seed, graded.option, to),
        controls=[Row([onward])],
    )
    return Card(steps.page(say, step), accent)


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
        return Card(
            [lines(headline(say(text)), say(ending)), Row(onward), _topics(say, progress)], Accent.GOOD
        )
    onward = [
        Button(say(_("Next lesson")), action("topic", following), "primary"),
        Button(say(_("Practise")), practise),
    ]
    return Card([headline(say(text)), Row(onward), _topics(say, progress)], Accent.GOOD)
