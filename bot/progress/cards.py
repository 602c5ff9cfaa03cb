"""The card of `/me`."""

from collections.abc import Sequence

from bot.boards import progress
from bot.core.cards import Block, Button, Card, Menu, Picture, Row, action, bold, fenced, joined, lines
from bot.core.language import Voice, code
from bot.core.players import BOT, Person
from bot.homework.cards import open_lines
from bot.matches.model.match import Match
from bot.progress.model import WEEKS, GameRecord, Profile
from solver import games
from solver.core.text import _, plural
from solver.explaining.plain_text import PHONE_WIDTH


def _name(say: Voice, one: GameRecord) -> str:
    return say.plain(games.known(one.game).name) if one.name in games.RULESETS else one.name


def _table(say: Voice, played: Sequence[GameRecord]) -> str:
    cells = [(str(one.level), f"{round(100 * one.right / one.tried)}%", str(one.tried)) for one in played]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    room = PHONE_WIDTH - sum(widths) - len(widths)
    names = [name if len(name := _name(say, one)) <= room else name[: room - 1] + "…" for one in played]
    rows = [" ".join([*map(str.rjust, own, widths), name]) for own, name in zip(cells, names, strict=True)]
    return lines("-# " + say(_("Level, accuracy, answers")), fenced("\n".join(rows)))


def _pictures(say: Voice, profile: Profile) -> list[Block]:
    blocks: list[Block] = []
    if climbing := [one for one in profile.games if len(one.climb) > 1][: len(progress.LINE_MARKS)]:
        marks = " ".join(
            f"{mark}\N{NO-BREAK SPACE}{code(_name(say, one)[:24])}"
            for mark, one in zip(progress.LINE_MARKS, climbing, strict=False)
        )
        alt = " ".join(
            say.plain(
                _(
                    "{game}: from level {old} to {level}.",
                    game=_name(say, one),
                    old=one.climb[0],
                    level=one.level,
                )
            )
            for one in climbing
        )
        png = progress.draw_levels([one.climb for one in climbing]).png()
        blocks += ["-# " + say(_("Your level, answer by answer:")) + " " + marks, Picture(png, alt)]
    if any(map(sum, profile.weeks)):
        caption = _("Right 🟩 and wrong 🟥 in each of the last {n} weeks:", n=WEEKS)
        alt = say.plain(caption) + " " + ", ".join(f"{right}–{wrong}" for right, wrong in profile.weeks)
        blocks += [f"-# {say(caption)}", Picture(progress.draw_weeks(profile.weeks).png(), alt)]
    return blocks


def _match_option(say: Voice, match: Match, reader: Person) -> Button:
    seat = match.players.index(reader)
    found, chances = match.board.accuracy(seat)
    mark = {1: "🏆", 0.5: "🤝", 0: "❌"}[match.points(seat)] if match.result else "–"
    parts = [
        f"{mark} #{match.id} {say.plain(match.board.ruleset.name)} {match.board.start[:20]}",
        *([say.plain(_("vs nimbot"))] if BOT in match.players else []),
        *([f"{round(100 * found / chances)}%"] if chances else []),
    ]
    return Button(" · ".join(parts)[:80], action("my-review", match.id))


def me_card(
    say: Voice, profile: Profile, reader: Person, matches: Sequence[Match], page: int, has_older: bool
) -> Card:
    nothing = _("You have answered no position yet. Practice, races and homework all count here.")
    blocks: list[Block] = [
        "### " + say(_("Your progress")),
        _table(say, profile.games) if profile.games else say(nothing),
        *_pictures(say, profile),
    ]
    if profile.mistakes:
        waiting = plural(
            "🔁 {n} mistake will come back in /practice; {due} due now.",
            "🔁 {n} mistakes will come back in /practice; {due} due now.",
            profile.mistakes,
            due=profile.mistakes_due,
        )
        blocks.append(say(waiting))
    if profile.homework:
        blocks += [bold(say(_("Open homework"))), *open_lines(say, profile.homework)]
    if matches:
        blocks.append(
            Menu(say(_("Review a past match")), [_match_option(say, one, reader) for one in matches])
        )
    buttons = [
        Button(say(_("Practise")), action("practise", ""), "primary"),
        *([Button(say(_("Newer matches")), action("me", page - 1))] if page else []),
        *([Button(say(_("Older matches")), action("me", page + 1))] if has_older else []),
    ]
    return Card([*joined(blocks), Row(buttons)])
