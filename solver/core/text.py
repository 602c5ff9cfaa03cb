"""Sentences as data: an English gettext template with its arguments.

The command line prints a `Text` as it is; the bot translates the template first.
"""

from collections.abc import Callable, Mapping
from typing import NamedTuple

QUOTE_LENGTH = 24


class Code(str):
    """An argument that is notation or a user's own words, and so is never markup."""


class Text(NamedTuple):
    template: str
    args: Mapping[str, object]
    plural: str | None = None

    def english(self) -> str:
        return self.template if self.plural is None or self.args["n"] == 1 else self.plural

    def render(self, translate: Callable[["Text"], str], code: Callable[[str], str]) -> str:
        def argument(value: object) -> object:
            if isinstance(value, Text):
                return value.render(translate, code)
            return code(value) if isinstance(value, Code) else value

        return translate(self).format_map({name: argument(value) for name, value in self.args.items()})

    def __str__(self) -> str:
        return self.render(Text.english, '"{}"'.format)


class AboutARule(Text):
    """Says what is wrong with a rule, so that the guide to rules can be offered wherever it is shown."""

    __slots__ = ()


def is_about_a_rule(text: Text) -> bool:
    inner = (value for value in text.args.values() if isinstance(value, Text))
    return isinstance(text, AboutARule) or any(map(is_about_a_rule, inner))


def _(template: str, /, **args: object) -> Text:
    return Text(template, args)


def plural(one: str, many: str, n: int, /, **args: object) -> Text:
    """
    >>> str(plural("{n} cell", "{n} cells", 5))
    '5 cells'
    """
    return Text(one, {"n": n, **args}, many)


def quoted(words: str, length: int = QUOTE_LENGTH) -> Code:
    """A user's words, short and printable enough to repeat in a message."""
    shown = "".join(c if c.isprintable() else ascii(c)[1:-1] for c in words[:length])
    return Code(shown + "…" if len(words) > length else shown)


class InputError(ValueError):
    """Bad input. Its text names the cause."""

    def __init__(self, text: Text) -> None:
        super().__init__(text)
        self.text = text

    def __str__(self) -> str:
        return str(self.text)


class NotationError(InputError):
    """Text that is not a position or a move at all."""


class IllegalMove(InputError):
    """A well-formed move that the rules forbid in this position."""


class TooLarge(InputError):
    """A question past a stated budget: refused rather than guessed at."""
