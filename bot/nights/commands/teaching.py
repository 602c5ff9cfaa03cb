"""Teaching from a recap: the answers to its positions, and a set made of them."""

from bot.analysis.cards import analysis_card
from bot.analysis.model import Asking, Audience
from bot.analysis.service import analyze_if_fair, keep_to_explain
from bot.attempts.model.tasks import Task
from bot.core import guilds, texts
from bot.core.call import Call
from bot.core.cards import link
from bot.core.errors import Refusal
from bot.core.language import Voice
from bot.library.commands import save
from bot.library.model import SavedSet
from bot.nights.cards.recap import with_unveiling
from bot.nights.service import hosting, reading
from solver.core.text import _
from solver.explaining.analysis import Analysis

_UNVEILED_KEPT = 100


class _Unveiled(dict[int, int]):
    """The answer that each private card has posted, so that a second tap posts no other."""


async def _analysis(call: Call, game: str, position: str, audience: Audience) -> Analysis:
    asking = Asking(call.user, call.place.guild_id, audience)
    async with call.heavy():
        analysis = await analyze_if_fair(
            call.app, asking, await texts.recall(call.app, game), await texts.recall(call.app, position)
        )
    await keep_to_explain(call.app, analysis)
    return analysis


async def _teaches(call: Call) -> bool:
    latest = await reading.played_nights(call.app, call.place.channel_id, limit=1)
    return call.is_moderator or any(night.host == call.user for night in latest)


async def reveal(call: Call, game: str, position: str) -> None:
    analysis = await _analysis(call, game, position, Audience.ASKER)
    card = await call.draw(analysis_card, call.say, analysis)
    await call.private(
        with_unveiling(call.say, card, analysis.game, analysis.position) if await _teaches(call) else card
    )


async def unveil(call: Call, game: str, position: str) -> None:
    if not await _teaches(call):
        raise Refusal(_("Only the host, or a moderator with Manage Messages, can do that."))
    analysis = await _analysis(call, game, position, Audience.CHANNEL)
    say, unveiled = Voice(await guilds.shared_language(call.app, call.place)), call.app.memory(_Unveiled)
    pressed = call.interaction.message.id if call.interaction.message else 0
    async with call.app.lock("unveil", pressed):
        if pressed not in unveiled:
            unveiled[pressed] = await call.public(await call.draw(analysis_card, say, analysis))
            while len(unveiled) > _UNVEILED_KEPT:
                del unveiled[next(iter(unveiled))]
        else:
            await call.tell(
                _("The answer is [already here]({link}).", link=link(call.place, unveiled[pressed]))
            )


async def save_missed(call: Call, night_id: int) -> None:
    call.check_coach()
    night = await hosting.load(call.app, night_id, call.place.channel_id)
    missed = await reading.missed_in(call.app, await reading.record_of(call.app, night.id))
    if not missed:
        raise Refusal(_("Nobody missed a winning move."))
    await save(
        call, SavedSet(f"night-{night.id}-missed", tuple(Task(one.game, one.position) for one in missed))
    )
