from random import Random

from bot.app.features import PRESSES
from tests.record_fixture import use_everything

WORDS = [
    "1",
    "2",
    "3",
    "15",
    "0",
    "-1",
    "999",
    str(2**62 - 1),
    str(2**63),
    "9" * 60,
    "",
    "x",
    "nim",
    "binary",
    "A 1",
    "A",
]


async def test_no_id_however_absurd_is_more_than_a_refusal(server):
    """The fixture fails the test if anything is logged as an error."""
    await use_everything(server)
    card, rng = (await server.ann.slash("puzzle")).card, Random(0)
    for verb in PRESSES.keys() - {"forget"}:
        shapes = [
            [word] * count for word in ("15", "3", "-1", str(2**62 - 1), "9" * 20) for count in (1, 2, 3)
        ]
        for arguments in [*shapes, *(rng.choices(WORDS, k=rng.randint(1, 4)) for _ in range(8))]:
            await server.press_id(
                rng.choice([server.ann, server.bob]), card, ":".join([verb, *arguments])[:100]
            )
    for action in [
        "learn:binary:-1:1:",
        "learn:binary:99:1:",
        "learn:x:0:1:",
        "learn-answer:binary:5:1:x",
        "learn-answer:binary:0:1:1",
        "topic:x",
    ]:
        await server.press_id(server.ann, card, action)
    assert "do not know" in (await server.press_id(server.ann, card, f"review:{'9' * 30}:0")).refusal
