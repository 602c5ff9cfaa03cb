"""Sentences in a reader's language. The `.po` files are read as they are, so nothing needs compiling."""

from dataclasses import dataclass
from functools import cache
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from pathlib import Path
from typing import cast

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

from solver.core.text import Text

LANGUAGES = {"en": "English", "vi": "Tiếng Việt"}
LOCALES = Path(__file__).resolve().parents[1] / "locales"


def language_of(locale: str) -> str:
    """The language to use for a Discord locale such as `en-US`."""
    return locale if locale in LANGUAGES else "en"


@cache
def catalogue(language: str) -> NullTranslations:
    if language == "en":
        return NullTranslations()
    compiled = BytesIO()
    with (LOCALES / f"{language}.po").open("rb") as source:
        write_mo(compiled, read_po(source))
    return GNUTranslations(BytesIO(compiled.getvalue()))


def code(words: str) -> str:
    """An inline code span, inside which nothing is markup or a mention."""
    return "`" + (words.replace("`", "'") or " ") + "`"


@dataclass(frozen=True)
class Voice:
    """Words a `Text` as Discord markdown."""

    language: str

    def __call__(self, text: Text) -> str:
        return text.render(self._translate, code)

    def plain(self, text: Text) -> str:
        """For labels, alt text and files, where markdown would show as it is."""
        return text.render(self._translate, str)

    def _translate(self, text: Text) -> str:
        if text.plural is None:
            return catalogue(self.language).gettext(text.template)
        return catalogue(self.language).ngettext(text.template, text.plural, cast(int, text.args["n"]))
