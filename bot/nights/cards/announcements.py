"""A night's messages that tell of a moment, and ping those whom it concerns."""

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
    game_handle,
    lines,
    mention,
    player_name,
)
from bot.core.language import Voice
from bot.core.players import CHANNEL, Person
from bot.matches.cards.match import card_link, move_line
from bot.matches.model.match import Match
from bot.nights.cards.night import roster_buttons
from bot.nights.cards.race import start_button
from bot.nights.model.night import Night, present
from bot.nights.model.notices import Notice, games_on_page
from bot.nights.model.record import BYE_POINTS, Record
from bot.nights.model.schedule import MAX_EMPTY_WEEKS
from solver import games
from solver.core.text import _


def _voters(record: Record) -> list[Person]:
    return [member for member in present(record.entrants) if isinstance(member, Person)]


def _mentions(people: Sequence[Person]) -> str:
    return " ".join(map(mention, people))


def _open_matches(record: Record) -> list[Match]:
    return [game.match for game in record.games if not game.match.finished]


def round_card(record: Record, notice: Notice) -> Card:
    """A pair has been pinged by its own card, as its clock began. This pings the others."""
    night, (on_page, is_last) = record.night, games_on_page(record.games, notice)
    say, game = Voice(night.place.language), night.game_of(notice.round)
    rows, pings = [], []
    for match in (game.match for game in on_page):
        first, second = (player_name(say, player) for player in match.players)
        voters = _voters(record) if CHANNEL in match.players else []
        who = _mentions(voters) or say(_("{first} vs {second}", first=first, second=second))
        rows.append(
            say(_("{players} → [play]({link})", players=who, link=card_link(match)))
            if match.message_id
            else who
        )
        pings += voters
    heading = say(_("Round {n} of {total}", n=notice.round, total=night.rounds))
    blocks: list[Block] = [
        lines(
            f"### {heading} · {say(games.known(game).name)}",
            f"-# {say(games.known(game).how_to_play)}",
            *rows,
        )
    ]
    for bye in (
        result.member
        for result in record.results
        if is_last and result.is_bye and result.round == notice.round
    ):
        resting = _(
            "{player} has a bye, worth {n} point once this round is played. Here is a puzzle to pass the time.",
            player=player_name(say, bye),
            n=BYE_POINTS,
        )
        puzzle = Button(
            say(_("🧩 Puzzle")), action("practice", game_handle(game), night.seed % 10**6 + notice.round, "")
        )
        blocks += [say(resting), Row([puzzle])]
        pings += [bye] if isinstance(bye, Person) else []
    return Card(blocks, pings=pings)


def resumed_card(record: Record) -> Card | None:
    say, matches = Voice(record.night.place.language), _open_matches(record)
    racers = [run.member for run in record.runs if not run.is_over and isinstance(run.member, Person)]
    if record.night.is_paused or not (matches or racers):
        return None
    if racers:
        go_on = start_button(record.night, record.night.round, say(_("Go on")))
        text = _("The race goes on. Your clock waits for you.")
        return Card([lines(f"▶️ {say(text)}", _mentions(racers)), Row([go_on])], pings=racers)
    voters = _voters(record) if any(CHANNEL in match.players for match in matches) else []
    people = [*voters, *(person for match in matches for person in match.people)]
    text = _("▶️ **Play goes on**, and the clocks start again. /board brings up your card.")
    polls = [match for match in matches if CHANNEL in match.players]
    vote = [
        Button(say(_("Vote")), action("ballot", one.id, len(one.play.moves), ""), "primary") for one in polls
    ]
    return Card([lines(say(text), _mentions(people)), Row(vote)], pings=people)


def poll_card(record: Record, notice: Notice, reopened: bool) -> Card | None:
    """None if the poll has closed already."""
    say, voters = Voice(record.night.place.language), _voters(record)
    for match in _open_matches(record):
        if CHANNEL in match.players and len(match.play.moves) == notice.page:
            news = [move_line(say, match, ply) for ply in range(notice.page)[-2:]]
            if reopened:
                news = [
                    say(
                        _(
                            "Nobody voted, so the vote is open once more. If nobody votes again, the night ends."
                        )
                    )
                ]
            heading = "### " + say(_("🗳️ Vote {n}", n=notice.page // 2 + 1))
            vote, address = (
                Button(say(_("Vote")), action("ballot", match.id, notice.page, ""), "primary"),
                card_link(match),
            )
            buttons = [vote, Button(say(_("Go to the card")), address, "link")] if address else [vote]
            return Card([lines(heading, *news, _mentions(voters)), Row(buttons)], pings=voters)
    return None


def new_host_card(record: Record) -> Card | None:
    host, say = record.night.host, Voice(record.night.place.language)
    if not isinstance(host, Person):
        return None
    return Card(
        [say(_("The host has left, so {player} now runs this night.", player=mention(host)))], pings=[host]
    )


def reminder_card(record: Record) -> Card | None:
    night, entrants = record.night, _voters(record)
    if not (night.schedule and night.is_to_begin and entrants):
        return None
    say = Voice(night.place.language)
    text = _("⏰ The night begins {when}.", when=countdown(night.schedule.starts_at))
    return Card(
        [lines(bold(say(text)), _mentions(entrants)), Row(roster_buttons(say, night))], pings=entrants
    )


def called_off_card(record: Record) -> Card | None:
    """An edit of the night's card would notify nobody who had joined."""
    night, entrants = record.night, _voters(record)
    if not (night.schedule and entrants):
        return None
    text = _("The night of {time} is cancelled.", time=f"<t:{int(night.schedule.starts_at)}:f>")
    say = Voice(night.place.language)
    again = say(_("It is on again next week.")) if night.is_weekly else ""
    return Card([lines(bold(say(text)), again, _mentions(entrants))], Accent.OVER, entrants)


def last_week_card(night: Night) -> Card:
    say, host = Voice(night.place.language), [night.host] if isinstance(night.host, Person) else []
    text = _(
        "The weekly night has stopped, after {n} weeks with too few players. /night start schedules it again.",
        n=MAX_EMPTY_WEEKS,
    )
    return Card([lines(say(text), _mentions(host))], Accent.OVER, host)
