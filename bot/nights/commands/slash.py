"""The names, options and descriptions of `/night` and `/standings`."""

from typing import Annotated

import discord
from discord import app_commands
from discord.app_commands import Choice, Range

from bot.analysis.commands import game_in, suggest
from bot.core.call import Answer, Call
from bot.core.client import Interaction
from bot.core.language import LANGUAGES, Voice, language_of
from bot.core.names import unaccented
from bot.core.players import Person
from bot.core.suggestions import DOT, Suggested, SuggestedNumber
from bot.core.translator import choices, local
from bot.library.commands import SetOption
from bot.nights.cards.night import GAME_MIX, game_name
from bot.nights.commands import steering, taking_part
from bot.nights.formats import FORMATS
from bot.nights.model.night import MAX_ROUNDS, MIX, Wishes
from bot.nights.model.schedule import DAYS
from bot.nights.service import reading
from solver.core.text import _

group = app_commands.Group(
    name="night",
    description=local(_("Run a game night")),
    allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=False),
)


async def _suggest_days(interaction: Interaction, typed: str) -> list[Choice[str]]:
    say = Voice(language_of(interaction.locale.value))
    return [
        Choice(name=say.plain(name), value=day)
        for day, name in DAYS.items()
        if unaccented(typed.strip()) in unaccented(f"{day} {say.plain(name)}")
    ]


def _day_in(label: str) -> str:
    labels = {Voice(language).plain(name): day for language in LANGUAGES for day, name in DAYS.items()}
    return labels.get(label, label)


def _mix_label(language: str) -> str:
    return f"{Voice(language).plain(GAME_MIX)} ({MIX})"


async def _suggest_games(interaction: Interaction, typed: str) -> list[Choice[str]]:
    name = _mix_label(language_of(interaction.locale.value))
    mix = [Choice(name=name, value=MIX)] if typed.strip().casefold() in name.casefold() else []
    return [*await suggest(interaction, typed), *mix]


def _game_in(label: str) -> str:
    return MIX if label.strip() in map(_mix_label, LANGUAGES) else game_in(label)


@group.command(description=local(_("Open a game night in this channel")))
@app_commands.describe(
    game=local(_("Which game (default: Nim)")),
    format=local(_("Pairs, all against the bot, or a race (default: Swiss)")),
    rounds=local(_("How many rounds (default: to suit the number of players)")),
    clock=local(_("Seconds for each move, or for a whole race")),
    level=local(_("How hard the positions are, from 1 to 10; a race rises from there")),
    set=local(_("Play a set of positions from /library (takes Manage Messages)")),
    day=local(_("With a time: a weekday, today, tomorrow, or a date such as 2027-01-31")),
    time=local(_("Schedule it for a time in the server's zone, such as 19:30 (takes Manage Messages)")),
    weekly=local(_("With a time: repeat it every week")),
)
@app_commands.choices(
    format=choices({key: format_.name for key, format_ in FORMATS.items()}),
)
async def start(
    interaction: Interaction,
    game: Annotated[str, Suggested(_suggest_games, _game_in)] | None = None,
    format: str = "swiss",
    rounds: Range[int, 1, MAX_ROUNDS] | None = None,
    clock: Range[int, 30, 600] | None = None,
    level: Range[int, 1, 10] | None = None,
    set: SetOption | None = None,
    day: Annotated[str, Suggested(_suggest_days, _day_in)] | None = None,
    time: str | None = None,
    weekly: bool = False,
) -> None:
    wishes = Wishes(
        game=game,
        format=format,
        rounds=rounds,
        clock=clock,
        level=level,
        set_name=set,
        day=day,
        time=time,
        is_weekly=weekly,
    )
    await Call(interaction, Answer.PUBLIC).run(steering.start, wishes)


@group.command(description=local(_("Show the night's card again at the bottom of the channel")))
async def status(interaction: Interaction) -> None:
    await Call(interaction, Answer.PUBLIC).run(steering.status)


@group.command(description=local(_("Stop every clock")))
async def pause(interaction: Interaction) -> None:
    await Call(interaction).run(steering.pause, None)


@group.command(description=local(_("Go on after a pause")))
async def resume(interaction: Interaction) -> None:
    await Call(interaction).run(steering.resume, None)


@group.command(description=local(_("Add a minute to every running clock")))
async def extend(interaction: Interaction) -> None:
    await Call(interaction).run(steering.extend, None)


@group.command(description=local(_("Take a player out of the night")))
@app_commands.describe(player=local(_("Which player")))
async def remove(interaction: Interaction, player: discord.User) -> None:
    await Call(interaction).run(steering.remove, Person(player.id))


async def _suggest_nights(interaction: Interaction, typed: str) -> list[Choice[int]]:
    say, digits = Voice(language_of(interaction.locale.value)), "".join(filter(str.isdecimal, typed))
    found = await reading.played_nights(interaction.client.app, interaction.channel_id or 0, digits)
    return [
        Choice(
            name=DOT.join([str(one.id), say.plain(FORMATS[one.format].name), say.plain(game_name(one))]),
            value=one.id,
        )
        for one in found
    ]


_NightOption = Annotated[int, SuggestedNumber(_suggest_nights)]
_NIGHT = local(_("The night's number (default: the latest that was played here)"))


@group.command(description=local(_("Make a game count for nobody")))
@app_commands.describe(
    player=local(_("This player's latest game")),
    number=local(_("Or the game's number, from its card")),
    night=_NIGHT,
)
async def void(
    interaction: Interaction,
    player: discord.User | None = None,
    number: int | None = None,
    night: _NightOption | None = None,
) -> None:
    await Call(interaction).run(steering.ask_to_void, Person(player.id) if player else None, number, night)


@group.command(description=local(_("End the night now, with its recap")))
async def end(interaction: Interaction) -> None:
    await Call(interaction).run(steering.end, None)


@group.command(description=local(_("Cancel a scheduled or weekly night")))
async def cancel(interaction: Interaction) -> None:
    await Call(interaction).run(steering.choose_to_cancel)


@group.command(description=local(_("A night's results as a CSV file")))
@app_commands.describe(night=_NIGHT)
async def export(interaction: Interaction, night: _NightOption | None = None) -> None:
    await Call(interaction).run(taking_part.export, night)


@app_commands.command(description=local(_("This server's season table")))
@app_commands.allowed_contexts(guilds=True, dms=False)
async def standings(interaction: Interaction) -> None:
    await Call(interaction).run(taking_part.season, 0)
