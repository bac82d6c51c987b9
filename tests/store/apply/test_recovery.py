"""Full disks, writes that cross ours, and what else may happen before an interrupted change is settled."""

import errno
import io
import os
import re
from pathlib import Path

import pytest

from store.records.patch import Author, Patch
from store.sqlite import findings
from store.sqlite.database import Database
from store.text.clean import fingerprint
from store.text.problem import Problem
from tests.support.meddling import before_each_git_call, kill_before_the_commit, meddle
from tests.support.world import MISLED, SKILL, SKILL_TEXT

FIXED = SKILL_TEXT.replace("bin/", "skills/plants/bin/")


@pytest.fixture
def owner(world):
    """At a card whose file is committed."""
    world.commit(SKILL)
    world.opened(*MISLED)
    return world.review()


def test_after_a_kill_a_change_whose_own_line_was_edited_is_finished(world, owner):
    kill_before_the_commit(world, lambda: owner.tap("Apply"))
    world.write(SKILL, edited := FIXED.replace("See what", "Ask what"))

    assert world.findings("applied")
    assert (world.read(SKILL), world.git("show", f"HEAD:{SKILL}")) == (edited, FIXED.strip())


@pytest.mark.parametrize("command", [["add", "-u"], ["commit", "-qam", "dream"], ["checkout", "-qb", "other"]])
def test_after_a_kill_the_agent_edits_and_uses_git(world, owner, command):
    kill_before_the_commit(world, lambda: owner.tap("Apply"))
    world.write(SKILL, FIXED + "Later.\n")
    world.git(*command)

    fixed = bool(world.findings("applied"))

    assert fixed == (command[0] == "commit")
    assert world.read(SKILL) == (FIXED if fixed else SKILL_TEXT) + "Later.\n"
    assert world.git("diff", "--cached") == ""


def test_after_a_kill_a_version_that_the_agent_staged_is_kept(world, owner):
    kill_before_the_commit(world, lambda: owner.tap("Apply"))
    world.write(SKILL, SKILL_TEXT + "Staged.\n")
    world.git("add", "-u")

    assert world.findings("open")
    assert world.git("show", f":{SKILL}") == SKILL_TEXT + "Staged."


def test_after_a_kill_lines_that_were_taken_out_go_back_beside_a_later_edit(world, owner):
    finding_id = world.findings()[0]["id"]
    world.within(lambda app: findings.offer(app.db, finding_id, Patch(SKILL, "", "A rule.\n", author=Author.OWNER)))
    world.review().tap("Apply")
    kill_before_the_commit(world, lambda: world.cli("revert", world.git("rev-parse", "HEAD")))
    world.write(SKILL, SKILL_TEXT + "Later.\n")

    assert world.findings("applied")
    assert world.read(SKILL) == SKILL_TEXT + "A rule.\nLater.\n"


def test_a_change_that_cannot_be_traced_is_told_and_blocks_nothing(world, owner, caplog):
    kill_before_the_commit(world, lambda: owner.tap("Apply"))
    world.write(SKILL, FIXED + "Later.\n")
    world.git("reset", "-q")
    world.git("prune")

    assert "Check the file yourself" in world.cli("history").err + caplog.text
    assert world.within(lambda app: app.db.column("SELECT key FROM state WHERE key LIKE 'change%'")) == []


def test_a_change_that_format_1_left_under_way_is_taken_back(world, owner):
    [finding], blob = world.findings(), world.git("rev-parse", f"HEAD:{SKILL}")
    world.write(SKILL, FIXED)
    world.git("add", "-u")
    intent = {
        "entry": {"verb": "APPLIED", "finding": finding["id"], "file": SKILL},
        "pattern": finding["pattern"],
        "mark": "Reflect-Change: 0123",
        "index_entry": f"100644,{blob}",
        "old_blob": blob,
        "new_print": fingerprint(FIXED),
    }
    world.within(lambda app: app.db.remember("change under way in home", intent))

    assert world.findings("open")
    assert (world.read(SKILL), world.git("status", "--porcelain")) == (SKILL_TEXT, "")


@pytest.mark.parametrize("change", ["Apply", "Revert"])
def test_a_disk_that_fills_up_at_the_commit_leaves_the_file_as_it_was(world, owner, monkeypatch, tmp_path, change):
    def full(_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    if change == "Revert":
        owner.tap("Apply")
    before = world.read(SKILL)
    meddle(monkeypatch, tmp_path / "bin", ["update-ref"], 1, before="echo No space left >&2", skip=True)
    with before_each_git_call(lambda words: "update-ref" in words and monkeypatch.setattr(os, "fsync", full)):
        assert "No space left" in owner.tap(change).text
    assert (world.read(SKILL), world.git("status", "--porcelain")) == (before, "")


def test_a_commit_that_cannot_be_recorded_is_named_and_recorded_later(world, owner, monkeypatch):
    async def full(*_):
        raise Problem("database-failed", file="reflect.db", cause="disk is full")

    with (
        monkeypatch.context() as changed,
        before_each_git_call(lambda words: "update-ref" in words and changed.setattr(Database, "insert", full)),
    ):
        text = owner.tap("Apply").text
    assert f"as `{world.git('rev-parse', '--short=7', 'HEAD')}`" in text
    assert world.findings("applied")


def test_a_review_whose_commit_cannot_be_recorded_counts_it_and_fails(world, owner, monkeypatch):
    async def full(*_):
        raise Problem("database-failed", file="reflect.db", cause="disk is full")

    monkeypatch.setattr("sys.stdin", io.StringIO("ok\n"))
    with before_each_git_call(lambda words: "update-ref" in words and monkeypatch.setattr(Database, "insert", full)):
        result = world.cli("review")
    assert result.code == 1
    assert "1 applied" in result.out


@pytest.mark.timeout(30)
@pytest.mark.parametrize("from_the_start", [True, False])
def test_a_review_that_cannot_be_stored_ends_with_one_error(world, owner, monkeypatch, from_the_start):
    remember, typed = Database.remember, io.StringIO("skip\n")

    async def full(db, key, value):
        if key.startswith("review") and (from_the_start or typed.tell()):
            raise Problem("database-failed", file="reflect.db", cause="disk is full")
        await remember(db, key, value)

    monkeypatch.setattr(Database, "remember", full)
    monkeypatch.setattr("sys.stdin", typed)
    result = world.cli("review")
    assert (result.code, result.out.count("disk is full")) == (1, 1)


@pytest.mark.parametrize("moment", ["fsync", "rename"])
def test_a_line_appended_while_the_file_is_replaced_is_kept(world, owner, monkeypatch, moment):
    place, name = (os, "fsync") if moment == "fsync" else (Path, "replace")
    real = getattr(place, name)

    def crossed(*arguments):
        with (world.path / SKILL).open("a") as file:
            file.write("By the agent.\n")
        return real(*arguments)

    monkeypatch.setattr(place, name, crossed)
    applied = "Committed" in owner.tap("Apply").text
    assert world.read(SKILL) == (FIXED if applied else SKILL_TEXT) + "By the agent.\n"
    assert applied == (moment == "rename")


def test_a_rewrite_through_the_replaced_file_is_saved_and_told(world, owner):
    with (world.path / SKILL).open("r+b", buffering=0) as opened_before:

        def rewrite(words):
            if "update-ref" in words:
                opened_before.truncate(opened_before.write(b"By the agent.\n"))

        with before_each_git_call(rewrite):
            text = owner.tap("Apply").text
    assert "Committed" in text
    assert Path(re.search("saved as `(.*?)`", text)[1]).read_text() == "By the agent.\n"
