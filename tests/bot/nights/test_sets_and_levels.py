from solver import analyze
from tests.bot.steps import lobby_with, open_cards, posted, table_in


async def start_set(server, players, positions, **options):
    await server.mod.slash("library set", name="w", positions=positions)
    lobby = (await server.mod.slash("night start", set="w", **options)).card
    for player in players:
        await player.tap(lobby, "Join")
    await server.mod.slash("library remove", name="w")
    await server.mod.tap(lobby, "Begin")


async def play_round(server, players, pace=lambda _player: 0):
    by_id = {player.id: player for player in players}
    while cards := open_cards(server):
        user, card = next(iter(cards.items()))
        await server.wait(pace(by_id[user]))
        move = analyze("nim", card.position).move or (await by_id[user].suggestions("move", "move", ""))[0]
        await by_id[user].slash("move", move=move)


async def test_a_swiss_night_plays_a_set_a_position_a_round(server):
    players = [server.ann, server.bob, server.cat, server.vi]
    await start_set(server, players, "nim 1 2 4; kayles 5 3")
    assert (
        sorted(sorted(card.position.split()) for card in open_cards(server).values()) == [["1", "2", "4"]] * 2
    )
    await play_round(server, players)
    await server.wait(31)
    assert {card.position for card in open_cards(server).values()} == {"5 3", "3 5"}
    assert posted(server, "Round 2 of 2 · Kayles")


async def test_a_team_never_starts_from_a_sets_lost_position(server):
    await start_set(server, [server.ann], "nim 4 4", format="team")
    assert analyze("nim", posted(server, "The channel to move")[0].position).winning


async def test_a_position_past_a_matchs_limits_is_named_at_once(server):
    await server.mod.slash("library set", name="w", positions="nim 1 2; nim 100 200")
    assert "Position 2 of that set" in (await server.mod.slash("night start", set="w")).refusal
    assert "no set" in (await server.mod.slash("night start", set="x")).refusal


async def test_a_level_gives_swiss_and_team_nights_won_positions_of_its_size(server):
    for format_, level, heaps in (("swiss", 1, 3), ("swiss", 10, 7), ("team", 8, 6)):
        await server.ann.tap(
            await lobby_with(server, [server.ann, server.bob], format=format_, level=level), "Begin"
        )
        position = posted(server, "to move")[-1].position
        assert len(position.split()) == heaps and analyze("nim", position).winning
        await server.ann.slash("night end")


async def test_thinking_time_breaks_the_last_tie_between_perfect_players(server):
    players = [server.ann, server.bob]
    await start_set(server, players, "nim 1 2 4")
    await server.wait(3)
    await server.mod.slash("night extend")  # which makes nobody look quicker
    await play_round(server, players, lambda player: 7 if player is server.ann else 4)
    recap = posted(server, "Final standings")[0].text
    assert "🥇 `bob`\n🥈 `ann`" in recap and "seconds a move" in recap
    paces = [float(row[4]) for row in table_in(recap)[1]]
    assert paces == [4.4, 7.0]  # bob's first move took the three seconds more
