"""Opening a database of format 3, and the first review after the upgrade from either release."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from bot.app.upgrading import rebuild_findings
from tests.bot.telegram.test_process import running
from tests.support import release
from tests.support.release import (
    ANSWERED,
    APPLIED,
    CITED,
    ECHOED,
    ECHOING,
    EDITED,
    REJECTED,
    SKIPPED,
    TYPED,
    TYPING,
)
from tests.support.world import SKILL, SKILL_TEXT

STANDING = {
    APPLIED: ("applied", 2, 2),
    REJECTED: ("rejected", 2, 2),
    SKIPPED: ("open", 2, 2),  # although its card holds only general advice
    EDITED: ("open", 2, 2),
    ECHOING: ("open", 3, 3),
    TYPING: ("open", 3, 3),
}


def standing(world):
    return {each["id"]: (each["status"], each["occurrences"], each["sessions"]) for each in world.findings()}


def sql(path, query):
    with closing(sqlite3.connect(path)) as database:
        return database.execute(query).fetchall()


def holding(world, secret):
    return {path.name for path in world.state.rglob("*") if path.is_file() and secret.encode() in path.read_bytes()}


async def _waiting(app):
    await rebuild_findings(app)
    return {case.id for case in await app.waiting()}


@pytest.mark.parametrize(
    ("restore", "were_open"),
    [(release.restore, {SKIPPED, CITED}), (release.restore_format_3, {SKIPPED, EDITED, ECHOING, TYPING})],
    ids=["format 1", "format 3"],
)
def test_what_was_open_is_open_at_the_first_review(world, restore, were_open):
    restore(world)
    world.configure(analysis={})  # whose window the logs have long left

    assert world.within(_waiting) == were_open


def test_the_bot_shows_the_first_releases_open_findings_at_once(world, api):
    release.restore(world)
    world.configure(telegram={"token": api.token, "api_base": api.url, "allowed_users": [7]})
    owner = api.user(7)
    owner.say("/reflect")
    with running():
        owner.expect("1/2")


def test_reading_again_doubles_no_count_and_loses_no_decision(world):
    release.restore_format_3(world)
    events = "SELECT thread, at, kind FROM events ORDER BY at, id"
    before = sql(world.state / "reflect.db", events)

    world.analyse()

    assert standing(world) == STANDING
    assert sql(world.state / "reflect.db", events) == before
    assert sql(world.state / "reflect.db", "SELECT key FROM events WHERE key GLOB 'v1 *'") == []
    assert "never `pip`" in world.finding(EDITED)["patch"]["new_text"]
    assert world.cli("revert", world.git("rev-parse", "HEAD")).code == 0
    assert world.read(SKILL) == SKILL_TEXT


def test_the_old_secrets_go_from_every_file_although_the_logs_are_gone(world):
    release.restore_format_3(world)
    shutil.rmtree(world.path / "sessions")
    assert all(len(holding(world, secret)) >= 2 for secret in (ECHOED, TYPED, ANSWERED))

    assert world.cli("history").code == 0

    assert [holding(world, secret) for secret in (ECHOED, TYPED, ANSWERED)] == [set(), set(), set()]
    for backup in (world.state / "reflect.db.v3.backup", *(world.state / "backups").iterdir()):
        assert sql(backup, "PRAGMA user_version") == [(3,)]
        assert {row[0] for row in sql(backup, "SELECT id FROM findings")} == set(STANDING)
    world.cli("analyze")
    assert standing(world) == STANDING


def test_a_damaged_backup_does_not_stop_the_upgrade(world):
    release.restore_format_3(world)
    (world.state / "backups" / "reflect-2025-06-14.db").write_text("not a database" * 100)

    assert world.cli("history").code == 0
    assert holding(world, ANSWERED) == set()


def test_a_conversation_whose_log_is_gone_is_not_taken_for_a_copy_of_another(world):
    release.restore_format_3(world)
    with closing(sqlite3.connect(world.state / "reflect.db")) as database, database:
        database.execute("UPDATE threads SET endless = 0")  # as for an agent with a log for each conversation
    world.log_of("telegram:5").unlink()

    world.analyse()

    assert standing(world)[SKIPPED] == STANDING[SKIPPED]
