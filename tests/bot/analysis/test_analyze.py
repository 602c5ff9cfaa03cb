import pytest

from tests.bot.steps import challenge, lobby_with


async def test_analyze_explains_and_offers_what_fits_a_match(server):
    note = (await server.ann.slash("analyze", game="nim", position="[3, 4, 5]")).note
    assert "`A 2`" in note.text and "`1 4 5`" in note.text
    assert (await server.ann.tap(note, "Play this position")).card.position == "3 4 5"
    huge = (await server.ann.slash("analyze", game="nim", position=f"{10**18} 1")).note
    assert f"A {10**18 - 1}" in huge.text and not huge.labels("play")


@pytest.mark.parametrize("member", ["ann", "vi"])
async def test_an_explanation_too_long_for_a_message_is_attached_whole(server, member):
    position = " ".join(str(10**18 - 7 * n) for n in range(200))
    note = (await getattr(server, member).slash("analyze", game="nim", position=position)).note
    assert note.file("position.txt").decode() == position
    assert f"GR = {10**18 - 7 * 199}" in note.file("explanation.txt").decode()


async def test_a_live_match_against_a_person_is_not_solved_for_its_players_by_any_route(server):
    against_bot = (await server.ann.slash("nim", position="5 4 3")).card
    await challenge(server)
    replies = [
        await server.ann.slash("analyze", game="nim", position="0 5 3 4"),
        await server.bob.dm("nim", position="3 4 5", first="opponent"),
        await server.ann.slash("solve", problem="cses-nim", input="1 3 3 4 5"),
        await server.ann.tap(against_bot, "Hint"),
    ]
    assert all("against someone right now" in reply.refusal for reply in replies)
    assert "Winning move" in (await server.cat.slash("analyze", game="nim", position="3 4 5")).refusal
    await server.bob.slash("end")
    assert "Winning move" in (await server.ann.slash("analyze", game="nim", position="3 4 5")).refusal


@pytest.mark.parametrize(
    ("game", "playing", "other"),
    [("subtraction", "1,4: 12 8", "7,9: 12 8"), ("staircase", "0 2 2 0", "0 2 0 2")],
)
async def test_a_position_that_only_looks_like_ones_own_is_solved(server, game, playing, other):
    await server.ann.tap(await lobby_with(server, [server.ann, server.bob], game=game), "Begin")
    server.sql("UPDATE matches SET start = ?", playing)
    assert "for points" in (await server.ann.slash("analyze", game=game, position=playing)).refusal
    assert "The player to move" in (await server.ann.slash("analyze", game=game, position=other)).refusal


@pytest.mark.parametrize(
    ("position", "answer"),
    [
        ("3 4 5", "`nim 3 4 5` for Nim heaps"),
        ("nim 3 + 4 5", "names no game"),
        ("nim 3 4 kayles 5", "Is a + missing before `kayles`"),
        ("nim 3 4 1,3,4 10", "Is a + missing before `1,3,4`"),
        ("nim 3 mock turtles HTH", "missing before `mock turtles`"),
        ("mock turtles HTH + nim 2", "The player to move"),
        ("{3} 4 5 + nim 1", "The player to move wins"),
    ],
)
async def test_a_sum_is_read_as_it_was_meant_or_the_doubt_is_named(server, position, answer):
    assert answer in (await server.ann.slash("analyze", game="sum", position=position)).text
