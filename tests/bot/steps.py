"""What the tests of several features do alike."""

import csv
import io
import re

from bot.boards import pictures
from solver import analyze, games

_PICKING = ("pick", "try", "ballot", "learn", "practice", "puzzle-pick")
_PLAYING = ("move", "try-answer", "vote", "learn-answer", "practice-answer", "puzzle-answer")


async def tap_move(member, card, game, position, move):
    """Taps in one particular move, by the ids of the buttons. Gives the last reply."""
    ruleset = games.get(game)
    taps = pictures.presenter(ruleset).taps(ruleset.notation.parse_position(position), move)[0]

    def ending_in(argument, verbs):
        return [label for label in card.labels(*verbs) if card.controls[label].endswith(f":{argument}")]

    for depth in range(1, len(taps) + 1):
        await member.tap(card, *ending_in("/".join(taps[:depth]), _PICKING))
    (label,) = ending_in(ruleset.notation.format_move(move), _PLAYING)
    return await member.tap(card, label)


def a_move(game, position, winning):
    """A best move, or one that is not."""
    ruleset = games.get(game)
    parsed = ruleset.notation.parse_position(position)
    right = list(ruleset.solver.right_moves(parsed))
    return [move for move in ruleset.rules.moves(parsed) if (move in right) == winning][-1]


async def answer_puzzle(server, member, right):
    card = (await member.slash("puzzle")).card
    ((game,),) = server.sql("SELECT game FROM puzzles ORDER BY id DESC LIMIT 1")
    note = (await member.tap(card, "Answer privately")).note
    if note.labels(*_PICKING, *_PLAYING):  # or else it shows their first answer
        await tap_move(member, note, game, card.position, a_move(game, card.position, right))
    return card, note


async def lobby_with(server, players, **options):
    lobby = (await server.ann.slash("night start", **options)).card
    async with server.at_once():
        for player in players:
            await player.tap(lobby, "Join")
    return lobby


def open_cards(server):
    """Each card in play, by the id of the player to move."""
    found = ((re.search(r"<@(\d+)> to move", card.text), card) for card in server.history())
    return {int(mover[1]): card for mover, card in found if mover}


def posted(server, words):
    return [card for card in server.history() if words in card.text]


async def exported(server, **options):
    note = (await server.ann.slash("night export", **options)).note
    data = note.file(note.stored.attachments[0]["filename"])
    assert data.startswith(b"\xef\xbb\xbf")
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))


def table_in(text):
    """The headings of its first table, and the rows under them. A name is last, and may have spaces."""
    headings, *rows = text.split("```")[1].strip("\n").split("\n")
    assert max(map(len, [headings, *rows])) <= 25
    return headings.split(), [row.split(None, len(headings.split()) - 1) for row in rows]


async def whole_table(member, note):
    rows = table_in(note.text)[1]
    while "▶" in note.controls:
        await member.tap(note, "▶")
        rows += table_in(note.text)[1]
    return rows


def shown_deadline(card):
    return int(re.search(r"<t:(\d+):R>", card.text)[1])


async def challenge(server, **options):
    card = (await server.ann.slash("nim", opponent=server.bob, **{"position": "3 4 5", **options})).card
    await server.bob.tap(card, "Accept")
    return card


def a_turn(server):
    user, card = next(iter(open_cards(server).items()))
    return server.players[user], card


NO_WIN = "No winning move"


def open_task(server, member):
    """The game and position that the member was last set."""
    query = (
        "SELECT game, position FROM position_attempts WHERE user_id = ? AND answer IS NULL ORDER BY id DESC"
    )
    return server.sql(query, member.id)[0]


async def tap_answer(server, member, card, right):
    """Answers the position on a private card by taps."""
    game, position = open_task(server, member)
    assert card.position == position
    ruleset = games.get(game)
    parsed = ruleset.notation.parse_position(position)
    best = list(ruleset.solver.right_moves(parsed))
    move = next(
        iter(best if right else (one for one in ruleset.rules.moves(parsed) if one not in best)), None
    )
    if move is None:
        await member.tap(card, next(label for label, to in card.controls.items() if to.endswith(":none")))
    else:
        await tap_move(member, card, game, position, move)


async def answer_and_go_on(server, member, card, right):
    """Gives the verdict's words. The card then has what follows."""
    await tap_answer(server, member, card, right)
    verdict = card.text
    await member.tap(card, *card.labels("try-next"))
    return verdict


def typed_answer(server, member, right=True):
    game, position = open_task(server, member)
    move = analyze(game, position).move
    if right or move:
        return move if right and move else "none"
    ruleset = games.get(game)
    return ruleset.notation.format_move(next(ruleset.rules.moves(ruleset.notation.parse_position(position))))


async def type_answer(server, member, right=True):
    return await member.slash("move", move=typed_answer(server, member, right))


async def race_with(server, players, **options):
    """The leaderboard of a race that has begun."""
    lobby = (await server.mod.slash("night start", format="race", **options)).card
    async with server.at_once():
        for player in players:
            await player.tap(lobby, "Join")
    await server.mod.tap(lobby, "Begin")
    return posted(server, "🏎️ Race ·")[-1]


def seconds_left(server, card):
    return shown_deadline(card) - server.now


def filled(reply):
    """What the fields of a form hold as it opens."""
    fields = (label["component"] for label in reply.result.modal["components"])
    return {field["custom_id"]: field.get("value") or "" for field in fields}


async def read_through(member, card):
    """The words and the alt texts of all a card's pages."""
    seen = [card.text, *card.alts]
    while onward := [label for label in ("Next", "Tiếp") if label in card.controls]:
        await member.tap(card, *onward)
        seen += [card.text, *card.alts]
    return "\n".join(seen)
