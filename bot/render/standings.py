"""Standings as a table that fits a phone: the numbers first, and a shortened name last."""

from collections.abc import Callable, Sequence

from bot.domain.swiss import Standing
from bot.render.card import Accent, Block, Button, Card, Row, action, fenced, lines
from bot.render.language import Voice
from solver.layout import WIDTH
from solver.text import Text, _

PAGE = 20
NIGHT_LEGEND = _("Rank, points, accuracy, opponents' points")
TEAM_LEGEND = _("Rank, winning votes, accuracy")


def _line(say: Voice, standing: Standing, extra: bool) -> str:
    accuracy = f"{round(100 * standing.accuracy)}%" if standing.chances else "–"
    numbers = f"{standing.rank:>2} {standing.points:>2} {accuracy:>4} " + (
        f"{standing.extra:>2} " if extra else ""
    )
    name = "".join(c for c in standing.name.replace("`", "'") if c.isprintable()) or say.plain(_("(erased)"))
    # The middle is what goes: a Vietnamese name ends with the part that people are called by.
    room = WIDTH - len(numbers)
    return numbers + (name if len(name) <= room else f"{name[:3]}…{name[4 - room :]}")


def table(say: Voice, standings: Sequence[Standing], legend: Text) -> str:
    if not standings:
        return say(_("Nobody has scored yet."))
    rows = (_line(say, standing, legend != TEAM_LEGEND) for standing in standings)
    return lines(f"-# {say(legend)}", fenced("\n".join(rows)))


def paged(
    say: Voice,
    standings: Sequence[Standing],
    legend: Text,
    page: int,
    user: int,
    turn_to: Callable[[int], str],
) -> list[Block]:
    """One page, with the reader's own line under it."""
    last = max(0, len(standings) - 1) // PAGE
    page = min(max(page, 0), last)
    own = [
        fenced(_line(say, standing, legend != TEAM_LEGEND)) for standing in standings if standing.user == user
    ]
    mine = lines(say(_("Your line:")), *own) if own else say(_("You are not in this table yet."))
    turning = [
        Button("◀", turn_to(page - 1), disabled=page == 0),
        Button(f"{page + 1}/{last + 1}", turn_to(page), disabled=True),
        Button("▶", turn_to(page + 1), disabled=page == last),
    ]
    return [
        table(say, standings[page * PAGE : (page + 1) * PAGE], legend),
        mine,
        Row(turning if last else []),
    ]


def season_card(
    say: Voice, season: int, standings: Sequence[Standing], page: int, user: int, moderator: bool
) -> Card:
    legend = _("Rank, night points, accuracy, puzzles solved")
    blocks = [
        "### " + say(_("Season {n}", n=season)),
        *paged(say, standings, legend, page, user, lambda to: action("season", to)),
        "-# " + say(_("Only Swiss nights and daily puzzles count.")),
        Row([Button(say(_("New season…")), action("season-ask", season))] * moderator),
    ]
    return Card(blocks)


def new_season_card(say: Voice, season: int) -> Card:
    question = _(
        "End season {n}? The table starts again from nothing. Streaks and nights are kept.", n=season
    )
    buttons = [
        Button(say(_("Start a new season")), action("season-new", season), "danger"),
        Button(say(_("Back")), action("season", 0)),
    ]
    return Card([say(question), Row(buttons)], Accent.BAD)
