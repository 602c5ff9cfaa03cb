from bot.analysis.service import ReservedSource
from bot.core.deadlines import Deadlines
from bot.core.erasure import Erasure
from bot.core.feature import Deliveries, Feature
from bot.core.guilds import SettingsListener
from bot.matches import store
from bot.matches.commands import playing, showing, slash, teaching
from bot.matches.service.playing import settings_changed, stakes, time_is_up, withdraw

FEATURE = Feature(
    commands=[slash.play, slash.nim, slash.move, slash.board, slash.end],
    presses={
        "play": playing.play_position,
        "replay": playing.play_position,
        "accept": playing.accept_challenge,
        "decline": playing.decline_challenge,
        "pick": playing.pick,
        "move": playing.play_move,
        "resign": playing.ask_to_resign,
        "resign-yes": playing.resign_confirmed,
        "end": playing.ask_to_end,
        "end-yes": playing.end_confirmed,
        "cancel": playing.cancel,
        "rematch": playing.rematch,
        "again": playing.try_again,
        "another": playing.new_position,
        "resume": playing.resume,
        "hint": teaching.hint,
        "hint-page": teaching.turn_hint,
        "explain": teaching.explain,
        "explain-page": teaching.turn_explanation,
        "review": teaching.review,
        "retry": teaching.retry,
    },
    erasure=Erasure(
        withdraw=withdraw,
        own=["pings"],
        shared={"matches": ["first", "second"]},
        of_a_guild=["matches", "pings"],
    ),
    deadlines=[
        Deadlines(
            table=store.TABLE,
            due=store.due,
            settle=time_is_up,
            redraw_countdowns=store.flag_countdowns,
            after_outage=store.hold_near_clocks,
        )
    ],
    deliveries=[Deliveries(showing.retire_erased_cards), Deliveries(showing.deliveries, store.TABLE)],
    provides=[ReservedSource(stakes), SettingsListener(settings_changed)],
)
