"""Everyone for themselves: pairs of like score play one position twice, once from each side."""

from collections import Counter, defaultdict
from dataclasses import replace
from random import Random

from bot.core.players import Erased, Member, Person, Player
from bot.matches.model.match import Ending, Match, Win
from bot.nights.formats.format import (
    Award,
    Consequence,
    Finish,
    Format,
    GameChange,
    Plan,
    SitOut,
    SwapSides,
    results_of,
)
from bot.nights.model import pairing
from bot.nights.model.night import Night, Phase, Presence, present
from bot.nights.model.record import Game, Record, Result
from bot.nights.model.standings import (
    ACCURACY,
    POINTS,
    Column,
    Entry,
    Score,
    Standings,
    brief,
    in_halves,
    ranked,
)
from solver.core.text import Text, _

LEAST_TO_FIND_THE_CARD, MOST_FOR_A_NO_SHOW = 60, 180
"""Seconds for a first move."""

_COLUMNS = (POINTS, ACCURACY, Column(_("Opp"), _("opponents' points")))


def _first_move_seconds(clock: int) -> int:
    return min(max(clock, LEAST_TO_FIND_THE_CARD), MOST_FOR_A_NO_SHOW)


def _rules(night: Night) -> list[Text]:
    clock = _("You have {n} seconds a move, and no hints.", n=night.clock)
    if (first := _first_move_seconds(night.clock)) != night.clock:
        clock = _(
            "You have {n} seconds a move, but {first} for your first move of a round. No hints.",
            n=night.clock,
            first=first,
        )
    return [
        _("Each round you play one position twice, once from each side."),
        _(
            "A win is a point, and a draw half. Ties break on accuracy, opponents' scores, then thinking time."
        ),
        clock,
    ]


def _stakes(game: Game) -> Text:
    number = 1 if game.earlier_id is None else 2
    return _(
        "Round {round}, game {game} of 2 (#{n}): a win is a point.",
        round=game.round,
        game=number,
        n=game.match.id,
    )


def _default_rounds(players: int) -> int:
    """Enough to tell a winner, but no more than there are new opponents."""
    return min(max(3, (players - 1).bit_length()), players - 1 + players % 2)


def plan(record: Record) -> Plan | None:
    night, members = record.night, present(record.entrants)
    Random(f"{night.seed}/{night.round}").shuffle(members)
    number: dict[Player, int] = {member: index for index, member in enumerate(members)}
    merits = {row.entry.member: row.entry.merit for row in count(record).rows}
    met = {frozenset(number.get(player, -1) for player in game.match.players) for game in record.games}
    rested = {result.member for result in record.results if result.is_bye}
    # The bye goes to the lowest in the standings, but last to those who have missed a round as it is.
    bye_order = sorted(
        (member for member in members if member not in rested),
        key=lambda member: (-len(record.rounds_of(member)), merits.get(member) or ()),
    )
    scores = (Score.of(one for one in record.results if one.member == member) for member in members)
    half_points = [round(2 * score.points) for score in scores]
    rounds_left = (night.rounds or 1) - night.round
    found = pairing.pair(half_points, met, [number[member] for member in bye_order], rounds_left)
    if found is None:
        return None
    return Plan(
        [(members[a], members[b]) for a, b in found.pairs], None if found.bye is None else members[found.bye]
    )


def _has_played(match: Match, player: Player) -> bool:
    seat = match.players.index(player)
    return bool(match.board.plies_of(seat)) or (match.ending is Ending.RESIGNED and match.winner != seat)


def _has_turned_up(change: GameChange, player: Player) -> bool:
    return any(_has_played(match, player) for match in (change.game.match, change.earlier) if match)


def time_to_move(change: GameChange) -> int:
    match, clock = change.game.match, change.night.clock
    if not _has_turned_up(change, match.mover):
        return _first_move_seconds(clock)
    return clock if _has_played(match, match.mover) else max(clock, LEAST_TO_FIND_THE_CARD)


def follow(change: GameChange) -> list[Consequence]:
    match, earlier = change.game.match, change.earlier
    if not match.finished:
        return _forfeit(change)
    steps: list[Consequence] = []
    late = match.mover
    if (
        match.ending is Ending.TIMEOUT
        and isinstance(late, Person | Erased)
        and not _has_turned_up(change, late)
    ):
        steps.append(SitOut(late))
        if (
            earlier
            and earlier.ending is Ending.TIMEOUT
            and not _has_turned_up(change, match.opponent_of(late))
        ):
            # Neither player came, so neither gets the other's forfeit.
            return [*steps, Finish(earlier.id, Ending.VOID), Finish(match.id, Ending.VOID)]
    steps.append(Award(results_of(change.game)))
    is_first = earlier is None and match.continued_in is None
    return [*steps, SwapSides()] if is_first and change.night.phase is Phase.ROUND else steps


def _forfeit(change: GameChange) -> list[Consequence]:
    """A no-show loses only once it is their turn, so that their opponent still has to turn up."""
    match = change.game.match
    gone = [
        seat for seat, player in enumerate(match.players) if change.presence.get(player) is not Presence.IN
    ]
    if len(gone) == 2:
        return [Finish(match.id, Ending.VOID)]
    if gone and (
        change.presence.get(match.players[gone[0]]) is not Presence.ABSENT or match.play.turn in gone
    ):
        return [Finish(match.id, Ending.FORFEIT, Win(1 - gone[0]))]
    return []


def count(record: Record) -> Standings:
    """A bye counts as an opponent with one's own score. Whoever was removed is listed, but not ranked."""
    earned: defaultdict[Member, list[Result]] = defaultdict(list)
    for result in record.results:
        earned[result.member].append(result)
    seated = {player for game in record.games for player in game.match.players}
    scores = defaultdict(Score, {member: Score.of(results) for member, results in earned.items()})
    paces, entries = _paces(record), []
    for entrant in record.entrants:
        member, score, own = entrant.member, scores[entrant.member], earned[entrant.member]
        if own or member in seated:
            opponents = {result.opponent or member for result in own if result.opponent or result.points}
            theirs, played = (
                sum(scores[one].points for one in opponents),
                not all(result.is_bye for result in own),
            )
            merit = (
                None
                if entrant.presence is Presence.REMOVED
                else (score.points, played, score.accuracy, theirs, -paces[member])
            )
            cells = in_halves(score.points), score.percent, in_halves(theirs)
            entries.append(
                Entry(member, entrant.name, cells, merit, may_win_a_medal=played and score.points > 0)
            )
    merits = {entry.merit for entry in entries if entry.merit}
    if len(merits) == len({merit[:-1] for merit in merits}):
        return Standings(_COLUMNS, ranked(entries))
    # Time has broken a tie, so it is shown. The room for it comes from the % signs.
    timed = [
        replace(
            one,
            cells=(one.cells[0], str(one.cells[1]).rstrip("%"), one.cells[2], brief(paces[one.member] / 10)),
        )
        for one in entries
    ]
    return Standings((*_COLUMNS, Column(_("s"), _("seconds a move"))), ranked(timed))


def _paces(record: Record) -> defaultdict[Player, int]:
    """Tenths of a second a move, in the games that count. A total would reward short games and byes."""
    seconds, moves = defaultdict[Player, float](float), Counter[Player]()
    for match in (game.match for game in record.games if game.match.result):
        for seat, player in enumerate(match.players):
            seconds[player] += match.thought[seat]
            moves[player] += len(match.board.plies_of(seat))
    return defaultdict(
        int, {player: round(10 * seconds[player] / made) for player, made in moves.items() if made}
    )


FORMAT = Format(
    key="swiss",
    name=_("Swiss"),
    title=_("🌙 Game night"),
    rules=_rules,
    stakes=_stakes,
    least_players=2,
    default_rounds=_default_rounds,
    plan=plan,
    follow=follow,
    count=count,
    time_to_move=time_to_move,
    counts_for_season=True,
)
