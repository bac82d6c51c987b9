"""Git as owners use it: branches, remotes, rebases, filters, line ends and other users."""

import dataclasses
import os
import re
import time

import pytest

from analysis.logs.agents import AGENTS
from store.records.patch import Author, Patch
from store.sqlite import findings
from tests.support.meddling import before_each_git_call
from tests.support.world import HOUR, MISLED, RIGHT_PATH, SKILL, SKILL_TEXT, read

REMOTE = "https://git.example/me/backup.git"


def apply(world):
    assert "Committed" in world.review().tap("Apply").text
    return world.git("rev-parse", "HEAD")


@pytest.fixture
def tracked(world):
    """The id of an open finding whose file is committed."""
    world.commit(SKILL)
    return world.opened(*MISLED)["id"]


MOVES = {
    "branch": ["checkout", "-qb", "other"],
    "remote": ["remote", "add", "backup", REMOTE],
    "address": ["remote", "set-url", "--push", "origin", "/elsewhere"],
    "tracking": ["rm", "-q", "--cached", SKILL],
    "flag": ["update-index", "--skip-worktree", SKILL],
    "repository": ["init", "-qb", "main", "skills"],
}


@pytest.mark.parametrize("move", MOVES.values(), ids=MOVES)
def test_a_destination_that_is_no_longer_the_one_shown_is_shown_anew(world, tracked, move):
    world.git("remote", "add", "origin", REMOTE)
    owner = world.review()
    world.git(*move)

    assert "no longer as on the card" in owner.tap("Apply").text
    assert world.read(SKILL) == SKILL_TEXT
    assert "Committed" in owner.tap("Apply").text


@pytest.mark.parametrize(("step", "commits"), [("commit-tree", "2"), ("update-ref", "3")])
def test_a_checkout_mid_apply_never_gets_the_commit(world, tracked, step, commits):
    owner = world.review()
    with before_each_git_call(lambda words: step in words and world.git("checkout", "-qb", "other")):
        owner.tap("Apply")
    assert [world.git("rev-list", "--count", branch) for branch in ("other", "main")] == ["2", commits]


@pytest.mark.parametrize("kind", ["ignored", "not tracked", "--skip-worktree", "--assume-unchanged"])
def test_the_card_says_when_a_commit_could_publish_private_text(world, kind):
    world.git("remote", "add", "backup", REMOTE.replace("//", "//me:sesame@"))
    if kind == "not tracked":
        world.write(".gitignore", "")
    elif kind != "ignored":
        world.commit(SKILL)
        world.git("update-index", kind, SKILL)
    world.opened(*MISLED)

    owner = world.review()

    assert f"`{SKILL}` is {'marked' if kind.startswith('--') else kind}" in owner.text
    assert f"the next push sends it to `backup ({REMOTE})`" in owner.text
    assert "Committed" in owner.tap("Apply").text
    assert "plants/bin" in world.git("show", f"HEAD:{SKILL}")


def test_a_tracked_file_needs_no_warning(world, tracked):
    world.git("remote", "add", "backup", REMOTE)
    assert "push" not in world.review().text


def test_the_card_names_a_repository_that_is_not_the_workspace(world):
    (world.path / ".git").rename(world.home / "unused")
    world.git("init", "-q", str(world.home))
    world.git("remote", "add", "dotfiles", REMOTE)
    world.opened(*MISLED)
    text = world.review().text
    assert f"The repository is `{world.home}`" in text
    assert "dotfiles" in text


def test_a_revert_commits_no_private_text(world, tracked):
    world.git("remote", "add", "backup", REMOTE)
    sha = apply(world)
    world.write(SKILL, world.read(SKILL) + "Private.\n")

    world.git("rm", "-q", "--cached", SKILL)
    assert "could publish it" in world.cli("revert", sha).err
    world.git("reset", "-q")
    world.git("update-index", "--skip-worktree", SKILL)
    assert world.cli("revert", sha).code == 0

    assert world.read(SKILL) == SKILL_TEXT + "Private.\n"
    assert world.git("show", f"HEAD:{SKILL}") == SKILL_TEXT.strip()
    assert "Private" not in world.git("log", "-p")


def test_the_card_warns_when_a_change_switches_stock_text_on(world, tracked, monkeypatch):
    owner = world.review().type("edit: Run `sh skills/plants/bin/water.sh due`.")
    assert "stock text" not in owner.text
    agent = AGENTS["nanobot"]

    def as_stock(workspace):
        return [dataclasses.replace(one, wakes_template=True) for one in agent.instructions(workspace)]

    monkeypatch.setattr("analysis.logs.agents.nanobot.AGENT", dataclasses.replace(agent, instructions=as_stock))
    assert "stock text" in world.review().text


def test_a_commit_message_with_a_secret_is_refused(world, tracked):
    owner, pattern = world.review(), "fails with password=hunter2"

    async def rename(app):
        await findings.update(app.db, tracked, pattern=pattern)
        await findings.add_names(app.db, "home", tracked, [pattern])

    world.within(rename)
    assert "message would seem to hold a key" in owner.tap("Apply").text
    assert world.read(SKILL) == SKILL_TEXT


def rewrite(world, how):
    """Rewrites the last commit as the owner would, and returns what became of it."""
    world.git("checkout", "-qb", "upstream", "HEAD~")
    world.write("SOUL.md", "# Soul, later\n")
    world.commit("SOUL.md")
    if how == "rebase":
        world.git("rebase", "-q", "upstream", "main")
    else:
        world.git("merge", "-q", "--squash", "main")
        world.write(SKILL, "Squashed along.\n" + world.read(SKILL))
        world.commit(SKILL)
        world.git("branch", "-qD", "main")
    if how == "squash and prune":
        world.git("reflog", "expire", "--expire=now", "--all")
        (world.path / ".git/ORIG_HEAD").unlink(missing_ok=True)
        world.git("prune")
    return world.git("rev-parse", "HEAD")


@pytest.mark.parametrize("by", ["old", "new"])
@pytest.mark.parametrize("how", ["rebase", "squash", "squash and prune"])
def test_a_fix_is_reverted_after_a_rebase_or_a_squash(world, tracked, how, by):
    old = apply(world)
    new = rewrite(world, how)
    history = world.cli("history").out
    assert (new[:7] in history, old[:7] in history) == (True, False)

    assert world.cli("revert", {"old": old, "new": new}[by][:7]).code == 0

    assert world.read(SKILL) == ("" if how == "rebase" else "Squashed along.\n") + SKILL_TEXT
    assert world.finding(tracked)["status"] == "open"


def test_a_squash_of_two_fixes_asks_which_is_meant(world, tracked):
    first = apply(world)
    world.chat(*MISLED)
    world.analyse()
    world.within(lambda app: findings.offer(app.db, tracked, Patch(SKILL, "", "A rule.\n", author=Author.OWNER)))
    second = apply(world)
    world.git("reset", "-q", "--soft", f"{first}^")
    world.git("commit", "-qm", "both")

    assert {first[:7], second[:7]} <= set(re.findall(r"\w+", world.cli("revert", world.git("rev-parse", "HEAD")).err))
    assert world.cli("revert", first).code == 0
    assert world.read(SKILL) == SKILL_TEXT + "A rule.\n"


def test_plain_git_revert_of_a_rebased_fix_is_recognised(world, tracked):
    apply(world)
    world.git("revert", "--no-edit", rewrite(world, "rebase"))
    assert [finding["id"] for finding in world.analyse()] == [tracked]
    assert " REVERTED " in "".join(world.audit())


def test_a_fix_is_not_reverted_on_a_branch_that_lacks_it(world, tracked):
    sha = apply(world)
    world.git("checkout", "-qb", "older", "HEAD~")
    assert "Switch to a branch that has it" in world.cli("revert", sha).err


def test_sessions_on_a_branch_without_the_fix_do_not_count_against_it(world, tracked, monkeypatch):
    apply(world)
    for hours, checkout in ((1, ["-b", "older", "HEAD~"]), (3, ["main"])):
        monkeypatch.setenv("GIT_COMMITTER_DATE", f"{int(time.time() + hours * HOUR)} +0000")
        world.git("checkout", "-q", *checkout)
    later = time.time
    for hours, calls in ((2, MISLED), (4, (read(SKILL), RIGHT_PATH))):
        monkeypatch.setattr(time, "time", lambda hours=hours: later() + hours * HOUR)
        world.chat(*calls)

    world.analyse()

    assert world.finding(tracked)["outcome"]["since"] == {"hits": 0, "sessions": 1}
    assert world.finding(tracked)["status"] == "applied"


@pytest.mark.parametrize("setting", ["core.autocrlf", "text=auto"])
def test_a_file_committed_with_crlf_keeps_it_and_needs_no_checkpoint(world, setting):
    world.write(SKILL, SKILL_TEXT.replace("\n", "\r\n"))
    world.commit(SKILL)
    before = world.git("rev-parse", "HEAD")
    if setting == "core.autocrlf":
        world.git("config", setting, "input")
    else:
        world.write(".gitattributes", f"* {setting}\n")
    world.opened(*MISLED)

    sha = apply(world)

    assert world.git("rev-parse", f"{sha}^") == before
    assert world.git("show", "--format=", "--numstat", sha) == f"1\t1\t{SKILL}"


@pytest.mark.parametrize("filtered", ["SOUL.md", "SKILL.md"])
def test_no_filter_is_run_and_none_is_bypassed(world, tracked, tmp_path, filtered):
    soon = time.time() + HOUR  # so git doubts its note that the file is unchanged, and reads it
    os.utime(world.path / "SOUL.md", (soon, soon))
    world.git("add", "SOUL.md")
    world.write(".gitattributes", f"{filtered} filter=vault diff=vault\n")
    for key in ("filter.vault.clean", "filter.vault.smudge", "diff.vault.textconv"):
        world.git("config", key, f"touch {tmp_path}/ran; cat")
    world.git("config", "filter.vault.required", "true")

    text = world.review().tap("Apply").text

    assert ("Committed" if filtered == "SOUL.md" else "through the filter `vault`") in text
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize("repository", [True, False])
def test_nothing_is_written_as_another_user_even_where_git_allows_it(world, monkeypatch, repository):
    if not repository:
        (world.path / ".git").rename(world.home / "unused")
    world.opened(*MISLED)
    owner, before, other = world.review(), world.snapshot(), os.geteuid() + 1
    monkeypatch.setattr(os, "geteuid", lambda: other)

    assert "belongs to another user" in owner.tap("Apply").text
    assert world.snapshot() == before


def test_another_users_repository_is_still_analysed(world, monkeypatch):
    monkeypatch.setenv("GIT_TEST_ASSUME_DIFFERENT_OWNER", "1")
    assert world.opened(*MISLED)["patch"]
    text = world.review().text
    assert "Run reflect as that user" in text
    assert "safe.directory" not in text


def test_git_settings_in_the_environment_are_kept(world, monkeypatch):
    for name, value in {"COUNT": "1", "KEY_0": "remote.backup.url", "VALUE_0": REMOTE}.items():
        monkeypatch.setenv(f"GIT_CONFIG_{name}", value)
    world.opened(*MISLED)
    assert REMOTE in world.review().text
