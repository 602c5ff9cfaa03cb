"""The cards of a game night: its lobby, its announcements and its recap."""

from collections.abc import Sequence

from bot.domain.match import Match
from bot.domain.night import (
    MAX_ENTRANTS,
    MIX,
    Closing,
    Entrant,
    Format,
    Night,
    Notice,
    Phase,
    Presence,
    playing,
)
from bot.domain.recap import Missed
from bot.domain.swiss import BYE_POINTS, Standing
from bot.render import standings as tables
from bot.render.card import (
    Accent,
    Block,
    Button,
    Card,
    Row,
    action,
    bold,
    countdown,
    lines,
    mention,
    steps_blocks,
    title,
)
from bot.render.language import Voice
from bot.render.matches import card_link, player_name
from bot.render.teaching import analysis_picture, play_button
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


def _rules(night: Night) -> list[Text]:
    if night.format is Format.TEAM:
        return [
            _("The whole channel plays the perfect bot, from a position that it can win."),
            _("Vote privately for each move. The most votes win, and ties go by lot."),
            _("A vote closes after {n} seconds, or when all have voted.", n=night.clock),
        ]
    return [
        _("Each round you play one position twice, once from each side."),
        _("A win is a point. Ties break on accuracy, then on opponents' scores."),
        _("You have {n} seconds a move, and no hints.", n=night.clock),
    ]


def _status(night: Night) -> Text:
    if night.closing:
        return _CLOSINGS[night.closing]
    if night.paused:
        return _("⏸️ Paused by the host.")
    if night.phase is Phase.LOBBY:
        return _(
            "Press Join. {host} begins when everyone is in.",
            host=mention(night.host) if night.host > 0 else _("(erased)"),
        )
    if night.phase is Phase.BREAK and night.silent and night.format is Format.SWISS:
        return _(
            "Too few are in for a round. Press Join, or the night ends {when}.",
            when=countdown(night.deadline or 0),
        )
    if night.phase is Phase.BREAK:
        return _("Round {n} begins {when}.", n=night.round + 1, when=countdown(night.deadline or 0))
    return _("Round {n} of {total}", n=night.round, total=night.rounds)


def _roster_buttons(say: Voice, night: Night) -> list[Button]:
    return [
        Button(say(_("Join")), action("join", night.id), "success"),
        Button(say(_("Leave")), action("leave", night.id)),
    ]


def _sitting_out(say: Voice, entrants: Sequence[Entrant]) -> str:
    absent = [player_name(say, entrant.user) for entrant in entrants if entrant.presence is Presence.ABSENT]
    more = f" +{len(absent) - _MAX_SITTING_OUT}" * (len(absent) > _MAX_SITTING_OUT)
    names = " ".join(absent[:_MAX_SITTING_OUT]) + more
    return "-# " + say(_("Sitting out until they press Join: {players}", players=names)) if absent else ""


def lobby_card(night: Night, entrants: list[Entrant]) -> Card:
    say, players = Voice(night.place.language), playing(entrants)
    name = GAME_MIX if night.game == MIX else games.get(night.game).name
    heading = _("🌙 Team night") if night.format is Format.TEAM else _("🌙 Game night")
    blocks: list[Block] = [
        lines(f"### {say(heading)} · {say(name)}", *(f"- {say(rule)}" for rule in _rules(night))),
        lines(
            bold(say(_("Players ({n}/{limit})", n=len(players), limit=MAX_ENTRANTS))),
            " ".join(player_name(say, player) for player in players) or "–",
            _sitting_out(say, entrants) if night.phase is not Phase.DONE else "",
        ),
        say(_status(night)),
    ]
    if night.phase is Phase.DONE:
        return Card([*blocks, Row([_standings_button(say, night)] * bool(night.round))], Accent.OVER)
    begin = Button(say(_("Begin")), action("begin", night.id), "primary")
    hosting = Button(say(_("Host…")), action("host", night.id))
    return Card(
        [*blocks, Row([*_roster_buttons(say, night), begin if night.phase is Phase.LOBBY else hosting])],
        Accent.WAITING,
    )


def host_card(say: Voice, night: Night, is_entered: bool) -> Card:
    pause = (_("Resume"), "night-resume") if night.paused else (_("Pause"), "night-pause")
    buttons = [
        Button(say(pause[0]), action(pause[1], night.id), "primary"),
        Button(say(_("+60 s")), action("night-extend", night.id)),
        Button(say(_("End night")), action("night-end", night.id), "danger"),
    ]
    more = _("To remove a player, use `/night remove`. To void a game, use `/night void`.")
    return Card(
        [
            lines(bold(say(_status(night))), f"-# {say(more)}"),
            Row(buttons),
            Row(_roster_buttons(say, night)[:1] * (not is_entered)),
        ]
    )


def round_card(
    night: Night, notice: Notice, matches: Sequence[Match], bye: int | None, voters: list[int]
) -> Card:
    say, game = Voice(night.place.language), night.game_of(notice.round)
    heading = say(_("Round {n} of {total}", n=notice.round, total=night.rounds))
    rows = []
    for match in matches:
        first, second = (player_name(say, player) for player in match.players)
        who = " ".join(map(mention, voters)) or say(_("{first} vs {second}", first=first, second=second))
        rows.append(
            say(_("{players} → [play]({link})", players=who, link=card_link(match)))
            if match.message_id
            else who
        )
    blocks: list[Block] = [lines(f"### {heading} · {say(games.get(game).name)}", *rows)]
    if bye:
        resting = _(
            "{player} has a bye, worth {n} point. Here is a puzzle to pass the time.",
            player=player_name(say, bye),
            n=BYE_POINTS,
        )
        puzzle = Button(say(_("🧩 Puzzle")), action("practice", game, night.seed % 10**6 + notice.round, ""))
        blocks += [say(resting), Row([puzzle])]
    return Card(blocks)


def legend(night: Night) -> Text:
    return tables.TEAM_LEGEND if night.format is Format.TEAM else tables.NIGHT_LEGEND


def _standings_button(say: Voice, night: Night) -> Button:
    return Button(say(_("All standings")), action("table", night.id, 0))


def _top(say: Voice, night: Night, standings: Sequence[Standing]) -> str:
    rest = len(standings) - tables.PAGE
    more = plural(
        "{n} more player is under All standings.", "{n} more players are under All standings.", rest
    )
    return lines(
        tables.table(say, standings[: tables.PAGE], legend(night)), f"-# {say(more)}" if rest > 0 else ""
    )


def break_card(
    night: Night, notice: Notice, standings: Sequence[Standing], entrants: Sequence[Entrant]
) -> Card:
    say = Voice(night.place.language)
    heading = "### " + say(_("Standings after round {n}", n=notice.round))
    text = lines(heading, _top(say, night, standings), say(_status(night)), _sitting_out(say, entrants))
    return Card([text, Row([*_roster_buttons(say, night), _standings_button(say, night)])], Accent.WAITING)


def recap_card(night: Night, standings: Sequence[Standing], missed: int) -> Card:
    say = Voice(night.place.language)
    podium = [
        f"{medal} " + " ".join(players)
        for rank, medal in enumerate("🥇🥈🥉", 1)
        if (players := [player_name(say, one.user) for one in standings if one.rank == rank and one.points])
    ]
    after = (
        _("Below are the positions that were missed most.") if missed else _("Nobody missed a winning move.")
    )
    blocks = [
        lines("### " + say(_("🏁 Final standings")), say(_status(night)), *podium),
        _top(say, night, standings),
        lines(say(after), "-# " + say(_("`/night export` gives every game as a spreadsheet."))),
    ]
    return Card([*blocks, Row([_standings_button(say, night)])], Accent.GOOD)


def missed_card(night: Night, missed: Missed, analysis: Analysis) -> Card:
    say = Voice(night.place.language)
    times = plural("Missed {n} time", "Missed {n} times", missed.times)
    blocks = [
        title(f"{say(times)} · {say(games.get(missed.game).name)}", missed.position),
        *analysis_picture(say, analysis),
        *steps_blocks(say, analysis.steps),
        Row(play_button(say, missed.game, missed.position, from_a_match=True)),
    ]
    return Card(blocks)


def table_card(say: Voice, night: Night, standings: Sequence[Standing], page: int, user: int) -> Card:
    blocks = tables.paged(say, standings, legend(night), page, user, lambda to: action("table", night.id, to))
    return Card(["### " + say(_("All standings")), *blocks])
