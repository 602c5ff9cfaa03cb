from bot.analysis import commands
from bot.core import texts
from bot.core.feature import Feature

FEATURE = Feature(
    commands=[commands.analyze],
    presses={"analysis": commands.open_why, "why": commands.why},
    chore=texts.drop_unused,
)
