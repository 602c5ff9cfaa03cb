from bot.attempts import commands
from bot.attempts.store import attempts, mistakes
from bot.core.erasure import Erasure
from bot.core.feature import Feature
from bot.core.presses import OpensForm

_TABLES = [attempts.TABLE, mistakes.TABLE]

FEATURE = Feature(
    presses={
        "try": commands.pick,
        "try-answer": commands.answer,
        "try-next": commands.go_on,
        "try-typing": OpensForm(commands.ask_to_type),
        "try-form": commands.answer_from_form,
    },
    erasure=Erasure(own=_TABLES, of_a_guild=_TABLES),
)
