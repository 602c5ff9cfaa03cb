import pytest

from solver.games import RULESETS


async def test_the_gallery_has_every_game_with_its_picture_its_rules_and_a_match(server):
    note = (await server.ann.slash("help")).note
    await server.ann.tap(note, "🎲 Play a game", "All games")
    for ruleset in RULESETS.values():
        assert note.text.startswith(f"### {ruleset.name}") and note.alt
        assert ruleset.notation.example in (await server.ann.tap(note, "How to type a move")).text
        await server.ann.tap(note, "▶")
    assert "to move" in (await server.ann.tap(note, "Play")).card.text


@pytest.mark.parametrize(
    ("page", "button", "shown"),
    [
        (0, "Play Nim now", "Take from which heap?"),
        (0, "🧩 Puzzle", "Your first answer counts"),
        (1, "Lessons", "3, 4 and 5"),
        (1, "Practise", "level 1 of 10"),
        (1, "My progress", "Your progress"),
        (1, "Describe a problem", "nearest"),
        (2, "Swiss", "one position twice"),
        (2, "Race", "Race"),
        (2, "Team", "Team"),
        (2, "Homework report", "No homework has been set"),
    ],
)
async def test_a_pages_buttons_do_the_thing(server, page, button, shown):
    note = (await server.mod.slash("help")).note
    await server.mod.tap(note, note.labels("help")[page])
    before = note.text
    reply = await server.mod.tap(note, button)
    assert shown in reply.text + (note.text if note.text != before else "")
