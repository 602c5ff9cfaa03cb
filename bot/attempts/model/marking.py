"""Whether an answer is right, and why. Any best move is; in a lost position, only saying that there is none."""

from typing import NamedTuple

from bot.analysis.model import Judgement, is_right, judge_move
from bot.attempts.model.tasks import Task
from bot.core.names import unaccented
from solver.core.rules import Payoff
from solver.core.text import InputError, _
from solver.explaining.analysis import Analysis, explain

NO_WIN = "none"
NO_WINNING_MOVE = _("No winning move")
_WAYS_TO_SAY_IT = {
    *(NO_WIN, "no", "nomove", "nowin", "nowinningmove", "lost", "lose", "loss", "everymoveloses"),
    *("khong", "ko", "khongco", "khongconuocthang", "thua", "nuocnaocungthua"),
}


class Marked(NamedTuple):
    answer: str
    """A move in standard notation, or `NO_WIN`."""
    is_right: bool


def mark(task: Task, text: str) -> Marked:
    """What is no legal move is refused, and so does not count as an answer."""
    ruleset, position = task.ruleset, task.parsed
    if "".join(filter(str.isalnum, unaccented(text[:60]))) in _WAYS_TO_SAY_IT:
        if ruleset.rules.payoff is Payoff.SCORE:
            raise InputError(
                _("With scores some move is always best, even for whoever is behind. Give a move.")
            )
        return Marked(NO_WIN, ruleset.solver.is_hopeless(position))
    move = ruleset.notation.read_move(position, text)
    return Marked(ruleset.notation.format_move(move), is_right(ruleset, position, move))


def reasons(task: Task, answer: str) -> Judgement | Analysis:
    if answer == NO_WIN:
        return explain(task.game, task.position)
    return judge_move(task.game, task.position, answer)
