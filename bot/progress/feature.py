from bot.core.feature import Feature
from bot.progress import commands

FEATURE = Feature(
    commands=[commands.me],
    presses={
        "me": commands.show,
        "my-progress": commands.show_progress,
        "my-matches": commands.show_matches,
        "my-review": commands.review,
    },
)
