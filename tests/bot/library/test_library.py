from random import Random

import pytest

from bot.library import model
from solver.core.text import InputError
from tests.bot.steps import open_task


def saved(server):
    return server.sql("SELECT name, content FROM library")


async def test_a_saved_name_works_and_is_suggested_wherever_a_game_is_asked_for(server):
    ann = server.ann
    await server.mod.slash("library rule", name="Chia đôi", rule="n -> n-1; n/2 if n > 0")
    for command in ("play", "analyze", "grundy", "practice", "night start", "solve", "tests", "check"):
        assert await ann.suggestions(command, "game", "chia d") == ["Chia đôi"], command
    assert "The player to move wins" in (await ann.slash("analyze", game="chia-đôi", position="1")).text
    assert "n/2" in (await ann.slash("grundy", game="Chia đôi")).text
    assert "first" in (await ann.slash("solve", game="chia đôi", input="1 1 1")).text
    await ann.slash("night start", game="Chia đôi")
    assert server.sql("SELECT game FROM nights") == [(saved(server)[0][1],)]
    await ann.slash("practice", game="Chia đôi")
    assert open_task(server, ann)[0] == saved(server)[0][1]
    assert "no game" in (await ann.dm("analyze", game="Chia đôi", position="1")).text


async def test_removing_an_entry_breaks_nothing_that_uses_it(server):
    mod, ann = server.mod, server.ann
    await mod.slash("library rule", name="odd", rule="n -> n-1; n-3; n-4")
    await mod.slash("library set", name="week 1", positions="odd 9 5; nim 1 2")
    match = (await ann.slash("play", game="odd", position="12 6")).card
    homework = (await mod.slash("homework assign", set="Week-1", days=1)).card
    assert "odd 9 5\nnim 1 2" in (await mod.slash("library remove", name="week 1")).refusal
    await mod.slash("library remove", name="odd")
    await server.restart()
    await ann.tap_any_move(match, Random(0))
    notice = (await server.bob.tap(homework, "Start")).note
    await server.bob.tap(notice, "Begin")
    assert match.position != "12 6" and notice.position == "9 5" and saved(server) == []


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("chess 3", "no game"),
        ("nim 3 x", "x"),
        ("nim 0 0", "no move"),
        ("kayles", "has to follow"),
        ("3 4 5", "has to come first"),
        ("tictactoe XXX/OO./...", "no move"),
        ("n -> n-1 5", "/library rule"),
        ("nim" + " 1" * 150, "200 characters"),
    ],
)
async def test_a_bad_line_is_named_and_nothing_is_saved_or_lost(server, line, cause):
    await server.mod.slash("library set", name="w", positions="nim 7")
    before, text = saved(server), f"nim 3 4 5\n{line}\nkayles 5"
    refusal = (await server.mod.submit(await server.mod.slash("library set", name="w"), positions=text)).note
    assert "Line 2" in refusal.text and cause in refusal.text and saved(server) == before
    assert repr(text) in repr((await server.mod.tap(refusal, "Correct it")).result.modal)


async def test_a_set_is_read_as_people_write_it_and_as_it_is_shown(server):
    text = """```
        1. Nim: 3, 4, 5\r
        2) mock turtles HTH ; 1,3,4: 10 12

        - subtraction 1,2: 4；0.137 9
        sum nim 3 + (n -> n-1; n-2) 4
        (n -> n-1; n-3) 7; corners 5: 2,3; 2: 9
        ```"""
    card = (await server.mod.slash("library set", name="mixed", positions=text)).note
    assert "9 positions" in card.text
    before = saved(server)
    again = await server.mod.slash("library set", name="mixed", positions=card.text.split("```")[1])
    assert saved(server) == before and "replaces" not in again.text


def test_no_text_makes_the_reader_fail_without_a_reason():
    rng, pieces = Random(0), [*"();:,.-`\n ", "nim", "3", "0", "->", "n", "sum", "é", "1,2", "²"]
    understood = 0
    for _text in range(3000):
        try:
            for line in model.lines_of("".join(rng.choices(pieces, k=rng.randint(0, 9)))):
                model.game_and_position(line.text, {"n": "1,2"})
                understood += 1
        except InputError:
            pass
    assert understood > 100


async def test_only_a_coach_changes_it_or_sees_inside_a_set(server):
    await server.mod.slash("library set", name="w", positions="nim 11 12")
    for command, options in [
        ("library set", {"name": "w", "positions": "nim 1"}),
        ("library set", {"name": "w"}),
        ("library rule", {"name": "r", "rule": "1,2"}),
        ("library remove", {"name": "w"}),
        ("night start", {"set": "w"}),
        ("night start", {"time": "19:00"}),
        ("homework assign", {"set": "w", "days": 1}),
        ("homework report", {}),
    ]:
        assert "Manage Messages" in (await server.ann.slash(command, **options)).refusal
    listed = (await server.ann.slash("library list")).note
    assert "`w` · 1 position" in listed.text and not listed.controls
    assert "Manage Messages" in (await server.press_id(server.ann, listed, "library-show:w")).refusal
    assert "nim 11 12" in (await server.mod.tap((await server.mod.slash("library list")).note, "w")).text
    assert await server.mod.suggestions("homework assign", "set", "") == ["w"]


async def test_names_rules_and_limits_are_checked(server):
    mod = server.mod
    for name, cause in [
        ("nim", "my own"),
        ("Mix", "my own"),
        ("@everyone", "A name has"),
        ("x" * 33, "32"),
        ("take 2", "joined"),
    ]:
        assert cause in (await mod.slash("library rule", name=name, rule="1,2")).refusal
    assert "Saved" not in (await mod.slash("library rule", name="loop", rule="n -> n")).refusal
    assert "1 to 50" in (await mod.slash("library set", name="big", positions="nim 1;" * 51)).refusal
    assert saved(server) == []
    await mod.slash("library rule", name="one", rule="1,2")
    assert "share the name" in (await mod.slash("library set", name="one", positions="nim 1")).refusal
    for number in range(99):
        server.sql(
            "INSERT INTO library VALUES (?, ?, ?, 'rule', '1,2')", server.guild.id, f"r{number}", f"r{number}"
        )
    assert "full" in (await mod.slash("library rule", name="more", rule="1,2")).refusal
    assert "It replaces this" in (await mod.slash("library rule", name="one", rule="1,3")).refusal
    listed = (await mod.slash("library list")).note
    await mod.tap(listed, *["▶"] * 6)
    assert "`r98`" in listed.text


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("2, 5, 6 11 7", [("2,5,6", "11 7")]),
        ("{2, 5, 6} 11 7", [("2,5,6", "11 7")]),
        ("[2,5] 11", [("2,5", "11")]),
        ("Game\tPosition\nnim\t1 2\ndawson\t9", [("nim", "1 2"), ("dawson", "9")]),
        ("STT;Trò chơi;Thế cờ\n1;nim;1 2\n2;wythoff;3,4", [("nim", "1 2"), ("wythoff", "3,4")]),
        ("1\tnim\t1 2\n2\t2,5\t9", [("nim", "1 2"), ("2,5", "9")]),
        ('nim,1 2\r\n"2,5",9\r\nwythoff,"3,4"', [("nim", "1 2"), ("2,5", "9"), ("wythoff", "3,4")]),
        ("Game\tHeap 1\tHeap 2\nnim\t7\t10", [("nim", "7 10")]),
        ("wythoff 3,4 1,2", [("wythoff", "3,4 1,2")]),
    ],
)
def test_sets_and_spreadsheets_are_read_as_they_were_meant(text, meant):
    assert [model.game_and_position(line.text, {}) for line in model.lines_of(text)] == meant


@pytest.mark.parametrize(
    "text", ["nim\t1 2\t10", "nim,1 2,10", "1\tnim\t1 2\teasy", "Game\tPosition\tPoints\nnim\t7\t10"]
)
def test_a_column_too_many_is_named(text):
    with pytest.raises(InputError, match=r"column too many: column [34]"):
        model.lines_of(text)


@pytest.mark.parametrize("text", ["3\t4\t5", "1\t3 4 5", "3 4\t5"])
def test_a_row_of_numbers_alone_is_not_taken_for_a_set(text):
    with pytest.raises(InputError, match="name has to come first"):
        model.game_and_position(model.lines_of(text)[0].text, {})


async def test_saving_a_rule_again_names_the_sets_that_keep_the_old_one(server):
    await server.mod.slash("library rule", name="odd", rule="1,3")
    await server.mod.slash("library set", name="first", positions="odd 9")
    await server.mod.slash("library set", name="second", positions="nim 9")
    assert "old rule: `first`." in (await server.mod.slash("library rule", name="odd", rule="1,3,5")).text


def test_spaces_round_cells_and_empty_rows_are_passed_over():
    lines = model.lines_of("game , position\n nim ,3 4 5\n,\nkayles,5 3\n,,")
    assert [line.text for line in lines] == ["nim 3 4 5", "kayles 5 3"]
