"""Whether an answer is right, and why. Any winning move is; in a lost position, only saying that there is none."""

from typing import NamedTuple

from bot.analysis.model import Judgement, judge_move
from bot.attempts.model.tasks import Task
from bot.core.names import unaccented
from solver.core.text import _
from solver.explaining.analysis import Analysis, explain

NO_WIN = "none"
NO_WINNING_MOVE = _("No winning move")
_WAYS_TO_SAY_IT = {
    *(NO_WIN, "no", "nomove", "nowin", "nowinningmove", "lost", "lose", "loss"),
    *("khong", "ko", "khongco", "khongconuocthang", "thua"),
}


class Marked(NamedTuple):
    answer: str
    """A move in standard notation, or `NO_WIN`."""
    is_right: bool


def mark(task: Task, text: str) -> Marked:
    """What is no legal move is refused, and so does not count as an answer."""
    notation, theory, position = task.ruleset.notation, task.ruleset.theory, task.parsed
    if "".join(filter(str.isalnum, unaccented(text[:60]))) in _WAYS_TO_SAY_IT:
        return Marked(NO_WIN, not theory.is_winning(position))
    move = notation.read_move(position, text)
    return Marked(notation.format_move(move), theory.is_lost(theory.play(position, move)))


def reasons(task: Task, answer: str) -> Judgement | Analysis:
    if answer == NO_WIN:
        return explain(task.game, task.position)
    return judge_move(task.game, task.position, answer)
