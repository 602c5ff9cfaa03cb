import time

import pytest

from bot.app.demo.server import Demo
from tests.bot.driver import Message


class DemoUnderTest(Demo):
    """Its clock moves only when a test steps it."""

    def __init__(self, database, language, moment):
        super().__init__(database, language)
        self.moment = moment

    def now(self):
        return max(self.moment, self.env.now().timestamp())

    async def step(self, seconds):
        self.moment = self.now() + seconds
        await super().step()

    def cards(self, words=""):
        stored = self.env.backend.messages[self.channel.id].values()
        messages = (Message(self, one) for one in stored)
        return [message for message in messages if words in message.text and not message.private]

    async def tap(self, player, card, label):
        async with self.page.between_taps():
            return await player.click(card.handle, custom_id=card.controls[label])

    async def slash(self, player, name, **options):
        async with self.page.between_taps():
            return await player.slash(self.channel, name, **options)

    async def step_until(self, words):
        for _step in range(400):
            if self.cards(words):
                return self.cards(words)[-1]
            await self.step(2)
        pytest.fail(f"no card says {words}")


@pytest.fixture
async def start_demo(tmp_path, lent_workers, no_logged_errors):
    """Starts the demo in this process, after stopping the last one as Ctrl+C does."""
    running = []

    async def start(language="en", database=tmp_path / "demo.db", down=0):
        now = running[0].env.now().timestamp() + down if running else time.time()
        while running:
            await running.pop().stop()
        running.append(DemoUnderTest(database, language, now))
        await running[0].start()
        return running[0]

    yield start
    for demo in running:
        await demo.stop()
        assert not demo.env.errors
