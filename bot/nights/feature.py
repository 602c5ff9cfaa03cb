from bot.analysis.service import StakeSource
from bot.core.deadlines import Deadlines
from bot.core.erasure import Erasure
from bot.core.feature import Feature
from bot.core.guilds import SettingsListener
from bot.matches.commands.playing import VoteTaker
from bot.matches.service.extensions import Organiser
from bot.nights.commands import showing, slash, steering, taking_part
from bot.nights.service import entering, hosting, posting, rounds, voting
from bot.nights.store import nights, notices

FEATURE = Feature(
    commands=[slash.group, slash.standings],
    presses={
        "begin": steering.begin,
        "host": steering.controls,
        "night-pause": steering.pause,
        "night-resume": steering.resume,
        "night-extend": steering.extend,
        "night-end": steering.ask_to_end,
        "night-end-yes": steering.end,
        "void-yes": steering.void,
        "join": taking_part.join,
        "leave": taking_part.ask_to_leave,
        "leave-yes": taking_part.leave,
        "ballot": taking_part.ballot,
        "vote": taking_part.vote,
        "table": taking_part.table,
        "season": taking_part.season,
        "season-ask": taking_part.ask_new_season,
        "season-new": taking_part.new_season,
    },
    erasure=Erasure(
        withdraw=entering.withdraw,
        shared={
            "nights": ["host"],
            "entrants": ["user_id"],
            "results": ["user_id", "opponent"],
            "votes": ["user_id"],
        },
        of_a_guild=["nights"],
    ),
    deadlines=Deadlines(
        table=nights.TABLE, due=nights.due, settle=hosting.advance, redraw_countdowns=notices.flag_countdowns
    ),
    deliveries=showing.deliveries,
    when_unreachable=showing.warn_the_host,
    provides=[
        Organiser(
            key=rounds.ORGANISER,
            changed=rounds.game_changed,
            card=showing.game_card,
            has_a_say=entering.has_a_say,
            move_for_channel=voting.close_poll,
        ),
        VoteTaker(taking_part.typed_vote),
        StakeSource(entering.stakes),
        SettingsListener(posting.settings_changed),
    ],
)
