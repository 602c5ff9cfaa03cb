import re

from tests.bot.steps import read_through, type_answer


async def test_it_shows_levels_accuracy_pictures_homework_and_matches_to_its_owner_alone(server):
    ann = server.ann
    assert "no position yet" in (await ann.slash("me")).refusal
    await server.mod.slash("library rule", name="odd", rule="n -> n-1; n-3; n-4")
    await server.mod.slash("library set", name="week-1", positions="nim 3 4 5; nim 1 2")
    await server.mod.slash("homework assign", set="week-1", days=30)
    for game, marks in (("nim", [True] * 6 + [False] * 2), ("odd", [True])):
        await server.jump(8 * 86400 if game == "odd" else 0)
        for right in marks:
            await ann.slash("practice", game=game)
            await type_answer(server, ann, right)
    elsewhere = server.guild.create_text_channel("elsewhere")
    for heap in range(1, 13):
        await ann.slash("nim", channel=elsewhere, position=str(heap))
        await ann.slash("move", channel=elsewhere, move=f"A {heap}")
    card = (await ann.slash("me")).note
    assert "Level Right Game\n    1   1/1 odd\n    3   6/8 Nim" in card.text
    assert "2 mistakes will come back in /practice; 2 due" in card.text
    pages = await read_through(ann, card)
    assert (
        "Nim: from level 1 to 3." in pages and "0–0, 6–2, 1–0" in pages and "`week-1`: 0 of 2 done" in pages
    )
    await ann.tap(card, "Past matches")
    assert re.search(r"🏆 #12 Nim\n-# vs nimbot · <t:\d+:d> · 100%", card.text)
    newest = card.labels("my-review")
    assert "move 1 of 1" in (await ann.tap(card, newest[0])).text
    await ann.tap(card, "Older")
    assert card.labels("my-review") and not set(newest) & set(card.controls)
    assert "no longer on record" in (await server.press_id(server.bob, card, "my-review:1")).refusal
    assert "no position yet" in (await server.bob.slash("me")).refusal
