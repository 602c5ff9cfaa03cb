from bot.analysis.service import ReservedSource
from bot.core.erasure import Erasure
from bot.core.feature import Deliveries, Feature
from bot.core.guilds import SettingsListener
from bot.puzzles import commands, service, store

FEATURE = Feature(
    commands=[commands.puzzle],
    presses={
        "puzzle": commands.begin,
        "puzzle-today": commands.post,
        "puzzle-pick": commands.pick,
        "puzzle-answer": commands.answer,
        "practice": commands.practice,
        "practice-answer": commands.practice_answer,
    },
    erasure=Erasure(own=["attempts", "puzzle_readers"], of_a_guild=["puzzles"]),
    deliveries=[Deliveries(commands.deliveries, store.CARDS)],
    provides=[ReservedSource(service.stakes), SettingsListener(service.settings_changed)],
)
