"""Everyone climbs one ladder of rising positions, privately and against the clock."""

from bot.core.players import Member
from bot.core.spreadsheets import as_text, id_cell, mention_cell, written
from bot.nights.formats.format import Format, RaceRound, Rounds
from bot.nights.model.night import Night, Presence, present
from bot.nights.model.record import Record
from bot.nights.model.runs import MAX_MISTAKES, Run
from bot.nights.model.standings import Column, Entry, Standings, ranked
from solver.core.text import Text, _, plural

COLUMNS = ("user", "rank", "solved", "mistakes", "seconds", "points", "name", "mention")


def _rules(night: Night) -> list[Text]:
    length = plural("{n} minute", "{n} minutes", night.clock // 60)
    return [
        _("Everyone solves the same positions, privately. Find a winning move, or say that there is none."),
        _(
            "You have {length}, or until {n} mistakes.",
            length=_("{n} seconds", n=night.clock) if night.clock % 60 else length,
            n=MAX_MISTAKES,
        ),
        _("The most solved wins, and time breaks ties."),
    ]


def plan(record: Record) -> RaceRound:
    return RaceRound(present(record.entrants))


def _runs_of(record: Record, member: Member) -> list[Run]:
    return [run for run in record.runs if run.member == member and run.has_started]


def count(record: Record) -> Standings:
    entries = []
    for entrant in record.entrants:
        if own := _runs_of(record, entrant.member):
            solved, tenths = sum(run.solved for run in own), round(10 * sum(run.solved_in for run in own))
            cells = solved, sum(run.missed for run in own), tenths / 10
            merit = None if entrant.presence is Presence.REMOVED else (solved, -tenths)
            entries.append(Entry(entrant.member, entrant.name, cells, merit, may_win_a_medal=solved > 0))
    columns = (
        Column(_("✓"), _("solved")),
        Column(_("✗"), _("mistakes")),
        Column(_("s"), _("seconds to solve them")),
    )
    return Standings(columns, ranked(entries))


def to_csv(record: Record) -> bytes:
    had_a_rival = len({run.member for run in record.runs if run.step}) > 1
    rows = [
        {
            "user": id_cell(entry.member),
            "rank": rank,
            **dict(zip(("solved", "mistakes", "seconds"), entry.cells, strict=True)),
            "points": sum(run.points for run in _runs_of(record, entry.member))
            if rank and had_a_rival
            else 0,
            "name": as_text(entry.name),
            "mention": mention_cell(entry.member),
        }
        for rank, entry in count(record).rows
    ]
    return written(COLUMNS, rows)


FORMAT = Format(
    key="race",
    name=_("Race"),
    title=_("🏎️ Race night"),
    rules=_rules,
    least_players=1,
    default_rounds=lambda _players: 1,
    default_clock=300,
    plan=plan,
    count=count,
    to_csv=to_csv,
    rounds=Rounds.OF_LADDERS,
    counts_for_season=True,
)
