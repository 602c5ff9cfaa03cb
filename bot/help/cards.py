"""The help card, and each game's rules."""

from bot.boards import starts
from bot.core.cards import Button, Card, Menu, Row, action, lines
from bot.core.language import Voice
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
