"""The whole channel against the perfect bot. Votes are private, and so is each voter's score.

Votes are scored as each poll closes, so nothing follows from a game.
"""

from bot.core.players import BOT, CHANNEL
from bot.matches.model.match import Draw
from bot.nights.formats.format import Format, Plan
from bot.nights.model.night import Night
from bot.nights.model.record import Game, Record
from bot.nights.model.standings import ACCURACY, Column, Entry, Score, Standings, ranked
from solver.core.text import Text, _


def _rules(night: Night) -> list[Text]:
    return [
        _("The whole channel plays the perfect bot, from a position that it can win."),
        _("Vote privately for each move. The most votes win, and ties go by lot."),
        _("A vote closes after {n} seconds, or when all have voted.", n=night.clock),
    ]


def plan(_record: Record) -> Plan:
    return Plan([(CHANNEL, BOT)])


def _result(game: Game) -> Text:
    if game.match.result == Draw():
        return _("Round {n}: 🤝 a draw.", n=game.round)
    if game.match.winner is None:
        return _("Round {n}: no result.", n=game.round)
    if game.match.players[game.match.winner] == CHANNEL:
        return _("Round {n}: 🏆 the channel won.", n=game.round)
    return _("Round {n}: nimbot won.", n=game.round)


def count(record: Record) -> Standings:
    entries = []
    for entrant in record.entrants:
        if own := [result for result in record.results if result.member == entrant.member]:
            score = Score.of(own)
            entries.append(
                Entry(entrant.member, entrant.name, (f"{score.found}/{score.chances}", score.percent), None)
            )
    ended = [game for game in record.games if game.match.finished]
    summary = list(map(_result, ended))
    accuracies = [game.match.board.accuracy(0) for game in ended if game.match.result]
    if chances := sum(chances for _found, chances in accuracies):
        found = sum(found for found, _chances in accuracies)
        summary.append(_("The channel played {found} of {n} winning moves.", found=found, n=chances))
    return Standings(
        (Column(_("✓"), _("best moves that you voted for")), ACCURACY),
        ranked(entries),
        is_private=True,
        summary=summary,
    )


FORMAT = Format(
    key="team",
    name=_("Team"),
    title=_("🌙 Team night"),
    rules=_rules,
    stakes=lambda game: _("A team game (#{n}): it does not count for the season.", n=game.match.id),
    least_players=0,
    default_rounds=lambda _players: 1,
    plan=plan,
    count=count,
)
