"""The help and settings cards."""

from bot.domain.settings import Settings
from bot.render.card import Button, Card, Menu, Row, action, lines
from bot.render.language import LANGUAGES, Voice, code
from solver import games
from solver.text import Code, _


def help_card(say: Voice) -> Card:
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
        _("-# `/settings` sets this server's language and time zone."),
    ]
    rules = [Button(say(ruleset.name), action("rules", key)) for key, ruleset in games.RULESETS.items()]
    begin = Button(say(_("Play Nim now")), action("play", "nim", ""), "primary")
    return Card([*map(say, sections), Menu(say(_("Read a game's rules")), rules), Row([begin])])


def rules_card(say: Voice, game: str) -> Card:
    ruleset = games.get(game)
    move = ruleset.format_move(first := next(ruleset.moves(ruleset.parse_position(ruleset.example))))
    text = lines(
        f"### {say(ruleset.name)}",
        say(ruleset.rules),
        say(_("A position: {position}", position=Code(ruleset.example))),
        say(_("A move: {move}, {what}", move=Code(move), what=ruleset.describe(first))),
        "-# "
        + say(_("A match takes {limits}. For larger positions, use /analyze.", limits=ruleset.match_limits)),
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
