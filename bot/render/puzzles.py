"""The daily puzzle's shared card, and the private ones for answering it."""

from datetime import date

from bot.boards.picking import Target
from bot.boards.pictures import position_picture
from bot.domain.attempts import Attempt
from bot.domain.puzzles import Puzzle
from bot.render.attempts import attempt_blocks, task_blocks
from bot.render.card import Accent, Button, Card, Row, action, bold, countdown, lines, steps_blocks, title
from bot.render.language import Voice
from bot.render.teaching import play_button
from solver import games
from solver.text import Text, _, plural


def puzzle_card(say: Voice, puzzle: Puzzle, solved: int, tried: int) -> Card:
    ruleset = games.get(puzzle.game)
    heading = lines(
        "### " + say(_("🧩 Puzzle of {day}", day=date.fromordinal(puzzle.day).isoformat())),
        "★" * (puzzle.level + 1) + "☆" * (6 - puzzle.level),
        title(say(ruleset.name), puzzle.position),
        f"-# {say(ruleset.rules)}",
    )
    status = lines(
        bold(say(_("Find a winning move. Your first answer counts."))),
        say(_("Solved by {solved} of {tried} who tried.", solved=solved, tried=tried)),
        "-# " + say(_("The next puzzle comes {when}.", when=countdown(puzzle.ends))),
    )
    answer = Button(say(_("Answer privately")), action("puzzle", puzzle.id), "primary")
    return Card(
        [heading, *position_picture(say, ruleset, puzzle.position), status, Row([answer])], Accent.WAITING
    )


def task_card(say: Voice, game: str, position: str, tapped: str, ids: Target, task: Text) -> Card:
    ruleset = games.get(game)
    heading = lines(title(say(ruleset.name), position), f"-# {say(ruleset.rules)}", bold(say(task)))
    return Card([heading, *task_blocks(say, game, position, tapped, ids)])


def answer_card(say: Voice, attempt: Attempt, counted: bool | None = None, streak: int = 0) -> Card:
    """`counted` is None for a puzzle that is only practice."""
    analysis = attempt.analysis
    notes = [
        ""
        if counted is not False
        else "-# " + say(_("Only a first answer, given on the puzzle's own day, counts.")),
        say(plural("🔥 Your streak: {n} day.", "🔥 Your streak: {n} days.", streak)) if streak else "",
    ]
    blocks = [
        *attempt_blocks(say, attempt),
        lines(*notes, title(say(_("The solution")), analysis.position)),
        *steps_blocks(say, analysis.steps, room=2200),
        Row(play_button(say, analysis.game, analysis.position)),
    ]
    return Card(blocks, Accent.GOOD if attempt.right else Accent.BAD)
