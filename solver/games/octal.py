"""Octal games such as Kayles: take-and-break games on rows of pins. An empty row is dropped, so the letters move up.

>>> kayles = ruleset("kayles", "0.77", _("Kayles"))
>>> kayles.theory.play((5, 3), kayles.notation.parse_move("A 2-3"))
(1, 2, 3)
"""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from solver import grundy, notation
from solver.games import sums
from solver.games.ruleset import Notation, Ruleset
from solver.games.sums import Layout, Telling
from solver.games.take_and_break import Cut, Rule
from solver.grundy import LEAVES_NOTHING, LEAVES_ONE, LEAVES_TWO
from solver.notation import letter
from solver.text import IllegalMove, Text, _

Rows = tuple[int, ...]


class Knock(NamedTuple):
    row: int
    pins: Cut


def format_pins(pins: Cut) -> str:
    return str(pins.first) if pins.first == pins.last else f"{pins.first}-{pins.last}"


def _parse_knock(text: str) -> Knock:
    head, dash, tail = text.replace("–", "-").rpartition("-")
    spaced = f"{head} {tail}" if dash and head.rstrip()[-1:].isdigit() else text
    row, pins = notation.lettered(spaced, "A 2-3", counts=(1, 2))
    return Knock(row, Cut(min(pins), max(pins)))


def _describe_knock(move: Knock) -> Text:
    (first, last), row = move.pins, letter(move.row)
    if first == last:
        return _("knock down pin {pin} of row {row}", pin=first, row=row)
    if first + 1 == last:
        return _("knock down pins {first} and {last} of row {row}", first=first, last=last, row=row)
    return _("knock down pins {first} to {last} of row {row}", first=first, last=last, row=row)


_ROWS = Notation[Rows, Knock](
    example="5 3",
    parse_position=lambda text: tuple(filter(None, notation.parts(text, "5 3"))),
    format_position=lambda rows: notation.spaced(rows) or "0",
    parse_move=_parse_knock,
    format_move=lambda move: f"{letter(move.row)} {format_pins(move.pins)}",
    describe=_describe_knock,
)


def _rules_in_words(digits: Mapping[int, int], code: str) -> Text:
    if set(digits.values()) == {LEAVES_NOTHING | LEAVES_ONE | LEAVES_TWO}:
        return _(
            "Knock down pins that stand side by side, {amounts} at a time. Whoever cannot move loses.",
            amounts="/".join(map(str, digits)),
        )
    return _(
        "Knock down neighbouring pins as the octal code {code} allows. Whoever cannot move loses.", code=code
    )


def ruleset(key: str, code: str, name: Text, rules: Text | None = None) -> Ruleset[Rows, Knock]:
    """For a code that begins with 0. `rules` may say it better than the words made from the code."""
    digits = {amount: digit for amount, digit in enumerate(grundy.parse_code(code)) if digit}
    rule, words = Rule(digits, lambda: grundy.table(code)), rules or _rules_in_words(digits, code)

    def check(pins: int, move: Knock) -> None:
        first, last = move.pins
        if not 1 <= first <= last <= pins:
            raise IllegalMove(_("The pins of row {row} run from 1 to {n}.", row=letter(move.row), n=pins))
        if first - 1 not in rule.lefts(pins, last - first + 1):
            raise IllegalMove(words)

    row: Layout[Rows, Knock, int, Cut] = sums.in_a_row(Knock, check)
    layout = replace(
        row, locate=lambda rows, move: row.locate(rows or (0,), move), setting=lambda _rows: code
    )
    telling = Telling[Rows, Knock, int](
        size=str,
        reduction=rule.reduction,
        last_step=lambda rows, move: rule.last_step(rows[move.row], move.pins),
    )
    theory = sums.theory(lambda _rows: rule.component, layout, telling)
    return Ruleset(key=key, name=name, rules=words, shape="pins", notation=_ROWS, theory=theory)
