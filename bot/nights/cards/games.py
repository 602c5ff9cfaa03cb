"""What a night adds to the card of one of its games."""

from bot.core.cards import Button, action, player_name
from bot.core.language import Voice
from bot.matches.cards.match import Frame, outcome, resign_button
from bot.matches.model.match import Match
from bot.nights.formats import FORMATS
from bot.nights.formats.format import GameChange
from bot.nights.model.night import Presence
from solver.core.text import _


def frame(change: GameChange, match: Match) -> Frame:
    """`match` is the game as it is to be shown."""
    say, earlier = Voice(match.place.language), change.earlier
    stakes, notes = FORMATS[change.night.format].stakes(change.game), []
    if earlier and (match.finished or len(match.play.moves) < 2):
        notes.append(say(_("Game 1 (#{n}): {result}", n=earlier.id, result=outcome(say, earlier))))
    if match.finished:
        games = (
            [(earlier, _("Review game 1")), (match, _("Review game 2"))]
            if earlier
            else [(match, _("Review"))]
        )
        reviews = [
            Button(say(label), action("review", game.id, 0)) for game, label in games if game.play.moves
        ]
        return Frame(stakes, notes, reviews)
    buttons = [resign_button(say, match)]
    for late in (player for player, presence in change.presence.items() if presence is Presence.ABSENT):
        warning = _(
            "{player}, press I'm here before your turn, or you forfeit this game too.",
            player=player_name(say, late),
        )
        notes.append(say(warning))
        buttons = [Button(say(_("I'm here")), action("join", change.night.id), "success"), buttons[-1]]
    return Frame(stakes, notes, buttons)
