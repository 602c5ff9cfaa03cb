"""Octal games such as Kayles: take-and-break games on rows of pins. An empty row is dropped, so the letters move up.

>>> kayles = ruleset("kayles", "0.77", _("Kayles"))
>>> kayles.rules.play((5, 3), kayles.notation.parse_move("A 2-3"))
(1, 2, 3)
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from random import Random
from typing import NamedTuple

from solver.core import notation
from solver.core.explanation import Step
from solver.core.notation import letter
from solver.core.text import IllegalMove, InputError, Text, _
from solver.core.writing import Notation
from solver.games import kinds
from solver.games.ruleset import Listing, Ruleset
from solver.impartial import grundy, sums, take_and_break
from solver.impartial.charts import Chart
from solver.impartial.grundy import LEAVES_NOTHING, LEAVES_ONE, LEAVES_TWO
from solver.impartial.sprague_grundy import SpragueGrundy
from solver.impartial.sums import Arrangement, Commentary
from solver.impartial.take_and_break import Cut, TakeAndBreak

Rows = tuple[int, ...]

_TABLE_SIZES = (255, 2000, 8000)
_SPLITS = _("A move that splits a row leaves two rows, worth the nim-sum of their values.")


class Knock(NamedTuple):
    row: int
    pins: Cut


def format_pins(pins: Cut) -> str:
    if pins.first > pins.last:
        return f"{pins.last}|{pins.first}"
    return str(pins.first) if pins.first == pins.last else f"{pins.first}-{pins.last}"


def _parse_knock(text: str) -> Knock:
    if "|" in text:
        row, (left, right) = notation.lettered(text.replace("|", " "), "A 2|3", counts=(2,))
        if right != left + 1:
            raise notation.not_a_move(text, "A 2|3")
        return Knock(row, Cut(right, left))
    head, dash, tail = text.replace("–", "-").rpartition("-")
    spaced = f"{head} {tail}" if dash and head.rstrip()[-1:].isdigit() else text
    row, pins = notation.lettered(spaced, "A 2-3", counts=(1, 2))
    return Knock(row, Cut(min(pins), max(pins)))


def _describe_knock(rows: Rows, move: Knock) -> Text:
    (first, last), pins = move.pins, rows[move.row]
    left = " + ".join(str(size) for size in (first - 1, pins - last) if size)
    if not left:
        return _("knock down a whole row of {pins}", pins=pins)
    if first > last:
        return _("split a row of {pins} into {left}", pins=pins, left=left)
    return _("knock down {n} of a row of {pins}, leaving {left}", n=last - first + 1, pins=pins, left=left)


_ROWS = Notation[Rows, Knock](
    example="5 3",
    parse_position=lambda text: tuple(filter(None, notation.parts(text, "5 3"))),
    format_position=lambda rows: notation.spaced(rows) or "0",
    parse_move=_parse_knock,
    format_move=lambda move: f"{letter(move.row)} {format_pins(move.pins)}",
    describe=_describe_knock,
)


def _either(amounts: Sequence[int]) -> Text | int:
    if len(amounts) < 2:
        return amounts[0] if amounts else _("none")
    return _("{a} or {b}", a=", ".join(map(str, amounts[:-1])), b=amounts[-1])


def _rules_in_words(digits: Mapping[int, int]) -> Text:
    if set(digits.values()) == {LEAVES_NOTHING | LEAVES_ONE | LEAVES_TWO}:
        return _(
            "Knock down pins that stand side by side, {amounts} at a time. Whoever cannot move loses.",
            amounts=_either(list(digits)),
        )
    whole, end, middle = (
        _either([amount for amount in digits if amount and digits[amount] & bit])
        for bit in (LEAVES_NOTHING, LEAVES_ONE, LEAVES_TWO)
    )
    words = _(
        "Knock down neighbouring pins. How many may fall as a whole row: {whole}; from one end of a longer row: "
        "{end}; from its middle: {middle}. Whoever cannot move loses.",
        whole=whole,
        end=end,
        middle=middle,
    )
    return _("A row may be split in two with no pin falling. {rules}", rules=words) if 0 in digits else words


@lru_cache(maxsize=16)
def _rule(code: str, limit: int, further: int = 0) -> TakeAndBreak:
    digits = grundy.parse_code(code)
    return TakeAndBreak(_by_amount(digits), lambda: grundy.octal_table(digits, limit, further=further))


def _by_amount(digits: Sequence[int]) -> dict[int, int]:
    return {amount: digit for amount, digit in enumerate(digits) if digit}


def _rule_for(code: str, rows: Rows) -> TakeAndBreak:
    """A code may have no period, so its table goes little further than it has to."""
    longest = max(rows, default=0)
    if longest > grundy.OCTAL_HEAPS:
        return _rule(code, grundy.OCTAL_HEAPS, grundy.FURTHER_STEPS)
    return _rule(code, next((limit for limit in _TABLE_SIZES if longest <= limit), grundy.OCTAL_HEAPS))


def fewest_pins(digits: Sequence[int]) -> int:
    """In a row that has a move."""
    if not any(digits):
        raise InputError(_("That code allows no move at all."))
    return max(1, next(amount for amount, digit in enumerate(digits) if digit))


def random_rows(digits: Sequence[int], rng: Random, count: int, spread: int) -> Rows:
    least = fewest_pins(digits)
    return tuple(rng.randint(least, least + spread) for _row in range(count))


def short_rows(rng: Random, size: int) -> Rows:
    return tuple(rng.sample(range(2, 8 + size), 2 + size // 3))


def ruleset(key: str, code: str, name: Text, rules: Text | None = None) -> Ruleset[Rows, Knock]:
    """`rules` may say it better than the words made from the code."""
    digits = grundy.parse_code(code)
    moving = _rule(code, _TABLE_SIZES[0])
    words = rules or _rules_in_words(moving.digits)

    def check(pins: int, move: Knock) -> None:
        first, last = move.pins
        if first < 1 or last > pins:
            raise IllegalMove(_("The pins of row {row} run from 1 to {n}.", row=letter(move.row), n=pins))
        if first - 1 not in moving.lefts(pins, last - first + 1):
            raise IllegalMove(_("That move is not allowed. {rules}", rules=words))

    def reduction(rows: Rows) -> list[Step]:
        rule = _rule_for(code, rows)
        return take_and_break.reduction(
            rule.table, rows, rule.option_values, *([_SPLITS] if rule.breaks else [])
        )

    def last_step(rows: Rows, move: Knock) -> list[Step]:
        rule, pins = _rule_for(code, rows), rows[move.row]
        return take_and_break.last_step(rule.table, pins, rule.component.result(pins, move.pins))

    row: Arrangement[Rows, Knock, int, Cut] = sums.in_a_row(Knock, check)
    arrangement = replace(row, locate=lambda rows, move: row.locate(rows or (0,), move))
    commentary = Commentary[Rows, Knock, int](size=str, reduction=reduction, last_step=last_step)
    game = sums.sum_of(lambda rows: _rule_for(code, rows).component, arrangement, commentary)
    # A long row's table counts its own steps.
    nimbers = replace(game.nimbers, cost=lambda rows: int(max(rows, default=0) > _TABLE_SIZES[0]))
    chart = Chart(
        names=("n",),
        options=lambda pins: _rule_for(code, (pins,)).component.worked_options(pins),
        tabulate=lambda upto, effort: grundy.octal_table(
            digits,
            effort.octal_heaps if upto is None else upto,
            effort.progress,
            effort.octal_steps if upto is None else 0,
        ),
    )
    return Ruleset(
        key=key,
        name=name,
        how_to_play=words,
        kind=kinds.Pins(tuple(digits)),
        sample=lambda rng, size: random_rows(digits, rng, 2 + size // 4, 10 + 2 * size),
        family=lambda _rows: grundy.format_code(digits),
        listing=Listing(position=lambda rows: tuple(filter(None, rows))),
        notation=_ROWS,
        rules=game.rules,
        solver=SpragueGrundy(game.rules, nimbers),
        nimbers=nimbers,
        symmetry=game.symmetry,
        chart=chart,
    )
