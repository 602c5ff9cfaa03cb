"""What Discord's own client does, and simcord does not."""

from types import SimpleNamespace

import pytest
from discord import app_commands

from tests.bot.steps import challenge, lobby_with, open_cards


async def fill_every_list(server, member):
    await server.mod.slash(
        "library rule", name="Chia đôi", rule="n -> " + "; ".join(f"n-{k}" for k in range(1, 30))
    )
    await server.mod.slash("library set", name="Tuần 1", positions="nim 3 4 5")
    await server.mod.slash("homework assign", set="Tuần 1", days=1)
    await server.ann.tap(await lobby_with(server, [server.ann, server.bob], rounds=1), "Begin")
    await server.bob.slash("end")
    await server.bob.slash("end")
    await member.slash("play", game="sum", position="nim 3 + corners 4: 1,2 + (n -> n-1; n-3) 5")


@pytest.mark.parametrize("locale", ["en-US", "vi"])
async def test_every_label_of_every_option_stands_for_its_value(server, locale):
    member = server.member("coach", locale=locale, moderator=True)
    await fill_every_list(server, member)
    options = [
        (command, parameter)
        for command in server.bot.tree.walk_commands()
        if isinstance(command, app_commands.Command)
        for parameter in command._params.values()
        if parameter.autocomplete
    ]
    assert len(options) >= 20
    for command, parameter in options:
        offered = {}
        for typed in ["", "m", "c", "r", "s", "1"]:
            offered |= await member.labelled_suggestions(command.qualified_name, parameter.name, typed)
        assert offered, (command.qualified_name, parameter.name)
        for label, value in offered.items():
            assert await parameter.transform(SimpleNamespace(), label) == value, command.qualified_name


async def test_a_label_starts_its_game_and_plays_its_move(server):
    (game,) = (
        label for label in await server.vi.labelled_suggestions("play", "game", "nim") if "(nim)" in label
    )
    card = (await server.vi.slash("play", game=game, position="3")).card
    (move,) = await server.vi.labelled_suggestions("move", "move", "A 3")
    await server.vi.slash("move", move=move)
    assert move != "A 3" and "wins" in card.text


@pytest.mark.parametrize("is_busy", [False, True])
async def test_a_choice_that_is_refused_can_be_made_again(server, monkeypatch, is_busy):
    """The driver fails any choice from a menu that gets no edit."""
    card = (await server.ann.slash("play", game="nim", position="60 3", opponent=server.bob)).card
    await server.bob.tap(card, "Accept")
    await server.ann.tap(card, "A")
    monkeypatch.setattr(type(server.bot.traffic), "is_busy", is_busy)
    before, choice = card.text, card.parts(3)[0]["options"][0]["label"]
    assert "not your turn" in (await server.bob.tap(card, choice)).refusal.lower()
    assert card.text == before and card.alts


async def test_the_second_tap_of_a_double_tap_does_nothing_on_whichever_card_it_lands(server):
    card = await challenge(server)
    await server.ann.tap(card, "C")
    lesson = (await server.ann.slash("learn")).note
    await server.wait(0.25)
    shown = lesson.text
    for message, label in [(card, "1"), (lesson, lesson.labels()[-1])]:
        assert not (await server.ann.tap(message, label)).messages
    assert card.position == "3 4 5" and lesson.text == shown
    assert "not playing" in (await server.cat.tap(card, "1")).refusal
    await server.wait(0.3)
    await server.ann.tap(card, "1")
    assert card.position == "3 4 4" and server.bob.id in open_cards(server)


async def test_an_old_lobby_rests_between_edits_and_misses_nobody(server):
    lobby = (await server.mod.slash("night start", day="tomorrow", time="19:30")).card
    await server.jump(2 * 3600)
    before = len(server.env.http_requests)
    for number in range(12):
        await server.member(f"p{number}").tap(lobby, "Join")
        await server.wait(0.5)
    edits = [one for one in server.env.http_requests[before:] if one.path.endswith(f"/messages/{lobby.id}")]
    assert len(edits) <= 3
    await server.wait(20)
    assert "12/100" in lobby.text
