"""`/help`."""

from discord import app_commands

from bot.core import texts
from bot.core.call import Call
from bot.core.client import Interaction
from bot.core.errors import UnknownButton
from bot.core.translator import local
from bot.help import cards
from bot.help.guide import guide_card
from bot.matches.service.playing import load_match
from solver import games
from solver.core.text import _
from solver.games.ruleset import AnyRuleset

_PAGES = {"play": cards.play_card, "learn": cards.learn_card, "group": cards.group_card}


@app_commands.command(name="help", description=local(_("How to begin")))
async def help_(interaction: Interaction) -> None:
    await Call(interaction).run(_show_help)


async def _show_help(call: Call) -> None:
    await call.private(cards.help_card(call.say, call.client.privacy_url))


async def turn_to(call: Call, page: str) -> None:
    card = _PAGES.get(page)
    await call.page(card(call.say) if card else cards.help_card(call.say, call.client.privacy_url))


def _named(game: str) -> AnyRuleset:
    if game not in games.RULESETS:
        raise UnknownButton
    return games.RULESETS[game]


async def show_gallery(call: Call, game: str) -> None:
    await call.page(await call.draw(cards.gallery_card, call.say, _named(game)))


async def show_rules(call: Call, game: str) -> None:
    ruleset = _named(game)
    await call.private(await call.draw(cards.rules_card, call.say, ruleset, ruleset.notation.example))


async def show_rules_of(call: Call, match_id: int) -> None:
    board = (await load_match(call.app, match_id, call.place.channel_id)).board
    await texts.keep(call.app, board.game)
    await call.private(await call.draw(cards.rules_card, call.say, board.ruleset, board.start))


async def show_rule_language(call: Call) -> None:
    await call.private(guide_card(call.say, 0))


async def turn_guide(call: Call, page: int) -> None:
    await call.page(guide_card(call.say, page))
