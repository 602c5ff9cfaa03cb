"""The cards of `/me`."""

from collections.abc import Sequence

from bot.boards import progress
from bot.core import columns
from bot.core.cards import (
    Button,
    Card,
    Menu,
    Picture,
    Row,
    action,
    bold,
    day_of_message,
    fenced,
    headline,
    lines,
    player_name,
    small,
)
from bot.core.language import Voice, code
from bot.core.players import Person
from bot.core.steps import Steps, Unit
from bot.homework.cards import open_lines
from bot.matches.model.match import Match
from bot.progress.model import WEEKS, GameRecord, Profile
from solver import games
from solver.core.text import _, plural


def _name(say: Voice, one: GameRecord) -> str:
    return say.plain(games.known(one.game).name) if one.name in games.RULESETS else one.name


def _table(say: Voice, played: Sequence[GameRecord]) -> str:
    headings = [say.plain(heading) for heading in (_("Level"), _("Right"), _("Game"))]
    rows = [(one.level, f"{one.right}/{one.tried}", _name(say, one)) for one in played]
    return fenced("\n".join(columns.aligned([headings, *rows])))


def _pictures(say: Voice, profile: Profile) -> list[Unit]:
    units: list[Unit] = []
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
        units.append(["-# " + say(_("Your level, answer by answer:")) + " " + marks, Picture(png, alt)])
    if any(map(sum, profile.weeks)):
        caption = _("Right 🟩 and wrong 🟥 in each of the last {n} weeks:", n=WEEKS)
        alt = say.plain(caption) + " " + ", ".join(f"{right}–{wrong}" for right, wrong in profile.weeks)
        units.append([f"-# {say(caption)}", Picture(progress.draw_weeks(profile.weeks).png(), alt)])
    return units


def me_card(say: Voice, profile: Profile, has_matches: bool, page: int) -> Card:
    nothing = _("You have answered no position yet. Practice, races and homework all count here.")
    waiting = plural(
        "🔁 {n} mistake will come back in /practice; {due} due now.",
        "🔁 {n} mistakes will come back in /practice; {due} due now.",
        profile.mistakes,
        due=profile.mistakes_due,
    )
    heading = say(_("Your progress"))
    homework = [bold(say(_("Open homework"))), *open_lines(say, profile.homework)] if profile.homework else []
    buttons = [
        Button(say(_("Practise")), action("practise", ""), "primary"),
        *([Button(say(_("Past matches")), action("my-matches", 0))] if has_matches else []),
    ]
    steps = Steps(
        opening=[
            headline(heading),
            _table(say, profile.games) if profile.games else say(nothing),
            say(waiting) if profile.mistakes else "",
        ],
        reminder=bold(heading),
        units=[*filter(None, [homework]), *_pictures(say, profile)],
        turn_to=lambda to: action("my-progress", to),
        controls=[Row(buttons)],
    )
    return Card(steps.page(say, page))


def _in_short(say: Voice, match: Match, seat: int) -> str:
    mark = {1: "🏆", 0.5: "🤝", 0: "❌"}[match.points(seat)] if match.result else "–"
    scores = match.board.states[-1].scores
    score = f" {scores[seat]}:{scores[1 - seat]}" if match.board.has_scores else ""
    return f"{mark} #{match.id} {say.plain(match.board.ruleset.name)}{score}"


def _match_lines(say: Voice, match: Match, reader: Person) -> str:
    seat = match.players.index(reader)
    found, chances = match.board.accuracy(seat)
    details = [say(_("vs {player}", player=player_name(say, match.opponent_of(reader))))]
    if match.message_id:  # a match is as old as its card
        details.append(day_of_message(match.message_id))
    if chances:
        details.append(f"{round(100 * found / chances)}%")
    return lines(_in_short(say, match, seat), small(" · ".join(details)))


def matches_card(say: Voice, reader: Person, matches: Sequence[Match], page: int, has_older: bool) -> Card:
    options = [
        Button(
            f"{_in_short(say, one, one.players.index(reader))} · {one.board.start[:20]}",
            action("my-review", one.id),
        )
        for one in matches
    ]
    buttons = [
        Button(say(_("Newer")), action("my-matches", page - 1), disabled=page == 0),
        Button(say(_("Older")), action("my-matches", page + 1), disabled=not has_older),
        Button(say(_("Back")), action("me", 0)),
    ]
    listed = lines(headline(say(_("Past matches"))), *(_match_lines(say, one, reader) for one in matches))
    return Card([listed, Menu(say(_("Review a past match")), options), Row(buttons)])
