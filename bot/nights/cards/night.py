"""The cards that a night keeps true: its lobby, its standings and its recap."""

from collections.abc import Sequence

from bot.analysis.cards import analysis_picture, play_button
from bot.boards.explanations import steps_blocks
from bot.core.cards import (
    Accent,
    Block,
    Button,
    Card,
    Row,
    action,
    bold,
    countdown,
    lines,
    link,
    player_name,
    title,
)
from bot.core.language import Voice, code
from bot.matches.model.match import Ending
from bot.nights.cards.standings import for_everyone, name_tags
from bot.nights.formats import FORMATS
from bot.nights.model.night import MAX_ENTRANTS, MIX, Closing, Entrant, Night, Phase, Presence, present
from bot.nights.model.recap import Missed
from bot.nights.model.record import Record
from bot.nights.model.standings import Standings
from solver import games
from solver.analysis import Analysis
from solver.text import Text, _, plural

GAME_MIX = _("A different game each round")
_CLOSINGS = {
    Closing.PLAYED: _("The night is over. Thanks for playing!"),
    Closing.ENDED: _("The night was ended early."),
    Closing.IDLE: _("The night was closed because nothing was happening."),
    Closing.TOO_FEW: _("The night is over: fewer than two players were left."),
    Closing.UNPAIRABLE: _(
        "The night is over: no further round can be paired without a rematch or a second bye."
    ),
}
_MAX_SITTING_OUT = 30


def game_name(night: Night) -> Text:
    return GAME_MIX if night.game == MIX else games.get(night.game).name


def status(night: Night) -> Text:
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


def _standings_button(say: Voice, night: Night, standings: Standings) -> Button:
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
    blocks: list[Block] = [
        lines(
            f"### {say(format_.title)} · {say(game_name(night))}",
            *(f"- {say(rule)}" for rule in format_.rules(night)),
        ),
        lines(
            bold(say(_("Players ({n}/{limit})", n=len(tags), limit=MAX_ENTRANTS))),
            ", ".join(tags[member] for member in present(entrants)) or "–",
            _sitting_out(say, entrants) if night.phase is not Phase.DONE else "",
        ),
    ]
    if night.phase is Phase.LOBBY:
        begin = Button(say(_("Begin")), action("begin", night.id), "primary")
        waiting = _("Press Join. {host} begins when everyone is in.", host=host)
        return Card([*blocks, say(waiting), Row([*roster_buttons(say, night), begin])], Accent.WAITING)
    if night.phase is Phase.DONE:
        standings = format_.count(Record(night, (), (), ()))
        buttons = [_standings_button(say, night, standings)] if night.round else []
        return Card([*blocks, say(status(night)), Row(buttons)], Accent.OVER)
    hosting = Button(say(_("Host…")), action("host", night.id))
    return Card([*blocks, say(status(night)), Row([*roster_buttons(say, night), hosting])], Accent.WAITING)


def moved_card(night: Night, message_id: int) -> Card:
    text = _("This night continues [further down]({link}).", link=link(night.place, message_id))
    return Card([Voice(night.place.language)(text)], Accent.OVER)


def break_card(record: Record, round_: int, standings: Standings) -> Card:
    """Once its break is over, only the table is left."""
    night = record.night
    say = Voice(night.place.language)
    table = lines("### " + say(_("Standings after round {n}", n=round_)), for_everyone(say, standings))
    if not (night.is_between_rounds and night.round == round_):
        return Card([table, Row([_standings_button(say, night, standings)])], Accent.OVER)
    text = lines(table, say(status(night)), _sitting_out(say, record.entrants))
    return Card(
        [text, Row([*roster_buttons(say, night), _standings_button(say, night, standings)])], Accent.WAITING
    )


def recap_card(record: Record, standings: Standings, missed: int) -> Card:
    night = record.night
    say = Voice(night.place.language)
    steps = {medal: standings.on_step(rank) for rank, medal in enumerate("🥇🥈🥉", 1)}
    tags = name_tags(say, [entry for entries in steps.values() for entry in entries], 2400)
    podium = [
        f"{medal} " + ", ".join(tags[entry.member] for entry in entries)
        for medal, entries in steps.items()
        if entries
    ]
    voids = sum(game.match.ending is Ending.VOID for game in record.games)
    void = plural(
        "{n} game is void, and counts for nobody.", "{n} games are void, and count for nobody.", voids
    )
    after = (
        _("Below are the positions that were missed most.") if missed else _("Nobody missed a winning move.")
    )
    export = _("`/night export night:{n}` gives every game as a spreadsheet.", n=night.id)
    blocks = [
        lines("### " + say(_("🏁 Final standings")), say(status(night)), *podium),
        lines(for_everyone(say, standings), f"-# {say(void)}" if voids else ""),
        lines(say(after) if missed or not voids else "", f"-# {say(export)}"),
    ]
    return Card([*blocks, Row([_standings_button(say, night, standings)])], Accent.GOOD)


def missed_card(night: Night, missed: Missed, analysis: Analysis) -> Card:
    say = Voice(night.place.language)
    times = plural("Missed {n} time", "Missed {n} times", missed.times)
    blocks = [
        title(f"{say(times)} · {say(games.get(missed.game).name)}", missed.position),
        *analysis_picture(say, analysis),
        *steps_blocks(say, analysis.steps),
        Row(play_button(say, missed.game, missed.position)),
    ]
    return Card(blocks)


def no_longer_missed_card(night: Night) -> Card:
    return Card(
        [Voice(night.place.language)(_("This position came from a game that is now void."))], Accent.OVER
    )
