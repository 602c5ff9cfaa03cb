"""A problem that is given by its game and its layout. It needs no generator and no reference solution."""

import json
import re
from dataclasses import replace
from functools import lru_cache
from random import Random
from typing import NamedTuple

from solver import games
from solver.core import notation
from solver.core.text import Code, InputError, Text, _, quoted
from solver.games import described as described_games
from solver.games import kinds
from solver.games.described import Described
from solver.games.ruleset import AnyRuleset
from solver.judging import claims, described
from solver.judging.answers import either
from solver.judging.by_game_tests import Tests, usual_mistakes
from solver.judging.listed_game import ListedGame, Parts
from solver.judging.problem import AnyProblem, InGame, Problem
from solver.judging.recognising import fits
from solver.language import presets
from solver.language.compiler import Program
from solver.language.layouts import Layout
from solver.language.parser import parse
from solver.language.presets import LAYOUTS
from solver.language.reader import Reader
from solver.solving.walk import USUAL, Budget

_USUAL_TOP = {1: 100, 2: 30, 3: 8, 4: 5}
"""By the numbers in a part. Tests stay small unless told otherwise, since the statement's limits are unknown."""
LIFTED_BUDGET = Budget(300_000_000, 2_000_000, table_bytes=512 << 20)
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


def is_described(key: str) -> bool:
    return is_key(key) and isinstance(games.known(json.loads(key)[0]).kind, Described)


def from_key(key: str) -> AnyProblem:
    game, *statement = json.loads(key) if is_key(key) else [key]
    return problem(games.get(game), Statement(*statement))


def other_layouts_of_key(key: str, data: bytes) -> Text | None:
    game, *statement = json.loads(key)
    return other_layouts(games.get(game), Statement(*statement), data)


def other_layouts(ruleset: AnyRuleset, statement: Statement, data: bytes) -> Text | None:
    """For input that was refused, or warned about."""
    if isinstance(ruleset.kind, Described) and ruleset.kind.game.description.reads:
        return None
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


def problem(
    ruleset: AnyRuleset, statement: Statement, budget: Budget | None = None, claim: claims.Claim | None = None
) -> AnyProblem:
    """All the cases of an input share one budget, which is the game's usual one unless another is given."""
    layout = _layout(statement)
    if isinstance(ruleset.kind, Described):
        description = ruleset.kind.game.description
    elif claim and isinstance(ruleset.kind, kinds.Parts) and "->" in (rule := str(ruleset.family_of(None))):
        description = parse(rule)
    elif claim:
        raise InputError(
            _("A claim can stand in for search only in a game that is given by a rule or a description.")
        )
    else:
        return _listed(ruleset, layout, statement, budget)
    if description.reads and (statement.layout or statement.numbers):
        raise InputError(_("The read lines give the layout and the ranges, so leave out layout and range."))
    if statement.words and (description.say or description.prints):
        raise InputError(_("The description gives its answers already, so leave out words."))
    if statement.words:
        description = replace(description, say=list(_words(statement.words)))
    if not description.reads:
        numbers = _numbers(statement.numbers, 1) if statement.numbers else None
        description = presets.laid_out(description, layout, numbers)
    is_unchanged = isinstance(ruleset.kind, Described) and description is ruleset.kind.game.description
    return described.problem(
        ruleset if is_unchanged else described_games.ruleset(description), budget or USUAL, claim
    )


def _layout(statement: Statement) -> str:
    layout = (statement.layout or "cases").strip().lower()
    if layout not in LAYOUTS:
        raise InputError(
            _(
                "There is no layout {name}. Choose from: {choices}.",
                name=quoted(layout),
                choices=", ".join(LAYOUTS),
            )
        )
    return layout


@lru_cache(maxsize=32)
def _preset(layout: str, names: int, numbers: range) -> Layout:
    return Layout(Program(presets.laid_out(parse(f"{','.join('abcd'[:names])} -> []"), layout, numbers)))


def _listed(ruleset: AnyRuleset, layout: str, statement: Statement, budget: Budget | None) -> Problem[Parts]:
    """For a game whose parts are numbers, which keeps its own theorems and explanations."""
    game = ListedGame(ruleset, budget)
    words = _words(statement.words)
    numbers = _numbers(statement.numbers, game.names)
    has_count = layout in ("cases", "single")
    tests = Tests(game, numbers, 9 if has_count else 1)
    lines = _preset(layout, game.names, numbers if statement.numbers else range(notation.MAX_NUMBER + 1))

    def read(reader: Reader) -> Parts:
        data = lines.read(reader)
        described.warn_of_a_split_line(reader, LAYOUTS[layout])
        if layout == "lines" and reader.case == 1 and data == (reader.lines_left(),):
            counts = _("this number is also the count of the lines after it. If it is T, the layout is each.")
            reader.warn("layout", counts, 0)
        columns = data[1:] if has_count else [[number] for number in data]
        return tuple(columns[0]) if game.names == 1 else tuple(zip(*columns, strict=True))

    def write(parts: Parts) -> str:
        columns = [parts] if game.names == 1 else [[part[at] for part in parts] for at in range(game.names)]
        return lines.write((len(parts), *columns) if has_count else [column[0] for column in columns])

    def one_case(rng: Random) -> list[Parts]:
        return tests.cases(rng, 4)[:1]

    return Problem[Parts](
        key=ruleset.key,
        title=ruleset.key,
        framing="single" if layout == "single" else "until_end" if layout == "lines" else "counted",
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
        pairs="large" if game.names > 1 else "no",
        cost=len,  # its searches count their own steps
    )
