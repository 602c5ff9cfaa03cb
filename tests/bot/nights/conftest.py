import pytest

from tests.bot.steps import lobby_with


@pytest.fixture
async def night(server):
    """The lobby of a night of four in its first round."""
    lobby = await lobby_with(server, [server.ann, server.bob, server.cat, server.mod], game="corners")
    await server.ann.tap(lobby, "Begin")
    server.players = {member.id: member for member in (server.ann, server.bob, server.cat, server.mod)}
    return lobby
