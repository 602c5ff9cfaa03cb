"""Standings as a table that fits a phone: the numbers first, and a shortened name last."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from bot.core import columns
from bot.core.cards import Accent, Block, Button, Card, Row, action, fenced, lines, page_turner, small
from bot.core.language import Voice, code
from bot.core.names import shortened
from bot.core.players import Member, Person
from bot.nights.model.night import Entrant
from bot.nights.model.standings import Entry, Standings
from solver.core.text import _, plural

PAGE, TOP = 15, 10
_LONGEST_NAME, _SHORTEST_NAME = 32, 5


def short_names(say: Voice, named: Sequence[Entry | Entrant], room: int) -> dict[Member, str]:
    """Namesakes are numbered in an order that does not change with their scores."""
    in_order = sorted(
        named, key=lambda one: one.member.id if isinstance(one.member, Person) else one.member.number
    )
    short = shortened([one.name or say.plain(_("(erased)")) for one in in_order], max(room, _SHORTEST_NAME))
    return {one.member: name for one, name in zip(in_order, short, strict=True)}


def name_tags(say: Voice, named: Sequence[Entry | Entrant], characters: int) -> dict[Member, str]:
    """Stored names that fit so many characters together. A mention that pings nobody can show as an unknown user."""
    room = min(_LONGEST_NAME, characters // max(1, len(named)) - 3)
    return {member: code(name) for member, name in short_names(say, named, room).items()}


class _Table:
    """Every row of every page, aligned alike."""

    def __init__(self, say: Voice, standings: Standings) -> None:
        headings = [say.plain(column.heading) for column in standings.columns]
        figures: list[Sequence[object]] = [headings, *(row.entry.cells for row in standings.rows)]
        if not standings.is_private:
            ranks = ["#", *(row.rank or "–" for row in standings.rows)]
            figures = [(rank, *cells) for rank, cells in zip(ranks, figures, strict=True)]
        members = [row.entry.member for row in standings.rows]
        names = short_names(say, [row.entry for row in standings.rows], columns.room_after(figures))
        words = [say.plain(_("Name")), *(names[member] for member in members)]
        self._headings, *rows = columns.aligned(
            [(*cells, name) for cells, name in zip(figures, words, strict=True)]
        )
        self.rows = dict(zip(members, rows, strict=True))
        meanings = (f"{say(heading)}: {say(meaning)}" for heading, meaning in standings.columns if meaning)
        self._legend = small(" · ".join(meanings))
        self._empty = say(_("Nobody has scored yet."))

    def of(self, rows: Sequence[str]) -> str:
        return lines(fenced("\n".join([self._headings, *rows])), self._legend) if rows else self._empty


def for_everyone(say: Voice, standings: Standings) -> str:
    """The summary and the top of the table, as far as they are public."""
    summary = map(say, standings.summary)
    if standings.is_private:
        return lines(*summary)
    table = _Table(say, standings)
    rows = list(table.rows.values())
    more = plural(
        "{n} more player is under All standings.",
        "{n} more players are under All standings.",
        len(rows) - TOP,
    )
    return lines(*summary, table.of(rows[:TOP]), small(say(more)) if len(rows) > TOP else "")


def for_reader(
    say: Voice, standings: Standings, page: int, reader: Person, turn_to: Callable[[int], str]
) -> list[Block]:
    """One page, with the reader's own line under it."""
    if standings.is_private:
        standings = replace(standings, rows=[row for row in standings.rows if row.entry.member == reader])
    table = _Table(say, standings)
    rows = table.rows
    if standings.is_private:
        own = (
            table.of([rows[reader]]) if reader in rows else say(_("None of your votes has been counted yet."))
        )
        return [lines(*map(say, standings.summary), own)]
    page, turner = page_turner(page, len(rows), PAGE, turn_to)
    mine = (
        lines(say(_("Your line:")), fenced(rows[reader]))
        if reader in rows
        else say(_("You are not in this table yet."))
    )
    return [table.of(list(rows.values())[page * PAGE : (page + 1) * PAGE]), mine, turner]


def table_card(say: Voice, night_id: int, standings: Standings, page: int, reader: Person) -> Card:
    heading = _("My votes") if standings.is_private else _("All standings")
    return Card(
        [
            f"### {say(heading)}",
            *for_reader(say, standings, page, reader, lambda to: action("table", night_id, to)),
        ]
    )


def season_card(
    say: Voice, season: int, standings: Standings, page: int, reader: Person, moderator: bool
) -> Card:
    blocks = [
        "### " + say(_("Season {n}", n=season)),
        *for_reader(say, standings, page, reader, lambda to: action("season", to)),
        "-# " + say(_("Swiss nights, races and daily puzzles count.")),
        Row([Button(say(_("New season…")), action("season-ask", season))] if moderator else []),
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
