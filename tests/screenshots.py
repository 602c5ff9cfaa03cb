"""Retakes the pictures in docs/images, each card at a phone's width."""

import asyncio
import tempfile
from pathlib import Path
from random import Random

from PIL import Image

from bot.describing.model import PATTERNS
from tests.bot.driver import Server
from tests.bot.steps import open_cards, posted
from tests.browser import phone
from tests.cards.scenes import WINSTRAT, press

IMAGES = Path(__file__).resolve().parents[1] / "docs" / "images"


async def tour(server, players):
    me = players[0]
    yield (await me.slash("nim", position="3 4 5", first="opponent")).card
    output = (await me.slash("solve", input=WINSTRAT)).note
    yield (await press(me, output, "case", 3)).note
    files = {"input": ("a.in", b"4\n3 9 1 2\n"), "output": ("a.out", b"-5\n")}
    yield (await me.slash("check", game=PATTERNS["ends"].description, **files)).note
    coins = (await me.slash("play", game="deque", position="6 3 9 1 2 7")).card
    await me.tap(coins, "7 ▶")
    yield coins


async def night(server, players):
    lobby, rng = (await players[0].slash("night start", game="kayles", rounds=3)).card, Random(1)
    for player in players:
        await player.tap(lobby, "Join")
    yield lobby
    await players[0].tap(lobby, "Begin")
    yield posted(server, "→ [play]")[0]
    yield posted(server, "game 1 of 2")[0]
    while not posted(server, "Final standings"):
        cards = {user: card for user, card in open_cards(server).items() if "a win is a point" in card.text}
        for user, card in cards.items():
            await next(player for player in players if player.id == user).tap_any_move(card, rng)
        await server.wait(0 if cards else 31)
    yield posted(server, "Final standings")[0]


async def take(scene, folder):
    server = Server(Path(folder, f"{scene.__name__}.db"))
    server.env.backend.edit_bot_profile("nimbot")
    players, shots = [server.member(f"player{n}") for n in range(1, 8)], []
    await server.start()
    try:
        async with phone(server, players[0]) as shoot:
            async for card in scene(server, players):
                shots.append((await shoot(card)).message)
    finally:
        await server.stop()
    sheet = Image.new(
        "RGB", (390 * len(shots), max(shot.height for shot in shots) + 24), shots[0].getpixel((2, 200))[:3]
    )
    for place, shot in enumerate(shots):
        sheet.paste(shot, (390 * place, 12))
    sheet.save(IMAGES / f"{scene.__name__}.png", optimize=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        for each in (tour, night):
            asyncio.run(take(each, scratch))
