from bot.attempts.commands import Setter, show_first_answer
from bot.core.erasure import Erasure
from bot.core.feature import Feature
from bot.practice import commands, store
from bot.practice.model import MIXED, ONE_GAME

FEATURE = Feature(
    commands=[commands.practice],
    presses={"practise": commands.practise},
    erasure=Erasure(own=[store.TABLE]),
    provides=[
        Setter(
            key=key,
            show=commands.show,
            answer=commands.answer,
            answered_already=show_first_answer,
            go_on=commands.go_on,
        )
        for key in (ONE_GAME, MIXED)
    ],
)
