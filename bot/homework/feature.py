from bot.analysis.service import ReservedSource
from bot.attempts.commands import Setter, show_first_answer
from bot.core.deadlines import Deadlines, Follows
from bot.core.erasure import Erasure
from bot.core.feature import Deliveries, Feature
from bot.core.guilds import SettingsListener
from bot.homework import commands, service, store
from bot.homework.model import SETTER

FEATURE = Feature(
    commands=[commands.group],
    presses={
        "homework": commands.open_homework,
        "homework-begin": commands.begin,
        "homework-report": commands.show_report,
        "homework-latest": commands.show_latest_report,
        "homework-why": commands.show_why,
        "homework-close": commands.ask_to_close,
        "homework-close-yes": commands.close,
    },
    erasure=Erasure(of_a_guild=[store.TABLE]),
    deadlines=[
        Deadlines(table=store.TABLE, due=store.due, settle=service.time_is_up, follows=Follows.CALENDAR)
    ],
    deliveries=[Deliveries(commands.deliveries, store.TABLE)],
    provides=[
        Setter(
            key=SETTER,
            show=commands.show,
            answer=commands.answer,
            answered_already=show_first_answer,
            go_on=commands.go_on,
        ),
        ReservedSource(service.stakes),
        SettingsListener(service.settings_changed),
    ],
)
