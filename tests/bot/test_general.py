"""Languages, settings, help and the registered commands."""

import ast
import string
from pathlib import Path

import pytest
from babel.messages.pofile import read_po

from bot.render.language import LOCALES
from bot.ui.client import NimBot
from solver.games import RULESETS

ROOT = Path(__file__).resolve().parents[2]


def test_every_sentence_has_its_vietnamese_with_the_same_fields():
    def fields(template):
        return {name for _, name, _, _ in string.Formatter().parse(template) if name}

    written = {
        node.args[node.func.id == "plural"].value
        for package in ("bot", "solver")
        for file in (ROOT / package).rglob("*.py")
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8")))
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") in ("_", "plural")
    }
    with (LOCALES / "vi.po").open("rb") as file:
        entries = [
            (m.id[1], m.string[0]) if m.pluralizable else (m.id, m.string) for m in read_po(file) if m.id
        ]
    assert written == {english for english, _ in entries}, "run make messages"
    assert [
        english for english, vietnamese in entries if not vietnamese or fields(english) != fields(vietnamese)
    ] == []


async def test_every_command_is_described_in_both_languages_within_the_limits(server):
    def check(entry):
        if entry.get("description"):
            assert len(entry["description"]) <= 100 and len(entry["description_localizations"]["vi"]) <= 100
            assert entry["description_localizations"]["vi"] != entry["description"]
            assert not entry.get("name_localizations")
        for option in entry.get("options", []):
            check(option)

    commands = await server.bot.http.get_global_commands(server.bot.application_id)
    assert {"play", "nim", "move", "board", "end", "analyze", "solve", "Solve", "help"} <= {
        c["name"] for c in commands
    }
    assert {c["name"] for c in commands if c["contexts"] == [0]} == {"settings", "night", "standings"}
    for command in commands:
        check(command)
    assert not (
        server.bot.intents.members or server.bot.intents.message_content or server.bot.intents.presences
    )


async def test_commands_are_listed_once_after_a_change_of_scope(server):
    async def counts():
        http, application = server.bot.http, server.bot.application_id
        return len(await http.get_global_commands(application)), len(
            await http.get_guild_commands(application, server.guild.id)
        )

    total, _ = await counts()
    await server.restart(bot=NimBot(server.database, guild_id=server.guild.id))
    assert await counts() == (0, total)
    await server.restart()
    assert await counts() == (total, 0)


async def test_private_replies_follow_the_user_and_cards_the_server(server):
    card = (await server.vi.slash("nim", position="3 4 5")).card
    assert "to move" in card.text and "có thể thắng" in (await server.vi.tap(card, "Hint")).note.text
    assert "Manage Server" in (await server.ann.slash("settings", language="vi")).refusal
    await server.mod.slash("settings", language="vi")
    assert "Đến lượt" in card.text
    assert "not playing" in (await server.ann.tap(card, "Gợi ý")).refusal
    assert "Đến lượt" in (await server.ann.slash("nim")).card.text


async def test_time_zones_are_suggested_checked_and_kept(server):
    assert await server.mod.suggestions("settings", "timezone", "ho chi") == ["Asia/Ho_Chi_Minh"]
    assert "not a time zone" in (await server.mod.slash("settings", timezone="../etc")).refusal
    await server.mod.slash("settings", timezone="asia/ho_chi_minh")
    await server.restart()
    assert "Asia/Ho_Chi_Minh" in (await server.ann.slash("settings")).note.text


async def test_help_leads_to_the_rules_and_a_match(server):
    note = (await server.ann.slash("help")).note
    for label, ruleset in zip(note.labels("rules"), RULESETS.values(), strict=True):
        rules = (await server.ann.tap(note, label)).note
        assert ruleset.notation.example in rules.text
    assert "to move" in (await server.ann.tap(rules, "Play")).card.text


async def test_analyze_explains_and_offers_what_fits_a_match(server):
    note = (await server.ann.slash("analyze", game="nim", position="[3, 4, 5]")).note
    assert "`A 2`" in note.text and "`1 4 5`" in note.text
    assert (await server.ann.tap(note, "Play this position")).card.position == "3 4 5"
    huge = (await server.ann.slash("analyze", game="nim", position=f"{10**18} 1")).note
    assert f"A {10**18 - 1}" in huge.text and not huge.controls


@pytest.mark.parametrize("member", ["ann", "vi"])
async def test_an_explanation_too_long_for_a_message_is_attached_whole(server, member):
    position = " ".join(str(10**18 - 7 * n) for n in range(200))
    note = (await getattr(server, member).slash("analyze", game="nim", position=position)).note
    assert note.file("position.txt").decode() == position
    assert f"GR={10**18 - 7 * 199}" in note.file("explanation.txt").decode()


async def test_a_command_that_discord_still_lists_but_we_do_not_gets_an_answer(server):
    server.bot.tree.remove_command("help")
    assert "has changed" in (await server.ann.slash("help")).refusal
