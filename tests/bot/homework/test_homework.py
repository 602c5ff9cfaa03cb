import asyncio
import csv
import io

import pytest

from bot.attempts import service as attempting
from bot.homework.model import MAX_OPEN
from tests.bot.steps import NO_WIN, answer_and_go_on, posted, race_with, tap_answer

DAY = 86400


@pytest.fixture
async def homework(server):
    await server.mod.slash("library set", name="week-1", positions="nim 3 4 5; nim 1 2 3; kayles 5 3")
    return (await server.mod.slash("homework assign", set="week-1", days=2)).card


async def begin(member):
    card = (await member.slash("homework start")).note
    assert "The coach will see" in card.text and not card.alts
    await member.tap(card, "Begin")
    return card


async def test_the_report_shows_who_did_what_and_the_commonest_mistake_with_its_reason(server, homework):
    ann, bob, cat, formula = server.ann, server.bob, server.cat, server.member("eve", nick="=1+1")
    card = await begin(ann)
    for _position in range(3):
        await answer_and_go_on(server, ann, card, right=True)
    assert "3 of 3 right" in card.text and "3 of 3 right" in (await ann.tap(homework, "Start")).text
    for member, move in ((bob, "C 5"), (cat, "c5"), (formula, "none")):
        await begin(member)
        await member.slash("move", move=move)
    assert "did not count" in (await bob.slash("move", move="A 1")).text  # he has yet to see the next
    await bob.slash("move", move="A 1")
    await server.vi.slash("homework start")  # but does not agree
    await cat.slash("practice", game="wythoff")
    await cat.slash("move", move="none")
    report = (await server.mod.slash("homework report")).note
    assert "4 started, 1 finished" in report.text
    assert "1 2 3 Name\n✗ · · =1+1\n✗ · · cat\n✗ ✗ · bob\n✓ ✓ ✓ ann" in report.text
    first, second = [
        (await server.mod.tap(report, label)).note for label in report.labels("homework-why")[:2]
    ]
    assert "Position 1: 1 of 4 right" in first.text and "❌ `C 5`: `bob`, `cat`" in first.text
    assert "nim-sum went from 2 to 7" in first.text and "opponent wins with `B 1`" in first.text
    assert "nim-sum was 0" in second.text and (await server.mod.tap(first, "Why?")).note.table
    rows = list(csv.DictReader(io.StringIO(report.file("homework-1.csv").decode("utf-8-sig"))))
    assert len(rows) == 12 and {row["game"] for row in rows} == {"nim", "kayles"}
    assert [(row["answer"], row["right"]) for row in rows if row["user"] == str(bob.id)] == [
        ("C 5", "0"),
        ("A 1", "0"),
        ("", ""),
    ]
    assert rows[0]["name"] == "'=1+1"
    assert "Manage Messages" in (await server.press_id(ann, homework, "homework-report:1:0")).refusal


async def test_nothing_solves_an_unanswered_position_for_its_student(server, homework):
    ann = server.ann
    card = await begin(ann)
    for command, options in [
        ("analyze", {"game": "nim", "position": "5 3 4"}),
        ("analyze", {"game": "0.77", "position": "3 5"}),
        ("grundy", {"game": "kayles"}),
        ("solve", {"problem": "cses-nim", "input": "1 3 1 2 3"}),
        ("nim", {"position": "3 4 5", "first": "opponent"}),
    ]:
        assert "in your homework" in (await ann.slash(command, **options)).refusal
    assert (await server.bob.slash("analyze", game="nim", position="3 4 5")).note.table
    await tap_answer(server, ann, card, right=True)
    assert (await ann.slash("analyze", game="nim", position="3 4 5")).note.table
    await server.jump(2 * DAY)
    assert (await ann.slash("analyze", game="nim", position="1 2 3")).note.table


async def test_the_deadline_follows_the_calendar_through_downtime(server, homework):
    card = await begin(server.ann)
    await server.restart(down=2 * DAY - 100)
    await answer_and_go_on(server, server.ann, card, right=True)
    await server.wait(120)
    assert "It closed" in homework.text and not homework.controls
    assert "homework closed" in (await server.ann.tap(card, NO_WIN)).refusal
    assert "closed" in (await server.press_id(server.bob, homework, "homework-begin:1")).refusal
    assert "No homework is open" in (await server.bob.slash("homework start")).refusal
    assert "✓ · · ann" in (await server.mod.slash("homework report", homework="week 1")).text


async def test_assigning_it_again_only_moves_the_deadline_and_closing_asks_first(server, homework):
    await tap_answer(server, server.ann, await begin(server.ann), right=True)
    newer = (await server.mod.slash("homework assign", set="week-1", days=5)).card
    await server.jump(3 * DAY)
    assert "new card and deadline" in homework.text and posted(server, "📝")[0].id == newer.id
    assert (await server.ann.tap(newer, "Start")).note.position == "1 2 3"
    await server.mod.confirm((await server.mod.slash("homework report")).note, "Close it now…")
    assert "It closed" in newer.text


async def test_several_are_chosen_among_and_a_position_with_too_many_moves_is_typed(server, homework):
    await server.mod.slash("library set", name="large", positions="nim 1000000 999999")
    await server.mod.slash("homework assign", set="large", days=1)
    card = (await server.ann.slash("homework start")).note
    await server.ann.tap(card, "large", "Begin")
    await server.ann.submit(await server.ann.tap(card, "Type a move"), move="A 1")
    assert "✅ Right" in card.text


async def test_the_largest_report_fits_its_messages(server):
    line = "hackenbush " + " ".join(f"0-{n}-{n + 100}" for n in range(100, 112))
    await server.mod.slash("library set", name="long", positions=";".join([line] * 6 + ["nim 1 2"] * 44))
    await server.mod.slash("homework assign", set="long", days=1)
    await begin(server.ann)
    for _position in range(5):
        await server.ann.tap((await server.ann.slash("move", move="0-100")).note, "Next")
    report = (await server.mod.slash("homework report")).note
    assert "❌ `0-100`: `ann`" in (await server.mod.tap(report, report.labels("homework-why")[4])).text
    await server.mod.tap(report, *["▶"] * 6)
    assert report.labels("homework-why")[-1] == "50. no answer yet · Nim 1 2"


async def test_a_missed_deadline_can_be_moved_but_an_open_set_cannot_be_changed(server, homework):
    mod, ann = server.mod, server.ann
    await tap_answer(server, ann, await begin(ann), right=True)
    await server.jump(3 * DAY)
    assert "answers so far are kept" in (await mod.slash("homework assign", set="week-1", days=1)).note.text
    assert (await ann.slash("homework start")).note.position == "1 2 3"
    await mod.slash("library set", name="week-1", positions="nim 9")
    assert "still open" in (await mod.slash("homework assign", set="week-1", days=1)).refusal


async def test_neither_a_races_review_nor_practice_solves_the_homework_made_of_its_mistakes(server):
    ann = server.ann
    card = (await ann.tap(await race_with(server, [ann]), "Start")).note
    await ann.tap(card, NO_WIN, NO_WIN, NO_WIN)
    await server.mod.tap(posted(server, "Final standings")[0], "Save the missed as a set")
    await server.mod.slash("homework assign", set="night-1-missed", days=5)
    await server.jump(DAY)
    earlier = (await ann.slash("practice")).note
    await begin(ann)
    assert "once missed" in earlier.text and "in your homework" in (await ann.tap(earlier, NO_WIN)).refusal
    assert "in your homework" in (await ann.tap(card, "My mistakes")).refusal
    assert "once missed" not in (await ann.slash("practice")).text


async def test_another_servers_coach_can_neither_read_nor_do_nor_close_it(server, homework):
    await tap_answer(server, server.ann, await begin(server.ann), right=False)
    server.extra = {"guild_id": str(server.env.create_guild().id)}
    for action in [
        "homework:1",
        "homework-begin:1",
        "homework-report:1:0",
        "homework-why:1:0",
        "homework-close:1",
        "homework-close-yes:1",
    ]:
        assert "not on record in this server" in (await server.press_id(server.mod, homework, action)).refusal
    assert "No homework has been set" in (await server.mod.slash("homework report")).refusal
    assert "no homework" in (await server.mod.slash("homework report", homework="#1")).refusal
    assert "No homework is open" in (await server.mod.slash("homework start")).refusal
    assert await server.mod.suggestions("homework report", "homework", "") == []


async def test_an_answer_counts_until_the_deadline_and_not_from_it_even_before_the_card_says_so(
    server, homework
):
    cards = {member: await begin(member) for member in (server.ann, server.bob)}
    ((ends,),) = server.sql("SELECT ends FROM homework")
    await server.jump(ends - server.now - 17)
    await server.ann.tap(cards[server.ann], NO_WIN)
    server.env.backend.advance_clock(1)  # and no timer has run since
    assert "closed" in (await server.bob.tap(cards[server.bob], NO_WIN)).refusal
    assert server.sql("SELECT user_id FROM position_attempts WHERE answer IS NOT NULL") == [(server.ann.id,)]


async def test_the_limit_of_open_homework_leaves_room_to_move_a_deadline(server, homework):
    for week in range(2, MAX_OPEN + 2):
        await server.mod.slash("library set", name=f"week-{week}", positions=f"nim {week}")
        reply = await server.mod.slash("homework assign", set=f"week-{week}", days=1)
        assert ("open already" in reply.text) == (week > MAX_OPEN)
    assert (await server.mod.slash("homework assign", set="week-1", days=3)).card


async def test_two_spellings_of_a_set_are_one_homework_and_the_report_opens_the_one_named(server, homework):
    mod = server.mod
    await mod.slash("library set", name="Week 1", positions="nim 3 4 5; nim 1 2 3; kayles 5 3")
    await mod.slash("homework assign", set="Week 1", days=3)
    assert server.sql("SELECT count(*) FROM homework") == [(1,)]
    await server.jump(40 * DAY)
    await mod.slash("library set", name="Week 1", positions="nim 8 9")
    await mod.slash("homework assign", set="Week 1", days=3)
    for typed, position in [("week-1", "3 4 5"), ("Week 1", "8 9"), ("#1", "3 4 5"), ("WEEK 1", "8 9")]:
        assert (await mod.slash("homework report", homework=typed)).note.labels()[0].endswith(position)


@pytest.mark.parametrize("by_hand", [False, True])
async def test_an_answer_that_arrives_just_before_the_close_counts(server, homework, monkeypatch, by_hand):
    card, mark = await begin(server.ann), attempting.mark
    ((ends,),) = server.sql("SELECT ends FROM homework")
    await server.jump(ends - server.now - (600 if by_hand else 17))

    async def slow_mark(*arguments):
        await server.env.external_wait(asyncio.sleep(20), reason="a long queue")
        return await mark(*arguments)

    monkeypatch.setattr(attempting, "mark", slow_mark)
    async with server.at_once():
        await server.ann.tap(card, NO_WIN)
    if by_hand:
        await server.mod.confirm((await server.mod.slash("homework report")).note, "Close it now…")
    await server.wait(21)
    assert "It closed" in homework.text
    assert server.sql("SELECT answer FROM position_attempts") == [("none",)]


async def test_a_saved_rule_keeps_its_name_on_the_task_the_report_and_the_file(server):
    await server.mod.slash("library rule", name="odd", rule="n -> n-1; n-3")
    await server.mod.slash("library set", name="w", positions="odd 9 12")
    await server.mod.slash("homework assign", set="w", days=1)
    assert "odd · `9 12`" in (await begin(server.ann)).text
    report = (await server.mod.slash("homework report")).note
    assert report.labels()[0].endswith("odd 9 12") and b"odd" in report.file("homework")
