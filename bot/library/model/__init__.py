"""Names, and reading a set from its text."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import NamedTuple

from bot.attempts.model.tasks import Task
from bot.core.errors import Refusal
from bot.library.model.columns import without_columns
from solver import games
from solver.core.text import Code, InputError, _, quoted

MAX_ENTRIES, MAX_NAME, MAX_POSITIONS = 100, 32, 50
SET_EXAMPLE = "nim 3 4 5; kayles 5 3"
_TAKEN_BY_NIGHTS = "mix"
_MOST_WORDS_IN_A_NAME = MAX_NAME // 2


@dataclass(frozen=True)
class SavedRule:
    name: str
    game: str


@dataclass(frozen=True)
class SavedSet:
    name: str
    tasks: tuple[Task, ...]


Saved = SavedRule | SavedSet


class Line(NamedTuple):
    number: int
    text: str


def _tidy(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name).strip(" `\"'“”").split())


def key_of(name: str) -> str:
    """
    >>> key_of("Tuần  1") == key_of("tuan-1")
    True
    """
    letters = unicodedata.normalize("NFD", _tidy(name[:200]).casefold().replace("đ", "d"))
    return re.sub(r"[\s_-]+", "-", re.sub("[\u0300-\u036f]", "", letters))


def checked_name(typed: str) -> str:
    name = _tidy(typed)
    if len(name) > MAX_NAME or not re.fullmatch(r"[^\W_][\w -]*", name):
        raise Refusal(
            _(
                "A name has up to {n} letters, digits, spaces and hyphens, such as {example}.",
                n=MAX_NAME,
                example=Code("week-1"),
            )
        )
    return name


def checked_rule_name(typed: str) -> str:
    """In a set, a position follows it directly."""
    name = checked_name(typed)
    if any(word[0].isdigit() for word in name.split()):
        raise Refusal(
            _(
                "In a rule's name, a number has to be joined to a word, as in {example}, "
                "or it would read as a position.",
                example=Code("take-2"),
            )
        )
    if _is_a_game(name) or _is_a_game(name.split()[0]) or key_of(name) == _TAKEN_BY_NIGHTS:
        raise Refusal(
            _("{name} would be taken for one of my own games. Choose another name.", name=quoted(name))
        )
    return name


def _is_a_game(text: str) -> bool:
    with suppress(InputError):
        return games.get(text).key in games.RULESETS
    return False


def lines_of(text: str) -> list[Line]:
    """A `;` inside brackets belongs to a rule.

    >>> [line.text for line in lines_of("1. nim 3 4 5; (n -> n-1; n-2) 7\\n\\n- kayles 5")]
    ['nim 3 4 5', '(n -> n-1; n-2) 7', 'kayles 5']
    """
    pieces = []
    for row in without_columns(re.sub(r"```\w*$|`", "", text, flags=re.MULTILINE).splitlines()):
        depth = start = 0
        for at, sign in enumerate(row):
            depth += (sign == "(") - (sign == ")" and depth > 0)
            if sign in ";；" and not depth:
                pieces.append(row[start:at])
                start = at + 1
        pieces.append(row[start:])
    bare = [re.sub(r"^(?:[-*•]|[0-9]{1,2}[.)])\s+", "", piece.strip("\ufeff \t\xa0")) for piece in pieces]
    found = [Line(number, piece) for number, piece in enumerate(filter(None, bare), 1)]
    if not 0 < len(found) <= MAX_POSITIONS:
        raise Refusal(
            _(
                "A set has 1 to {n} positions, each a game and a position, on lines of their own or as in {example}.",
                n=MAX_POSITIONS,
                example=Code(SET_EXAMPLE),
            )
        )
    return found


def game_and_position(text: str, rules: Mapping[str, str]) -> tuple[str, str]:
    """`rules` is by key. The longest name that fits is meant.

    >>> game_and_position("Mock turtles: HTH", {}), game_and_position("my game 9 4", {"my-game": "1,2"})
    (('mock-turtles', 'HTH'), ('1,2', '9 4'))
    """
    if bracketed := re.fullmatch(r"\((.*(?:->|→).*?)\)\s*([0-9(][0-9 ,()]*)", text):
        return games.get(bracketed[1]).key, bracketed[2]
    if re.search("->|→", text) and not text.lower().startswith(("sum", "graph")):
        raise InputError(_("Save a rule with /library rule first, and use its name here."))
    if listed := re.fullmatch(
        r"(\{[^{}]*\}|\[[^][]*\]|\([^()]*\)|[0-9.]+(?:\s*,\s*[0-9.]+)+):?\s+(?![\s,])(.*)", text
    ):
        return games.get(listed[1]).key, listed[2].removeprefix(": ")
    words = re.sub(r"^([0-9][0-9., ]*?)\s*:", lambda found: found[1].replace(", ", ",") + " ", text).split()
    for count in range(min(len(words), _MOST_WORDS_IN_A_NAME), 0, -1):
        name, position = " ".join(words[:count]).removesuffix(":"), " ".join(words[count:])
        if game := rules.get(key_of(name)) or (games.get(name).key if _is_a_game(name) else None):
            return game, position.removeprefix(": ")
    if words[0].isdecimal() and ":" not in text:
        raise InputError(_("The game's name has to come first, as in {example}.", example=Code("nim 3 4 5")))
    return games.get(words[0].removesuffix(":")).key, " ".join(words[1:])


@contextmanager
def naming(line: Line) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise Refusal(
            _(
                "Nothing was saved. Line {n}, {line}: {cause}",
                n=line.number,
                line=quoted(line.text),
                cause=error.text,
            )
        ) from None


def written(task: Task, names: Mapping[str, str]) -> str:
    """As a line of a set. `names` is by game."""
    game = names.get(task.game) or (f"({task.game})" if "->" in task.game else task.game)
    return f"{game}{':' if game.isdecimal() else ''} {task.position}"
