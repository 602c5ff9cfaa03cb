from bot.core.feature import Feature
from bot.privacy import commands

FEATURE = Feature(
    commands=[commands.forget],
    presses={"forget": commands.answer, "privacy": commands.show_summary},
    chore=commands.erase_left_guilds,
)
