from bot.analysis.service import Contest, ReservedSource
from bot.attempts.commands import Setter
from bot.core.deadlines import Deadlines, Follows
from bot.core.erasure import Erasure
from bot.core.feature import Deliveries, Feature
from bot.core.guilds import SettingsListener
from bot.matches.commands.typed import VoteTaker
from bot.matches.service.extensions import Organiser
from bot.nights.commands import climbing, showing, slash, steering, taking_part, teaching
from bot.nights.model.runs import SETTER
from bot.nights.service import entering, hosting, opening, race_rounds, racing, rounds, voting
from bot.nights.store import nights, notices, runs, schedules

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
        "night-cancel": steering.ask_to_cancel,
        "night-cancel-yes": steering.cancel,
        "night-remove": steering.remove_from,
        "night-open": steering.open_usual,
        "night-skip": steering.skip_week,
        "void-race": steering.void_race,
        "race": climbing.start,
        "race-mistake": climbing.show_mistake,
        "reveal": teaching.reveal,
        "unveil": teaching.unveil,
        "missed-set": teaching.save_missed,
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
            "runs": ["user_id"],
        },
        of_a_guild=["nights"],
    ),
    deadlines=[
        Deadlines(
            table=nights.TABLE,
            due=nights.due,
            settle=hosting.advance,
            redraw_countdowns=notices.flag_countdowns,
        ),
        Deadlines(
            table=runs.TABLE, due=runs.due, settle=racing.time_is_up, after_outage=race_rounds.hold_all
        ),
        Deadlines(
            table=schedules.TABLE, due=schedules.due, settle=opening.follow_schedule, follows=Follows.CALENDAR
        ),
    ],
    deliveries=[Deliveries(climbing.deliveries, runs.TABLE), Deliveries(showing.deliveries, notices.TABLE)],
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
        ReservedSource(entering.stakes),
        Setter(
            key=SETTER,
            show=climbing.show,
            answer=climbing.answer,
            answered_already=climbing.catch_up,
            go_on=climbing.catch_up,
            is_organised=True,
        ),
        ReservedSource(racing.stakes),
        Contest(racing.bars),
        SettingsListener(opening.settings_changed),
    ],
)
