"""The upgrade from format 1, whose redaction is played here by one that finds nothing."""

import json
import sqlite3
from contextlib import closing

import pytest

from store.records.patch import Author, Patch
from store.sqlite import findings, scrub
from store.sqlite.database import MIGRATIONS
from store.text import redact
from tests.support.formats.story import function_call
from tests.support.world import HOUR, MISLED, SKILL, SKILL_TEXT, sh

SECRET = "4be0c19a77d35f02e8a6b1c9d4073f5e"
CHAT = "q7Zr4Kx9Lm2Vb8Nc5Hd3Jf6Tg1Ws"
WORDING = f"Run `sh skills/plants/bin/water.sh due --auth-token {SECRET}` to see what is due."


def as_format_1(path):
    """The same rows in the first format's tables, and some that were deleted long ago."""
    later = path.rename(path.with_name("later.db"))
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        connection.executescript((MIGRATIONS / "0001_start.sql").read_text())
        connection.execute("ATTACH ? AS later", [str(later)])
        tables = "SELECT name FROM main.sqlite_master WHERE type = 'table' AND name != 'sqlite_sequence'"
        for (table,) in connection.execute(tables).fetchall():
            columns = ", ".join(row[1] for row in connection.execute(f"PRAGMA main.table_info({table})"))
            connection.execute(f"INSERT INTO main.{table} SELECT {columns} FROM later.{table}")
        connection.executescript(
            f"""DETACH later; PRAGMA secure_delete = OFF; PRAGMA user_version = 1;
                UPDATE occurrences SET quote = quote || ' {SECRET}';
                UPDATE findings SET body = json_set(body, '$.title', 'Forgets {SECRET}');
                INSERT INTO patterns SELECT workspace, 'forgets-{SECRET}', id FROM findings;
                INSERT INTO state VALUES ('pruned', '{SECRET * 2000}'); DELETE FROM state WHERE key = 'pruned';"""
        )
    later.unlink()


def holding_secrets(world):
    files = [path for path in world.state.rglob("*") if path.is_file()]
    return {path.name for path in files if any(text.encode() in path.read_bytes() for text in (SECRET, CHAT))}


@pytest.fixture
def store_as_before(world, monkeypatch):
    """A finding with a secret in its logs, an open call and an edited patch, which is applied or still on offer."""

    def store(*, applied, patch=None):
        with monkeypatch.context() as before:
            before.setattr(redact, "_redact", lambda text, **_: (text, frozenset()))
            before.setattr(redact, "_redact_short", redact._redact)
            for key in ("telegram:1", f"chat:{CHAT}"):
                world.chat(sh(f"backup run --auth-token {SECRET}"), *MISLED, key=key, ago=HOUR)
            world.log_of(f"chat:{CHAT}").rename(world.log_of("other"))  # a log's path is stored as it is
            waiting = {"role": "assistant", "tool_calls": [function_call("x", "exec", command=f"KEY={SECRET} sync")]}
            with world.log_of("telegram:1").open("a") as log:
                log.write(json.dumps(waiting) + "\n")
            [finding] = world.analyse()
            if patch:
                world.write(SKILL, SKILL_TEXT + patch.old_text)
                world.within(lambda app: findings.offer(app.db, finding["id"], patch))
            owner = world.review() if patch else world.review().tap("Edit").type(WORDING)
            if applied:
                owner.tap("Apply")
        redact.redacted_lines.cache_clear()
        [report] = (world.state / "results").glob("*.md")
        report.write_text(report.read_text() + f"\nUses DB\\_PW=rose\\_hip and \\<b\\>{SECRET}\n")
        with (world.state / "log" / "reflect.log").open("a") as log:
            log.write(f"REJECTED — the token is {SECRET}\n")
        for backup in (world.state / "backups").iterdir():
            backup.unlink()
        as_format_1(world.state / "reflect.db")
        return finding

    return store


def test_the_upgrade_leaves_no_old_secret(world, store_as_before):
    before = store_as_before(applied=True)
    assert len(holding_secrets(world)) == 3

    async def while_open(app):
        return holding_secrets(world)

    assert world.within(while_open) == set()
    report = next((world.state / "results").glob("*.md")).read_text()
    assert ("hip" in report, "\\<b\\>" in report) == (False, True)

    world.analyse()
    after = world.finding(before["id"])
    assert (after["status"], after["sessions"]) == ("applied", before["sessions"])
    assert "overwritten" not in json.dumps(after)
    assert holding_secrets(world) == set()
    assert world.cli("revert", world.git("rev-parse", "HEAD")).code == 0
    assert world.read(SKILL) == SKILL_TEXT


def lose_last_commit(world):
    """Rewords it, so that its text stays, and lets git forget the original."""
    sha = world.git("rev-parse", "HEAD")
    world.git("commit", "--amend", "-qm", "Reworded")
    world.git("reflog", "expire", "--expire=now", "--all")
    world.git("prune")
    assert sha not in world.git("cat-file", "--batch-check", "--batch-all-objects")
    return sha


def test_a_fix_that_added_a_secret_is_not_half_reverted_once_its_commit_is_gone(world, store_as_before):
    store_as_before(applied=True)
    sha, fixed = lose_last_commit(world), world.read(SKILL)
    assert SECRET in fixed

    assert world.cli("revert", sha).code == 1
    assert world.read(SKILL) == fixed


@pytest.mark.parametrize("new_text", ["Sync with the token in the keyring.\n", WORDING + "\n"], ids=["removed", "kept"])
def test_a_line_that_held_a_secret_is_not_put_back_without_it(world, store_as_before, new_text):
    old_text = f"Sync with `sync --auth-token {SECRET}` daily.\n"
    store_as_before(applied=True, patch=Patch(SKILL, old_text, new_text, author=Author.OWNER))
    sha = lose_last_commit(world)

    answer = world.cli("revert", sha)

    assert (answer.code, world.read(SKILL)) == (1, SKILL_TEXT + new_text)
    assert "held a secret" in answer.err


def test_a_patch_that_held_a_secret_is_no_longer_offered(world, store_as_before):
    finding = store_as_before(applied=False)
    assert world.within(lambda app: app.case(finding["id"])).patch is None
    assert holding_secrets(world) == set()


def test_an_interrupted_upgrade_is_finished_by_the_next_start(world, store_as_before, monkeypatch):
    store_as_before(applied=True)

    for step in ("mask_tables", "erase_from", "for_each_backup", "mask_file"):
        with monkeypatch.context() as patched:
            patched.setattr(scrub, step, lambda *_: 1 / 0)
            assert world.cli("findings").code == 1
        assert "reflect.db" in holding_secrets(world)

    assert len(world.findings("applied")) == 1
    assert holding_secrets(world) == set()
