"""The help and settings cards."""

from bot.boards import starts
from bot.domain.settings import GRACE_DAYS, Settings
from bot.render.card import Accent, Button, Card, Menu, Row, action, lines
from bot.render.language import LANGUAGES, Voice, code
from solver import games
from solver.text import Code, _


def help_card(say: Voice, privacy_url: str | None) -> Card:
    sections = [
        _("### nimbot\nI play Nim-like games perfectly, and show you why each move wins."),
        _(
            "**Play**\n`/nim` or `/play` starts a match, against me or a friend.\n"
            "Tap the buttons, or type with `/move`.\n`/board` brings your card back; `/end` ends the match."
        ),
        _(
            "**Learn**\n`/learn` is a short course, and `/puzzle` sets one puzzle a day.\n`/analyze` "
            "explains any position."
        ),
        _(
            "**Judge problems**\n`/solve` answers WINSTRAT input, and seven other formats.\nWrong "
            "Answer? Take `/tests`, then `/check` your output.\n`/guess` teaches interactive problems."
        ),
        _("**Together**\n`/night start` runs a game night; `/standings` shows the season."),
        _("-# `/settings` sets this server's language and time zone. `/forget` erases your data."),
    ]
    rules = [Button(say(ruleset.name), action("rules", key)) for key, ruleset in games.RULESETS.items()]
    privacy = Button(
        say(_("Privacy")), privacy_url or action("privacy"), "link" if privacy_url else "secondary"
    )
    begin = Button(say(_("Play Nim now")), action("play", "nim", ""), "primary")
    return Card(
        ["\n\n".join(map(say, sections)), Menu(say(_("Read a game's rules")), rules), Row([begin, privacy])]
    )


def rules_card(say: Voice, game: str) -> Card:
    ruleset = games.get(game)
    move = ruleset.notation.format_move(
        first := next(ruleset.theory.moves(ruleset.notation.parse_position(ruleset.notation.example)))
    )
    text = lines(
        f"### {say(ruleset.name)}",
        say(ruleset.rules),
        say(_("A position: {position}", position=Code(ruleset.notation.example))),
        say(_("A move: {move}, {what}", move=Code(move), what=ruleset.notation.describe(first))),
        "-# "
        + say(
            _("A match takes {limits}. For larger positions, use /analyze.", limits=starts.of(ruleset).limits)
        ),
    )
    return Card([text, Row([Button(say(_("Play")), action("play", game, ""), "primary")])])


def settings_card(say: Voice, settings: Settings) -> Card:
    language = LANGUAGES[settings.language] if settings.language else say(_("As in Discord"))
    text = lines(
        "### " + say(_("Server settings")),
        say(_("Language of shared cards: **{language}**", language=language)),
        say(_("Time zone: {zone}", zone=code(settings.timezone))),
        "-# " + say(_("Private replies follow the language of your own Discord app.")),
    )
    return Card([text])


def privacy_card(say: Voice) -> Card:
    """The short form of docs/privacy.md."""
    text = _(
        "### Privacy\n"
        "**I keep** your Discord id with your matches, votes, puzzle answers and lesson progress, "
        "and your display name if you join a night or answer a puzzle.\n"
        "**I never keep** your messages, or the input that you paste or attach.\n"
        "**To erase** your data, use `/forget`. A server's data is erased {days} days after I am removed from it.\n"
        "Nothing is sold or shared. Whoever runs this bot holds the database.",
        days=GRACE_DAYS,
    )
    return Card([say(text)])


def forget_card(say: Voice) -> Card:
    text = _(
        "### Erase your data?\n"
        "Your matches against me, lessons, puzzle streaks and places in standings will be erased, in every server. "
        "Matches that you have open will end. Games against other people stay theirs, without your name or id.\n"
        "**This cannot be undone.**"
    )
    buttons = [
        Button(say(_("Erase my data")), action("forget", 1), "danger"),
        Button(say(_("Keep it")), action("forget", 0)),
    ]
    return Card([say(text), Row(buttons)], Accent.BAD)
