"""The help card, the list of games, and each game's rules."""

from bot.boards import starts
from bot.boards.pictures import position_picture
from bot.core.cards import Button, Card, Menu, Row, action, game_handle, lines, rule_guide_button
from bot.core.language import Voice, code
from solver import games
from solver.core.text import Code, _
from solver.games.ruleset import AnyRuleset


def help_card(say: Voice, privacy_url: str | None) -> Card:
    sections = [
        _("### Play and learn Nim-like games"),
        _("**Player:** try `/nim`, then any game with `/play`."),
        _(
            "**Student:** `/learn`, then `/practice` and `/me`. Stuck? `/analyze`, `/grundy`. "
            "Wrong Answer? `/describe`, `/solve`, `/tests`, `/check`, `/guess`."
        ),
        _("**Coach:** `/night start`, then `/library` and `/homework`."),
    ]
    ideas = [f"-# **{say(idea.name)}:** {', '.join(one.key for one in idea.games)}" for idea in games.IDEAS]
    forms = [f"-# **{say(form)}:** {code(example)}" for example, form in games.FORMS.items()]
    rest = _(
        "-# `/puzzle` is today's puzzle. `/settings` sets the language and time zone. `/forget` erases your data."
    )
    rules = [
        Button(f"{say(idea.name)} · {say(ruleset.name)}", action("rules", ruleset.key))
        for idea in games.IDEAS
        for ruleset in idea.games
    ]
    rules.append(rule_guide_button(say))
    privacy = Button(
        say(_("Privacy")), privacy_url or action("privacy"), "link" if privacy_url else "secondary"
    )
    begin = Button(say(_("Play Nim now")), action("play", "nim", ""), "primary")
    return Card(
        [
            lines(*map(say, sections)),
            lines(*ideas, *forms),
            Menu(say(_("Read a game's rules")), rules),
            Row([begin, privacy]),
            say(rest),
        ]
    )


def rules_card(say: Voice, ruleset: AnyRuleset, position: str) -> Card:
    """It shows a move in `position`, which has to have one."""
    notation, parsed = ruleset.notation, ruleset.notation.parse_position(position)
    move = notation.format_move(first := next(ruleset.rules.moves(parsed)))
    text = lines(
        f"### {say(ruleset.name)}",
        *map(say, games.rules_in(ruleset, parsed)),
        say(_("A position: {position}", position=Code(position))),
        say(_("A move: {move}, {what}", move=Code(move), what=notation.describe(first))),
    )
    limits = _(
        "A match takes {limits}. For any other position, use /analyze.", limits=starts.of(ruleset).limits
    )
    play = Button(say(_("Play")), action("play", game_handle(ruleset.key), ""), "primary")
    return Card([text, *position_picture(say, ruleset, position, move), f"-# {say(limits)}", Row([play])])
