"""The Chromium on PATH, driven by Playwright."""

import io
import shutil
from contextlib import asynccontextmanager
from typing import NamedTuple

from PIL import Image
from playwright.async_api import async_playwright

from bot.app.demo.page import DemoPage
from bot.core.language import Voice

CHROMIUM = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
HUNG_MS = 600_000
"""No wait is expected to end by this, on however slow a machine."""
QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--disable-gpu",
]
_MEASURE = """message => {
    const card = message.querySelector('.component-container') ?? message
    const outer = message.getBoundingClientRect(), box = card.getBoundingClientRect()
    const isCut = part => part.scrollWidth > part.clientWidth + 1 && getComputedStyle(part).overflowX != 'visible'
    const sticksOut = part => part.getBoundingClientRect().right > box.right + 1
    const isBroken = part => part.matches(':not(pre) > code') && !part.textContent.includes(' ')
        && part.getClientRects().length > 1
    const faulty = [...card.querySelectorAll('*')].filter(
        part => part.textContent.trim() && part.clientHeight != 1 && (isCut(part) || sticksOut(part) || isBroken(part)))
    const edges = [box.left - outer.left, box.top - outer.top, box.right - outer.left, box.bottom - outer.top]
    return [edges.map(Math.round), faulty.map(part => part.textContent.slice(0, 60))]
}"""


class Shot(NamedTuple):
    message: Image.Image
    card: Image.Image
    """Without its sender's name and picture."""
    clipped: list[str]
    """The texts that are cut off at the right edge, or broken within a term."""


@asynccontextmanager
async def browser():
    async with async_playwright() as playwright:
        launched = await playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET, timeout=HUNG_MS)
        try:
            yield launched
        finally:
            await launched.close()


@asynccontextmanager
async def phone(server, viewer):
    """Gives a function that takes a picture of a message, in the demo's page at a width of 390 px."""
    preview = server.env.preview(server.channel, viewers=[viewer.actor], layout="channel")
    DemoPage(preview, Voice("en"), {}, lambda: server.now)
    async with preview, browser() as chromium:
        tab = await chromium.new_page(viewport={"width": 390, "height": 2400})
        tab.set_default_timeout(HUNG_MS)
        await tab.goto(preview.url)
        await settled(tab)

        async def shoot(card):
            revision = await tab.evaluate("simcordPreview.publishedRevision")
            await preview.refresh()
            await tab.wait_for_function("seen => simcordPreview.publishedRevision > seen", arg=revision)
            await settled(tab)
            message = tab.locator(f'.channel-message[data-message-id="{card.id}"]')
            whole = Image.open(io.BytesIO(await message.screenshot()))
            box, clipped = await message.evaluate(_MEASURE)
            return Shot(whole, whole.crop(box), clipped)

        yield shoot


async def settled(tab):
    await tab.wait_for_function("() => window.simcordPreview?.ready")
