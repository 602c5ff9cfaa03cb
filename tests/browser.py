"""The Chromium on PATH, driven by Playwright."""

import io
import shutil
from contextlib import asynccontextmanager
from functools import partialmethod
from unittest.mock import patch

from PIL import Image
from playwright.async_api import BrowserType, async_playwright

CHROMIUM = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


@asynccontextmanager
async def browser():
    async with async_playwright() as playwright:
        launched = await playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)
        try:
            yield launched
        finally:
            await launched.close()


@asynccontextmanager
async def phone(server, viewer):
    """Gives a function that takes a picture of a message, 390 px wide."""
    # simcord would look for Playwright's own browser.
    launch = partialmethod(BrowserType.launch, executable_path=CHROMIUM, args=QUIET)
    with patch.object(BrowserType, "launch", launch):
        async with server.env.preview(
            server.channel, viewers=[viewer.actor], width=390, height=2000
        ) as preview:

            async def shoot(card):
                await preview.refresh()
                shot = await preview.screenshot(target=card.handle, allow_incomplete=True)
                return Image.open(io.BytesIO(shot.png))

            yield shoot
