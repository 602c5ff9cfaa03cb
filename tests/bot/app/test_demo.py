"""`nimbot demo` as a process, and its page in a real browser."""

import asyncio
import re
import subprocess
import sys
from contextlib import contextmanager, suppress

import pytest
from playwright.async_api import TimeoutError as PlaywrightTimeout
from playwright.async_api import expect

from bot.app.demo.page import Page
from tests.bot.driver import BUTTON
from tests.browser import CHROMIUM, browser


@contextmanager
def demo(folder, *flags):
    command = [sys.executable, "-m", "bot", "demo", "--no-browser", "--database", folder / "demo.db", *flags]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        try:
            address = re.search(r"http://(127\.0\.0\.1|localhost)\S+", process.stdout.readline())
            assert address, process.stderr.read()
            yield address[0]
        finally:
            process.terminate()
        assert (process.wait(30), process.stderr.read()) == (0, "")


@pytest.mark.skipif(not CHROMIUM, reason="no Chromium on PATH")
async def test_a_move_in_the_demo_page_survives_a_restart(tmp_path):
    async with browser() as chromium:
        page = await chromium.new_page(viewport={"width": 1100, "height": 1100})
        channel = page.locator("#channel-layout")
        with demo(tmp_path) as address:
            await page.goto(address)
            await channel.get_by_role("button", name="A", exact=True).click()
            await expect(channel).to_contain_text("How many from A?", timeout=20_000)
            await channel.get_by_role("button", name="2", exact=True).click()
            await expect(channel).to_contain_text("take 2 from A", timeout=20_000)
            assert await page.locator("#viewer-picker option").count() == 2
            await page.set_viewport_size({"width": 390, "height": 600})
            await channel.get_by_role("button", name="Explain").click()
            await expect(channel).to_contain_text("Before move 2", timeout=20_000)
            await expect(page.locator(".channel-message").last).to_be_in_viewport(ratio=0.2)
        with demo(tmp_path) as address:
            await page.goto(address)
            await expect(channel).to_contain_text("take 2 from A", timeout=20_000)
        with demo(tmp_path, "--language", "vi") as address:
            await page.goto(address)
            await expect(channel).to_contain_text("Đến lượt", timeout=20_000)
            assert not re.search("to move|Type /|hours| day", await channel.inner_text())


async def type_command(page, name):
    await page.locator("#channel-composer-input").fill(f"/{name}")
    await page.locator(".command-entry").first.click()


@pytest.mark.skipif(not CHROMIUM, reason="no Chromium on PATH")
async def test_one_person_plays_a_night_with_the_classmates_on_a_phone(tmp_path):
    async with browser() as chromium:
        page = await chromium.new_page(viewport={"width": 390, "height": 844})
        channel, send = page.locator("#channel-layout"), page.locator(".send-message")
        with demo(tmp_path) as address:
            await page.goto(address)
            await expect(send).to_be_in_viewport(ratio=1, timeout=20_000)
            for name in ["learn", "solve", "check", "guess"]:
                await type_command(page, name)
                await expect(page.locator(".command-context")).to_contain_text(name)
                await expect(send).to_be_in_viewport(ratio=1, timeout=10_000)
                await page.locator(".command-context-close").click()
            await type_command(page, "night start")
            await send.click()
            await expect(channel).to_contain_text("Players (4/100)", timeout=20_000)
            await channel.get_by_role("button", name="Join", exact=True).click()
            await expect(channel).to_contain_text("Players (5/100)", timeout=20_000)
            begin = channel.get_by_role("button", name="Begin", exact=True)
            for _tap in range(4):  # the page can miss a tap on a card that is just being redrawn
                with suppress(PlaywrightTimeout):
                    await begin.click(timeout=5000)
                    await begin.wait_for(state="detached", timeout=8000)
                if not await begin.count():
                    break
            await channel.get_by_role("link", name="play").first.click()
            await expect(channel.locator(".is-linked")).to_contain_text("game 1 of 2")
            assert len(page.context.pages) == 1
            await expect(channel).to_contain_text("game 2 of 2", timeout=90_000)


async def test_a_tap_waits_for_the_clocks_step_and_outlives_a_refresh_of_other_cards(server):
    card = (await server.ann.slash("nim", position="3 4 5")).card
    page = Page(server.env.preview(server.channel, viewers=[server.ann.actor], layout="channel"))
    async with page.preview as preview:
        tab = preview._open_page(str(server.ann.id), None)
        key = next(part for part in card.parts(BUTTON) if part["label"] == "A")["id"]
        tap = {
            "protocol_version": tab.snapshot["protocolVersion"],
            "request_id": "one",
            "sequence": 1,
            "generation": tab.generation,
            "bot_generation": server.env._generation,
            "published_revision": tab.revision,
            "kind": "click",
            "target_id": str(card.id),
            "control_key": f"message:{card.id}:component:{key}",
        }
        async with page.between_taps():
            tapping = asyncio.create_task(preview._action(tab.id, tap))
            await server.wait(2)
            await server.bob.slash("nim")
        assert not (await tapping)["rejected"] and "How many from A?" in card.text
