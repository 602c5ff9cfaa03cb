"""Whole game nights, through the real client."""

import re
from collections import Counter, defaultdict
from fractions import Fraction
from random import Random

from solver import analyze
from solver.games import RULESETS
from tests.bot.steps import (
    a_move,
    a_turn,
    exported,
    lobby_with,
    open_cards,
    posted,
    table_in,
    tap_move,
    whole_table,
)


async def test_a_swiss_night_of_21_with_a_latecomer_no_shows_simultaneous_presses_and_a_restart(server):
    members = [server.ann, *(server.member(f"p{n}") for n in range(20))]
    late, no_shows, rng, nim = server.member("late"), members[-2:], Random(4), RULESETS["nim"]
    by_id, names = {m.id: m for m in [*members, late]}, {m.id: m.actor.name for m in [*members, late]}
    found, chances = Counter(), Counter()
    lobby = await lobby_with(server, [*members, *[members[3]] * 4], rounds=3)
    assert "(21/100)" in lobby.text and "Only the host" in (await members[1].tap(lobby, "Begin")).refusal
    await server.ann.tap(lobby, "Begin")
    await late.tap(lobby, "Join")
    waves = 0
    while not posted(server, "Final standings"):
        turns = {
            by_id[user]: card for user, card in open_cards(server).items() if by_id[user] not in no_shows
        }
        if not turns:
            await server.wait(31)
            continue
        presses = []
        for member, card in turns.items():
            position = nim.notation.parse_position(card.position)
            move = (rng.random() < 0.6 and nim.solver.winning_move(position)) or nim.rules.random_move(
                position, rng
            )
            chances[member.id] += nim.solver.is_winning(position)
            found[member.id] += not nim.solver.is_winning(nim.rules.play(position, move))
            if card.labels("pick"):
                await member.tap(card, "ABCDE"[move.heap])
            presses.append((member, card, str(move.amount)))
        async with server.at_once():
            for member, card, label in [*presses, presses[0]]:
                await member.tap(card, label)
        if (waves := waves + 1) == 3:
            await server.restart(down=600)

    rows = await exported(server)
    points, opponents, rounds_of = Counter(), defaultdict(set), defaultdict(list)
    for row in rows:
        first, second = int(row["first"]), int(row["second"] or 0)
        points[int(row["winner"] or 0)] += 1
        rounds_of[first].append(int(row["round"]))
        if second:
            assert second not in opponents[first]
        opponents[first].add(second or first)  # a bye counts as an opponent with one's own score
    assert all(rounds_of[m.id] == [1, 2, 3] for m in members[:-2]) and rounds_of[late.id] == [2, 3]
    for absent in no_shows:
        played = [row for row in rows if str(absent.id) in (row["first"], row["second"]) and row["second"]]
        assert len(played) == 2 and str(absent.id) not in {row["winner"] for row in played}
    assert max(Counter(row["first"] for row in rows if not row["second"]).values()) == 1
    for round_ in "123":
        starts = {row["position"] for row in rows if row["round"] == round_ and row["second"]}
        assert len({tuple(sorted(start.split())) for start in starts}) == 1
        assert len(starts) == sum(row["round"] == round_ and bool(row["second"]) for row in rows) / 2
    assert all(server.pings(member) == len(rounds_of[member.id]) for member in by_id.values())

    def key(user):
        return (
            points[user],
            Fraction(found[user], chances[user] or 1),
            sum(points[other] for other in opponents[user]),
        )

    (recap,) = posted(server, "Final standings")
    table = await whole_table(late, (await late.tap(recap, "All standings")).note)
    for rank, score, _accuracy, extra, *_pace, name in table:  # thinking time orders those who are equal
        (own,) = (key(user) for user in by_id if names[user] == name)
        assert (int(score), int(extra)) == (own[0], own[2])
        assert (
            sum(key(other) > own for other in by_id) < int(rank) <= sum(key(other) >= own for other in by_id)
        )
    assert len(table) == len(by_id) and f"🥇 `{table[0][-1]}`" in recap.text
    season = await whole_table(late, (await late.slash("standings")).note)
    assert {row[-1]: int(row[1]) for row in season} == {names[user]: points[user] for user in by_id}
    missed = posted(server, "-# Missed")
    assert len(missed) == 3 and not any(card.table for card in missed)
    assert "Winning move" in (await late.tap(missed[0], "Show the answer")).text
    assert (await late.tap(missed[0], "Play this position")).card.position == missed[0].position


async def vote(member, card, game, winning):
    ballot = (await member.tap(card, "Vote")).note
    await tap_move(member, ballot, game, card.position, a_move(game, card.position, winning))
    assert "Your vote" in ballot.text


async def test_a_team_night_of_21_with_a_latecomer_no_shows_simultaneous_votes_and_a_restart(server):
    members = [server.member(f"p{n}") for n in range(21)]
    await server.ann.tap(await lobby_with(server, members, format="team", game="kayles"), "Begin")
    (card,) = posted(server, "The channel to move")
    start, late, kayles, polls = card.position, server.cat, RULESETS["kayles"], 0
    await vote(members[0], card, "kayles", winning=False)
    assert "1 of 21 have voted" in card.text and "knock down pin" not in card.text
    await vote(members[0], card, "kayles", winning=True)
    await vote(late, card, "kayles", winning=False)
    await server.restart(down=600)
    while "Vote" in card.controls:
        async with server.at_once():
            for member in members[:19]:
                await member.slash("move", move=analyze("kayles", card.position).move)
        await server.wait(106)
        if (polls := polls + 1) == 1:
            headings, (tally, *_others) = table_in(card.text)
            assert "19 of 20 found a winning move" in card.text
            assert headings == ["Votes", "✓", "Move"] and tally[:2] == ["19", "✓"]
    assert "The channel wins" in card.text and kayles.rules.is_over(
        kayles.notation.parse_position(card.position)
    )
    (recap,) = posted(server, "Final standings")
    assert "the channel won" in recap.text and not re.search(r"%|p0|cat|<@", recap.text)
    own = [(await member.tap(recap, "My votes")).note.text for member in (members[0], late, members[-1])]
    assert (
        table_in(own[0])[1] == [[f"{polls}/{polls}", "100%", "p0"]]
        and table_in(own[1])[1] == [["0/1", "0%", "cat"]]
        and "```" not in own[2]
    )
    assert [card.position for card in posted(server, "-# Missed 1 time")] == [start]
    assert "Nobody has scored" in (await late.slash("standings")).note.text
    assert [(row["first"], row["winner"]) for row in await exported(server)] == [("team", "team")]


async def test_a_team_vote_closes_when_all_have_voted_and_ties_and_silence_are_explained(server):
    await server.ann.tap(await lobby_with(server, [server.ann, server.bob], format="team", clock=30), "Begin")
    (card,) = posted(server, "The channel to move")
    stale = (await server.cat.tap(card, "Vote")).note
    await server.ann.slash("move", move="A 1")
    await server.bob.slash("move", move="B 1")
    assert "drawn by lot" in card.text and "0 of 2 have voted" in card.text
    assert "has closed" in (await server.cat.tap(stale, "A")).refusal
    await server.wait(31)
    assert "Nobody voted" in card.text
    await server.wait(31)
    assert posted(server, "nothing was happening") and not card.labels("ballot")


async def test_a_night_game_has_no_hints_and_the_solver_declines_its_position(server, night):
    player, card = a_turn(server)
    assert "a win is a point" in card.text and not {"Hint", "Explain"} & set(card.controls)
    assert all(f"/{one.id})" in posted(server, "→ [play]")[0].text for one in open_cards(server).values())
    cells = card.position.partition(": ")[2].split()
    replies = [
        await player.slash("analyze", game="corners", position=f"99: {' '.join(reversed(cells))}"),
        await player.dm("play", game="corners", position=card.position),
        await player.slash("solve", input=f"1 9 {len(cells)} {' '.join(cells).replace(',', ' ')}"),
    ]
    assert all("for points right now" in reply.refusal for reply in replies)
    assert "Winning move" in (await player.slash("analyze", game="nim", position="3 4 5")).refusal
    await player.slash("nim")
    fresh = (await player.slash("board")).card
    await player.slash("move", move=analyze("corners", fresh.position).move)
    review = (await player.slash("end")).note
    assert "game 2 of 2" in fresh.text and "resigned" in fresh.text and "```" not in fresh.text
    assert "when the round is over" in (await player.tap(review, "Review")).refusal


async def test_the_host_pauses_extends_removes_voids_and_ends(server, night):
    player, card = a_turn(server)
    assert "Only the host" in (await server.bob.slash("night pause")).refusal
    panel = (await server.mod.tap(night, "Host…")).note
    await server.mod.tap(panel, "Pause")
    await server.wait(200)
    assert "Paused" in card.text and "paused" in (await player.slash("move", move="1,1 0,0")).refusal
    await server.ann.slash("night resume")
    await server.ann.slash("night extend")
    await server.wait(140)
    assert len(open_cards(server)) == 2 and "Game 1" not in card.text
    await server.ann.slash("night remove", player=player)
    assert "out of this round" in card.text and "removed you" in (await player.tap(night, "Join")).refusal
    assert server.sql("SELECT sum(points) FROM results") == [(2,)]
    await server.ann.say_yes(await server.ann.slash("night void", player=player))
    assert "void" in card.text and server.sql("SELECT sum(points) FROM results") == [(1,)]
    await server.ann.slash("night end")
    assert posted(server, "Final standings") and not open_cards(server)
    assert sorted(row["ending"] for row in await exported(server)) == ["forfeit", "stopped", "void"]
    assert "is over" in (await server.press_id(server.bob, night, "leave:1")).refusal


async def test_no_shows_who_meet_both_sit_out_and_can_rejoin(server, night):
    await server.wait(185)
    assert not server.sql("SELECT * FROM results") and night.text.count("`") == 8 and "(0/100)" in night.text
    (standings,) = posted(server, "Standings after round 1")
    for member in server.players.values():
        await member.tap(standings, "Join")
    await server.wait(31)
    assert len(open_cards(server)) == 2


async def test_a_clock_starts_only_when_its_card_is_posted(server):
    lobby = await lobby_with(server, [server.ann, server.bob, server.cat], game="mix")
    server.env.inject_error("POST", "/channels/*/messages", status=503, times=None)
    await server.ann.tap(lobby, "Begin")
    await server.wait(100)
    assert server.sql("SELECT status, deadline FROM matches") == [("playing", None)]
    server.env.backend.faults.clear()
    await server.wait(60)
    assert len(open_cards(server)) == 1 and "Game 1" not in posted(server, "to move")[0].text
    puzzle = (await server.ann.tap(posted(server, "has a bye")[0], "🧩 Puzzle")).note
    await server.ann.tap_any_move(puzzle, Random(0), "practice", "practice-answer")
    assert puzzle.text.startswith(("### ✅", "### ❌")) and "Why?" in puzzle.controls


async def test_a_night_ends_when_no_pairing_is_left_and_a_season_can_begin_afresh(server):
    await server.ann.tap(await lobby_with(server, [server.ann, server.bob], rounds=5), "Begin")
    for _game in range(2):
        await server.bob.slash("end")
    await server.wait(31)
    assert posted(server, "without a rematch")
    casual = (await server.bob.slash("nim", position="1")).card
    await server.bob.tap(casual, "1")
    mine = (await server.bob.slash("standings")).note
    assert re.search(r"Your line:\n```\n2 +0 .* bob", mine.text) and not mine.controls
    note = (await server.mod.slash("standings")).note
    await server.mod.tap(note, "New season…", "Start a new season")
    assert "Season 2" in note.text and "Nobody has scored" in note.text


async def test_missing_permissions_and_a_second_night_are_refused(server):
    channel = server.channel_without(send_messages=True)
    assert "Send Messages" in (await server.ann.slash("night start", channel=channel)).refusal
    assert "no game night" in (await server.ann.slash("night export")).refusal
    lobby = (await server.ann.slash("night start")).card
    assert "already open" in (await server.bob.slash("night start")).refusal
    assert "two players" in (await server.ann.tap(lobby, "Begin")).refusal
    fresh = (await server.bob.slash("night status")).card
    await server.bob.tap(fresh, "Join")
    assert "`bob`" in fresh.text and "further down" in lobby.text


async def test_a_hundred_long_and_hostile_names_fit_and_stay_text(server):
    nicks = [
        "=HYPERLINK(1)",
        "+1",
        " -1",
        "@everyone",
        "a;=1",
        '```x"y',
        *(f"Nguyễn Thị {'Phương ' * 2}{n}" for n in range(94)),
    ]
    members = [server.member(f"p{n}", nick=nick) for n, nick in enumerate(nicks)]
    lobby = await lobby_with(server, members)
    assert len(set(re.findall("`([^`]+)`", lobby.text))) == 101 and "<@" not in lobby.text
    assert "full" in (await server.bob.tap(lobby, "Join")).refusal
    await server.ann.tap(lobby, "Begin")
    assert len(open_cards(server)) == 50 and {server.pings(member) for member in members} == {1}
    await server.ann.slash("night end")
    rows = await whole_table(server.ann, (await server.ann.tap(lobby, "All standings")).note)
    assert len({row[-1] for row in rows}) == 100
    names = {row[column] for row in await exported(server) for column in ("first_name", "second_name")}
    assert names == {"'=HYPERLINK(1)", "'+1", "' -1", "'@everyone", "a;'=1", *nicks[5:]}


async def test_the_export_gives_nothing_away_while_the_round_is_on(server, night):
    player, card = a_turn(server)
    await player.slash("move", move=analyze("corners", card.position).move)
    assert {row["moves"] + row["first_accuracy"] for row in await exported(server)} == {""}
    await server.ann.slash("night end")
    assert "100%" in {row["first_accuracy"] for row in await exported(server)}
    assert "Manage Messages" in (await server.ann.slash("night void", number=1)).refusal


async def test_a_clock_that_a_crash_left_unstarted_starts_after_the_restart(server, night):
    server.sql("UPDATE matches SET timer = 'waiting', seconds = 90, deadline = NULL, redraw = 2")
    await server.restart()
    assert server.sql("SELECT count(deadline) FROM matches") == [(2,)]


async def test_a_late_player_can_save_the_second_game(server, night):
    late, card = a_turn(server)
    await server.wait(91)
    await late.tap(card, "I'm here")
    (rival,) = [server.players[user] for user, other in open_cards(server).items() if other.id == card.id]
    await rival.tap_any_move(card, Random(0))
    assert f"{late.mention} to move" in card.text


async def test_a_night_with_too_few_players_waits_once_and_then_says_why_it_ends(server, night):
    await server.wait(220)
    assert "Too few are in" in server.history()[-1].text
    await server.wait(121)
    assert "fewer than two" in night.text


async def test_an_open_night_counts_for_a_season_that_begins_during_it(server, night):
    await server.mod.tap(
        note := (await server.mod.slash("standings")).note, "New season…", "Start a new season"
    )
    await a_turn(server)[0].slash("end")
    assert "Season 2" in note.text and "Nobody" not in (await server.mod.slash("standings")).note.text


async def test_a_team_game_leaves_bystanders_their_own_matches_and_an_empty_lobby_its_full_time(server):
    await server.ann.tap(await lobby_with(server, [], format="team"), "Begin")
    (card,) = posted(server, "The channel to move")
    own = (await server.cat.slash("nim", position="20 19")).card
    await server.cat.slash("move", move="A 1")
    for voter in (server.ann, server.bob, server.ann):
        await voter.slash("move", move="A 1")
    assert "take 1 from A" in own.text and "2 of 2 have voted" in card.text
    assert "for points" in (await server.bob.slash("analyze", game="nim", position=card.position)).refusal


async def test_a_lobby_that_a_crash_left_unrecorded_is_kept_up_once_begin_is_pressed(server):
    lobby = await lobby_with(server, [server.ann, server.bob])
    server.sql("UPDATE night_cards SET message_id = NULL")
    await server.ann.tap(lobby, "Begin")
    assert "Round 1 of 1" in lobby.text
