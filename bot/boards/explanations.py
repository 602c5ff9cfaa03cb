"""An explanation as the blocks of a card. Tables are drawn where they fit, and keep their text as alt text."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby

from bot.boards import queens, sheets, tables
from bot.boards.canvas import Canvas
from bot.core.cards import MAX_ALT, Block, File, Picture, fenced, lines, small
from bot.core.language import Voice
from bot.core.steps import Unit
from solver.core.explanation import (
    FOLDED,
    Change,
    Legend,
    Matrix,
    MoveTable,
    Recommendation,
    Sentence,
    Step,
    ValueMap,
    XorTable,
)
from solver.core.text import _, plural
from solver.explaining import plain_text

_Drawable = XorTable | Change | ValueMap | Matrix | MoveTable
_LEAD_HEADINGS = _("Move · gain − opponent's lead = lead")
_OUTCOME_HEADINGS = _("Move · ✓ wins, = draws, ✗ loses · moves to the end")
_MOST_UNITS, _LONGEST_UNIT = 40, 1200


def _in_words(say: Voice, steps: Sequence[Step]) -> str:
    def words(run: list[Step]) -> str:
        if legends := [say(step.text) for step in run if isinstance(step, Legend)]:
            return "-# " + " ".join(legends)
        return plain_text.render(run, say, fenced, plain_text.PHONE_WIDTH)

    return lines(*(words(list(run)) for _kind, run in groupby(steps, lambda step: isinstance(step, Legend))))


@lru_cache(maxsize=128)
def _table_in_words(say: Voice, step: _Drawable) -> str:
    return _in_words(say, [step])


def _canvas(step: _Drawable) -> Canvas | None:
    match step:
        case ValueMap():
            return queens.draw_values(step)
        case Matrix():
            return sheets.draw_matrix(step) if sheets.can_draw(step) else None
        case MoveTable():
            return sheets.draw_moves(step) if sheets.can_draw(step) else None
    return tables.draw(step) if tables.can_draw(step) else None


@lru_cache(maxsize=128)
def _drawn(say: Voice, step: _Drawable) -> Sequence[Block]:
    """With the words that a picture cannot hold. A card keeps its table through the taps of the next move."""
    alt = plain_text.render([step], say.plain)
    if len(alt) > MAX_ALT or not (canvas := _canvas(step)):
        return []
    picture = Picture(canvas.png(), alt, _table_in_words(say, step))
    if not isinstance(step, MoveTable):
        return [picture]
    more = plural("{n} more move is left out.", "{n} more moves are left out.", step.left_out)
    headings = _LEAD_HEADINGS if step.has_scores else _OUTCOME_HEADINGS
    return [small(say(headings)), picture, small(say(more)) if step.left_out else ""]


def _folded(steps: Sequence[Step]) -> Iterator[Step]:
    for step in steps:
        short = step
        if isinstance(step, XorTable):
            short = step.folded()
        elif isinstance(step, Change):
            short = Change(step.before.folded(), step.after.folded())
        yield short
        if short != step:
            yield Legend(_("The row {dots} stands for the parts worth 0.", dots=FOLDED))


def _length_in_words(say: Voice, steps: Sequence[Step]) -> int:
    others = _in_words(say, [step for step in steps if not isinstance(step, _Drawable)])
    return len(others) + sum(
        len(_table_in_words(say, step)) + 1 for step in steps if isinstance(step, _Drawable)
    )


def steps_blocks(say: Voice, steps: Sequence[Step], room: int = 3000) -> list[Block]:
    """At most `room` characters, even with its pictures turned to words. A longer one is attached whole, never cut."""
    steps = list(_folded(steps))
    if _length_in_words(say, steps) > room:
        ending = _in_words(say, [step for step in steps[-3:] if isinstance(step, Sentence | Recommendation)])
        attached = say(_("The full explanation is too long for a message, so it is attached."))
        whole = File("explanation.txt", plain_text.render(steps, say.plain).encode())
        return [lines(ending, f"-# {attached}"), whole]
    blocks: list[Block] = []
    prose: list[Step] = []
    for step in steps:
        if isinstance(step, _Drawable) and (drawn := _drawn(say, step)):
            blocks += [_in_words(say, prose), *drawn]
            prose = []
        else:
            prose.append(step)
    return [block for block in (*blocks, _in_words(say, prose)) if block]


def steps_units(say: Voice, steps: Sequence[Step]) -> list[Unit]:
    """For pages. A sentence that announces a table stays with it, and so does a legend."""
    groups: list[list[Step]] = []
    for step in steps:
        before = groups[-1][-1] if groups else None
        is_announced = isinstance(before, Sentence) and before.text.template.endswith(":")
        if before and (is_announced or isinstance(step, Legend)):
            groups[-1].append(step)
        else:
            groups.append([step])
    if len(groups) > _MOST_UNITS or any(
        _length_in_words(say, list(_folded(group))) > _LONGEST_UNIT for group in groups
    ):
        return [steps_blocks(say, steps, _LONGEST_UNIT)]
    return [steps_blocks(say, group) for group in groups]
