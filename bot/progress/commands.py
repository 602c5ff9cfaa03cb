"""`/me`."""

from discord import app_commands

from bot.core.call import Call
from bot.core.client import Interaction
from bot.core.translator import local
from bot.matches.commands.teaching import review_page
from bot.progress import cards, service
from solver.core.text import _

_LAST_PAGE = 10**6


@app_commands.command(description=local(_("Your levels, progress, homework and past matches")))
async def me(interaction: Interaction) -> None:
    await Call(interaction).run(show, 0)


async def show(call: Call, page_of_matches: int) -> None:
    await (show_matches(call, page_of_matches) if page_of_matches > 0 else show_progress(call, 0))


async def show_progress(call: Call, page: int) -> None:
    profile = await service.profile(call.app, call.user, call.place.guild_id)
    matches, _has_older = await service.past_matches(call.app, call.user, 0)
    await call.page(await call.draw(cards.me_card, call.say, profile, bool(matches), page))


async def show_matches(call: Call, asked: int) -> None:
    page = min(max(asked, 0), _LAST_PAGE)
    matches, has_older = await service.past_matches(call.app, call.user, page)
    await call.page(await call.draw(cards.matches_card, call.say, call.user, matches, page, has_older))


async def review(call: Call, match_id: int) -> None:
    """As a message of its own, so that the list stays."""
    await call.private(await review_page(call, match_id, 0))
