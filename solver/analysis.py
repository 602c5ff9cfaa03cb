"""Verdicts on positions and the reasons for moves, for any ruleset."""

from dataclasses import dataclass

from solver import games
from solver.explanation import Change, Recommendation, Sentence, Step, XorTable
from solver.games.ruleset import M, P, Ruleset
from solver.text import Text, _


@dataclass(frozen=True)
class Analysis:
    game: str
    position: str
    winning: bool
    """Whether the player to move wins with best play."""
    move: str | None
    after: str | None
    steps: tuple[Step, ...]

    @property
    def verdict(self) -> Text:
        return _("The player to move wins.") if self.winning else _("The player to move loses.")

    @property
    def reasons(self) -> tuple[Step, ...]:
        """The steps without the move that they lead to."""
        return tuple(step for step in self.steps if not isinstance(step, Recommendation))


def analyze(game: str, position: str) -> Analysis:
    ruleset = games.get(game)
    return analyze_position(ruleset, ruleset.notation.parse_position(position))


def analyze_position(ruleset: Ruleset[P, M], position: P) -> Analysis:
    move = ruleset.theory.winning_move(position)
    steps = list(ruleset.theory.reduction(position))
    table = ruleset.theory.table(position)
    if table:
        steps.append(table)
    steps.append(Sentence(_conclusion(ruleset, position, table)))
    notation = ruleset.notation.format_position(position)
    if move is None:
        return Analysis(ruleset.key, notation, ruleset.theory.is_winning(position), None, None, tuple(steps))
    steps.append(Recommendation(ruleset.notation.format_move(move), ruleset.notation.describe(move)))
    after = ruleset.notation.format_position(ruleset.theory.play(position, move))
    return Analysis(ruleset.key, notation, True, ruleset.notation.format_move(move), after, tuple(steps))


def explain_move(game: str, position: str, move: str) -> tuple[Step, ...]:
    """What a move did: the tables before and after it, and what they mean."""
    ruleset = games.get(game)
    before = ruleset.notation.parse_position(position)
    after = ruleset.theory.play(before, ruleset.notation.parse_move(move))
    old, new = ruleset.theory.table(before), ruleset.theory.table(after)
    steps: list[Step] = [Change(old, new)] if old and new else []
    exception = ruleset.theory.exception(before) or ruleset.theory.exception(after)
    if exception:
        steps.append(Sentence(exception))
    elif old and new:
        steps.append(Sentence(_effect(old.total, new.total)))
    return tuple(steps)


def _conclusion(ruleset: Ruleset[P, M], position: P, table: XorTable | None) -> Text:
    if ruleset.theory.is_over(position):
        if ruleset.theory.last_move_wins:
            return _("No move is left, so the player to move has lost.")
        return _("No move is left: the other player took the last stick and lost.")
    if exception := ruleset.theory.exception(position):
        return exception
    assert table, "a ruleset with no table must give its exception"
    if table.total == 0:
        return _("The nim-sum is 0: every column is even. Any move makes one odd, and the opponent mends it.")
    column = 1 << table.total.bit_length() - 1
    label, value = next(row for row in table.rows if row[1] & column)
    return _(
        "The nim-sum is {total}, not 0. The marked column is the highest odd one, and {label} has a 1 there: "
        "turning its {value} into {value} ⊕ {total} = {target} makes every column even.",
        total=table.total,
        label=label,
        value=value,
        target=value ^ table.total,
    )


def _effect(before: int, after: int) -> Text:
    if after == 0:
        return _("The nim-sum was {total}. The move evens every column, leaving 0.", total=before)
    if before == 0:
        return _("The nim-sum was 0, so no move could win. Now it is {total}.", total=after)
    return _(
        "The nim-sum went from {before} to {after}. A winning move leaves 0.", before=before, after=after
    )
