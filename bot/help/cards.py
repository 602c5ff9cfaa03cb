"""`/help`: three choices, each a short page whose buttons do the thing; the gallery of games; and their rules."""

from bot.boards import starts
from bot.boards.pictures import position_picture
from bot.core.cards import (
    Block,
    Button,
    Card,
    Menu,
    Row,
    action,
    game_handle,
    headline,
    lines,
    rule_guide_button,
    small,
)
from bot.core.language import Voice, code
from solver import games
from solver.core.text import Code, Text, _
from solver.games.ruleset import AnyRuleset


def _to(say: Voice, label: Text, page: str) -> Button:
    return Button(say(label), action("help", page), "primary")


def _back(say: Voice) -> Button:
    return Button(say(_("Back")), action("help", ""))


def _offer(say: Voice, words: Text, *buttons: tuple[Text, str]) -> list[Block]:
    return [say(words), Row([Button(say(label), to, "primary") for label, to in buttons])]


def help_card(say: Voice, privacy_url: str | None) -> Card:
    privacy = Button(
        say(_("Privacy")), privacy_url or action("privacy"), "link" if privacy_url else "secondary"
    )
    return Card(
        [
            lines(
                headline(say(_("What would you like to do?"))),
                say(_("I play games like Nim perfectly, and show you why.")),
            ),
            Row([_to(say, _("🎲 Play a game"), "play")]),
            Row([_to(say, _("🎓 Learn, or solve a problem"), "learn")]),
            Row([_to(say, _("👥 Run a group"), "group")]),
            small(say(_("`/settings` sets the language and time zone. `/forget` erases your data."))),
            Row([privacy]),
        ]
    )


def play_card(say: Voice) -> Card:
    return Card(
        [
            headline(say(_("🎲 Play a game"))),
            *_offer(
                say,
                _("Start with Nim, or look through all {n} games.", n=len(games.RULESETS)),
                (_("Play Nim now"), action("play", "nim", "")),
                (_("All games"), action("gallery", next(iter(games.RULESETS)))),
            ),
            *_offer(
                say, _("Everyone here gets the same puzzle today."), (_("🧩 Puzzle"), action("puzzle-today"))
            ),
            say(_("To play a friend, name them in `/play`. It also takes a game of your own:")),
            lines(*(small(f"{say(form)}: {code(example)}") for example, form in games.FORMS.items())),
            Row([rule_guide_button(say), _back(say)]),
        ]
    )


def learn_card(say: Voice) -> Card:
    return Card(
        [
            headline(say(_("🎓 Learn, or solve a problem"))),
            *_offer(
                say,
                _("Short lessons that you play, and then positions at your level."),
                (_("Lessons"), action("topic", "")),
                (_("Practise"), action("practise", "")),
                (_("My progress"), action("me", 0)),
            ),
            *_offer(
                say,
                _("Wrong Answer? Write the problem down in a few lines, and get its answers and tests."),
                (_("Describe a problem"), action("patterns")),
            ),
            small(
                say(
                    _("`/solve` answers pasted input, `/check` checks your output, and `/tests` makes tests.")
                )
            ),
            small(
                say(
                    _(
                        "`/analyze` explains a position, `/grundy` makes a table, and `/claim` tests a formula."
                    )
                )
            ),
            small(say(_("`/guess` teaches interactive problems."))),
            Row([_back(say)]),
        ]
    )


def group_card(say: Voice) -> Card:
    return Card(
        [
            headline(say(_("👥 Run a group"))),
            *_offer(
                say,
                _("Open a game night in this channel: a tournament, a race, or everyone against me."),
                (_("Swiss"), action("night-open", "swiss")),
                (_("Race"), action("night-open", "race")),
                (_("Team"), action("night-open", "team")),
            ),
            small(say(_("`/night start` also sets the game, the clock and a weekly time."))),
            *_offer(
                say,
                _("Save positions with `/library set`, and post them with `/homework assign`."),
                (_("Homework report"), action("homework-latest")),
            ),
            Row([_back(say)]),
        ]
    )


def gallery_card(say: Voice, ruleset: AnyRuleset) -> Card:
    """One game, with the way to every other. Its menus hold the ideas, and the games of this one's idea."""
    keys = list(games.RULESETS)
    at = keys.index(ruleset.key)
    (idea,) = (one for one in games.IDEAS if any(game.key == ruleset.key for game in one.games))
    turner = [
        Button("◀", action("gallery", keys[at - 1])),
        Button(say(_("Play")), action("play", ruleset.key, ""), "primary"),
        Button("▶", action("gallery", keys[(at + 1) % len(keys)])),
    ]
    siblings = [Button(say.plain(game.name), action("gallery", game.key)) for game in idea.games]
    ideas = [Button(say.plain(one.name), action("gallery", one.games[0].key)) for one in games.IDEAS]
    return Card(
        [
            lines(headline(say(ruleset.name)), small(f"{at + 1}/{len(keys)} · /play {code(ruleset.key)}")),
            *position_picture(say, ruleset, ruleset.notation.example),
            lines(small(code(ruleset.notation.example)), say(ruleset.how_to_play)),
            Row(turner),
            *([Menu(say.plain(idea.name), siblings)] if len(siblings) > 1 else []),
            Menu(say(_("Other kinds of game")), ideas),
            Row([Button(say(_("How to type a move")), action("rules", ruleset.key)), _back(say)]),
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
        say(_("A move: {move}, {what}", move=Code(move), what=notation.describe(parsed, first))),
    )
    limits = _(
        "A match takes {limits}. For any other position, use /analyze.", limits=starts.of(ruleset).limits
    )
    play = Button(say(_("Play")), action("play", game_handle(ruleset.key), ""), "primary")
    return Card([text, *position_picture(say, ruleset, position, move), f"-# {say(limits)}", Row([play])])
