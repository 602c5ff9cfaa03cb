import pytest


async def test_private_replies_follow_the_user_and_cards_the_server(server):
    card = (await server.vi.slash("nim", position="3 4 5")).card
    assert "to move" in card.text and "có thể thắng" in (await server.vi.tap(card, "Hint")).note.text
    assert "Manage Server" in (await server.ann.slash("settings", language="vi")).refusal
    await server.mod.slash("settings", language="vi")
    assert "Đến lượt" in card.text
    assert "not playing" in (await server.ann.tap(card, "Gợi ý")).refusal
    assert "Đến lượt" in (await server.ann.slash("nim")).card.text


async def test_time_zones_are_suggested_checked_and_kept(server):
    assert await server.mod.suggestions("settings", "timezone", "ho chi") == ["Asia/Ho_Chi_Minh"]
    assert "not a time zone" in (await server.mod.slash("settings", timezone="../etc")).refusal
    await server.mod.slash("settings", timezone="asia/ho_chi_minh")
    await server.restart()
    assert "Asia/Ho_Chi_Minh" in (await server.ann.slash("settings")).note.text


@pytest.mark.parametrize(
    "typed", ["GMT+7", "UTC+7", "utc +07:00", "+7", "hanoi", "Hà Nội", "viet", "Việt Nam", "sai gon"]
)
async def test_vietnams_zone_comes_first_by_any_of_its_names_with_its_local_time(server, typed):
    offered = await server.mod.actor.autocomplete(server.channel, "settings", "timezone", typed)
    assert offered[0] == {"name": "Asia/Ho_Chi_Minh · UTC+7 · 07:00", "value": "Asia/Ho_Chi_Minh"}
    assert not any("UTC-7" in choice["name"] for choice in offered)


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("GMT+7", "`UTC+7 · 07:00`"),
        ("UTC−3", "`UTC-3 · 21:00`"),
        ("gmt+5:30", "UTC+5:30 · 05:30"),
        ("Hà Nội", "Asia/Ho_Chi_Minh · UTC+7"),
        ("vietnam", "Asia/Ho_Chi_Minh · UTC+7"),
        ("Etc/GMT+7", "`UTC-7 · 17:00`"),
        *((typed, "Asia/Ho_Chi_Minh") for typed in ["Ho Chi Minh City", "Asia/Hanoi", "TP. Hồ Chí Minh"]),
        *((typed, "Asia/Ho_Chi_Minh") for typed in ["HCMC", "TP HCM", "Huế", "Hanoi, Vietnam"]),
        *((typed, "America/New_York") for typed in ["EST", "Eastern Time"]),
        *((typed, "not a time zone") for typed in ["Paris, Texas", "London, Ontario"]),
        *((typed, "could be several") for typed in ["CST", "United States"]),
        *((typed, "not a time zone") for typed in ["GMT+99", "+", "a"]),
    ],
)
async def test_a_zone_typed_without_the_list_is_taken_only_if_it_is_clear(server, typed, shown):
    assert shown in (await server.mod.slash("settings", timezone=typed)).refusal
