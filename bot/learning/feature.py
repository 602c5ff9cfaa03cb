from bot.core.erasure import Erasure
from bot.core.feature import Feature
from bot.learning import commands

FEATURE = Feature(
    commands=[commands.learn],
    presses={
        "topic": commands.choose,
        "learn": commands.show,
        "learn-answer": commands.answer,
        "learn-why": commands.turn_feedback,
    },
    erasure=Erasure(own=["lessons"]),
)
