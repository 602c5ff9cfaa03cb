"""The table of games. A new game is one row below, and a file here unless it belongs to a family."""

from solver.games import corners, cram, misere, nim, octal, staircase, subtraction, wythoff
from solver.games.ruleset import AnyRuleset
from solver.text import InputError, _, quoted

_KAYLES_RULES = _(
    "Knock down one pin, or two that stand side by side. Whoever knocks down the last pin wins."
)

_TABLE: tuple[AnyRuleset, ...] = (
    nim.RULESET,
    misere.RULESET,
    corners.RULESET,
    subtraction.RULESET,
    staircase.RULESET,
    octal.ruleset("kayles", "0.77", _("Kayles"), _KAYLES_RULES),
    wythoff.RULESET,
    cram.RULESET,
)
RULESETS = {ruleset.key: ruleset for ruleset in _TABLE}


def get(key: str) -> AnyRuleset:
    try:
        return RULESETS[key.strip().lower()]
    except KeyError:
        raise InputError(
            _(
                "There is no game {name}. Choose from: {choices}.",
                name=quoted(key),
                choices=", ".join(RULESETS),
            )
        ) from None
