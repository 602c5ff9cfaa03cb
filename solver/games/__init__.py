"""The table of games. A new game is one file here and one row below."""

from solver.games import corners, cram, kayles, misere, nim, staircase, subtraction, wythoff
from solver.ruleset import AnyRuleset
from solver.text import InputError, _, quoted

_TABLE: tuple[AnyRuleset, ...] = (
    nim.RULESET,
    misere.RULESET,
    corners.RULESET,
    subtraction.RULESET,
    staircase.RULESET,
    kayles.RULESET,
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
