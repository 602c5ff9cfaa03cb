"""Matches of sets, codes, rules and sums."""

import re
from random import Random

import pytest

from bot.core.workers import Lane
from solver import games
from tests.bot.steps import a_move, lobby_with, open_cards, posted, read_through, tap_move

SUM = "nim 3 4 + kayles 5 + corners 5: 2,3"


@pytest.mark.parametrize(
    "game",
    [
        "3..14",
        "100..200,500",
        "0.137",
        "4.07",
        "n -> n-100; n-170",
        "n -> []; [a, n-a] for a in 1..n-1",
        "a,b -> (a-k, b+1) for k in 1..a; (a, b-2)",
        "a,b,c,d -> (a-1, b+1, c, d); (a, b-2, c, d); (a, b, c/2, d/2) if c > 0",
    ],
)
async def test_a_stated_game_is_as_complete_as_nim(server, game):
    card = (await server.ann.slash("play", game=game, level="medium")).card
    hint = (await server.ann.tap(card, "Hint")).note
    await server.ann.tap(hint, *hint.labels("hint"))
    assert re.search("XOR|mex", await read_through(server.ann, hint))
    await server.ann.tap(hint, "Show the move")
    assert "You can win" in hint.text and "Winning move" in hint.text
    suggested = await server.ann.suggestions("move", "move", "")
    assert "Go to the card" in str(
        (await server.ann.slash("move", move=suggested[0].lower())).note.stored.components
    )
    if card.labels("rules-of"):
        assert (
            str(games.get(game).how_to_play)[:30]
            in (await server.bob.tap(card, card.labels("rules-of")[0])).refusal
        )
    while card.labels("pick", "move"):
        await server.ann.tap_any_move(card, Random(0))
    assert "wins!" in card.text and "move 1 of" in (await server.ann.tap(card, "Review")).refusal
    assert server.sql("SELECT game FROM matches") == [(games.get(game).key,)]


async def test_a_sum_is_played_to_the_end_by_taps_and_reviewed(server):
    card = (await server.ann.slash("play", game="sum", position=SUM)).card
    rules = (await server.ann.tap(card, *card.labels("rules-of"))).text
    assert "Kayles: Knock down" in rules and "flip its four corners" in rules and "last stick" not in rules
    while card.labels("pick", "move"):
        await tap_move(server.ann, card, "sum", card.position, a_move("sum", card.position, winning=True))
    assert f"{server.ann.mention} wins" in card.text
    review = (await server.ann.tap(card, "Review")).note
    assert "(100%)" in review.text
    while "▶" in review.controls:
        assert "XOR" in await read_through(server.ann, (await server.ann.tap(review, "Why?")).note)
        await server.ann.tap(review, "▶")


async def test_moves_are_typed_as_people_would(server):
    for game, position, typed, played in [
        ("sum", SUM, "kayles a 2-3", "in game 2, knock down 2 of a row of 5, leaving 1 + 2"),
        ("sum", SUM, "3 2,3 0,1", "in game 3, flip the rectangle"),
        ("graph", "1>2 2>3 1>3: 1 2", "2→3", "move token B to 3"),
        ("ruler", "THHHH", "3 4 2", "turn coins 2 to 4"),
        ("grundy", "9", "a 7+2", "split 9 into 2 + 7"),
        ("fibonacci", "20", "a 3", "take 3 from A"),
        ("squares", "10", "A→6", "turn A into 6"),
    ]:
        await server.ann.slash("play", game=game, position=position)
        assert played in (await server.ann.slash("move", move=typed)).text
        await server.ann.slash("end")
    await server.ann.slash("play", game="squares", position="10")
    assert "taking 1 or leaving 1" in (await server.ann.slash("move", move="A 1")).refusal
    assert "One legal move is `A -> 1`" in (await server.ann.slash("move", move="10 -> 6")).refusal
    assert "`1 | 6 | 9`" in (await server.ann.slash("move", move="A -> 2")).refusal


async def test_any_of_thousands_of_moves_can_be_tapped(server):
    card = (await server.ann.slash("play", game="n -> n-k for k in 1..n", position="1500 1")).card
    await server.ann.tap(card, "A", "→ 1250 … → 1499", "→ 1325 … → 1349", "→ 1337")
    assert "turn A into 1337" in card.text and card.position == "1 1"


async def test_a_hard_rule_keeps_out_of_the_lanes_that_presses_use(server, monkeypatch):
    workers, lanes = server.bot.app.workers, []
    run = workers.run

    async def noting(lane, function, *args):
        try:
            return await run(lane, function, *args)
        except ValueError as error:
            lanes.append((lane, type(error).__name__))
            raise

    monkeypatch.setattr(workers, "run", noting)
    monkeypatch.setattr(
        "solver.language.compiler.Program.rule", None
    )  # so the rule cannot run in this process
    for command, options in [
        ("analyze", {"position": "99999"}),
        ("play", {"position": "9999"}),
        ("grundy", {"upto": 9999}),
    ]:
        lanes.clear()
        reply = await server.ann.slash(
            command, game="n -> n-k for k in 1..n if k != len(sorted([n, k]))", **options
        )
        assert "smaller numbers" in reply.refusal
        assert lanes[0] == (Lane.SHORT, "AllowanceSpent") and [lane for lane, _ in lanes[1:]] == [Lane.LONG]


async def test_a_start_that_cannot_be_played_says_why(server):
    for game, position, cause in [
        ("n -> n/2", None, "0 → 0"),
        ("n -> n-1 if n < 0", None, "Give a position"),
        ("n -> n-5", "3", "no move to play"),
        ("sum", "graph 1>2>1: 1 + nim 2", "within its own limits"),
        ("n -> @everyone", None, "▸@everyone"),
    ]:
        options = {"position": position} if position else {}
        assert cause in (await server.ann.slash("play", game=game, **options)).refusal
    assert not server.sql("SELECT * FROM matches")


async def test_a_long_position_travels_by_its_handle(server):
    position = " ".join(f"{v // 2}-{v + 100}" if v < 2 else f"{v // 2 + 99}-{v + 100}" for v in range(14))
    note = (await server.ann.slash("analyze", game="hackenbush", position=position)).note
    assert (
        len(position) > 100
        and (await server.ann.tap(note, "Play this position")).card.position == note.position
    )


async def test_a_position_at_stake_is_not_solved_as_a_set_or_inside_a_sum(server):
    card = (
        await server.ann.slash("play", game="subtraction", position="1,3,4: 10 12", opponent=server.bob)
    ).card
    await server.bob.tap(card, "Accept")
    for game, position in [
        ("4,3,1", "12 10"),
        ("sum", "nim 1 + 1,3,4 10 12"),
        ("sum", "1,3,4 10 + 1,3,4 12"),
    ]:
        assert (
            "playing that position"
            in (await server.ann.slash("analyze", game=game, position=position)).refusal
        )


async def test_the_table_of_a_game_at_stake_waits_until_it_is_over(server):
    table = (await server.ann.slash("grundy", game="0.07")).note
    card = (await server.ann.slash("play", game="dawson", position="9 7", opponent=server.bob)).card
    await server.bob.tap(card, "Accept")
    form = await server.ann.tap(table, "Open a value")
    for reply in (
        await server.ann.slash("grundy", game="dawson"),
        await server.ann.tap(table, "CSV"),
        await server.ann.submit(form, part="9"),
    ):
        assert "would give away" in reply.refusal
    assert (await server.ann.slash("grundy", game="kayles")).note.alt and (
        await server.cat.slash("grundy", game="dawson")
    ).note.alt


async def test_a_night_plays_a_rule_and_nobody_moves_without_having_been_shown_it(server):
    rule = "n -> n-k for k in 1..n/2 if k != 3"
    assert "0 → 0" in (await server.ann.slash("night start", game="n -> n/2")).refusal
    players = {member.id: member for member in (server.ann, server.bob, server.cat)}
    await server.ann.tap(await lobby_with(server, players.values(), game=rule), "Begin")
    ((mover, card),), (round_,) = open_cards(server).items(), posted(server, "→ [play]")
    await players[mover].tap_any_move(card, Random(0))
    assert "whoever cannot move loses" in card.text and rule in round_.text
    assert rule in (await server.ann.tap(round_, "🧩 Puzzle")).refusal


async def test_the_game_option_suggests_by_idea_and_leaves_a_typed_rule_alone(server):
    for command in ("play", "analyze", "night start"):
        assert (await server.ann.suggestions(command, "game", "")) == [
            *list(games.RULESETS)[:22],
            *games.FORMS,
        ]
    assert await server.ann.suggestions("play", "game", "split") == ["kayles", "dawson", "grundy"]
    assert (await server.vi.suggestions("play", "game", "nim"))[0] == "nim"
    assert (
        await server.vi.suggestions("play", "game", "tong") == ["sum"]
        and games.get("Dawson's Kayles").key == "dawson"
    )
    assert await server.ann.suggestions("play", "game", "n -> n-1") == ["n -> n-1"]
    assert "hackenbush" not in await server.ann.suggestions("grundy", "game", "")


@pytest.mark.parametrize(
    ("game", "position"),
    [
        ("squares", "100000"),
        ("w,h -> [(k,h),(w-k,h)] for k in 2..w-2; [(w,k),(w,h-k)] for k in 2..h-2", "200,200"),
        ("r,c -> (r+1,c-2); (r-1,c-3); (r-1,c-2); (r-2,c-1); (r-3,c-1); (r-2,c+1)", "499,499 498,300"),
    ],
)
async def test_the_judges_limits_are_answered_in_the_short_lane(server, monkeypatch, game, position):
    workers, lanes = server.bot.app.workers, set()
    run = workers.run
    monkeypatch.setattr(workers, "run", lambda lane, *work: lanes.add(lane) or run(lane, *work))
    assert "The player to move" in (await server.ann.slash("analyze", game=game, position=position)).text
    assert lanes - {Lane.THREAD} == {Lane.SHORT}
