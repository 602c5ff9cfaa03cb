"""What import-linter cannot see."""

import re
from pathlib import Path

import pytest

from bot.app.features import FEATURES, PRESSES
from bot.core.erasure import Erasure
from tests.discord_schema import SCHEMA, faults

BOT = Path(__file__).resolve().parents[3] / "bot"


def test_only_stores_and_core_hold_sql():
    with_sql = [
        path
        for path in BOT.rglob("*.py")
        if re.search(r"\b(SELECT|INSERT|UPDATE|DELETE) ", path.read_text("utf-8"))
    ]
    assert with_sql and all(
        {"core", "store", "store.py"} & set(path.relative_to(BOT).parts) for path in with_sql
    )


def test_every_feature_is_in_the_table_and_no_verb_or_command_is_in_two():
    assert len(FEATURES) == len(list(BOT.glob("*/feature.py"))) - 1  # core's defines the record
    assert len(PRESSES) == sum(len(feature.presses) for feature in FEATURES)
    names = [command.name for feature in FEATURES for command in feature.commands]
    assert len(names) == len(set(names))


def test_matches_know_nothing_of_nights():
    assert not [
        path for path in (BOT / "matches").rglob("*.py") if "night" in path.read_text("utf-8").lower()
    ]


async def test_every_table_that_names_a_user_or_a_server_is_erased_with_them(server):
    erasures = [Erasure(own=["names"], of_a_guild=["names"]), *(feature.erasure for feature in FEATURES)]
    columns = server.sql("SELECT t.name, c.name FROM sqlite_schema AS t, pragma_table_info(t.name) AS c")
    of_users = {table for erasure in erasures for table in (*erasure.own, *erasure.shared)}
    assert {table for table, column in columns if column == "user_id"} <= of_users
    assert {table for table, column in columns if column == "guild_id"} <= {
        t for one in erasures for t in one.of_a_guild
    }


@pytest.mark.parametrize(
    "components",
    [
        [{"type": 1, "components": [{"type": 2, "style": 1, "label": "a", "custom_id": "x"}] * 2}],
        [{"type": 10, "content": "x" * 2500}] * 2,
        [{"type": 13, "file": {"url": "attachment://absent.txt"}}],
        pytest.param(
            [{"type": 1, "components": [{"type": 2, "style": 1, "label": "a" * 81, "custom_id": "x"}]}],
            marks=pytest.mark.skipif(not SCHEMA.exists(), reason="no schema beside the project"),
        ),
    ],
)
def test_the_check_of_every_request_can_fail(components):
    assert faults("POST", "/channels/1/messages", {"components": components})
    assert not faults("POST", "/channels/1/messages", {"components": [{"type": 10, "content": "x"}]})
