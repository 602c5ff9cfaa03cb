"""Every recorded database opens whole, and every button posted for it still works."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.core.database import MIGRATIONS, Database

FIXTURES = Path(__file__).resolve().parents[2] / "fixtures"
every_format = pytest.mark.parametrize(
    "dump", sorted(FIXTURES.glob("format-*.sql")), ids=lambda path: path.stem
)
SCRIPTS = sorted(MIGRATIONS.glob("*.sql"))


def load(dump, path):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(dump.read_text(encoding="utf-8"))
    return path


def contents(path):
    with closing(sqlite3.connect(path)) as connection:
        connection.row_factory = sqlite3.Row
        tables = [row[0] for row in connection.execute("SELECT name FROM sqlite_schema WHERE type = 'table'")]
        return {
            table: [dict(row) for row in connection.execute(f"SELECT * FROM {table}")] for table in tables
        }


def test_the_current_format_is_recorded():
    assert (FIXTURES / f"format-{len(SCRIPTS)}.sql").exists(), "run python -m tests.record_fixture"


@every_format
def test_released_migrations_are_unedited(dump):
    def schema(script):
        with closing(sqlite3.connect(":memory:")) as connection:
            connection.executescript(script)
            return connection.execute("SELECT name, sql FROM sqlite_schema ORDER BY name").fetchall()

    released = "".join(
        script.read_text(encoding="utf-8") for script in SCRIPTS[: int(dump.stem.partition("-")[2])]
    )
    assert schema(released) == schema(dump.read_text(encoding="utf-8"))


def as_format_4(tables):
    """Today's rows, with what format 5 moved or respelled put back where format 4 had it."""

    def player(stored):
        words = {"bot": 0, "channel": -1, "open": None}
        return words.get(stored, stored) if not str(stored).startswith("erased") else -int(stored.split()[1])

    def respelled(row):
        return row | {
            name: player(row[name])
            for name in ("first", "second", "host", "user_id", "opponent")
            if name in row
        }

    tables = {name: list(map(respelled, rows)) for name, rows in tables.items()}
    games = {game["match_id"]: game for game in tables["night_games"]}
    for match in tables["matches"]:
        game = games.get(match["id"], {"night_id": None, "round": None, "earlier_id": match["rematch_of"]})
        host = 0 if match["host_seat"] is None else match[("first", "second")[match["host_seat"]]]
        match |= {
            "night_id": game["night_id"],
            "round": game["round"],
            "rematch_of": game["earlier_id"],
            "host": host,
        }
    reopened = {games[poll["match_id"]]["night_id"] for poll in tables["reopened_polls"]}
    lobbies = {card["night_id"]: card for card in tables["night_cards"] if card["kind"] == "lobby"}
    for night in tables["nights"]:
        short = night["phase"] == "short of players"
        night |= {"paused": night["paused_with"] is not None, "silent": short or night["id"] in reopened}
        night |= {
            "phase": "break" if short else night["phase"],
            "message_id": lobbies[night["id"]]["message_id"],
        }
    tables["process"][0]["stand_in"] = -tables["process"][0]["erased"]
    return tables | {"notices": [card for card in tables["night_cards"] if card["kind"] != "lobby"]}


async def upgraded(path):
    before = contents(path)
    await (await Database.open(path)).close()
    after = as_format_4(contents(path)) if "notices" in before else contents(path)
    for table in before.keys() - {"sqlite_sequence"}:
        for old, new in zip(before[table], after[table], strict=True):
            # The count of voters is now worked out, and a card may have been marked to be redrawn.
            assert {
                name: value for name, value in old.items() if name not in ("voters", "redraw")
            }.items() <= new.items()
    sequences = [{row["name"]: row["seq"] for row in tables["sqlite_sequence"]} for tables in (before, after)]
    assert all(sequences[0][table] == sequences[1][table] for table in ("matches", "nights", "puzzles"))
    return contents(path)


@every_format
async def test_every_row_survives_opening(dump, tmp_path):
    assert len((await upgraded(load(dump, tmp_path / "old.db")))["matches"]) > 10


async def test_what_format_4_said_with_sentinels_and_flags_survives_too(tmp_path):
    path = load(FIXTURES / "format-4.sql", tmp_path / "old.db")
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(
            """UPDATE matches SET second = -2 WHERE id = 1; UPDATE matches SET first = -2 WHERE id = 2;
               UPDATE results SET user_id = -2 WHERE user_id % 100 = 8;
               UPDATE results SET opponent = -2 WHERE opponent % 100 = 8;
               UPDATE entrants SET user_id = -2 WHERE user_id % 100 = 8; UPDATE process SET stand_in = -2;
               UPDATE matches SET first = NULL, second = host WHERE id = 14;
               DELETE FROM matches WHERE id = 16;
               UPDATE nights SET paused = 1, silent = 1, host = -2 WHERE id = 2;
               UPDATE matches SET deadline = NULL WHERE id = 3;
               UPDATE nights SET phase = 'break', silent = 1, channel_id = 5 WHERE id = 1;
               INSERT INTO notices VALUES (7, 1, 'standings', 1, 0);
               INSERT INTO votes VALUES (3, 0, -2, 'A 1', NULL);"""
        )
    matches = {match["id"]: match for match in (await upgraded(path))["matches"]}
    assert (matches[1]["continued_in"], matches[3]["timer"], matches[14]["first"]) == (2, "paused", "open")
    assert (matches[15]["play"], matches[3]["sealed"], matches[2]["sealed"]) == ("dialogue", 1, 0)


FORM = "a form"
# Who presses each kind of button in a recorded database, and what they must then see.
EFFECTS = {
    "accept": ("bob", "to move"),
    "again": ("cat", "`1 2`"),
    "another": ("cat", "Take from which heap?"),
    "ask": ("bob", FORM),
    "ballot": ("cat", "Only you see your vote"),
    "begin": ("ann", "already begun"),
    "cancel": ("ann", "Nothing changed"),
    "case": ("ann", "That input is gone"),
    "check-test": ("ann", FORM),
    "decline": ("bob", "was declined"),
    "end": ("cat", "End Nim `5 6 7`"),
    "end-yes": ("cat", "ended without a result"),
    "explain": ("mod", "Before move 2"),
    "forget": ("ann", "Nothing was erased"),
    "homework": ("cat", "The coach will see"),
    "homework-begin": ("cat", "`11 12 6`"),
    "homework-close": ("mod", "No more answers"),
    "homework-close-yes": ("mod", "is closed"),
    "homework-why": ("mod", "Best move: "),
    "library-correct": ("mod", FORM),
    "library-edit": ("mod", FORM),
    "library-show": ("mod", "odd 5 4"),
    "missed-set": ("mod", "Saved as"),
    "my-review": ("ann", "move 1 of"),
    "night-cancel": ("mod", "every week after it?"),
    "night-cancel-yes": ("mod", "is cancelled"),
    "night-skip": ("mod", "again next week"),
    "practise": ("cat", "level 1 of 10"),
    "race": ("ann", "last mistake"),
    "race-mistake": ("ann", "There is a winning move"),
    "reveal": ("cat", "The player to move wins"),
    "try": ("ann", "What does"),
    "try-answer": ("ann", "There is a winning move"),
    "try-typing": ("ann", FORM),
    "unveil": ("mod", "The player to move wins"),
    "hint": ("mod", "-# Hint"),
    "host": ("ann", "To remove a player"),
    "join": ("bob", "You are in"),
    "learn": ("ann", ("Finding the move", "Mex and Grundy values")),
    "learn-answer": ("ann", "Does the player to move win?"),
    "leave": ("cat", "You have left"),
    "leave-yes": ("cat", "is over"),
    "move": ("mod", "nimbot**: cover"),
    "night-end": ("ann", "End the night now?"),
    "night-end-yes": ("ann", "ended early"),
    "night-extend": ("ann", "60 more seconds"),
    "night-pause": ("ann", "Paused by the host"),
    "night-resume": ("ann", "not paused"),
    "pick": ("mod", "domino"),
    "play": ("cat", "Take from which heap?"),
    "practice": ("ann", "Find a winning move"),
    "practice-answer": ("ann", "### ❌"),
    "privacy": ("ann", "I never keep"),
    "puzzle": ("bob", "Your first answer counts"),
    "puzzle-answer": ("bob", ("### ❌ That does not win", "### ✅ Right")),
    "puzzle-pick": ("bob", "Your first answer counts"),
    "rematch": ("cat", "nimbot**: take 1 from B"),
    "replay": ("cat", "`4 1 1`"),
    "resign": ("ann", "Resign Guess the number"),
    "resign-yes": ("mod", "resigned"),
    "resume": ("cat", "`5 6 7`"),
    "retry": ("cat", "`1 2`"),
    "review": ("bob", "move 1 of 2"),
    "rules": ("ann", "A move:"),
    "rule-language": ("ann", "How to write a rule"),
    "rules-of": ("ann", "A move:"),
    "season": ("ann", "### Season 1"),
    "season-ask": ("mod", "End season 1?"),
    "season-new": ("mod", "### Season 2"),
    "share": ("ann", "That input is gone"),
    "table": ("ann", "Your line"),
    "test-output": ("ann", FORM),
    "read-as": ("ann", "That input is gone"),
    "topic": ("ann", ("Interactive binary search", "From a statement to a program")),
    "undo": ("ann", "I ask: `? 500000`"),
    "value": ("ann", "G(13) = mex"),
    "values": ("ann", "The table of"),
    "void-race": ("mod", "is out of this night"),
    "void-yes": ("mod", "is void"),
    "vote": ("cat", "Your vote: take"),
    "which-case": ("ann", "That input is gone"),
    "which-value": ("ann", FORM),
    "analysis": ("ann", "Grundy's game · `23 12 18`"),
    "case-step": ("ann", "That input is gone"),
    "check-with": ("ann", FORM),
    "claim-of": ("ann", FORM),
    "describe-paste": ("ann", "That input is gone"),
    "explain-page": ("mod", "Before move 2"),
    "gallery": ("ann", "### Nim"),
    "help": ("ann", "Run a group"),
    "homework-latest": ("mod", "2 started"),
    "keep-game": ("mod", FORM),
    "me": ("ann", "Your progress"),
    "my-matches": ("ann", "Past matches"),
    "night-open": ("mod", "already open"),
    "pattern": ("ann", FORM),
    "patterns": ("ann", "Describe your problem"),
    "puzzle-today": ("ann", "Your first answer counts"),
    "redescribe": ("ann", FORM),
    "solve-with": ("ann", FORM),
    "tests-of": ("ann", "Run your program"),
    "try-next": ("ann", "Practice · level"),
    "why": ("ann", "wins by 3"),
}


@every_format
async def test_every_posted_button_still_does_what_it_did(dump, server, tmp_path):
    posted = json.loads(dump.with_suffix(".json").read_text())
    assert posted["player"] == server.mod.id  # the simulated server hands out the same ids each time
    assert len(posted["moves"]) >= 6 and len(posted["buttons"]) >= 40
    astray = []
    for number, action in enumerate(posted["buttons"]):
        card = (await server.mod.slash("guess")).card
        server.database = load(dump, tmp_path / f"old-{number}.db")
        await server.restart()
        who, effect = EFFECTS[action.partition(":")[0]]
        before, reply = card.text, await server.press_id(getattr(server, who), card, action)
        seen = FORM if reply.result.modal else reply.text + (card.text if card.text != before else "")
        if not any(one in seen for one in ([effect] if isinstance(effect, str) else effect)):
            astray.append(f"{action} gave {seen[:120]!r}")
    assert not astray, "\n".join(astray)
    for action in posted["moves"]:
        _, match, version, move = action.split(":", 3)
        await server.press_id(server.mod, card, action)
        ((now, moves),) = server.sql("SELECT version, moves FROM matches WHERE id = ?", match)
        assert now == int(version) + 1 and move in json.loads(moves)
