"""Records a database of the current format, with the buttons posted for it. It never overwrites one."""

import asyncio
import json
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path
from random import Random

from solver import analyze
from tests.bot.driver import Server
from tests.bot.steps import NO_WIN, answer_puzzle, filled, lobby_with, open_cards, posted, race_with

FIXTURES = Path(__file__).parent / "fixtures"


async def use_everything(server):
    ann, bob, cat, mod, rng = server.ann, server.bob, server.cat, server.mod, Random(0)
    members = {member.id: member for member in (ann, bob, cat)}
    await mod.slash("settings", timezone="Asia/Ho_Chi_Minh")
    await ann.tap(lobby := await lobby_with(server, members.values(), rounds=1), "Begin")
    await members[next(iter(open_cards(server)))].tap(lobby, "Leave")
    while cards := open_cards(server):
        for user, card in cards.items():
            await members[user].tap_any_move(card, rng)
    await mod.slash("night void", number=1)
    practice = (await ann.tap(posted(server, "has a bye")[0], "🧩 Puzzle")).note
    await ann.tap_any_move(practice, rng, "practice", "practice-answer")
    await hold_a_term(server)
    panel = (await ann.tap(await lobby_with(server, members.values(), format="team"), "Begin")).note
    await ann.tap(panel, "Pause", "Resume", "End night")
    await bob.tap_any_move(
        (await bob.tap(posted(server, "The channel to move")[0], "Vote")).note, rng, "ballot", "vote"
    )
    await bob.tap(posted(server, "Team night")[0], "Leave")
    await ann.slash("night extend")
    for game in (
        "nim",
        "corners",
        "kayles",
        "n -> n-k for k in 1..n/2",
        "ruler",
        "hackenbush",
        "sum",
        "cram",
    ):
        await mod.tap_any_move((await mod.slash("play", game=game, clock=86400)).card, rng)
    await cat.tap((await cat.slash("nim", position="2")).card, "2")
    over = (await cat.slash("nim", position="1 2")).card
    await cat.tap(over, "B", "2")
    await cat.tap(over, "Review")
    await cat.tap((await cat.slash("nim", position="5 6 7")).card, "Hint")
    await cat.tap((await cat.slash("nim", opponent=bob)).note, "End it")
    await mod.tap((await mod.slash("board")).card, "Resign")
    await describe_and_look_around(server)
    await bob.slash("guess")
    await bob.slash("move", move="? 500000")
    judging = (await ann.slash("guess", role="judge")).card
    await ann.tap(judging, judging.labels("move")[0])
    await answer_puzzle(server, ann, right=True)
    await ann.tap((await ann.slash("learn", topic="move")).note, "Next", "Next")
    await ann.slash("solve", input="1 2 " * 30, problem="poj-wythoff")
    await ann.slash("solve", input="1 2 6 6")
    table = (await ann.slash("grundy", game="n -> d for d in divisors(n) if d < n")).note
    await ann.submit(await ann.tap(table, "Open a value"), part="12")
    for command in ("help", "tests", "forget", "me"):
        await ann.slash(command)
    await mod.tap((await mod.slash("standings")).note, "New season…")


async def describe_and_look_around(server):
    ann, mod, vi = server.ann, server.mod, server.vi
    patterns = (await mod.slash("describe")).note
    form = await mod.tap(patterns, patterns.labels("pattern")[1])
    await mod.submit(form, **filled(form))
    await mod.slash("claim", game="1,3,4", formula="n%4 != 0")
    await mod.slash("solve", input="a b c")
    await mod.slash("analyze", game="deque", position="4 5 1 3")
    output = (await ann.slash("solve", input="1 10 2 1 2 2 3")).note
    await ann.tap(output, *output.labels("case"))
    for page in range(3):
        note = (await ann.slash("help")).note
        await ann.tap(note, note.labels("help")[page])
    await server.press_id(ann, note, "gallery:nim")
    await ann.tap(note, "How to type a move")
    await ann.tap(note, "Back", "🎲 Play a game")
    await ann.tap((await ann.slash("me")).note, "Past matches")
    await server.press_id(ann, note, "learn-answer:grundy:4:1:0")
    for game, position in (("deque", "3 9 1 2"), ("tictactoe", "3x3")):
        card = (await vi.dm("play", game=game, position=position)).card
        while card.labels("move"):
            await vi.dm("move", move=analyze(game, card.position).best_moves[0])
    card = (await mod.slash("board")).card
    hint = (await mod.tap(card, "Hint")).note
    await mod.tap(hint, *hint.labels("hint"))
    await mod.tap(card, "Explain")


async def hold_a_term(server):
    ann, bob, mod = server.ann, server.bob, server.mod
    race = (await ann.tap(await race_with(server, [ann]), "Start")).note
    await ann.tap(race, NO_WIN, NO_WIN, NO_WIN)
    await mod.tap(posted(server, "Missed ")[-1], "Show the answer")
    await mod.slash("night void", player=ann)
    await mod.slash("library rule", name="odd", rule="n -> n-1; n-3")
    await mod.slash("library set", name="week-1", positions="nim 11 12 6; odd 5 4; nim 100000 9")
    await mod.slash("library set", name="week-2", positions="nim x")
    await mod.slash("library list")
    await mod.slash("homework assign", set="week-1", days=60)
    for student, answers in ((ann, 2), (bob, 0)):
        await student.tap((await student.slash("homework start")).note, "Begin")
        for _answer in range(answers):
            verdict = (await student.slash("move", move="none")).note
            await student.tap(verdict, "Next")
    await mod.tap((await mod.slash("homework report")).note, "Close it now…")
    await ann.slash("practice", game="odd")
    await ann.tap((await ann.slash("move", move="none")).note, "Next")
    await mod.tap((await mod.slash("night start", day="friday", time="19:30", weekly=True)).card, "Cancel…")


async def record(folder):
    server, buttons = Server(Path(folder, "nimbot.db")), {}
    checked = server.checked

    def noting(result):
        reply = checked(result)
        for message in [
            *server.history(),
            *reply.messages,
            *map(server.message, filter(None, [result.response])),
        ]:
            buttons.update({action.split(":")[0]: action for action in message.controls.values()})
        return reply

    server.checked = noting
    await server.start()
    await use_everything(server)
    resign = buttons["resign"]  # the taps below would replace it with one of another player's
    moves = server.sql(
        "SELECT id, version, game FROM matches WHERE first = ? AND status = 'playing'", server.mod.id
    )
    cards = {
        number: server.message(card.handle)
        for card in server.history()
        for number, *_ in moves
        if card.controls.get("Explain") == f"explain:{number}"
    }
    playable = {}
    for number, card in cards.items():
        while not card.labels("move"):
            await server.mod.tap(card, card.labels("pick")[0])
        playable[number] = card.controls[card.labels("move")[0]]
    await server.stop()
    buttons["resign"] = resign
    with closing(sqlite3.connect(server.database)) as connection:
        (version,) = connection.execute("PRAGMA user_version").fetchone()
        dump = "\n".join([*connection.iterdump(), f"PRAGMA user_version = {version};", ""])
    listed = {"player": server.mod.id, "moves": list(playable.values()), "buttons": sorted(buttons.values())}
    for suffix, text in ((".sql", dump), (".json", json.dumps(listed, indent=1) + "\n")):
        with (FIXTURES / f"format-{version}{suffix}").open("x", encoding="utf-8") as file:
            file.write(text)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(record(scratch))
