"""Every kind of card, in a browser as wide as a phone. The contact sheets are left in the test's own folder."""

import pytest

from bot.core.heights import TALLEST
from tests.bot.driver import Server
from tests.browser import CHROMIUM
from tests.cards.gallery import LOCALES, save_sheets, shots_of
from tests.cards.scenes import SCENES

pytestmark = [pytest.mark.slow, pytest.mark.skipif(not CHROMIUM, reason="it needs Chromium")]


@pytest.mark.parametrize("language", LOCALES)
@pytest.mark.parametrize("scene", SCENES, ids=lambda scene: scene.__name__)
async def test_a_card_fits_a_screen_and_loses_nothing_at_its_edge(scene, language, tmp_path):
    server = Server(tmp_path / "nimbot.db")
    await server.start()
    try:
        shots = await shots_of(scene, server, language)
    finally:
        await server.stop()
    save_sheets(shots, tmp_path / f"{language}-{scene.__name__}")
    assert len(shots) >= 4
    assert {name: shot.card.height for name, shot in shots if shot.card.height > TALLEST} == {}
    assert {name: shot.clipped for name, shot in shots if shot.clipped} == {}
