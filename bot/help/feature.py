from bot.core.feature import Feature
from bot.help import commands

FEATURE = Feature(
    commands=[commands.help_],
    presses={
        "help": commands.turn_to,
        "gallery": commands.show_gallery,
        "rules": commands.show_rules,
        "rules-of": commands.show_rules_of,
        "rule-language": commands.show_rule_language,
        "guide": commands.turn_guide,
    },
)
