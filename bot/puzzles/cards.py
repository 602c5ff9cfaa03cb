"""The daily puzzle's shared card, and the private ones for answering it."""

from datetime import date

from bot.analysis.cards import play_button, rules_lines, side_line, task_blocks, what_to_find, why_button
from bot.analysis.model import Judgement
from bot.analysis.verdicts import verdict_blocks
from bot.boards.picking import Target
from bot.boards.pictures import position_picture
from bot.core.cards import Accent, Button, Card, Row, action, headline, joined, lines, small, title
from bot.core.language import Voice
from bot.puzzles.model import Puzzle, Turnout
from solver import games
from solver.core.text import Text, _, plural


def puzzle_card(say: Voice, puzzle: Puzzle, turnout: Turnout | None) -> Card:
    ruleset = games.known(puzzle.game)
    day = _("Puzzle of {day}", day=date.fromordinal(puzzle.day).isoformat())
    heading = lines(
        headline(f"🧩 {say(first_answer_counts(puzzle.game))}"),
        small(f"{say(day)} {'★' * (puzzle.level + 1)}{'☆' * (6 - puzzle.level)}"),
        title(say(ruleset.name), puzzle.position),
        rules_lines(say, ruleset, puzzle.position),
        side_line(say, ruleset, puzzle.position),
    )
    status = lines(
        say(_("Solved by {solved} of {tried} who tried.", solved=turnout.solved, tried=turnout.tried))
        if turnout and turnout.tried
        else "",
        "-# " + say(_("Answers count until {time}.", time=f"<t:{int(puzzle.ends)}:f>")),
    )
    answer = Button(say(_("Answer privately")), action("puzzle", puzzle.id), "primary")
    return Card(
        [heading, *position_picture(say, ruleset, puzzle.position), status, Row([answer])], Accent.WAITING
    )


def task_card(say: Voice, game: str, position: str, tapped: str, ids: Target, task: Text) -> Card:
    ruleset = games.known(game)
    heading = lines(
        headline(say(task)), title(say(ruleset.name), position), rules_lines(say, ruleset, position)
    )
    return Card([heading, *task_blocks(say, game, position, tapped, ids)])


def daily_notes(say: Voice, counted: bool, streak: int) -> str:
    return lines(
        "" if counted else "-# " + say(_("Only a first answer, given on the puzzle's own day, counts.")),
        say(plural("🔥 Your streak: {n} day.", "🔥 Your streak: {n} days.", streak)) if streak else "",
    )


def answer_card(say: Voice, judgement: Judgement, notes: str, may_play: bool) -> Card:
    analysis = judgement.analysis
    buttons = [why_button(say, analysis.game, analysis.position)]
    if may_play:
        buttons += play_button(say, analysis.game, analysis.position)
    blocks = joined([*verdict_blocks(say, judgement), notes, Row(buttons)])
    return Card(blocks, Accent.GOOD if judgement.right else Accent.BAD)


def first_answer_counts(game: str) -> Text:
    return _("{task} Your first answer counts.", task=what_to_find(games.known(game)))
