"""`/analyze`, and the suggestions of every option that takes a game."""

import re
from collections.abc import Callable, Mapping
from functools import cache
from itertools import islice
from typing import Annotated

from discord import app_commands
from discord.app_commands import Choice

from bot.analysis import cards, service
from bot.analysis.model import Asking, Path
from bot.core import texts
from bot.core.call import Call
from bot.core.cards import Card
from bot.core.client import Interaction
from bot.core.errors import UnknownButton
from bot.core.language import LANGUAGES, Voice, language_of
from bot.core.names import unaccented
from bot.core.suggestions import DOT, MAX_LABEL, MAX_SUGGESTIONS, Suggested, before_dot
from bot.core.translator import local
from solver import games
from solver.core.text import _
from solver.games.ruleset import AnyRuleset

GAME_OPTION = local(
    _("A game's name, a set like 1,3,4, an octal code like 0.137, or a rule like n -> n-1; n-3")
)
_SAVED_MARK = "📚 "


@cache
def _labels(language: str) -> dict[str, str]:
    """By value."""
    say = Voice(language)
    named = {
        ruleset.key: f"{say.plain(idea.name)}{DOT}{say.plain(ruleset.name)} ({ruleset.key})"
        for idea in games.IDEAS
        for ruleset in idea.games
    }
    return named | {example: f"{say.plain(form)}{DOT}{example}" for example, form in games.FORMS.items()}


def game_in(label: str) -> str:
    if label.startswith(_SAVED_MARK):
        return before_dot(label.removeprefix(_SAVED_MARK))
    labels = (pair for language in LANGUAGES for pair in _labels(language).items())
    return next((value for value, ours in labels if ours.casefold() == label.strip().casefold()), label)


async def suggest(
    interaction: Interaction, typed: str, suits: Callable[[AnyRuleset], bool] = lambda _ruleset: True
) -> list[Choice[str]]:
    """A set, code or rule that is being typed is offered as it stands, and nothing else, which Enter would pick."""
    app, words = interaction.client.app, typed.strip()
    rules = await service.saved_rules(app, interaction.guild_id)
    saved = await app.workers.in_thread(_saved_like, words, rules, suits) if rules else []
    if any(sign.isdigit() or sign in ">→" for sign in words):
        return saved or ([Choice(name=words, value=words)] if len(words) <= MAX_LABEL else [])
    offers = {
        key: label
        for key, label in _labels(language_of(interaction.locale.value)).items()
        if key in games.FORMS or suits(games.RULESETS[key])
    }
    fitting = [key for key, name in offers.items() if unaccented(words) in unaccented(name)]
    fitting.sort(key=lambda key: bool(words) and (key != words.lower(), not key.startswith(words.lower())))
    if len(fitting) > MAX_SUGGESTIONS:  # the ways to state a game are never cut off
        fitting[MAX_SUGGESTIONS - len(games.FORMS) :] = games.FORMS
    named = [Choice(name=offers[key], value=key) for key in fitting]
    return [*named, *saved] if words.lower() in offers else [*saved, *named]


def _saved_like(
    words: str, rules: Mapping[str, str], suits: Callable[[AnyRuleset], bool]
) -> list[Choice[str]]:
    fitting = (
        Choice(name=f"{_SAVED_MARK}{name}{DOT}{rule}", value=name)
        for name, rule in rules.items()
        if (not words or (words[0].isalpha() and unaccented(words) in unaccented(name)))
        and suits(games.known(rule))
    )
    return list(islice(fitting, MAX_SUGGESTIONS))


GameOption = Annotated[str, Suggested(suggest, game_in)]


@app_commands.command(description=local(_("Who wins a position, by which move, and why")))
@app_commands.describe(game=GAME_OPTION, position=local(_("The position, such as 3 4 5")))
async def analyze(interaction: Interaction, game: GameOption, position: str) -> None:
    await Call(interaction).run(_analyze, game, position)


async def _analyze(call: Call, typed: str, position: str) -> None:
    call.hold_no_clock()
    game = await service.game_meant(call.app, call.place.guild_id, typed)
    await call.app.workers.in_thread(service.check_typed, game, position)  # before it waits for a turn
    await call.private(await _analysis_card(call, game, position, (), 0))


async def why(call: Call, game: str, position: str, path: str, page: int) -> None:
    if not re.fullmatch(r"([0-9]{1,2}(\.[0-9]{1,2})*)?", path):
        raise UnknownButton
    game, position = await texts.recall(call.app, game), await texts.recall(call.app, position)
    card = await _analysis_card(call, game, position, tuple(map(int, re.findall("[0-9]+", path))), page)
    await call.page(card)


async def open_why(call: Call, game: str, position: str) -> None:
    """From a card of another kind, which stays."""
    game, position = await texts.recall(call.app, game), await texts.recall(call.app, position)
    await call.private(await _analysis_card(call, game, position, (), 0))


async def _analysis_card(call: Call, game: str, position: str, path: Path, page: int) -> Card:
    asking = Asking(call.user, call.place.guild_id)
    async with call.heavy():
        analysis, trail = await service.open_if_fair(call.app, asking, game, position, path)
    await service.keep_to_explain(call.app, analysis)
    return await call.draw(cards.analysis_card, call.say, analysis, trail, page)
