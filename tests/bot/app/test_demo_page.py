"""The demo's page in a real browser, at a phone's width."""

import asyncio
import re
import signal
import subprocess
import sys
from contextlib import contextmanager

import pytest
from playwright.async_api import expect

from bot.core.double_taps import DOUBLE_TAP
from tests.browser import CHROMIUM, HUNG_MS, browser, settled

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="no Chromium on PATH")
expect.set_options(timeout=HUNG_MS)


class Phone:
    def __init__(self, tab):
        self.tab = tab
        self.channel = tab.locator("#channel-layout")
        self.newest = tab.locator(".channel-message").last
        self.composer = tab.locator("#channel-composer-input")

    async def open(self, address):
        await self.tab.goto(address)
        await settled(self.tab)

    def button(self, label):
        return self.channel.get_by_role("button", name=label, exact=True).last

    async def send(self, text):
        await self.composer.fill(text)
        await self.composer.press("Enter")

    async def shows(self, words):
        await expect(self.channel).to_contain_text(words)

    async def is_at_the_bottom(self):
        """As the next frame is painted: what has just grown is followed only then."""
        await settled(self.tab)
        await self.tab.evaluate("new Promise(done => requestAnimationFrame(() => setTimeout(done)))")
        gap = "view => view.scrollHeight - view.scrollTop - view.clientHeight"
        return await self.tab.locator("#channel-timeline").evaluate(gap) <= 1

    async def scroll_to_the_top(self):
        await self.tab.locator("#channel-timeline").evaluate("view => { view.scrollTop = 0; }")

    async def middle_of(self, label):
        box = await self.button(label).bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    async def has_polled(self):
        """A whole request for the state has been made since now."""
        for _request in range(2):
            await self.tab.wait_for_event("requestfinished", lambda request: "/api/state" in request.url)


@pytest.fixture
async def phone():
    """An error in the page's scripts fails the test."""
    async with browser() as chromium:
        tab = await chromium.new_page(viewport={"width": 390, "height": 844})
        tab.set_default_timeout(HUNG_MS)
        errors = []
        tab.on("pageerror", lambda error: errors.append(error.stack))
        yield Phone(tab)
    assert errors == []


@contextmanager
def demo_process(folder, *flags):
    command = [sys.executable, "-m", "bot", "demo", "--no-browser", "--database", folder / "demo.db", *flags]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        try:
            address = re.search(r"http://(127\.0\.0\.1|localhost)\S+", process.stdout.readline())
            assert address, process.stderr.read()
            yield address[0]
        finally:
            process.send_signal(signal.SIGINT)
        assert (process.wait(), process.stderr.read()) == (0, "")


async def test_a_move_in_the_demo_page_survives_a_restart(phone, tmp_path):
    with demo_process(tmp_path) as address:
        await phone.open(address)
        await phone.button("A").click()
        await phone.shows("How many from A?")
        await asyncio.sleep(DOUBLE_TAP.total_seconds())
        await phone.button("2").click()
        await phone.shows("take 2 from A")
        assert await phone.tab.locator("#viewer-picker option").count() == 2
        await asyncio.sleep(DOUBLE_TAP.total_seconds())
        await phone.button("Explain").click()
        await phone.shows("Before move 2")
        assert await phone.is_at_the_bottom()
    with demo_process(tmp_path, "--language", "vi") as address:
        await phone.open(address)
        await phone.shows("Đến lượt")
        text = await phone.channel.inner_text()
        assert "lấy 2" in text and "24 giờ" in text and not re.search("to move|Type /|hours| day", text)


async def test_one_person_plays_a_night_with_the_classmates(phone, start_demo):
    demo = await start_demo()
    await phone.open(demo.page.preview.url)
    topic, send = phone.tab.locator("#channel-topic"), phone.tab.locator(".send-message")
    assert await topic.evaluate(
        "one => one.scrollWidth <= one.clientWidth && one.scrollHeight <= one.clientHeight"
    )
    await expect(topic).to_contain_text(re.compile("/help.*/learn"))
    for name in ["learn", "solve", "check", "guess", "night start"]:
        await phone.composer.fill(f"/{name}")
        await phone.tab.locator(".command-entry").first.click()
        await expect(phone.tab.locator(".command-context")).to_contain_text(name)
        await expect(send).to_be_in_viewport(ratio=1)
        await (send if name == "night start" else phone.tab.locator(".command-context-close")).click()
    await phone.shows("Players (0/100)")
    await demo.step(2)
    await phone.button("Join").click()
    await phone.shows("Players (5/100)")
    await phone.button("Begin").click()
    await phone.channel.get_by_role("link", name="play").first.click()
    await expect(phone.channel.locator(".is-linked")).to_contain_text("game 1 of 2")
    await expect(phone.channel.locator(".is-linked")).to_be_in_viewport(ratio=0.5)
    assert len(phone.tab.context.pages) == 1
    await demo.step_until("game 2 of 2")
    await phone.shows("game 2 of 2")


async def test_the_view_follows_new_cards_unless_the_reader_has_scrolled_away(phone, start_demo):
    demo = await start_demo()
    await phone.open(demo.page.preview.url)
    await phone.send("/nim pos:7 8")
    await expect(phone.tab.locator("#complaint")).to_contain_text("no option")
    await expect(phone.composer).to_have_value("/nim pos:7 8")
    await phone.send("/nim position:7 8")
    await phone.shows("7 8")
    await expect(phone.composer).to_have_value("")
    await demo.slash(demo.players[1], "play", game="cram")
    await phone.shows("Cram")
    assert await phone.is_at_the_bottom()

    await phone.scroll_to_the_top()
    await demo.slash(demo.players[1], "play", game="chomp")
    await expect(phone.tab.locator("#new-messages")).to_be_visible()
    assert not await phone.is_at_the_bottom()
    await phone.send("/help")
    await phone.shows("What would you like to do?")
    assert await phone.is_at_the_bottom()

    await phone.scroll_to_the_top()
    await phone.tab.reload()
    assert await phone.is_at_the_bottom()
    await phone.tab.locator("#viewer-picker").select_option(str(demo.players[1].id))
    await expect(phone.newest).to_contain_text("an earlier match open here too: Cram")
    assert await phone.is_at_the_bottom()


async def test_no_tap_is_lost_to_a_redraw_or_to_another_tap(phone, start_demo):
    demo = await start_demo()
    me, other = demo.players
    await demo.slash(me, "night start", format="race")
    (lobby,) = demo.cards("Race night")
    await phone.open(demo.page.preview.url)

    await phone.tab.mouse.move(*await phone.middle_of("Join"))
    await phone.tab.mouse.down()
    await demo.tap(other, lobby, "Join")  # which redraws the card under the finger
    await phone.has_polled()
    await phone.tab.mouse.up()
    await phone.shows("Players (2/100)")
    await phone.button("Begin").click()
    await phone.shows("Press Start")
    await settled(phone.tab)

    async with demo.page.between_taps():
        for label in ("All standings", "Start", "Start"):
            await phone.button(label).click(force=True)
        (board,) = demo.cards("🏎️ Race ·")
        await other.click(board.handle, custom_id=board.controls["Start"])  # which moves its buttons
        await demo.env.advance_time(4)
    await phone.shows("Find a winning move, or")
    await settled(phone.tab)
    await expect(phone.button("No winning move")).to_be_visible()
    assert await phone.channel.get_by_role("button", name="No winning move").count() == 1


async def test_a_picture_takes_its_room_before_it_has_loaded(phone, start_demo):
    demo = await start_demo()
    await phone.open(demo.page.preview.url)
    may_load = asyncio.Event()

    async def hold(route):
        await may_load.wait()
        await route.continue_()

    await phone.tab.route("**/api/assets/**", hold)
    await demo.slash(demo.players[1], "play", game="cram")
    await phone.shows("Cram")
    before = await phone.newest.bounding_box()
    await expect(phone.newest.locator("img.gallery-image:not([src])").first).to_be_attached()
    may_load.set()
    await settled(phone.tab)
    assert round((await phone.newest.bounding_box())["height"]) == round(before["height"])


async def test_a_double_tap_plays_no_move_wherever_its_second_tap_lands(phone, start_demo):
    demo = await start_demo()
    await phone.open(demo.page.preview.url)
    await phone.button("C").click()
    await phone.shows("How many from C?")
    demo.moment = demo.now() + 0.2
    await phone.button("1").click()
    await settled(phone.tab)
    assert demo.cards("How many from C?")
    demo.moment = demo.now() + 1
    await phone.button("1").click()
    await phone.shows("take 1 from C")
