from bot.analysis import commands
from bot.core.feature import Feature

FEATURE = Feature(commands=[commands.analyze])
