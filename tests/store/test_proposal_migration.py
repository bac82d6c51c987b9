"""What format 3 kept of the model's answer becomes its proposal."""

import json
import sqlite3
from contextlib import closing

import pytest

from store.sqlite.database import MIGRATIONS
from tests.support.world import HOUR, SKILL, sh

LINE = {"file": SKILL, "quote": "See what is due", "is_wrong": True}
PATCH = {"file": "AGENTS.md", "old_text": "", "new_text": "Open the book first.\n", "lever": "rule", "author": "model"}


def stored_by_format_3(world, opinion, patch=None):
    world.chats(3, sh("ledger add tea", "ledger: the book is closed", 1), ago=HOUR)
    [finding] = world.analyse()
    with closing(sqlite3.connect(world.state / "reflect.db")) as db, db:
        db.execute(
            "UPDATE findings SET body = json_set(body, '$.opinion', json(?), '$.consulted_at', json('[3,0]'))",
            [json.dumps(opinion | {"confirmed": True})],
        )
        if patch:
            db.execute(
                "INSERT INTO patches (finding, offered, body) VALUES (?, 1, ?)", [finding["id"], json.dumps(patch)]
            )
        db.executescript((MIGRATIONS / "0005_proposals.sql").read_text())
    [finding] = world.analyse()
    return finding


def test_the_models_patch_and_cause_stay_on_offer(world):
    finding = stored_by_format_3(world, {"cause": LINE}, PATCH)
    assert (finding["patch"]["new_text"], finding["cause"]["line"]) == (PATCH["new_text"], 7)


@pytest.mark.parametrize(("field", "is_shown"), [("repair", True), ("denies_cause", False)])
def test_the_models_repair_stays_on_the_card(world, field, is_shown):
    finding = stored_by_format_3(world, {field: "Open the book." if is_shown else True})
    assert ("Open the book." in finding["advice"], finding["cause"]) == (is_shown, None)
