"""What a night ends with: its podium, and the positions that were missed most."""

from bot.analysis.cards import play_button, rules_lines, side_line
from bot.attempts.cards import QUESTIONS
from bot.boards.pictures import position_picture
from bot.core.cards import (
    Accent,
    Block,
    Button,
    Card,
    Row,
    action,
    game_handle,
    headline,
    lines,
    position_handle,
    title,
)
from bot.core.language import Voice
from bot.matches.model.match import Ending
from bot.nights.cards.night import standings_button, status
from bot.nights.cards.standings import for_everyone, name_tags
from bot.nights.model.night import Night
from bot.nights.model.recap import Missed
from bot.nights.model.record import Record
from bot.nights.model.standings import Standings
from solver import games
from solver.core.text import _, plural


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
    export = _("`/night export night:{n}` gives the results as a spreadsheet.", n=night.id)
    blocks = [
        lines("### " + say(_("🏁 Final standings")), say(status(night)), *podium),
        lines(for_everyone(say, standings), f"-# {say(void)}" if voids else ""),
        lines(say(after) if missed or not voids else "", f"-# {say(export)}"),
    ]
    buttons = [
        standings_button(say, night, standings),
        *(
            [Button(say(_("My mistakes")), action("race-mistake", night.id, 0))]
            if record.runs and missed
            else []
        ),
        *([Button(say(_("Save the missed as a set")), action("missed-set", night.id))] if missed else []),
    ]
    return Card([*blocks, Row(buttons)], Accent.GOOD)


def missed_card(night: Night, missed: Missed) -> Card:
    """Without its answer, so that the class can be asked first."""
    say, ruleset = Voice(night.place.language), games.known(missed.game)
    times = plural("Missed {n} time", "Missed {n} times", missed.times)
    reveal = action("reveal", game_handle(missed.game), position_handle(missed.position))
    blocks: list[Block] = [
        lines(
            headline(say(QUESTIONS[ruleset.rules.payoff][0])),
            title(f"{say(times)} · {say(ruleset.name)}", missed.position),
            rules_lines(say, ruleset, missed.position),
            side_line(say, ruleset, missed.position),
        ),
        *position_picture(say, ruleset, missed.position),
        Row(
            [
                Button(say(_("Show the answer")), reveal, "success"),
                *play_button(say, missed.game, missed.position),
            ]
        ),
    ]
    return Card(blocks)


def with_unveiling(say: Voice, answer: Card, game: str, position: str) -> Card:
    unveil = Button(
        say(_("Show everyone")), action("unveil", game_handle(game), position_handle(position)), "success"
    )
    return Card([*answer.blocks, Row([unveil])], answer.accent)


def no_longer_missed_card(night: Night) -> Card:
    return Card(
        [Voice(night.place.language)(_("This position came from a game that is now void."))], Accent.OVER
    )
