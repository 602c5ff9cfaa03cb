"""Every kind of card, reached as a user reaches it. Buttons are found by their verbs, so any language will do.

A scene is given the server, its user, and `show`, which it calls with each card and a name for it.
"""

from random import Random

from bot.describing.model import PATTERNS
from bot.learning.model.lessons import LESSONS
from solver import games
from tests.bot.steps import filled, tap_answer, type_answer

WINSTRAT = "4\n100\n1\n0 0\n100\n3\n0 1\n0 20\n0 30\n100\n2\n2 3\n3 2\n10\n2\n1 2\n2 3\n"
SUM = "hackenbush 0-1 0-4 1-2 1-3 + chomp 3 1 + ruler THHT"
CLASS = ["An", "Bình", "Chi", "Dũng", "Nguyễn Thị Phương Thảo", "Hà", "Khoa"]


async def press(member, card, verb, which=0):
    return await member.tap(card, card.labels(verb)[which])


def shown(server, reply):
    """The card that a reply has made, or else the one that it has changed."""
    return reply.messages[-1] if reply.messages else server.message(reply.result.response)


def latest_with(server, verb):
    return next(card for card in reversed(server.history()) if card.labels(verb))


async def page_through(member, card, name, show):
    await show(name, card)
    while onward := [label for label in ("Next", "Tiếp") if label in card.controls]:
        await member.tap(card, *onward)
        await show(f"{name}, next", card)


async def play_out(member, card, rng):
    while card.labels("pick", "move"):
        await member.tap_any_move(card, rng)


async def a_match_of(server, me, show, name, **options):
    rng = Random(1)
    card = (await me.slash("play", **options)).card
    await show(f"{name}, start", card)
    await me.tap_any_move(card, rng)
    await show(f"{name}, answered", card)
    if card.labels("pick"):
        await press(me, card, "pick", -1)
        await show(f"{name}, mid-pick", card)
    if card.labels("resign"):
        await me.slash("end")


async def named_games(server, me, show):
    for key in games.RULESETS:
        await a_match_of(server, me, show, key, game=key)


async def awkward_matches(server, me, show):
    starts = {
        "sum": SUM,
        "grundy": "1 2 1 2 9 2 1 2 1 1 2 1 7",
        "euclid": "200,1 34,12",
        "kayles": "7 4",
        "graph": "1>2 2>3 3>1 3>4 4>5: 1",
        "n -> n-k for k in 1..n/2": "9 12",
    }
    for game, position in starts.items():
        await a_match_of(server, me, show, game, game=game, position=position)
    for key, pattern in PATTERNS.items():
        await a_match_of(server, me, show, key, game=pattern.description)


async def around_a_match(server, me, show):
    for game, position in (
        ("nim", "3 4 5"),
        ("deque", "3 9 1 2"),
        ("tictactoe", ".../.X./..."),
        ("sum", SUM),
    ):
        card = (await me.slash("play", game=game, position=position)).card
        hint = (await press(me, card, "hint")).note
        await show(f"{game}, hint", hint)
        while hint.labels("hint"):
            await press(me, hint, "hint", -1)
            await show(f"{game}, more of a hint", hint)
        await me.tap_any_move(card, Random(2))
        await page_through(me, (await press(me, card, "explain")).note, f"{game}, explain", show)
        await play_out(me, card, Random(2))
        await show(f"{game}, over", card)
        review = (await press(me, card, "review")).note
        await show(f"{game}, review", review)
        await me.tap(review, "▶")
        await show(f"{game}, review of move 2", review)
    challenge = (await me.slash("nim", position="3 4 5", opponent=server.bob)).card
    await show("challenge", challenge)
    await press(server.bob, challenge, "accept")
    await show("between people", challenge)
    await show("resign?", (await press(me, challenge, "resign")).note)
    await show("typed move", (await me.slash("move", move="A 1")).note)
    await show("me", card := (await me.slash("me")).note)
    await press(me, card, "my-matches")
    await show("past matches", card)


async def analyses(server, me, show):
    positions = {
        "nim": "3 4 5",
        "wythoff": "20,33",
        "cram": "4x4",
        "chomp": "4 3 1",
        "fibonacci": "11",
        "grundy": "1 2 1 2 9 2 1 2 1 1 2 1 7",
        "corners": "9: 8,8",
        "sum": SUM,
        "deque": "4 5 1 3",
        "tictactoe": "X.O/.../...",
        "domineering": "3x3",
        "graph": "1>2 2>3 3>1 3>4 4>5: 1",
    }
    for game, position in positions.items():
        await page_through(me, (await me.slash("analyze", game=game, position=position)).note, game, show)
    for game in ("kayles", "wythoff", "corners", PATTERNS["ends"].description):
        await show(f"table of {game[:9]}", (await me.slash("grundy", game=game)).note)


async def judging(server, me, show):
    output = (await me.slash("solve", input=WINSTRAT)).note
    await show("output", output)
    for case in (1, 3):
        await page_through(me, (await press(me, output, "case", case)).note, f"case {case + 1}", show)
    await show("no format fits", (await me.slash("solve", input="a b c")).note)
    await show("tests", (await me.slash("tests")).note)
    await show(
        "check",
        (await me.slash("check", input=("a.in", WINSTRAT.encode()), output=("a.out", b"0 0 1 1"))).note,
    )
    patterns = (await me.slash("describe")).note
    await show("patterns", patterns)
    form = await press(me, patterns, "pattern", 1)
    await show("described", card := shown(server, await me.submit(form, **filled(form))))
    form = await press(me, card, "redescribe")
    await show("sample differs", shown(server, await me.submit(form, **{**filled(form), "output": "0 0 0"})))
    await show("claim", (await me.slash("claim", game="1,3,4", formula="n%4 != 0")).note)
    guessing = (await me.slash("guess")).card
    await show("guess", guessing)
    await me.slash("move", move="? 500000")
    await show("guess, asked", guessing)
    await show("guess, judging", (await me.slash("guess", role="judge")).card)


async def practising(server, me, show):
    for game in ("nim", "kayles", "corners", "sum", "deque", "tictactoe"):
        card = (await me.slash("practice", game=game)).note
        await show(f"{game}, practice", card)
        for right in (False, True):
            await tap_answer(server, me, card, right)
            await show(f"{game}, {'right' if right else 'wrong'}", card)
            await press(me, card, "try-next")
    puzzle = (await me.slash("puzzle")).card
    await show("puzzle", puzzle)
    await show("puzzle, asked", note := (await press(me, puzzle, "puzzle")).note)
    await me.tap_any_move(note, Random(0), "puzzle-pick", "puzzle-answer")
    await show("puzzle, answered", note)
    await page_through(me, (await me.slash("me")).note, "me", show)


async def coaching(server, me, show):
    await show("saved rule", (await me.slash("library rule", name="odd", rule="n -> n-1; n-3")).note)
    positions = "nim 3 4 5; odd 9 12; nim 1 2 3; kayles 5 3; misere 1 1 3; deque 3 9 1 2"
    await show("saved set", (await me.slash("library set", name="week-1", positions=positions)).note)
    await show("library", (await me.slash("library list")).note)
    await show("homework", (await me.slash("homework assign", set="week-1", days=7)).card)
    rng = Random(0)
    for student in [*(server.member(f"s{n}", nick=name) for n, name in enumerate(CLASS)), me]:
        card = (await student.slash("homework start")).note
        if student is me:
            await show("homework, notice", card)
        await press(student, card, "homework-begin")
        for step in range(6 if student is me else rng.randint(1, 5)):
            card = (await type_answer(server, student, step == 5 or rng.random() < 0.6)).note
            await press(student, card, "try-next")
    await show("homework, done", card)
    report = (await me.slash("homework report")).note
    await show("report", report)
    await show("report, a position", shown(server, await press(me, report, "homework-why", 1)))


async def begun(server, me, show, name, **options):
    players = [me, *(server.member(f"{name}{n}", nick=nick) for n, nick in enumerate(CLASS[:6]))]
    lobby = (await me.slash("night start", **options)).card
    for player in players:
        await press(player, lobby, "join")
    await show(f"{name}, lobby", lobby)
    await show(f"{name}, host", (await press(me, lobby, "begin")).note)
    return players


async def swiss(server, me, show):
    await show("scheduled", (await me.slash("night start", format="race", day="friday", time="19:30")).card)
    players, rng = await begun(server, me, show, "swiss", game="kayles", rounds=2), Random(1)
    await show("round", latest_with(server, "practice"))
    await show("a night's game", latest_with(server, "pick"))
    for name in ("break", "final standings"):
        while cards := [card for card in server.history() if card.labels("pick", "move")]:
            for card in cards:
                mover = next(one for one in players if one.id == card.mover)
                await mover.tap_any_move(card, rng)
            await server.wait(6)
        await show(name, table := latest_with(server, "table"))
        await server.wait(31)
    await show("all standings", (await press(me, table, "table")).note)
    await show("missed", latest_with(server, "reveal"))
    await show("season", (await me.slash("standings")).note)


async def race(server, me, show):
    players = await begun(server, me, show, "race", format="race")
    board = latest_with(server, "race")
    for player in players:
        card = (await press(player, board, "race")).note
        for right in [True] * (player.id % 4) + [False] * 3:
            if player is me:
                await show("racing", card)
            await tap_answer(server, player, card, right)
        if player is me:
            await show("race over", own := card)
            await server.wait(6)
            await show("leaderboard", board)
    await server.wait(6)
    await show("race, final standings", latest_with(server, "missed-set"))
    await show("my mistakes", shown(server, await press(me, own, "race-mistake")))


async def team(server, me, show):
    players, rng = await begun(server, me, show, "team", format="team", game="nim"), Random(1)
    card = next(one for one in server.history() if one.labels("ballot") and one.alts)
    await show("team", card)
    for player in players:
        ballot = (await press(player, card, "ballot")).note
        if player is me:
            await show("ballot", ballot)
        await player.tap_any_move(ballot, rng, "ballot", "vote")
    await server.wait(6)
    await show("team, tally", next(one for one in reversed(server.history()) if one.alts))


async def helping(server, me, show):
    await show("help", (await me.slash("help")).note)
    for which in range(3):
        card = (await me.slash("help")).note
        await press(me, card, "help", which)
        await show("help, a page", card)
    for key in games.RULESETS:
        await server.press_id(me, card, f"gallery:{key}")
        await show(f"gallery, {key}", card)
    await show("rules", (await press(me, card, "rules")).note)
    await show("settings", (await me.slash("settings")).note)
    await show("forget", (await me.slash("forget")).note)


async def lessons(server, me, show):
    for topic, lesson in LESSONS.items():
        card, rng = (await me.slash("learn", topic=topic)).note, Random(0)
        for step in lesson.steps:
            await server.press_id(me, card, f"learn:{topic}:{step}:7:")
            await show(f"{topic} {step}", card)
            if card.labels("learn-answer") or any(to[-1] != ":" for to in card.actions("learn")):
                await me.tap_any_move(card, rng, "learn", "learn-answer")
                await show(f"{topic} {step}, answered", card)


SCENES = [
    named_games,
    awkward_matches,
    around_a_match,
    analyses,
    judging,
    practising,
    coaching,
    swiss,
    race,
    team,
    helping,
    lessons,
]
