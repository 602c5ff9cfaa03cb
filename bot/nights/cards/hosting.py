"""Private cards for the host, and the questions before anything that costs a game."""

from collections.abc import Sequence

from bot.core.cards import Accent, Button, Card, Menu, Row, action, bold, lines, player_name, question_card
from bot.core.language import Voice
from bot.core.players import Person
from bot.matches.model.match import Draw
from bot.nights.cards.night import roster_buttons, status
from bot.nights.formats import FORMATS
from bot.nights.model.night import Night, Phase
from bot.nights.model.record import Game
from bot.nights.model.schedule import Schedule
from solver.core.text import Text, _

NO_ACCESS = _(
    "I cannot post in this channel. Give me View Channel and Send Messages here, "
    "and in a private thread, mention me to add me to it."
)


def host_card(say: Voice, night: Night, is_entered: bool, is_barred: bool) -> Card:
    """Only its own buttons redraw it, so it has no countdown."""
    label, verb = (_("Resume"), "night-resume") if night.is_paused else (_("Pause"), "night-pause")
    buttons = [
        Button(say(label), action(verb, night.id), "primary"),
        Button(say(_("+60 s")), action("night-extend", night.id)),
        Button(say(_("End night")), action("night-end", night.id), "danger"),
    ]
    state = status(night) if night.is_paused or night.phase is Phase.DONE else _("The night is running.")
    more = _("To remove a player, use `/night remove`. To void a game, use `/night void`.")
    text = lines(bold(say(state)), f"⚠️ {say(NO_ACCESS)}" if is_barred else "", f"-# {say(more)}")
    return Card([text, Row(buttons), Row([] if is_entered else roster_buttons(say, night)[:1])])


def barred_warning(night: Night) -> Text:
    return _(
        "Your game night in {channel} is held up, because I can no longer post there. Give me View Channel and "
        "Send Messages, or in a private thread mention me to add me to it. The night then goes on by itself.",
        channel=f"<#{night.place.channel_id}>",
    )


def leave_question(say: Voice, night: Night, game: Game, person: Person) -> Card:
    question = _(
        "Leave the night? You forfeit what is left of round {n} to {opponent}.",
        n=game.round,
        opponent=player_name(say, game.match.opponent_of(person)),
    )
    later = say(_("You can join again for a later round.")) if game.round != night.rounds else ""
    return question_card(
        say, lines(say(question), later), _("Yes, leave"), action("leave-yes", night.id, night.round)
    )


def end_question(say: Voice, night: Night) -> Card:
    question = _("End the night now? Games that are still open get no result.")
    return question_card(say, say(question), _("Yes, end it"), action("night-end-yes", night.id))


def void_question(say: Voice, game: Game) -> Card:
    match = game.match
    first, second = (player_name(say, player) for player in match.players)
    question = _(
        "Void game #{n}, {first} vs {second}, from round {round} of night {night}?",
        n=match.id,
        first=first,
        second=second,
        round=game.round,
        night=game.night_id,
    )
    effect = (
        _("It has no result, and will count for nobody.")
        if match.finished
        else _("It ends now, and counts for nobody.")
    )
    if match.result == Draw():
        effect = _("Each player loses their half point, and the standings change.")
    if match.winner is not None:
        effect = _(
            "{winner} loses the win, and the standings change.",
            winner=player_name(say, match.players[match.winner]),
        )
    return question_card(
        say, lines(say(question), say(effect)), _("Yes, void it"), action("void-yes", match.id)
    )


def leave_race_question(say: Voice, night: Night) -> Card:
    question = _("Leave the night? Your race ends here, with what you have solved.")
    return question_card(say, say(question), _("Yes, leave"), action("leave-yes", night.id, night.round))


def _cancelling(night: Night) -> Text:
    assert night.schedule
    time = f"<t:{int(night.schedule.starts_at)}:f>"
    if not night.is_to_begin:
        return _("Stop the weekly night once this one is over?")
    if night.is_weekly:
        return _("Cancel the night of {time}, and every week after it?", time=time)
    return _("Cancel the night of {time}?", time=time)


def cancel_question(say: Voice, night: Night) -> Card:
    yes = _("Cancel every week") if night.is_weekly else _("Yes, cancel")
    buttons = [Button(say(yes), action("night-cancel-yes", night.id), "danger")]
    if night.is_weekly and night.is_to_begin:
        buttons.append(Button(say(_("Only this week")), action("night-skip", night.id)))
    return Card(
        [say(_cancelling(night)), Row([*buttons, Button(say(_("Keep it")), action("cancel"))])], Accent.BAD
    )


def removal_question(say: Voice, night: Night, schedule: Schedule, player: Person) -> Card:
    """The host may well be thinking of the night that has just ended."""
    question = _(
        "No night is on now. Remove {player} from the night of {time}? "
        "To take away a result of a night that is over, use /night void.",
        player=player_name(say, player),
        time=f"<t:{int(schedule.starts_at)}:f>",
    )
    return question_card(say, say(question), _("Yes, remove"), action("night-remove", night.id, player.id))


def which_to_cancel_card(say: Voice, scheduled: Sequence[Night]) -> Card:
    def label(night: Night, schedule: Schedule) -> str:
        weekly = " 🔁" if schedule.is_weekly else ""
        return f"{schedule.local_time:%Y-%m-%d %H:%M} · {say.plain(FORMATS[night.format].name)}{weekly}"

    options = [
        Button(label(one, one.schedule), action("night-cancel", one.id)) for one in scheduled if one.schedule
    ]
    return Card([say(_("Several nights are scheduled here.")), Menu(say(_("Cancel which one?")), options)])


def void_race_question(say: Voice, night: Night, player: Person) -> Card:
    question = _(
        "Void the race of {player} in night {n}? They lose their rank and its points.",
        player=player_name(say, player),
        n=night.id,
    )
    return question_card(say, say(question), _("Yes, void it"), action("void-race", night.id, player.id))
