"""Starts for games that a user can state: a set, an octal code or a rule."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from random import Random

from bot.boards.starts import classic
from bot.boards.starts.kind import Starts, past_limits
from solver.core.budget import AllowanceSpent
from solver.core.sampling import draw
from solver.core.text import InputError, TooLarge, _
from solver.games import kinds, octal, ruled, subtraction, theorems
from solver.games.ruled_samples import Sampler, numbers_of
from solver.games.ruleset import AnyRuleset
from solver.games.searched import Parts
from solver.games.subtraction import SetPosition
from solver.impartial.amounts import Amounts
from solver.solving.walk import USUAL, Budget

_MAX_PARTS, _MAX_NUMBER = 100, 999_999
_MAX_LISTING, _MAX_SPELLED = 12_000, 36
"""The steps that it takes to list a position's moves, and the characters of what one leaves."""
_MATCH_BUDGET = Budget(USUAL.steps // 4, USUAL.depth)
_GOOD_LENGTH = range(5, 13)


def for_set(kind: kinds.HeapsOfASet) -> Starts[SetPosition]:
    if (amounts := kind.amounts) is None:
        return replace(classic.SUBTRACTION, for_match_like=lambda old, rng: _heaps_for(old.amounts, rng))
    return replace(classic.SUBTRACTION, for_match=partial(_heaps_for, amounts))


def _heaps_for(amounts: Amounts, rng: Random) -> SetPosition:
    if amounts[0] > classic.MAX_SET_HEAP // 8:
        raise TooLarge(_("Those amounts are too large for a random start. Give a position."))
    return draw(
        lambda: subtraction.random_heaps(amounts, rng, rng.randint(2, 3), 4),
        lambda start: sum(start.heaps) >= 4 * subtraction.usual_amount(amounts),
    )


def for_code(ruleset: AnyRuleset, kind: kinds.Pins) -> Starts[Sequence[int]]:
    starts = classic.PINS
    if ruleset.key == "kayles":
        return starts
    if kind.digits[0]:  # a row can split without losing a pin
        starts = replace(starts, fits=lambda rows: sum(rows) <= 23, limits=_("up to 23 pins"))

    def for_match(rng: Random) -> Sequence[int]:
        least = octal.fewest_pins(kind.digits)
        return draw(
            lambda: octal.random_rows(
                kind.digits, rng, rng.randint(1 if least > 8 else 2, 3), 5 + 3 * min(least, 5)
            ),
            starts.fits,
        )

    return replace(starts, for_match=for_match)


def for_rule(ruleset: AnyRuleset, kind: kinds.Parts) -> Starts[Parts]:
    limits = _(
        "up to {parts} parts at any time, numbers below a million, and a few thousand moves to choose from",
        parts=_MAX_PARTS,
    )

    sampler = Sampler(kind.search, ruleset.rules, kind.numbers)

    def fits(parts: Parts) -> bool:
        return len(parts) <= _MAX_PARTS and all(max(numbers_of(part)) <= _MAX_NUMBER for part in parts)

    def vet(parts: Parts) -> None:
        try:
            extent = kind.search.extent(parts, _MATCH_BUDGET, lambda leaves: len(ruled.spelled(leaves)))
        except AllowanceSpent:
            raise
        except TooLarge:
            raise InputError(
                _("That takes too long to search for a match. Try smaller numbers, or use /analyze.")
            ) from None
        too_many = extent.parts > _MAX_PARTS or extent.steps > _MAX_LISTING
        if extent.option > _MAX_SPELLED:
            raise InputError(
                _(
                    "A move there splits a part into too many to fit on a button: {n} characters, "
                    "where {limit} fit. Try smaller numbers, or use /analyze.",
                    n=extent.option,
                    limit=_MAX_SPELLED,
                )
            )
        if too_many or not all(fits((part,)) for part in extent.reached):
            raise past_limits(limits)

    def for_match(rng: Random) -> Parts:
        tried: dict[Parts, int] = {}
        for _try in range(10):
            parts = sampler.live_parts(rng, rng.randint(2, 3), sampler.scale * 5 // 4)
            tried[parts] = sampler.random_length(rng, parts)
            if tried[parts] in _GOOD_LENGTH and len(set(parts)) == len(parts):
                return parts
        return min(tried, key=lambda parts: abs(tried[parts] - _GOOD_LENGTH.start))

    return Starts(
        fits=fits,
        vet=vet,
        limits=limits,
        for_match=for_match,
    )


def for_fibonacci(ruleset: AnyRuleset, kind: kinds.Parts) -> Starts[Parts]:
    return replace(
        for_rule(ruleset, kind),
        for_match=lambda rng: (
            theorems.fresh_heaps(rng, 1, 22) if rng.random() < 0.2 else theorems.fresh_heaps(rng, 2, 14)
        ),
    )
