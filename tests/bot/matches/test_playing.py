"""Matches, as players meet them."""

import re
from random import Random

import pytest

from solver import analyze
from solver.games import RULESETS
from tests.bot.steps import challenge, posted, read_through


async def test_the_bot_opens_3_4_5_by_taking_2_from_a_and_shows_its_table(server):
    card = (await server.ann.slash("nim", position="3 4 5", first="opponent")).card
    assert card.position == "1 4 5"
    assert "take 2 from A" in card.text
    assert "A   3 | 0 1 1 <" in card.table and "XOR 2 | 0 1 0\n          ^" in card.table
    assert card.alt == "Heaps of sticks. A: 1, B: 4, C: 5. Last move: take 2 from A."
    assert f"<t:{int(server.now) + 1800}:R>" in card.text


async def test_a_nim_move_takes_two_taps_and_edits_the_one_card(server):
    card = (await server.ann.slash("nim", position="3 4 5")).card
    await server.ann.tap(card, "C", "Back", "A")
    assert card.labels("move") == ["1", "2", "3"]
    await server.ann.tap(card, "2")
    assert f"{server.ann.mention}**: take 2 from A" in card.text and "no move could win" in card.text
    assert len(server.history()) == 1


@pytest.mark.parametrize("game", RULESETS)
async def test_every_game_is_played_to_the_end_by_taps_across_a_restart(server, game):
    card, rng = (await server.ann.slash("play", game=game)).card, Random(3)
    assert analyze(game, card.position).outcome == ("draw" if game == "tictactoe" else "win")
    await server.ann.tap_any_move(card, rng)
    await server.restart()
    while "Review" not in card.controls:
        await server.ann.tap_any_move(card, rng)
    explained = await read_through(server.ann, (await server.ann.tap(card, "Explain")).note)
    assert re.search(r"XOR|Best play|Its Grundy value is|modulo", explained)


@pytest.mark.parametrize("game", RULESETS)
async def test_following_the_analysis_beats_the_bot_from_a_random_start(server, game):
    card = (await server.vi.slash("play", game=game, first="opponent")).card
    while "Review" not in card.controls:
        move = analyze(game, card.position).best_moves[0]
        assert move[:3] in "".join(await server.vi.suggestions("move", "move", move))
        await server.vi.slash("move", move=move)
    assert ("A draw" if game == "tictactoe" else f"{server.vi.mention} wins") in card.text


async def test_a_corners_move_offers_legal_choices_and_is_shown_before_it_is_played(server):
    card = (await server.ann.slash("play", game="corners", position="10: 0,4 1,2 9,9")).card
    assert card.labels("pick") == ["1,2", "9,9"]
    await server.ann.tap(card, "1,2")
    assert card.labels("pick") == ["0,0", "0,1", "Back"]
    plain = card.file("picture-0")
    await server.ann.tap(card, "0,1")
    assert "from 1,2 to 0,1?" in card.text and card.file("picture-0") != plain
    assert card.position == "10: 0,4 1,2 9,9"
    await server.ann.tap(card, "Back", "9,9", "8", "8,0", "Confirm")
    assert "from 9,9 to 8,0" in card.text


async def test_misere_explains_its_endgame(server):
    card = (await server.ann.slash("play", game="misere", position="1 1 5", first="opponent")).card
    assert card.position == "1 1 1" and "endgame exception" in card.text


async def test_hints_come_privately_and_in_steps(server):
    card = (await server.ann.slash("nim", position="3 4 5")).card
    hint = (await server.ann.tap(card, "Hint")).note
    assert "You can win" in hint.text and not hint.table
    await server.ann.tap(hint, "Show the table")
    assert "A   3 | 0 1 1" in hint.table and "turning" not in hint.text and "A 2" not in hint.text
    await server.ann.tap(hint, "Show the move")
    assert "`A 2`" in hint.text
    assert "with hints" in card.text


async def test_between_people_tables_stay_hidden_until_the_end(server):
    card = await challenge(server)
    await server.ann.tap(card, "B", "1")
    hint, explanation = await server.bob.tap(card, "Hint"), await server.bob.tap(card, "Explain")
    assert not (card.table or hint.note.table or explanation.note.table) and not hint.note.labels()
    await server.bob.confirm(card, "Resign")
    assert "turned on move 1" in card.text and (await server.bob.tap(card, "Explain")).note.table
    assert f"{server.ann.mention} wins" in card.text


@pytest.mark.parametrize("label", ["A", "Hint", "Resign"])
async def test_a_spectator_changes_nothing(server, label):
    card = await challenge(server)
    before = card.text
    assert "not playing" in (await server.cat.tap(card, label)).refusal
    assert card.text == before


async def test_the_waiting_player_may_only_resign(server):
    card = await challenge(server)
    for label in ("A", "Hint"):
        assert "not your turn" in (await server.bob.tap(card, label)).refusal
    assert "not your turn" in (await server.bob.slash("move", move="A 1")).refusal
    await server.bob.confirm(card, "Resign")
    assert "resigned" in card.text


async def test_a_double_press_and_then_a_stale_one_make_one_move(server):
    card = (await server.ann.slash("nim", position="7 8 9")).card
    await server.ann.tap(card, "A")
    action = card.controls["1"]
    async with server.at_once():
        presses = [await server.ann.tap(card, "1"), await server.ann.tap(card, "1")]
    presses.append(await server.press_id(server.ann, card, action))
    assert ["out of date" in press.text for press in presses] == [False, True, True]
    assert server.sql("SELECT json_array_length(moves) FROM matches") == [(2,)]


async def test_a_challenge_is_for_one_person_and_an_open_seat_for_the_first(server):
    card = (await server.ann.slash("nim", opponent=server.bob)).card
    assert "someone else" in (await server.cat.tap(card, "Accept")).refusal
    assert "your own" in (await server.ann.tap(card, "Accept")).refusal
    await server.restart()
    await server.bob.tap(card, "Decline")
    assert "declined" in card.text and not card.controls
    seat = (await server.ann.slash("nim", open=True, first="opponent")).card
    async with server.at_once():
        await server.cat.tap(seat, "Take the seat")
        late = await server.bob.tap(seat, "Take the seat")
    assert f"{server.cat.mention} to move" in seat.text and "already taken" in late.refusal


async def test_five_challenges_ping_once_and_block_nothing(server):
    for challenger in (server.ann, server.ann, server.cat, server.mod, server.vi):
        await challenger.slash("nim", opponent=server.bob)
    assert server.pings(server.bob) == 1
    card = (await server.bob.slash("nim", position="3 4 5")).card
    await server.bob.slash("move", move="a2")
    assert "take 2 from A" in card.text


async def test_a_rematch_swaps_sides_and_happens_once(server):
    card = await challenge(server)
    await server.ann.confirm(card, "Resign")
    assert "not playing" in (await server.cat.tap(card, "Rematch")).refusal
    await server.ann.tap(card, "Rematch")
    assert "already here" in (await server.ann.tap(card, "Rematch")).refusal
    again = (await server.bob.tap(card, "Rematch")).card
    assert again.position == "3 4 5" and f"{server.bob.mention} to move" in again.text
    assert server.sql("SELECT count(*) FROM matches") == [(2,)]


async def test_a_second_match_offers_to_resume_or_end_the_first(server):
    first = (await server.ann.slash("nim", position="3 4 5")).card
    reply = await server.ann.slash("nim", position="6 7")
    resumed = (await server.ann.tap(reply.note, "Resume the earlier one")).card
    assert "further down" in first.text and not first.controls
    await server.ann.slash("move", move="C 1")
    assert "take 1 from C" in resumed.text and reply.card.position == "6 7"
    await server.ann.confirm(reply.note, "End it")
    assert "without a result" in resumed.text


async def test_board_posts_a_fresh_card_and_the_old_one_cannot_make_an_outdated_move(server):
    old = (await server.ann.slash("nim", position="9")).card
    action = old.controls["1"]
    fresh = (await server.ann.slash("board")).card
    await server.ann.tap(fresh, "9")
    assert "over" in (await server.press_id(server.ann, old, action)).refusal
    assert server.sql("SELECT moves FROM matches") == [('["A 9"]',)]


async def test_a_deleted_card_comes_back_with_the_next_move(server):
    server.delete((await server.ann.slash("nim", position="3 4 5")).card)
    assert "take 2 from A" in (await server.ann.slash("move", move="A 2")).card.text


async def test_missing_permissions_are_named_and_the_match_goes_on(server):
    channel = server.channel_without(attach_files=True, send_messages=True)
    card = (await server.ann.slash("nim", channel=channel, position="3 4 5")).card
    assert "Attach Files" in card.text and "A: 3, B: 4" in card.text
    await server.ann.tap(card, "A", "2")
    assert "Send Messages, Attach Files" in (await server.ann.slash("board", channel=channel)).note.text


async def test_only_a_moderator_ends_other_peoples_matches(server):
    card = await challenge(server)
    assert "Manage Messages" in (await server.cat.slash("end", player=server.ann)).refusal
    await server.mod.slash("end", player=server.ann)
    assert "without a result" in card.text
    assert "no open match" in (await server.ann.slash("end")).refusal


async def test_abandoned_matches_and_challenges_expire_long_after_the_token(server):
    card = (await server.ann.slash("nim", clock=1200)).card
    offer = (await server.bob.slash("nim", open=True)).card
    await server.wait(1190)
    assert "to move" in card.text and "expired" in offer.text
    await server.wait(12)
    assert "ran out of time" in card.text


async def test_downtime_costs_no_clock_time(server):
    card = (await server.ann.slash("nim", clock=60)).card
    await server.wait(31)
    await server.restart(down=3600)
    await server.wait(25)
    assert (
        "to move" in card.text
        and f"<t:{int(server.sql('SELECT deadline FROM matches')[0][0])}:R>" in card.text
    )
    await server.wait(22)
    assert "ran out of time" in card.text


async def test_a_move_that_discord_failed_to_show_is_kept_and_shown_later(server):
    card = (await server.ann.slash("nim", position="3 4 5")).card
    await server.ann.tap(card, "A")
    server.env.inject_error("POST", "/interactions/*/callback")
    server.env.inject_error("PATCH", "*", times=None)
    assert "Your games are safe" in (await server.ann.tap(card, "2")).refusal
    assert card.position == "3 4 5"
    server.env.backend.faults.clear()
    await server.restart()
    assert "take 2 from A" in card.text
    assert server.sql("SELECT json_array_length(moves) FROM matches") == [(2,)]


async def test_matches_work_in_direct_messages(server):
    card = (await server.vi.dm("nim", position="1 2")).card
    await server.vi.tap(card, "B", "1")
    await server.vi.dm("move", move=analyze("nim", card.position).move)
    assert "thắng!" in card.text


async def test_many_matches_in_one_channel_at_once(server):
    players = [server.member(f"p{n}") for n in range(20)]
    cards = [(await player.slash("nim", position="20")).card for player in players]
    async with server.at_once():
        for n, (player, card) in enumerate(zip(players, cards, strict=True), 1):
            await player.tap(card, str(n))
    assert all(f"take {n} from A" in card.text and "wins" in card.text for n, card in enumerate(cards, 1))


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"position": "3 x"}, "`x` is not a whole number"),
        ({"position": "@everyone"}, "`@everyone`"),
        ({"position": "99 1"}, "use /analyze"),
        ({"position": "0 0"}, "no move"),
    ],
)
async def test_a_bad_start_is_refused_privately(server, options, cause):
    assert cause in (await server.ann.slash("nim", **options)).refusal
    assert not server.sql("SELECT * FROM matches")


async def test_bad_opponents_and_moves_are_refused(server):
    assert "yourself" in (await server.ann.slash("nim", opponent=server.ann)).refusal
    assert "Other bots" in (await server.ann.slash("nim", opponent=server.member("robot", bot=True))).refusal
    card = (await server.ann.slash("nim", position="3 4 5")).card
    for move, cause in [
        ("A 4", "has 3 sticks"),
        ("D 1", "no D"),
        ("A 0", "at least one"),
        ("2", "not a move"),
    ]:
        assert cause in (await server.ann.slash("move", move=move)).refusal
    assert await server.ann.suggestions("move", "move", "a") == ["A 1", "A 2", "A 3"]
    assert "do not know" in (await server.press_id(server.ann, card, "move:x")).refusal
    assert card.position == "3 4 5"


@pytest.mark.parametrize("ending", ["declined", "expired", "withdrawn"])
async def test_a_rematch_that_came_to_nothing_can_be_offered_again(server, ending):
    card = await challenge(server)
    await server.ann.slash("end")
    offer = (await server.ann.tap(card, "Rematch")).card
    if ending == "expired":
        await server.wait(601)
    else:
        await (server.bob if ending == "declined" else server.ann).tap(offer, "Decline")
    await server.bob.tap(again := (await server.ann.tap(card, "Rematch")).card, "Accept")
    assert f"{server.bob.mention} to move" in again.text


async def test_a_rematch_with_someone_erased_is_refused_and_pings_nobody(server):
    card = await challenge(server)
    await server.ann.slash("end")
    await server.bob.tap((await server.bob.slash("forget")).note, "Erase my data")
    assert "erased" in (await server.ann.tap(card, "Rematch")).refusal
    assert server.sql("SELECT count(*) FROM matches") == [(1,)] and not posted(server, "<@-")


@pytest.mark.parametrize(
    ("game", "position"),
    [("kayles", "1 1 3 3 3 3 3"), ("corners", "10: " + " ".join(f"{n // 10},{n % 10}" for n in range(100)))],
)
async def test_a_position_that_play_can_reach_can_be_given_to_play(server, game, position):
    card = (await server.ann.slash("play", game=game, position=position)).card
    assert card.position == position
    await server.ann.tap_any_move(card, Random(0))
    assert card.position != position


async def test_resign_says_what_it_will_do_and_waits_for_a_yes(server):
    card = await challenge(server)
    question = (await server.ann.tap(card, "Resign")).note
    assert (
        f"`3 4 5` against {server.bob.mention}" in question.text
        and f"{server.bob.mention} wins" in question.text
    )
    await server.ann.tap(question, "Cancel")
    assert "to move" in card.text and not question.controls
    question = (await server.ann.tap(card, "Resign")).note
    await server.ann.tap(card, "A", "1")
    async with server.at_once():
        for _twice in range(2):
            await server.ann.tap(question, "Yes, resign")
    assert f"{server.ann.mention} resigned" in card.text and "over" in question.text
    assert (
        "not playing" in (await server.press_id(server.cat, await challenge(server), "resign-yes:2")).refusal
    )


async def test_end_it_names_the_match_and_who_would_win_it(server):
    card = await challenge(server)
    note = (await server.ann.slash("nim", position="9")).note
    assert f"`3 4 5` against {server.bob.mention}" in note.text
    await server.ann.tap(note, "End it")
    assert f"{server.bob.mention} wins" in note.text and "to move" in card.text


async def test_one_users_pile_of_searches_is_cut_short_and_a_strangers_goes_first(server):
    # Each takes a search of its own, which is long beside everything else that a command does.
    boards = [f"{top}/...../...../...../....." for top in ("#....", ".#...", "..#..")] * 7
    async with server.at_once():
        pile = [
            await server.ann.slash("play", game="cram", position=board, first="opponent") for board in boards
        ]
        other = await server.bob.slash("play", game="cram", position="3x4", first="opponent")
    cards = [reply.card for reply in pile if "still being worked on" not in reply.text]
    assert len(cards) == 3 and other.card.id < cards[1].id


async def test_a_full_channel_is_refused_before_any_search(server, monkeypatch):
    for _match in range(10):
        await server.ann.slash("nim")
    monkeypatch.setattr("bot.matches.service.playing.run_search", None)
    assert (
        "10 open matches"
        in (await server.ann.slash("play", game="cram", position="5x5", first="opponent")).refusal
    )
    assert "too open" in (await server.ann.slash("analyze", game="cram", position="7x7")).refusal


async def test_where_uploads_are_limited_every_card_falls_back_to_words(server):
    server.env.inject_error("POST", "/interactions/*/callback", status=400, code=400001)
    card = (await server.ann.slash("nim", position="3 4 5", clock=30)).card
    assert "limited uploads" in card.text and "A: 3, B: 4" in card.text and not card.stored.attachments
    await server.ann.tap(card, "A", "2")
    await server.restart()
    server.env.inject_error("PATCH", "/channels/*", status=400, code=400001)
    await server.wait(45)
    assert "ran out of time" in card.text and "limited uploads" in card.text


async def test_someone_who_accepted_a_challenge_is_pinged_for_the_rematch(server):
    card = await challenge(server)
    await server.ann.confirm(card, "Resign")
    await server.ann.tap(card, "Rematch")
    assert server.pings(server.bob) == 2
