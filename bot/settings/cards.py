"""A server's settings."""

from bot.core.cards import Card, lines
from bot.core.language import LANGUAGES, Voice, code
from bot.settings.model import described
from solver.core.text import _


def settings_card(say: Voice, chosen_language: str | None, timezone: str, now: float) -> Card:
    language = LANGUAGES[chosen_language] if chosen_language else say(_("As in Discord"))
    text = lines(
        "### " + say(_("Server settings")),
        say(_("Language of shared cards: **{language}**", language=language)),
        say(_("Time zone: {zone}", zone=code(described(timezone, now)))),
        "-# " + say(_("Private replies follow the language of your own Discord app.")),
    )
    return Card([text])
