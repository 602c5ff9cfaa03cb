"""Short cards about a match: receipts, pointers and questions."""

from bot.core.cards import Accent, Button, Card, Row, action, lines, link, player_name, question_card
from bot.core.language import Voice, code
from bot.core.players import Person, Place
from bot.matches.cards.match import card_link, move_line, outcome, review_button
from bot.matches.model.match import Match
from bot.matches.model.play import BoardPlay
from solver.core.text import Text, _

_MAX_POSITION = 60


def moved_card(place: Place, message_id: int) -> Card:
    """What is left of a card once a fresh one has been posted."""
    text = _("This match continues [further down]({link}).", link=link(place, message_id))
    return Card([Voice(place.language)(text)], Accent.OVER)


def erased_card(place: Place) -> Card:
    return Card([Voice(place.language)(_("This match is over."))], Accent.OVER)


def over_card(say: Voice, match: Match, result: Text) -> Card:
    return Card(
        [lines(say(_("This match is over.")), say(result)), Row(review_button(say, match))], Accent.OVER
    )


def moves_since(say: Voice, match: Match, ply: int) -> str:
    result = say(outcome(say, match)) if match.finished else code(match.board.written())
    return lines(*(move_line(say, match, later) for later in range(ply, len(match.board.moves))), result)


def receipt_card(say: Voice, text: str, on_card: Match) -> Card:
    """The private answer to a typed move."""
    address = card_link(on_card)
    return Card(
        [text, Row([Button(say(_("Go to the card")), address, "link")] if address else [])], Accent.GOOD
    )


def identify(say: Voice, match: Match, name: Text, user: Person) -> str:
    """Enough to tell a match from the user's others."""
    position = match.play.written() if isinstance(match.play, BoardPlay) else ""
    game = f"{say(name)} {code(position)}" if 0 < len(position) <= _MAX_POSITION else say(name)
    return say(_("{game} against {opponent}", game=game, opponent=player_name(say, match.opponent_of(user))))


def other_open_card(say: Voice, match: Match, which: str) -> Card:
    text = _(
        "You have an earlier match open here too: {match}. /move and /board follow your lowest card.",
        match=which,
    )
    buttons = [
        Button(say(_("Resume the earlier one")), action("resume", match.id), "primary"),
        Button(say(_("End it")), action("end", match.id), "danger"),
    ]
    return Card([say(text), Row(buttons)], Accent.WAITING)


def _loss(say: Voice, match: Match, user: Person) -> str:
    winner = player_name(say, match.opponent_of(user))
    if match.is_organised:
        return say(_("{winner} wins the game and its point.", winner=winner))
    return say(_("{winner} wins the match.", winner=winner))


def resign_question(say: Voice, match: Match, which: str, user: Person) -> Card:
    question = lines(say(_("Resign {match}?", match=which)), _loss(say, match, user))
    return question_card(say, question, _("Yes, resign"), action("resign-yes", match.id))


def end_question(say: Voice, match: Match, which: str, user: Person) -> Card:
    if not match.against_bot:
        return resign_question(say, match, which, user)
    question = lines(say(_("End {match}?", match=which)), say(_("It ends without a result.")))
    return question_card(say, question, _("Yes, end it"), action("end-yes", match.id))
