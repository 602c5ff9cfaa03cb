"""`nimbot demo` as a process, and its page in a real browser."""

import re
import subprocess
import sys
from contextlib import contextmanager

import pytest
from playwright.async_api import expect

from tests.browser import CHROMIUM, browser


@contextmanager
def demo(folder):
    command = [sys.executable, "-m", "bot", "demo", "--no-browser", "--database", folder / "demo.db"]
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
        with demo(tmp_path) as address:
            await page.goto(address)
            await expect(channel).to_contain_text("take 2 from A", timeout=20_000)
