"""The cards that a night keeps true: its lobby and its standings."""

from collections.abc import Sequence

from bot.core.cards import (
    Accent,
    Block,
    Button,
    Card,
    Row,
    action,
    bold,
    countdown,
    headline,
    lines,
    link,
    player_name,
    small,
)
from bot.core.language import Voice, code
from bot.core.names import zone_name
from bot.nights.cards.standings import for_everyone, name_tags
from bot.nights.formats import FORMATS
from bot.nights.formats.format import Rounds
from bot.nights.model.night import MAX_ENTRANTS, MIX, Closing, Entrant, Night, Phase, Presence, present
from bot.nights.model.record import Record
from bot.nights.model.schedule import DAYS, Schedule
from bot.nights.model.standings import Standings
from solver import games
from solver.core.text import Code, Text, _
from solver.games.levels import LEVELS

GAME_MIX = _("A different game each round")
_CLOSINGS = {
    Closing.PLAYED: _("The night is over. Thanks for playing!"),
    Closing.ENDED: _("The night was ended early."),
    Closing.IDLE: _("The night was closed because nothing was happening."),
    Closing.TOO_FEW: _("The night is over: fewer than two players were left."),
    Closing.UNPAIRABLE: _(
        "The night is over: no further round can be paired without a rematch or a second bye."
    ),
    Closing.EMPTY: _("This night did not take place: too few had joined."),
    Closing.MISSED: _("This night did not take place: I was offline, or another night had the channel."),
    Closing.CANCELLED: _("This night is cancelled."),
}
_MAX_SITTING_OUT = 30


def game_name(night: Night) -> Text:
    if night.set_name:
        return _("set {name}", name=Code(night.set_name))
    if night.game == MIX:
        return GAME_MIX if FORMATS[night.format].rounds is Rounds.OF_MATCHES else _("Mixed games")
    return games.known(night.game).name


def _begins(schedule: Schedule) -> Text:
    when = schedule.starts_at
    return _("🗓️ It begins by itself on {time}, {when}.", time=f"<t:{int(when)}:F>", when=countdown(when))


def _schedule_lines(say: Voice, night: Night) -> str:
    schedule = night.schedule
    if schedule is None or night.phase is Phase.DONE:
        return ""
    day = list(DAYS.values())[2 + schedule.local_time.weekday()]
    terms = {"day": day, "time": f"{schedule.local_time:%H:%M}", "zone": Code(zone_name(schedule.zone))}
    if schedule.is_weekly:
        return "-# " + say(_("Every {day} at {time}, in the time zone {zone}.", **terms))
    return (
        "-# " + say(_("That is {day} at {time}, in the time zone {zone}.", **terms))
        if night.is_to_begin
        else ""
    )


def status(night: Night) -> Text:
    if night.schedule and night.is_to_begin:
        if night.schedule.waits_until:
            return _(
                "Too few are in for a round. Press Join, or the night ends {when}.",
                when=countdown(night.schedule.waits_until),
            )
        return _begins(night.schedule)
    if night.closing or night.deadline is None:
        return _CLOSINGS[night.closing or Closing.ENDED]
    if night.is_paused:
        return _("⏸️ Paused by the host.")
    if night.phase is Phase.SHORT_OF_PLAYERS:
        return _(
            "Too few are in for a round. Press Join, or the night ends {when}.",
            when=countdown(night.deadline),
        )
    if night.phase is Phase.BREAK:
        return _("Round {n} begins {when}.", n=night.round + 1, when=countdown(night.deadline))
    return _("Round {n} of {total}", n=night.round, total=night.rounds)


def roster_buttons(say: Voice, night: Night) -> list[Button]:
    return [
        Button(say(_("Join")), action("join", night.id), "success"),
        Button(say(_("Leave")), action("leave", night.id)),
    ]


def standings_button(say: Voice, night: Night, standings: Standings) -> Button:
    return Button(
        say(_("My votes") if standings.is_private else _("All standings")), action("table", night.id, 0)
    )


def _sitting_out(say: Voice, entrants: Sequence[Entrant]) -> str:
    absent = [entrant for entrant in entrants if entrant.presence is Presence.ABSENT]
    names = ", ".join(name_tags(say, absent[:_MAX_SITTING_OUT], 600).values())
    more = f" +{len(absent) - _MAX_SITTING_OUT}" if len(absent) > _MAX_SITTING_OUT else ""
    return (
        "-# " + say(_("Sitting out until they press Join: {players}", players=names + more)) if absent else ""
    )


def lobby_card(night: Night, entrants: Sequence[Entrant], host_name: str) -> Card:
    say, format_ = Voice(night.place.language), FORMATS[night.format]
    tags = name_tags(say, [entrant for entrant in entrants if entrant.presence is Presence.IN], 2600)
    host = code(host_name) if host_name else player_name(say, night.host)
    is_waiting = night.phase is Phase.LOBBY and not (night.schedule and night.is_to_begin)
    fact = _("Press Join. {host} begins when everyone is in.", host=host) if is_waiting else status(night)
    level = _("Level {level} of {n}", level=night.level, n=len(LEVELS)) if night.level else None
    blocks: list[Block] = [
        lines(
            headline(say(fact)),
            _schedule_lines(say, night),
            bold(f"{say(format_.title)} · {say(game_name(night))}"),
            *(small(say(rule)) for rule in (*format_.rules(night), level) if rule),
        ),
        lines(
            bold(say(_("Players ({n}/{limit})", n=len(tags), limit=MAX_ENTRANTS))),
            ", ".join(tags[member] for member in present(entrants)) or "–",
            _sitting_out(say, entrants) if night.phase is not Phase.DONE else "",
        ),
    ]
    begin = Button(say(_("Begin")), action("begin", night.id), "primary")
    if night.schedule and night.is_to_begin:
        cancel = Button(say(_("Cancel…")), action("night-cancel", night.id))
        buttons = [*roster_buttons(say, night), *([begin] if night.phase is Phase.LOBBY else []), cancel]
        return Card([*blocks, Row(buttons)], Accent.WAITING)
    if night.phase is Phase.LOBBY:
        return Card([*blocks, Row([*roster_buttons(say, night), begin])], Accent.WAITING)
    if night.phase is Phase.DONE:
        standings = format_.count(Record(night, (), (), ()))
        buttons = [standings_button(say, night, standings)] if night.round else []
        return Card([*blocks, Row(buttons)], Accent.OVER)
    hosting = Button(say(_("Host…")), action("host", night.id))
    return Card([*blocks, Row([*roster_buttons(say, night), hosting])], Accent.WAITING)


def agenda_card(night: Night, entrants: Sequence[Entrant], host_name: str, lobby_id: int | None) -> Card:
    """Once there is a lobby, it only points there."""
    if lobby_id is None:
        return lobby_card(night, entrants, host_name)
    moved, say = moved_card(night, lobby_id), Voice(night.place.language)
    return Card(
        [*moved.blocks, Row(roster_buttons(say, night)[:1] if night.is_to_begin else [])], moved.accent
    )


def moved_card(night: Night, message_id: int) -> Card:
    text = _("This night continues [further down]({link}).", link=link(night.place, message_id))
    return Card([Voice(night.place.language)(text)], Accent.OVER)


def break_card(record: Record, round_: int, standings: Standings) -> Card:
    """Once its break is over, only the table is left."""
    night = record.night
    say = Voice(night.place.language)
    table = lines("### " + say(_("Standings after round {n}", n=round_)), for_everyone(say, standings))
    if not (night.is_between_rounds and night.round == round_):
        return Card([table, Row([standings_button(say, night, standings)])], Accent.OVER)
    text = lines(table, say(status(night)), _sitting_out(say, record.entrants))
    return Card(
        [text, Row([*roster_buttons(say, night), standings_button(say, night, standings)])], Accent.WAITING
    )
