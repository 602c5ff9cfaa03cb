"""A sum of different games: a move in any one of them; whoever cannot move in any loses.

By the Sprague–Grundy theorem the games stand in one table, as if they were Nim heaps.
"""

import re
from collections import Counter
from collections.abc import Callable, Hashable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import accumulate, pairwise
from random import Random
from typing import Any

from solver.core import notation
from solver.core.explanation import Sentence, Step, Working, Worth, XorTable
from solver.core.text import Code, IllegalMove, InputError, NotationError, Text, TooLarge, _, quoted
from solver.core.writing import Notation
from solver.games import kinds, ruled
from solver.games.ruleset import AnyRuleset, Ruleset
from solver.impartial import sums
from solver.impartial.sprague_grundy import MovedPart, Nimbers, SpragueGrundy
from solver.impartial.sums import Arrangement, Component

KEY = "sum"
MAX_GAMES = 8
_EXAMPLE = "nim 3 4 + kayles 5"
_MOVE = re.compile(r"[\s`(\[]*+([0-9]{1,2}+|[A-Za-z][A-Za-z-]{2,}+)(?![,-])[\s:.)]*+(.+)", re.DOTALL)
_PARTS_SHOWN = 8
_WORDS_IN_A_NAME, _WORDS_LOOKED_AT = 4, 100


@dataclass(frozen=True)
class Term:
    game: str
    position: Any
    ruleset: AnyRuleset = field(compare=False, repr=False)

    @property
    def nimbers(self) -> Nimbers[Any, Any]:
        assert self.ruleset.nimbers, "a sum holds only games that have them"
        return self.ruleset.nimbers

    @cached_property
    def table(self) -> XorTable:
        if not self.nimbers.has_table(self.position):
            raise TooLarge(
                _(
                    "A sum needs the Grundy value of each game, and that of {game} is out of reach here.",
                    game=self.ruleset.name,
                )
            )
        return self.nimbers.table(self.position)

    @property
    def written(self) -> str:
        game = f"({self.game})" if ruled.ARROW.search(self.game) else self.game
        game = f"{{{game}}}" if game.isdecimal() else game
        return f"{game} {self.ruleset.notation.format_position(self.position)}"

    def at(self, position: Any) -> "Term":
        return Term(self.game, position, self.ruleset)


Terms = tuple[Term, ...]


@dataclass(frozen=True, order=True)
class Pick:
    """A move in one of the games. It carries its notation, since only that game can write it."""

    term: int
    written: str
    move: Any = field(compare=False)


def _describe(terms: Terms, pick: Pick) -> Text:
    term = terms[pick.term]
    return _(
        "in game {n}, {what}", n=pick.term + 1, what=term.ruleset.notation.describe(term.position, pick.move)
    )


def _pick(index: int, term: Term, move: Any) -> Pick:
    return Pick(index, f"{index + 1}: {term.ruleset.notation.format_move(move)}", move)


def _depths(text: str) -> list[int]:
    return list(accumulate((sign == "(") - (sign == ")") for sign in text))


def _game_and_position(text: str, lookup: Callable[[str], AnyRuleset]) -> tuple[str, str]:
    """A rule stands in brackets, since it has spaces and perhaps a + of its own. The longest name is meant."""
    if text.startswith("(") and 0 in (depths := _depths(text)):
        return text[1 : depths.index(0)], text[depths.index(0) + 1 :]
    words = text.split(maxsplit=_WORDS_IN_A_NAME)
    for count in range(min(len(words) - 1, _WORDS_IN_A_NAME), 1, -1):
        if _is_a_name(name := " ".join(words[:count]), lookup):
            return name, " ".join(words[count:])
    game, position = (*re.split(r"(?<![,\s])\s++", text, maxsplit=1), "")[:2]
    return game, position


def _is_a_name(text: str, lookup: Callable[[str], AnyRuleset]) -> bool:
    if re.fullmatch(r"[^\W\d_]+([ '’-][^\W\d_]+)*:?", text):
        with suppress(InputError):
            return bool(lookup(text.rstrip(":")))
    return False


def _parse_term(text: str, lookup: Callable[[str], AnyRuleset]) -> Term:
    game, position = _game_and_position(text, lookup)
    if not position.strip() or (position.startswith(("->", "→")) and game.isalpha()):
        raise NotationError(
            _(
                "{term} is not a game and its position. Write a sum like {example}, with any rule in round brackets.",
                term=quoted(text),
                example=Code(_EXAMPLE),
            )
        )
    ruleset = lookup(game.rstrip(":"))
    if ruleset.key == KEY or ruleset.nimbers is None:
        raise InputError(
            _(
                "A sum can hold neither another sum nor a game that has no Grundy value: "
                "a misère game, or one with scores, draws or two sides."
            )
        )
    return Term(ruleset.key, ruleset.notation.parse_position(position), ruleset)


def _pieces(text: str) -> list[str]:
    notation.check_length(text)
    bare = text.strip(" \n\t`")
    if not bare:
        raise notation.empty(_EXAMPLE)
    cuts = [-1, *(at for at, depth in enumerate(_depths(bare)) if bare[at] == "+" and depth <= 0), len(bare)]
    if len(cuts) - 1 > MAX_GAMES:
        raise TooLarge(_("A sum may have up to {n} games.", n=MAX_GAMES))
    return [bare[start + 1 : end].strip() for start, end in pairwise(cuts)]


def _parse_position(text: str, lookup: Callable[[str], AnyRuleset]) -> Terms:
    return tuple(_parse_term(piece, lookup) for piece in _pieces(text))


def _check_plain(text: str, lookup: Callable[[str], AnyRuleset]) -> None:
    for piece in _pieces(text):
        game, position = _game_and_position(piece, lookup)
        if game.isdecimal() and not piece.startswith("("):
            raise NotationError(
                _(
                    "{term} names no game. Write {heaps} for Nim heaps, or {taking} to take {n} at a time.",
                    term=quoted(piece),
                    heaps=Code(f"nim {quoted(piece)}"),
                    taking=Code(f"{{{quoted(game)}}} {quoted(position)}"),
                    n=quoted(game),
                )
            )
        if position.strip() and (other := _another_game_in(position, game, lookup)):
            raise NotationError(_("Is a + missing before {game}?", game=quoted(other)))


def _another_game_in(position: str, game: str, lookup: Callable[[str], AnyRuleset]) -> str | None:
    """A set among heaps would be read as more heaps, without a word."""
    words = position.split()[:_WORDS_LOOKED_AT]
    for at in range(1, len(words) - 1):
        for name in (" ".join(words[at : at + count]) for count in range(_WORDS_IN_A_NAME, 0, -1)):
            if _is_a_name(name, lookup):
                return name
        if re.fullmatch(r"[04]\.[0-7]+|[0-9]+(,[0-9]+|\.\.[0-9]+)+|\{[0-9,]+\}", words[at]):
            has_lists = (
                "," in lookup(game.rstrip(":")).notation.example or "," in words[at - 1] + words[at + 1]
            )
            if not has_lists and game.lower() != "fibonacci":
                return words[at]
    return next(iter(re.findall(r"\([a-z, ]+(?:->|→)", position)), None)


def _parse_move(text: str) -> Any:
    """The game's number or key, and the rest, which only that game can read."""
    notation.check_length(text)
    if not (found := _MOVE.fullmatch(text)):
        raise NotationError(
            _("Give the game's number and then the move, like {example}.", example=Code("1: A 2"))
        )
    return found[1].lower(), found[2]


def _resolve(terms: Terms, typed: Any) -> Pick:
    which, text = typed
    named = [
        index
        for index, term in enumerate(terms)
        if which == (str(index + 1) if which.isdigit() else term.game)
    ]
    if len(named) != 1:
        raise IllegalMove(_("Say which game by its number, from 1 to {n}.", n=len(terms)))
    index = named[0]
    return _pick(index, terms[index], terms[index].ruleset.notation.read_move(terms[index].position, text))


def _with(terms: Terms, index: int, position: Any) -> Terms:
    return (*terms[:index], terms[index].at(position), *terms[index + 1 :])


def _play(terms: Terms, pick: Pick) -> Terms:
    term = terms[pick.term]
    return _with(terms, pick.term, term.ruleset.rules.play(term.position, pick.move))


def _replay(terms: Terms, pick: Pick) -> Terms:
    term = terms[pick.term]
    return _with(terms, pick.term, term.ruleset.rules.replay(term.position, pick.move))


_GAME = Component[Term, Any](
    actions=lambda term: term.ruleset.rules.moves(term.position),
    result=lambda term, move: [term.at(term.ruleset.rules.replay(term.position, move))],
    value=lambda term: term.table.total,
    move_theorem=lambda term, value: term.nimbers.moves_to(term.position, value),
    size=lambda term: term.ruleset.rules.size(term.position),
    can_fall=lambda term, change: any(worth ^ change < worth for _label, worth in term.table.rows),
)
_ARRANGEMENT = Arrangement[Terms, Pick, Term, Any](
    parts=lambda terms: terms,
    move=_pick,
    locate=lambda terms, pick: (pick.term, terms[pick.term], pick.move),
    replace=lambda terms, index, _term, left: _with(terms, index, left[0].position),
    disguise=lambda terms, rng: tuple(
        term.at(term.ruleset.symmetry.disguise(term.position, rng)) for term in sums.shuffled(terms, rng)
    ),
)


def _table(terms: Terms) -> XorTable:
    return XorTable(
        tuple((f"#{number}", term.table.total) for number, term in enumerate(terms, 1)), Worth.GRUNDY
    )


def _moved_part(terms: Terms, pick: Pick) -> MovedPart:
    return MovedPart(pick.term, f"#{pick.term + 1}", terms[pick.term].table.total, (pick.term,))


def _reduction(terms: Terms) -> list[Step]:
    theorem = _("By the Sprague–Grundy theorem, each game plays like a Nim heap of its own value G:")
    return [Sentence(theorem), Working(tuple(_value_line(*pair) for pair in enumerate(terms)))]


def _value_line(index: int, term: Term) -> str:
    values = [str(value) for _label, value in term.table.rows]
    stages = [" ⊕ ".join(values)] if 1 < len(values) <= _PARTS_SHOWN else []
    return " = ".join([f"G(#{index + 1})", *stages, str(term.table.total)])


def _last_step(terms: Terms, pick: Pick) -> list[Step]:
    term = terms[pick.term]
    after = term.at(term.ruleset.rules.replay(term.position, pick.move))
    if not after.nimbers.has_table(after.position):
        return []
    return [
        Sentence(_("After the move, that game has just that value:")),
        Working((_value_line(pick.term, after),)),
    ]


def _identity(terms: Terms) -> Hashable:
    each = (
        (term.ruleset.family_of(term.position), term.ruleset.symmetry.identity(term.position))
        for term in terms
    )
    return frozenset(Counter(each).items())


_SUM = sums.sum_of(lambda _terms: _GAME, _ARRANGEMENT)
_RULES = replace(_SUM.rules, play=_play, play_unchecked=_replay)
_NIMBERS = replace(
    _SUM.nimbers,
    table=_table,
    reduction=_reduction,
    moved_part=_moved_part,
    last_step=_last_step,
    cost=lambda terms: 1 + sum(term.ruleset.solver.cost(term.position) for term in terms),
    lists_every_move=lambda terms: all(term.nimbers.lists_every_move(term.position) for term in terms),
)

_SMALL_GAMES: list[Callable[[Random, int], str]] = [
    lambda rng, size: f"nim {notation.spaced(rng.sample(range(1, 7 + size), 2))}",
    lambda rng, size: f"kayles {rng.randint(4, 7 + size)}",
    lambda rng, size: f"{rng.choice(['1,2', '1,3,4', '2,3', '1,2,3'])} {rng.randint(5, 10 + size)}",
    lambda rng, size: f"squares {rng.randint(5, 13 + 2 * size)}",
    lambda rng, size: f"turtles {''.join(rng.choices('HTT', k=rng.randint(3, 5 + size // 2)))}H",
]
"""Those whose values a player can work out at the table."""


def small_games(rng: Random, count: int, size: int) -> str:
    return " + ".join(make(rng, size) for make in rng.sample(_SMALL_GAMES, count))


def ruleset(lookup: Callable[[str], AnyRuleset]) -> Ruleset[Terms, Pick]:
    """`lookup` finds a game by its text."""
    return Ruleset(
        key=KEY,
        name=_("Sum of games"),
        how_to_play=_(
            "Make one move in any one of the games. You lose only when you cannot move in any of them."
        ),
        kind=kinds.Games(),
        sample=lambda rng, size: _parse_position(small_games(rng, 2 + (size + 1) // 4, size), lookup),
        notation=Notation(
            example=_EXAMPLE,
            parse_position=lambda text: _parse_position(text, lookup),
            check_plain=lambda text: _check_plain(text, lookup),
            format_position=lambda terms: " + ".join(term.written for term in terms),
            parse_move=_parse_move,
            resolve=_resolve,
            format_move=lambda pick: pick.written,
            describe=_describe,
        ),
        rules=_RULES,
        solver=SpragueGrundy(_RULES, _NIMBERS),
        nimbers=_NIMBERS,
        symmetry=replace(_SUM.symmetry, identity=_identity),
    )
