from bot.core.feature import Feature
from bot.core.presses import OpensForm
from bot.describing import commands

FEATURE = Feature(
    commands=[commands.describe, commands.claim],
    presses={
        "patterns": commands.show_patterns,
        "pattern": OpensForm(commands.open_pattern),
        "describe-paste": OpensForm(commands.describe_paste),
        "redescribe": OpensForm(commands.reopen),
        "description": commands.try_description,
        "keep-game": OpensForm(commands.save),
        "name-game": commands.save_by_name,
        "claim-of": OpensForm(commands.ask_for_a_claim),
        "claim-form": commands.claim_from_form,
    },
)
