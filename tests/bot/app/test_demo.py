"""The demo's restarts, and the commands that are typed into it."""

import re
import sqlite3
from contextlib import closing

import pytest

from bot.app.demo import typed_commands
from bot.core.errors import Refusal
from tests.bot.steps import shown_deadline
from tests.forking import ROOT

HOUR = 3600


async def night_begun(demo, **options):
    await demo.slash(demo.players[0], "night start", **options)
    lobby = await demo.step_until("Players (4/100)")
    await demo.tap(demo.players[0], lobby, "Join")
    await demo.tap(demo.players[0], lobby, "Begin")


async def test_a_break_has_the_same_time_left_after_a_restart(start_demo):
    demo = await start_demo()
    await demo.slash(demo.players[0], "night start", rounds=2)
    await demo.tap(demo.players[0], await demo.step_until("Players (4/100)"), "Begin")
    left = shown_deadline(await demo.step_until("Round 2 begins")) - demo.env.now().timestamp()
    demo = await start_demo(down=HOUR)
    (lobby,) = demo.cards("Round 2 begins")
    assert shown_deadline(lobby) - demo.env.now().timestamp() == pytest.approx(left, abs=1e-3)
    await demo.step(left + 2)
    assert demo.cards("### Round 2")


async def test_a_race_has_its_card_after_a_restart_and_comes_to_its_end(start_demo):
    await night_begun(await start_demo(), format="race", clock=30)
    demo = await start_demo(down=HOUR)
    (board,) = demo.cards("🏎️ Race ·")
    assert demo.cards()[-1].id == board.id
    assert "Find a winning move" in str((await demo.tap(demo.players[0], board, "Start")).response.components)
    await demo.step_until("Final standings")


async def test_a_classmate_who_is_racing_still_takes_a_challenge(start_demo):
    demo = await start_demo()
    await night_begun(demo, format="race")
    await demo.slash(demo.players[1], "nim", opponent=next(iter(demo._classmates)), position="7 9")
    await demo.step(2)
    assert "to move" in demo.cards("7 9")[-1].text


async def test_each_open_match_is_posted_once_after_a_kill(start_demo, tmp_path):
    demo = await start_demo()
    await night_begun(demo)
    await demo.slash(demo.players[1], "nim", opponent=demo.players[0])
    with (
        closing(sqlite3.connect(tmp_path / "demo.db")) as live,
        closing(sqlite3.connect(tmp_path / "k.db")) as left,
    ):
        live.backup(left)
    demo = await start_demo(database=tmp_path / "k.db", down=HOUR)
    await demo.env.advance_time(3)
    matches = [
        action
        for card in demo.cards()
        for action in card.controls.values()
        if re.match("resign|accept", action)
    ]
    assert len(matches) == len(set(matches)) == 4 and not demo.cards("further down")


@pytest.fixture
async def read(start_demo):
    commands = (await start_demo()).page.preview._python.command_catalog["entries"]

    def read(text):
        command, options = typed_commands.read(text, commands, {"player2": 7, "Bình": 8})
        return command["invocation"], options

    return read


async def test_a_command_is_read_as_discord_reads_one_that_is_pasted(read):
    for text, meant in {
        "/nim position:3 4 5": ("nim", {"position": "3 4 5"}),
        " /NIM  3 4 5 Level: Easy\n": ("nim", {"position": "3 4 5", "level": "easy"}),
        "/nim opponent:@binh clock:60 open:False": ("nim", {"opponent": "8", "clock": "60", "open": False}),
        "/play corners position:6: 1,2": ("play", {"game": "corners", "position": "6: 1,2"}),
        "/night  start format:race time:19:30": ("night start", {"format": "race", "time": "19:30"}),
        "/settings language:tieng viet": ("settings", {"language": "vi"}),
        "/solve input:1\n5 1\n1 1": ("solve", {"input": "1 5 1 1 1"}),
        "/me": ("me", {}),
    }.items():
        assert read(text) == meant


async def test_a_command_that_cannot_be_read_names_the_cause(read):
    for text, cause in {
        "/nimm 3": "no command",
        "/night": "takes one of",
        "/homework begin": "assign",
        "/nim pos:3 4": 'no option "pos:". It has position, opponent',
        "/play": 'needs "game:"',
        "/help me": "takes no options",
        "/nim 3 position:4": "twice",
        "/nim position:": "Type a value",
        "/nim clock:5": "from 30 to 86400",
        "/nim clock:1e3": "from 30 to 86400",
        "/nim level:best": "one of perfect, medium, easy",
        "/nim opponent:nobody": "@player2",
        "/solve file:a.in": "pick the command",
    }.items():
        with pytest.raises(Refusal) as refused:
            read(text)
        assert cause in str(refused.value.text)


async def test_every_command_with_an_option_in_the_manual_can_be_pasted(read):
    pages = "".join(
        page.read_text(encoding="utf-8") for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")]
    )
    examples = {
        found[1] or found[2] for found in re.finditer(r"`(/[a-z ]+:[^`]+)`|(?m:^(/[a-z]+ .+))", pages)
    }
    assert len(examples) > 6 and all(read(example)[1] for example in examples)
