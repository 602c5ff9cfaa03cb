"""Starts for a sum of different games."""

from collections.abc import Callable
from random import Random
from typing import Any

from bot.boards.starts.kind import Starts
from solver.core.text import _
from solver.games.mixed import Term, Terms
from solver.games.ruleset import AnyRuleset

_MAX_GAMES = 4


def for_sum(starts_of: Callable[[AnyRuleset], Starts[Any]]) -> Starts[Terms]:
    def vet(terms: Terms) -> None:
        for term in terms:
            if vet_term := starts_of(term.ruleset).vet:
                vet_term(term.position)

    def fits(term: Term) -> bool:
        return starts_of(term.ruleset).fits(term.position) and not term.ruleset.rules.can_circle(
            term.position
        )

    def afresh(term: Term, rng: Random) -> Term:
        starts = starts_of(term.ruleset)
        if starts.for_match_like:
            return term.at(starts.for_match_like(term.position, rng))
        return term.at(starts.for_match(rng) if starts.for_match else term.ruleset.sample(rng, 0))

    return Starts(
        fits=lambda terms: len(terms) <= _MAX_GAMES and all(map(fits, terms)),
        vet=vet,
        limits=_("up to {n} games, each within its own limits", n=_MAX_GAMES),
        for_match_like=lambda terms, rng: tuple(afresh(term, rng) for term in terms),
    )
