"""Command descriptions and choices in Vietnamese. Command and option names stay as they are."""

import discord
from discord import app_commands
from discord.app_commands import Choice, TranslationContextLocation, locale_str

from bot.core.language import LANGUAGES, catalogue
from solver.core.text import Text


def local(text: Text) -> locale_str:
    return locale_str(text.template, translated=True)


def choices(names: dict[str, Text | str]) -> list[Choice[str]]:
    return [
        Choice(name=name if isinstance(name, str) else local(name), value=key) for key, name in names.items()
    ]


class Translator(app_commands.Translator):
    async def translate(
        self, string: locale_str, locale: discord.Locale, context: app_commands.TranslationContextTypes
    ) -> str | None:
        if locale.value not in LANGUAGES or context.location is TranslationContextLocation.parameter_name:
            return None
        return catalogue(locale.value).gettext(string.message) if string.extras.get("translated") else None
