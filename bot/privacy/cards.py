"""What is kept, and the question before erasing it."""

from bot.core.cards import Accent, Button, Card, Row, action
from bot.core.language import Voice
from solver.core.text import _


def privacy_card(say: Voice, grace_days: int) -> Card:
    """The short form of docs/privacy.md."""
    text = _(
        "### Privacy\n"
        "**I keep** your Discord id with your matches, votes, lesson progress, and your answers, times and mistakes in "
        "puzzles, races, practice and homework; and your display name if you join a night, a puzzle or homework.\n"
        "**A coach sees** your homework, and never your practice.\n"
        "**I never keep** your messages, or the input that you paste or attach.\n"
        "**To erase** your data, use `/forget`. A server's data is erased {days} days after I am removed from it.\n"
        "Nothing is sold or shared. Whoever runs this bot holds the database.",
        days=grace_days,
    )
    return Card([say(text)])


def forget_card(say: Voice) -> Card:
    text = _(
        "### Erase your data?\n"
        "Your matches against me, lessons, practice, homework, puzzle streaks and places in standings "
        "will be erased, in every server. "
        "Matches that you have open will end. Games against other people stay theirs, without your name or id.\n"
        "**This cannot be undone.**"
    )
    buttons = [
        Button(say(_("Erase my data")), action("forget", 1), "danger"),
        Button(say(_("Keep it")), action("forget", 0)),
    ]
    return Card([say(text), Row(buttons)], Accent.BAD)
