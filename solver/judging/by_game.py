"""A problem that is given by its game and its layout. It needs no generator and no reference solution."""

import json
import re
from random import Random
from typing import NamedTuple

from solver import games
from solver.core import notation
from solver.core.text import Code, InputError, Text, _, plural, quoted
from solver.games.ruleset import AnyRuleset
from solver.judging.answers import either
from solver.judging.by_game_tests import Tests, usual_mistakes
from solver.judging.listed_game import ListedGame, Parts
from solver.judging.problem import InGame, Problem
from solver.judging.reader import Reader
from solver.judging.recognising import fits
from solver.solving.walk import Budget

LAYOUTS = {
    "cases": _("T; then for each case n, and n parts"),
    "single": _("n, and n parts"),
    "each": _("T; then one part a case"),
    "lines": _("One part a case, to the end"),
}
_USUAL_TOP = {1: 100, 2: 30, 3: 8, 4: 5}
"""By the numbers in a part. Tests stay small unless told otherwise, since the statement's limits are unknown."""
LIFTED_BUDGET = Budget(300_000_000, 2_000_000)
_MAX_WORD, _ANY_COUNT = 20, 10**9
_MANY_CASES = 1000
_OTHER_WORDS = _(
    "If the statement has other answers, give them as words, the win first: --words Alice,Bob, or words in /check."
)


class Statement(NamedTuple):
    """All but the game. None is the default."""

    layout: str | None = None
    words: str | None = None
    numbers: str | None = None


def key_for(game: str, statement: Statement) -> str:
    """One text that `problems.get` turns into the problem. It refuses a bad one at once."""
    ruleset = games.get(game)
    problem(ruleset, statement)
    return json.dumps([ruleset.key, *statement])


def is_key(text: str) -> bool:
    return text.startswith("[")


def from_key(key: str) -> Problem[Parts]:
    game, *statement = json.loads(key)
    return problem(games.get(game), Statement(*statement))


def other_layouts_of_key(key: str, data: bytes) -> Text | None:
    game, *statement = json.loads(key)
    return other_layouts(games.get(game), Statement(*statement), data)


def other_layouts(ruleset: AnyRuleset, statement: Statement, data: bytes) -> Text | None:
    """For input that was refused, or warned about."""
    others = (one for one in LAYOUTS if one != (statement.layout or "cases"))
    fitting = [one for one in others if fits(problem(ruleset, statement._replace(layout=one)), data)]
    return _("The input fits another layout: {layouts}.", layouts=", ".join(fitting)) if fitting else None


def _words(text: str | None) -> tuple[str, str]:
    words = [" ".join(word.split()) for word in re.split("[,/]", text or "first,second")]
    is_plain = all(re.fullmatch(rf"[\w .!'-]{{1,{_MAX_WORD}}}", word) for word in words)
    if len(words) != 2 or words[0] == words[1] or not is_plain:
        raise InputError(
            _(
                "Give two different answers of up to {n} letters or digits, the win first, like {example}.",
                n=_MAX_WORD,
                example=Code("YES,NO"),
            )
        )
    return words[0], words[1]


def _bound(text: str) -> int:
    """Statements write 10^5 and 2e5."""
    if found := re.fullmatch(
        r"(?:([0-9]{1,3})\s*[*×·]\s*)?10\s*(?:\^|\*\*)\s*([0-9]{1,2})|([0-9]{1,3})e([0-9]{1,2})",
        text.strip().lower(),
    ):
        text = str(int(found[1] or found[3] or 1) * 10 ** int(found[2] or found[4]))
    values = notation.numbers(text, "1..1000")
    return values[0] if len(values) == 1 else -1


def _numbers(text: str | None, names: int) -> range:
    if text is None:
        return range(1, _USUAL_TOP[names] + 1)
    ends = list(map(_bound, re.split(r"\.{2,3}|[…–-]", text, maxsplit=1)))
    if len(ends) != 2 or not 0 <= ends[0] <= ends[1]:
        raise InputError(
            _("{text} is not a range. Write it like {example}.", text=quoted(text), example=Code("1..1000"))
        )
    return range(ends[0], ends[1] + 1)


def problem(ruleset: AnyRuleset, statement: Statement, budget: Budget | None = None) -> Problem[Parts]:
    """All the cases of an input share one budget, which is the game's usual one unless another is given."""
    layout = (statement.layout or "cases").strip().lower()
    if layout not in LAYOUTS:
        raise InputError(
            _(
                "There is no layout {name}. Choose from: {choices}.",
                name=quoted(layout),
                choices=", ".join(LAYOUTS),
            )
        )
    game, words = (
        ListedGame(ruleset, budget),
        _words(statement.words),
    )
    numbers, names, has_count = (
        _numbers(statement.numbers, game.names),
        game.names,
        layout in ("cases", "single"),
    )
    tests = Tests(game, numbers, 9 if has_count else 1)

    def parts_wanted(count: int) -> Text:
        if names == 1:
            return plural("{n} part", "{n} parts", count)
        return plural("{n} part of {size} numbers", "{n} parts of {size} numbers", count, size=names)

    def read(reader: Reader) -> Parts:
        count = reader.number("n", 1, _ANY_COUNT) if has_count else 1
        found = reader.exactly(count, parts_wanted, size=names)
        if max(found, default=0) > notation.MAX_NUMBER:
            raise reader.error(reader.taken - 1, _("expected a number up to 10^18"))
        if reader.is_inside_a_line():
            mid_line = _(
                "the case ends in the middle of a line, so the layout is probably wrong, and these answers "
                "with it. It was read as: {layout}.",
                layout=LAYOUTS[layout],
            )
            reader.warn("layout", mid_line, reader.taken - 1)
        if layout == "lines" and reader.case == 1 and found == [reader.lines_left()]:
            counts = _("this number is also the count of the lines after it. If it is T, the layout is each.")
            reader.warn("layout", counts, 0)
        if found and statement.numbers:
            reader.limit(
                "x", min(found) if min(found) < numbers.start else max(found), numbers.start, numbers[-1]
            )
        return tuple(found) if names == 1 else tuple(zip(*[iter(found)] * names, strict=True))

    def write(parts: Parts) -> str:
        lines = [notation.spaced(parts)] if names == 1 else list(map(notation.spaced, parts))
        return "\n".join([str(len(parts)), *lines] if has_count else lines)

    def one_case(rng: Random) -> list[Parts]:
        return tests.cases(rng, 4)[:1]

    return Problem[Parts](
        key=ruleset.key,
        title=ruleset.key,
        layout="single" if layout == "single" else "until_end" if layout == "lines" else "counted",
        max_cases={"single": 1, "lines": None}.get(layout, _ANY_COUNT),
        read=read,
        write=write,
        answer=lambda parts: words[0] if game.wins(parts) else words[1],
        answers=either(*words, _OTHER_WORDS),
        notes=ruleset.notes(),
        explain=game.explain,
        positions=lambda parts: [InGame(ruleset.key, game.position(parts))],
        generate=one_case if layout == "single" else tests.file,
        largest=one_case if layout == "single" else lambda rng: rng.choices(tests.file(rng), k=_MANY_CASES),
        simpler=tests.simpler,
        mistakes=lambda: usual_mistakes(game, words, has_count),
        pairs="large" if names > 1 else "no",
        cost=len,  # its searches count their own steps
    )
