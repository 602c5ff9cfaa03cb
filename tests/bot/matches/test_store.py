from dataclasses import replace

import pytest

from bot.core import redraws
from bot.core.database import Database
from bot.core.players import CHANNEL, OPEN_SEAT, Erased, Person, Place
from bot.matches import store
from bot.matches.model.match import Casual, Match, Organised, Stale, Win
from bot.matches.model.play import BoardPlay, Dialogue, Worth
from bot.matches.model.timer import Hidden, Paused, Running, Stopped, Waiting

MATCH = Match(
    play=BoardPlay("nim", "3 4 5"),
    occasion=Casual(0),
    players=(Person(1), Person(2)),
    place=Place(1, 1, "en"),
    clock=30,
    timer=Waiting(30),
)


@pytest.fixture
async def db(tmp_path):
    database = await Database.open(tmp_path / "nimbot.db")
    async with database.transaction() as session:
        yield session
    await database.close()


@pytest.mark.parametrize(
    "change",
    [
        {"players": (CHANNEL, Erased(3)), "occasion": Organised("night"), "timer": Paused(7)},
        {"players": (OPEN_SEAT, Person(2)), "occasion": Casual(1, rematch_of=9), "timer": Running(1e9)},
        {"play": Dialogue("guess", "classic judge", ("1",)), "timer": Hidden(30, 1e9)},
        {"play": BoardPlay("nim", "1", ("A 1",), (Worth(1, 1),)), "timer": Stopped()},
    ],
)
async def test_a_match_comes_back_as_it_was_stored(db, change):
    stored = await store.insert_match(db, replace(MATCH, **change))
    assert await store.find_match(db, stored.id) == stored


async def test_of_two_changes_to_one_version_only_the_first_is_stored(db):
    match = await store.insert_match(db, MATCH)
    first = await store.update_match(db, replace(match, result=Win(0)))
    with pytest.raises(Stale):
        await store.update_match(db, replace(match, result=Win(1)))
    assert await store.find_match(db, match.id) == first


@pytest.mark.parametrize("changed_meanwhile", [False, True])
async def test_a_change_made_while_a_card_is_drawn_has_it_drawn_again(db, changed_meanwhile):
    match = await store.insert_match(db, MATCH)
    assert await redraws.begin_drawing(db, store.TABLE, match.id)
    if changed_meanwhile:
        await store.flag_card(db, match.id)
    redraws.end_drawing(db, store.TABLE, match.id)
    assert bool(await store.to_redraw(db)) == changed_meanwhile
