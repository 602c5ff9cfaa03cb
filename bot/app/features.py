"""The table of features, each above those that it imports. When someone is erased, they are asked in this order."""

from importlib import import_module

from bot.core.feature import Feature

_FOLDERS = (
    "nights",
    "progress",
    "homework",
    "practice",
    "describing",
    "charts",
    "help",
    "judging",
    "learning",
    "library",
    "privacy",
    "puzzles",
    "settings",
    "guessing",
    "matches",
    "attempts",
    "analysis",
)
FEATURES: list[Feature] = [import_module(f"bot.{folder}.feature").FEATURE for folder in _FOLDERS]
PRESSES = {verb: press for feature in FEATURES for verb, press in feature.presses.items()}
