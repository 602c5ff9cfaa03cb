"""What a user is told when their request fails, and what is logged of it."""

import logging
import traceback

import discord

from bot.core.cards import Accent, Card, Row, rule_guide_button
from bot.core.errors import StorageError, Unreachable
from bot.core.language import Voice
from bot.core.network import NETWORK_ERRORS, for_log
from bot.core.serving import WorkerError
from solver.core.text import InputError, Text, _, is_about_a_rule

log = logging.getLogger(__name__)


def apology_message(say: Voice, error: Exception) -> Card | str:
    words = apology(error)
    if is_about_a_rule(words):
        return Card([say(words), Row([rule_guide_button(say)])], Accent.WAITING)
    return say(words)


def apology(error: Exception) -> Text:
    if isinstance(error, InputError):
        return error.text
    if isinstance(error, StorageError):
        log.error("%s", error)
        return _("I cannot reach my records just now. Your games are safe; try again in a moment.")
    if isinstance(error, discord.Forbidden | Unreachable):
        return _("Discord did not let me do that. Here I need View Channel, Send Messages and Attach Files.")
    if isinstance(error, NETWORK_ERRORS):
        log.warning("A request to Discord failed: %s", for_log(error))
        return _("Discord did not take my reply. Your games are safe; /board shows the current position.")
    # The message is left out: it could quote what a user pasted.
    where = error if isinstance(error, WorkerError) else "".join(traceback.format_tb(error.__traceback__))
    log.error("Unexpected %s\n%s", type(error).__name__, where)
    return _("Something went wrong on my side. Your games are safe; /board shows the current position.")
