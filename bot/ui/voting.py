"""A voter's presses in a team game."""

from bot.render import team as cards
from bot.services import matches, team
from bot.ui.call import Call
from bot.ui.presses import press


@press("ballot")
async def ballot(call: Call, match_id: int, ply: int, tapped: str) -> None:
    match = await matches.load(call.app, match_id, call.place.channel_id)
    # A ballot opened afresh is for the current poll, even if the card was a moment behind.
    team.check_poll(match, ply if tapped else len(match.moves))
    chosen = await team.own_vote(call.app, match, call.user)
    await call.page(await call.draw(cards.ballot_card, call.say, match, tapped, chosen))


@press("vote")
async def vote(call: Call, match_id: int, ply: int, text: str) -> None:
    match = await matches.load(call.app, match_id, call.place.channel_id)
    move = await team.vote(call.app, match, ply, call.user, call.interaction.user.display_name, text)
    call.bot.upkeep.deliver_soon()
    await call.page(cards.voted_card(call.say, match, move))
