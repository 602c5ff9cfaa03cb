import asyncio

import pytest

from tests.process.harness import answer, until
from tests.process.payloads import GUILD


async def test_a_sound_installation_is_proved_beside_the_running_bot_and_nothing_is_left(standin, bot):
    status, log = await bot.tool("doctor", f"https://discord.com/channels/{GUILD}/7", "--wait", 0)
    assert status == 0 and log.count("ok    ") == 10 and "FAIL" not in log, log
    cards = [
        (method, len(body["attachments"]))
        for method, path, body in standin.requests
        if "/channels/7" in path and body
    ]
    assert cards == [("POST", 1), ("PATCH", 1), ("PATCH", 1)] and standin.uploads == 2
    assert not standin.messages and standin.logins == ["identify"]


async def test_one_press_proves_what_only_an_interaction_can(standin, make_bot):
    checking = asyncio.create_task(make_bot().tool("doctor", 7, "--wait", 600))
    await until(standin.connected.is_set)
    (card,) = standin.messages.values()
    await standin.press(5, card, "doctor")
    _status, log = await checking
    for step in [
        "A picture that the card has lost",
        "A new picture is put in through",
        "That picture is kept",
    ]:
        assert f"ok    {step}" in log, log
    assert not standin.messages


async def test_the_running_bot_leaves_the_doctors_button_alone(standin, bot):
    card = await answer(standin.command(5, "nim"))
    pressed = await standin.press(5, card, "doctor")
    await answer(standin.command(6, "help"))
    assert not pressed.acknowledged


async def test_every_fault_of_the_application_is_named_with_its_remedy(standin, make_bot):
    del standin.application["integration_types_config"]["1"]
    standin.application["interactions_endpoint_url"] = "https://example.org"
    standin.overwrites = [{"id": str(GUILD), "type": 0, "allow": "0", "deny": str(1 << 15)}]
    standin.faults = [("PATCH channels", 400, 400001)]
    status, log = await make_bot().tool("doctor", 7)
    remedies = [
        "Tick User Install",
        "Clear the Interactions Endpoint",
        "Start `nimbot run`",
        "Allow the bot Attach Files,",
        "limited uploads",
    ]
    assert status == 1 and [remedy for remedy in remedies if remedy not in log] == [] and not standin.messages


@pytest.mark.parametrize(
    ("fault", "remedy"),
    [
        (("GET users/@me", 401), "Reset it on the Bot page"),
        (("GET channels", 404, 10003), "Copy Channel ID"),
        (("GET channels", 403, 50001), "View Channel"),
        (("POST channels", 403, 50001), "private thread"),
    ],
)
async def test_a_bad_token_or_channel_says_what_to_change(standin, make_bot, fault, remedy):
    standin.faults = [fault]
    status, log = await make_bot().tool("doctor", 7)
    assert status == 1 and remedy in log and "Traceback" not in log


async def test_a_channels_name_is_not_its_id(make_bot):
    status, log = await make_bot().tool("doctor", "#general")
    assert status == 2 and "CHANNEL_ID is a number" in log
