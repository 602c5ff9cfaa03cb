"""No card passes Discord's limits, whatever is put on it."""

from hypothesis import given
from hypothesis import strategies as st

from bot.core import limits, views
from bot.core.cards import Button, Card, File, Menu, Picture, Row
from tests.discord_schema import walk

texts = st.builds(
    lambda piece, times: piece * times, st.text("a `\n", max_size=9), st.sampled_from([1, 9, 90, 900])
)
buttons = st.builds(Button, texts.filter(str.strip), st.builds("a:{}".format, texts))
blocks = st.one_of(
    texts,
    st.builds(Row, st.lists(buttons, max_size=7)),
    st.builds(Menu, texts, st.lists(buttons, max_size=30)),
    st.builds(Picture, st.binary(max_size=2), texts.filter(bool)),
    st.builds(File, st.uuids().map(str), st.just(b"x")),
)


@given(st.lists(blocks, max_size=8), st.sampled_from([1, 8]))
def test_any_card_keeps_every_limit_and_its_last_row(some, times):
    card = Card([*some * times, Row([Button("Resign", "resign:1")])])
    payload = views.payload(limits.with_whole_text(card))
    parts = list(walk(payload.view.to_components()))
    ids = [part["custom_id"] for part in parts if "custom_id" in part]
    options = [option for part in parts for option in part.get("options", [])]
    assert len(parts) <= 40 and len(payload.files) <= 10
    assert sum(len(part.get("content", "")) for part in parts) <= 4000
    assert all(part["content"].strip() for part in parts if "content" in part)
    assert len(ids) == len(set(ids)) and max(map(len, ids)) <= 100 and "resign:1" in ids
    assert all(
        len(one.get("label", "")) <= 80 and len(one.get("value", "")) <= 100 for one in parts + options
    )
    assert all(
        len(part.get("options", [])) <= 25 and len(part.get("placeholder", "")) <= 150 for part in parts
    )
    assert all(len(part["components"]) <= 5 for part in parts if part["type"] == 1)
    assert all(len(item["description"]) <= 1024 for part in parts for item in part.get("items", []))


def long_rule(shift):
    """Almost 400 characters, and twice that once it is spaced."""
    return f"n->n-1;n-{shift + 2}" + (";n-1 if " + "0<" * 20 + "n") * 8


async def test_a_sum_of_four_of_the_longest_rules_is_shown_played_and_ended(server):
    position = " + ".join(f"({long_rule(shift)}) {3 + shift}" for shift in range(4))
    card = (await server.ann.slash("play", game="sum", position=position)).card
    await server.ann.slash("move", move="1 A -> 2")
    assert "to move" in card.text and (await server.ann.tap(card, "Explain")).note
    await server.ann.slash("end")
    assert server.sql("SELECT status FROM matches") == [("finished",)] and "Review" in card.controls
