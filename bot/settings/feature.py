from bot.core.feature import Feature
from bot.settings import commands

FEATURE = Feature(commands=[commands.settings])
