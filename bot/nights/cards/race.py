"""A race's live leaderboard, and what its racers see in private."""

from bot.attempts.model.attempt import Attempt
from bot.core.cards import Accent, Block, Button, Card, Row, action, bold, countdown, lines, mention
from bot.core.language import Voice
from bot.core.players import Person
from bot.nights.cards.night import game_name, standings_button, status
from bot.nights.cards.standings import for_everyone
from bot.nights.formats import FORMATS
from bot.nights.model.night import Night, Phase
from bot.nights.model.record import Record
from bot.nights.model.runs import MAX_MISTAKES, START_SECONDS, Run
from bot.nights.model.standings import Standings
from solver.core.text import _, plural


def start_button(night: Night, round_: int, label: str) -> Button:
    return Button(label, action("race", night.id, round_), "success")


def leaderboard_card(record: Record, round_: int, standings: Standings) -> Card:
    """It pings the racers as it is posted."""
    night = record.night
    say, runs = Voice(night.place.language), [run for run in record.runs if run.round == round_]
    heading = f"### 🏎️ {say(FORMATS[night.format].name)} · {say(game_name(night))}"
    if night.phase is not Phase.ROUND or night.round != round_:
        return Card(
            [lines(heading, say(_("This race is over."))), Row([standings_button(say, night, standings)])],
            Accent.OVER,
        )
    waiting = [run.member for run in runs if not run.has_started and isinstance(run.member, Person)]
    racing, over = sum(run.has_started and not run.is_over for run in runs), sum(run.is_over for run in runs)
    state = _("{racing} racing, {over} finished.", racing=racing, over=over)
    call = _("Press Start within {n} minutes. Your clock runs from then.", n=START_SECONDS // 60)
    blocks: list[Block] = [
        lines(
            heading,
            bold(say(status(night))) if night.is_paused or night.rounds != 1 else "",
            say(FORMATS[night.format].rules(night)[1]),
        ),
        lines(for_everyone(say, standings), f"-# {say(state)}") if standings.rows else "",
        lines(say(call), " ".join(map(mention, waiting))) if waiting else "",
        Row([start_button(night, round_, say(_("Start"))), standings_button(say, night, standings)]),
    ]
    return Card(blocks, Accent.WAITING, waiting)


def _score(run: Run) -> str:
    return f"✅ {run.solved} · " + "❤️" * (MAX_MISTAKES - run.missed) + "🖤" * run.missed


def heading(say: Voice, run: Run, last: Attempt | None, ends: float, now: float) -> str:
    verdict = ""
    if last and last.marked:
        verdict = bold(say(_("✅ Right!") if last.marked.is_right else _("❌ That was wrong.")))
    minutes, seconds = divmod(max(0, round(ends - now)), 60)  # Discord's countdown shows only whole minutes
    return lines(verdict, _score(run), f"⏱️ {minutes}:{seconds:02} · {countdown(ends)}")


def standstill_card(say: Voice, night: Night, run: Run, rungs: int) -> Card:
    """In place of a position: the run is over, or has been paused."""
    if not run.is_over:
        state = status(night) if night.is_paused else _("The race goes on. Your clock waits for you.")
        go_on = start_button(night, run.round, say(_("Go on")))
        return Card([lines(bold(say(state)), _score(run)), Row([go_on])], Accent.WAITING)
    why = _("🏁 Your race is over")
    if run.missed == MAX_MISTAKES:
        why = _("🏁 That was your last mistake")
    elif run.step == rungs:
        why = _("🏁 You have answered every position")
    result = plural(
        "You solved {n} position, in {seconds} seconds.",
        "You solved {n} positions, in {seconds} seconds.",
        run.solved,
        seconds=f"{run.solved_in:.1f}",
    )
    later = _(
        "The answers open when everyone has finished. What you missed comes back in /practice tomorrow."
    )
    buttons = [
        Button(say(_("All standings")), action("table", night.id, 0)),
        *([Button(say(_("My mistakes")), action("race-mistake", night.id, 0))] if run.missed else []),
    ]
    text = lines(
        f"### {say(why)}",
        _score(run),
        say(result) if run.solved else "",
        f"-# {say(later)}" if run.missed else "",
    )
    return Card([text, Row(buttons)], Accent.OVER)
