"""The table of games, and finding a game by its key, set, code or rule.

A new game is one row below, and a file here unless it belongs to a family or is a rule.

>>> [get(text).key for text in ("Kayles", "4, 1, 3", ".137", "N → n−1;n-2")]
['kayles', '1,3,4', '0.137', 'n -> n-1; n-2']
"""

import re
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

from solver.core.text import Code, InputError, NotationError, Text, _, quoted
from solver.games import (
    chomp,
    coins,
    corners,
    cram,
    deque,
    domineering,
    graph,
    hackenbush,
    kinds,
    misere,
    mixed,
    moore,
    nim,
    octal,
    ruled,
    staircase,
    subtraction,
    theorems,
    tictactoe,
    wythoff,
)
from solver.games.ruleset import AnyRuleset
from solver.impartial import amounts, grundy
from solver.language.checker import is_a_plain_rule
from solver.language.parser import MAX_TYPED, parse
from solver.language.spelling import key_of

SET_EXAMPLE, CODE_EXAMPLE, RULE_EXAMPLE = "1,3,4", "0.137", "n -> n-1; n-3"
FORMS = {
    SET_EXAMPLE: _("Your own amounts"),
    CODE_EXAMPLE: _("An octal code"),
    RULE_EXAMPLE: _("Your own rule"),
}
"""An example of each way to state a game."""

JUDGES_GAMES = {
    "parigame": """
        cases T
        read n in 1..500
        read a[n][n] in 1..10^9
        start (n-1, n-1)
        r, c -> (r-1, c) if sum(a[r][:c+1])%2 == 0
        (r, c-1) if sum(row[c] for row in a[:r+1])%2 == 0
        [] if r == 0 and sum(a[0][:c+1])%2 == 0 or c == 0 and sum(row[0] for row in a[:r+1])%2 == 0
        say YES | NO""",
    "cses-another": """
        cases T
        read n in 1..2*10^5
        read a[n] in 1..10^9
        start a
        p -> [p[i] - (i in s) for i in range(len(p))] for s in subsets([i for i in range(len(p)) if p[i]])""",
}
"""By the key of their judge format, the games that are no other game in disguise."""

_PLAIN_KEY = re.compile(r"\w+(,\w+){0,3} -> .*")
_NOT_PLAIN = re.compile(r"\b(gain|as|turn|win|lose|draw|stuck|loops|say|print)\b")


def get(text: str) -> AnyRuleset:
    """A ruleset's `key` is the one spelling of its text. Finding a game never runs its rule."""
    if _is_a_description(text):
        return _described(text.strip())
    bare = text.strip(" \n\r\t`\"'“”‘’\u200b\ufeff").lower()
    if bare in JUDGES_GAMES:
        return get(JUDGES_GAMES[bare])
    return RULESETS.get(bare) or _BY_NAME.get(_letters(bare)) or _stated(_key_of(bare))


def known(key: str) -> AnyRuleset:
    """The same for a key that `get` has given. A plain rule is not read again until it is needed."""
    if key in RULESETS:
        return RULESETS[key]
    return _stated(key) if _PLAIN_KEY.fullmatch(key) and not _NOT_PLAIN.search(key) else get(key)


def _is_a_description(text: str) -> bool:
    start = text[:MAX_TYPED].lower()
    return bool(ruled.ARROW.search(start) or re.search(r"=>|\b(for|if|read)\b|[a-z]\s*[-+*/]\s*[0-9]", start))


@lru_cache(maxsize=128)
def _described(text: str) -> AnyRuleset:
    description = parse(text)
    key = key_of(description)
    if is_a_plain_rule(description):
        return _stated(key)
    from solver.games import described  # which no other game needs

    return described.ruleset(description) if text == key else _described(key)


def _letters(name: str) -> str:
    return re.sub(r"[\s_'’-]+", "", name[:60].lower()).replace("è", "e")


@lru_cache(maxsize=1024)
def _key_of(text: str) -> str:
    if re.fullmatch(r"0[0-7]+", text):
        raise NotationError(_("An octal code needs its point: did you mean {code}?", code=f"0.{text[1:33]}"))
    if re.fullmatch(r"[0-9]*\.[0-9]*", text):
        return grundy.format_code(grundy.parse_code(text))
    if re.match(r"[\s({\[]*[0-9]", text):
        return amounts.written(amounts.parse(text))
    raise InputError(
        _(
            "There is no game {name}. Choose from: {choices}. Or give a set such as {amounts}, an octal code such "
            "as {code}, or a rule such as {rule}.",
            name=quoted(text),
            choices=", ".join(RULESETS),
            amounts=Code(SET_EXAMPLE),
            code=Code(CODE_EXAMPLE),
            rule=Code(RULE_EXAMPLE),
        )
    )


@lru_cache(maxsize=32)
def _stated(key: str) -> AnyRuleset:
    if "->" in key:
        return ruled.ruleset(key)
    if re.match(r"[04]\.[0-7]", key):
        return octal.ruleset(key, key, _("Octal game {code}", code=key))
    return subtraction.for_set(amounts.parse(key))


def games_in(ruleset: AnyRuleset, position: Any) -> list[tuple[AnyRuleset, Any]]:
    """The game itself, and in a sum each of its games, with their positions."""
    terms = position if ruleset.key == mixed.KEY else ()
    return [(ruleset, position), *((term.ruleset, term.position) for term in terms)]


def regrouped(ruleset: AnyRuleset, position: Any) -> list[tuple[AnyRuleset, Any]]:
    """A sum's terms of one game as one position of that game, where its positions are lists."""
    lists: dict[str, tuple[Any, ...]] = {}
    for term, parts in games_in(ruleset, position)[1:]:
        if term.listing and not isinstance(term.kind, kinds.Stairs):
            lists[term.key] = (*lists.get(term.key, ()), *term.listing.parts(parts))
    listings = {key: get(key).listing for key in lists}
    return [(get(key), listing.position(lists[key])) for key, listing in listings.items() if listing]


def rules_in(ruleset: AnyRuleset, position: object) -> list[Text]:
    """All that a player has to know."""
    inner = {one.key: one for one, _position in games_in(ruleset, position)[1:]}.values()
    return [
        ruleset.how_to_play,
        *(_("⚠️ {warning}", warning=note) for one in (ruleset, *inner) for note in one.notes()),
        *(_("{game}: {rules}", game=one.name, rules=one.how_to_move or one.how_to_play) for one in inner),
    ]


class Idea(NamedTuple):
    name: Text
    games: tuple[AnyRuleset, ...]


_KAYLES = _("Knock down one pin, or two that stand side by side. Whoever cannot move loses.")
_DAWSON = _("Knock down two pins that stand side by side. Whoever cannot move loses.")
_SQUARES = _("Take a square number of sticks, 1, 4, 9 and so on, from one heap. Whoever cannot move loses.")

IDEAS = (
    Idea(
        _("Taking"),
        (
            nim.RULESET,
            misere.RULESET,
            staircase.RULESET,
            subtraction.RULESET,
            ruled.ruleset("n -> n-k*k for k in 1..isqrt(n)", "squares", _("Subtract a square"), _SQUARES),
            theorems.FIBONACCI,
            moore.RULESET,
        ),
    ),
    Idea(
        _("Splitting"),
        (
            replace(octal.ruleset("kayles", "0.77", _("Kayles"), _KAYLES), sample=octal.short_rows),
            octal.ruleset("dawson", "0.07", _("Dawson's Kayles"), _DAWSON),
            theorems.GRUNDYS_GAME,
        ),
    ),
    Idea(_("Two numbers"), (wythoff.RULESET, theorems.EUCLID)),
    Idea(_("Turning coins"), (coins.TURTLES, coins.MOCK_TURTLES, coins.RULER, corners.RULESET)),
    Idea(_("Boards"), (cram.RULESET, chomp.RULESET, hackenbush.RULESET, graph.RULESET)),
    Idea(_("Scores, draws and sides"), (deque.RULESET, tictactoe.RULESET, domineering.RULESET)),
    Idea(_("Several at once"), (mixed.ruleset(get),)),
)
RULESETS = {ruleset.key: ruleset for idea in IDEAS for ruleset in idea.games}
_BY_NAME = {
    _letters(name): ruleset for ruleset in RULESETS.values() for name in (ruleset.key, str(ruleset.name))
}
