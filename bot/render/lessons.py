"""The pages of a lesson. An exercise is rebuilt from the seed in its buttons' ids."""

from dataclasses import dataclass

from bot.boards.picking import target
from bot.boards.pictures import position_picture
from bot.domain import attempts
from bot.domain.exercises import Diagram, FindMove, Question
from bot.domain.lessons import LESSONS, Progress, Screen
from bot.render.attempts import attempt_blocks, task_blocks
from bot.render.card import Accent, Block, Button, Card, Menu, Row, action, bold, lines, steps_blocks
from bot.render.guessing import range_picture
from bot.render.language import Voice, code
from solver import games
from solver.interactive.guessing import Judge
from solver.text import _


@dataclass(frozen=True)
class Page:
    topic: str
    step: int
    seed: int

    def button(self, label: str, steps: int = 0, seeds: int = 0, *, main: bool = False) -> Button:
        where = action("learn", self.topic, self.step + steps, self.seed + seeds, "")
        return Button(label, where, "primary" if main else "secondary", disabled=self.step + steps < 0)


def _heading(say: Voice, page: Page) -> str:
    lesson = LESSONS[page.topic]
    return lines(
        f"### {say(lesson.title)}", "-# " + "●" * (page.step + 1) + "○" * (len(lesson.pages) - page.step - 1)
    )


def _shown(say: Voice, shown: Diagram | Judge | None) -> list[Block]:
    if isinstance(shown, Diagram):
        return [
            code(shown.position),
            *position_picture(say, games.get(shown.game), shown.position, shown.move),
        ]
    return [range_picture(say, shown)] if shown else []


def _topics(say: Voice, progress: list[Progress]) -> Menu:
    done = {entry.topic for entry in progress if entry.done}
    options = [
        Button(f"{number}. {say(lesson.title)}{' ✓' * (key in done)}", action("topic", key))
        for number, (key, lesson) in enumerate(LESSONS.items(), 1)
    ]
    return Menu(say(_("All lessons ({done} of {n} done)", done=len(done), n=len(LESSONS))), options)


def page_card(say: Voice, page: Page, tapped: str, progress: list[Progress]) -> Card:
    if page.step >= len(LESSONS[page.topic].pages):
        return _finished_card(say, page, progress)
    content, back = LESSONS[page.topic].page(page.step, page.seed), page.button("◀", -1)
    body: list[Block]
    match content:
        case Screen(text, shown, steps):
            onward = page.button(say(_("Next")), 1, main=True)
            body = [say(text), *_shown(say, shown), *steps_blocks(say, steps), Row([back, onward])]
        case FindMove(Diagram(game, position)):
            task = lines(
                bold(say(_("Find a winning move."))), f"-# {say(games.get(game).rules)}", code(position)
            )
            ids = target("learn", "learn-answer", page.topic, page.step, page.seed)
            body = [task, *task_blocks(say, game, position, tapped, ids, back)]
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


def feedback_card(say: Voice, page: Page, answer: str) -> tuple[Card, bool]:
    """The card, and whether the answer was right."""
    content = LESSONS[page.topic].page(page.step, page.seed)
    if isinstance(content, Question):
        right, feedback = int(answer) == content.answer, content.feedback(int(answer))
        verdict = (
            _("✅ Right: {what}.", what=answer)
            if right
            else _("❌ Not {yours}, but {answer}.", yours=answer, answer=content.answer)
        )
        body = [
            lines(say(content.text), bold(say(verdict))),
            *_shown(say, feedback.shown),
            *steps_blocks(say, feedback.steps),
        ]
    else:
        assert isinstance(content, FindMove)
        attempt = attempts.judge(content.board.game, content.board.position, answer)
        right, body = attempt.right, attempt_blocks(say, attempt)
        body += [] if right else steps_blocks(say, attempt.analysis.steps[-1:])
    onward = (
        page.button(say(_("Next")), 1, main=True)
        if right
        else page.button(say(_("Try again")), 0, 1, main=True)
    )
    return Card([_heading(say, page), *body, Row([onward])], Accent.GOOD if right else Accent.BAD), right


def _finished_card(say: Voice, page: Page, progress: list[Progress]) -> Card:
    done = {entry.topic for entry in progress if entry.done}
    following = next((key for key in LESSONS if key not in done), None)
    text = _("🎉 Lesson done: {title}.", title=LESSONS[page.topic].title)
    if following is None:
        ending = _("That was the whole course. Keep sharp with /puzzle, or challenge a friend with /play.")
        return Card([lines(bold(say(text)), say(ending)), _topics(say, progress)], Accent.GOOD)
    onward = Button(say(_("Next lesson")), action("topic", following), "primary")
    return Card([bold(say(text)), Row([onward]), _topics(say, progress)], Accent.GOOD)
