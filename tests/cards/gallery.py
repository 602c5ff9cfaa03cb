"""Shows the cards of a scene in a browser 390 px wide, measures them, and lays them out on contact sheets.

python -m tests.cards.gallery FOLDER [LANGUAGE] [SCENE...]
"""

import asyncio
import sys
import tempfile
from pathlib import Path

from PIL import Image, ImageDraw

from tests.bot.driver import Server
from tests.browser import phone
from tests.cards.scenes import SCENES

LOCALES = {"en": "en-US", "vi": "vi"}
_ACROSS, _DOWN, _CELL, _CAPTION = 7, 2, 300, 20


async def shots_of(scene, server, language):
    """Each card's name and its `Shot`."""
    me, shots = server.member("minh", locale=LOCALES[language], moderator=True), []
    await me.slash("settings", language=language)
    async with phone(server, me) as shoot:

        async def show(name, card):
            shots.append((name, await shoot(card)))

        await scene(server, me, show)
    return shots


def save_sheets(shots, stem):
    rows = [shots[start : start + _ACROSS] for start in range(0, len(shots), _ACROSS)]
    for number in range(0, len(rows), _DOWN):
        some = rows[number : number + _DOWN]
        heights = [_CAPTION + 8 + max(shot.card.height for _name, shot in row) for row in some]
        sheet = Image.new("RGB", (_ACROSS * _CELL, sum(heights)), "black")
        for line, row in enumerate(some):
            for place, (name, shot) in enumerate(row):
                left, top = _CELL * place, sum(heights[:line])
                caption = f"{name[:30]}: {shot.card.height} px{' CLIPPED' if shot.clipped else ''}"
                ImageDraw.Draw(sheet).text((left + 4, top + 3), caption, "yellow", font_size=13)
                sheet.paste(shot.card, (left, top + _CAPTION))
        sheet.save(f"{stem}-{number // _DOWN + 1}.png")


async def main(folder, language="en", *names):
    for scene in (one for one in SCENES if not names or one.__name__ in names):
        with tempfile.TemporaryDirectory() as scratch:
            server = Server(Path(scratch, "nimbot.db"))
            await server.start()
            try:
                shots = await shots_of(scene, server, language)
            finally:
                await server.stop()
        save_sheets(shots, Path(folder, f"{language}-{scene.__name__}"))
        for name, shot in shots:
            print(scene.__name__, name, shot.card.height, *shot.clipped, sep="\t")


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
