import itertools
import tempfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from store.files import patching
from store.files.destination import Approval
from store.records.patch import Patch
from store.sqlite import findings
from store.text.problem import Problem
from tests.support.meddling import meddle
from tests.support.world import AGENTS_TEXT, HOUR, MISLED, SKILL, SKILL_TEXT, STALE_EDIT, World

AGENT_COMMITS = "$git -C {path} -c user.name=nanobot -c user.email=n@dream commit -q --allow-empty -m dream"


def apply(world):
    """Applies the first card, and returns its commit."""
    assert "Committed" in world.review().tap("Apply").text
    return world.git("rev-parse", "HEAD")


def refusal(world):
    """Taps Apply, sees that nothing changed, and returns what the owner was told."""
    before = world.read(SKILL), world.git("rev-parse", "HEAD")
    text = world.review().tap("Apply").text
    assert (world.read(SKILL), world.git("rev-parse", "HEAD")) == before
    assert "Committed" not in text
    assert world.findings("open")
    return text


def test_an_ignored_file_gets_a_checkpoint_so_that_plain_git_revert_restores_it(world):
    finding = world.opened(*MISLED)
    assert "start tracking" in world.review().text

    sha = apply(world)

    assert world.git("show", "--format=", "--numstat", sha) == f"1\t1\t{SKILL}"
    assert finding["id"] in world.git("log", "-1", "--format=%B")
    assert world.audit()[-1].endswith(f"APPLIED {finding['id']} [{finding['pattern']}] {SKILL} — {sha}")
    world.git("revert", "--no-edit", sha)
    assert world.read(SKILL) == SKILL_TEXT


def test_other_staged_and_dirty_work_is_left_as_it_was(world):
    world.opened(*MISLED)
    world.write("SOUL.md", "staged\n")
    world.git("add", "SOUL.md")
    world.write("SOUL.md", "staged, then edited\n")

    assert world.cli("revert", apply(world)).code == 0

    assert world.git("status", "--porcelain") == "MM SOUL.md"
    assert (world.git("show", ":SOUL.md"), world.git("show", "HEAD:SOUL.md")) == ("staged", "# Soul")


@pytest.mark.parametrize("flag", ["--no-assume-unchanged", "--assume-unchanged", "--skip-worktree"])
def test_edits_to_the_target_itself_are_checkpointed_apart(world, flag):
    world.commit(SKILL)
    world.write(SKILL, SKILL_TEXT + "staged\n")
    world.git("add", "-f", SKILL)
    world.git("update-index", flag, SKILL)
    world.write(SKILL, SKILL_TEXT + "dirty\n")
    world.opened(*MISLED)

    sha = apply(world)

    assert world.git("ls-files", "-v", SKILL)[0] == {"--assume-unchanged": "h", "--skip-worktree": "S"}.get(flag, "H")
    assert [world.git("show", f"{sha}~{back}:{SKILL}").split()[-1] for back in (1, 2)] == ["dirty", "staged"]
    assert world.git("show", "--format=", "--numstat", sha) == f"1\t1\t{SKILL}"


def test_a_revert_removes_the_file_that_it_created_whatever_its_flags(world):
    (world.path / "AGENTS.md").unlink()
    world.cli("note", "Always water the basil first.")
    sha = apply(world)
    for flag in ("--skip-worktree", "--assume-unchanged"):
        world.git("update-index", flag, "AGENTS.md")

    assert world.cli("revert", sha).code == 0
    assert ((world.path / "AGENTS.md").exists(), world.git("ls-files", "AGENTS.md")) == (False, "")


def test_a_staged_version_is_kept_when_the_file_is_back_as_committed(world):
    world.commit(SKILL)
    world.write(SKILL, SKILL_TEXT + "staged\n")
    world.git("add", "-f", SKILL)
    world.write(SKILL, SKILL_TEXT)
    world.opened(*MISLED)
    assert world.git("show", f"{apply(world)}~2:{SKILL}").endswith("staged")


def test_hooks_signing_and_inherited_variables_do_not_get_in_the_way(world, monkeypatch, tmp_path):
    for hook in ("pre-commit", "post-commit", "prepare-commit-msg", "reference-transaction", "post-index-change"):
        world.write(f".git/hooks/{hook}", f"#!/bin/sh\ntouch {tmp_path}/ran\nexit 1\n")
        (world.path / ".git/hooks" / hook).chmod(0o755)
    world.git("config", "commit.gpgsign", "true")
    world.opened(*MISLED)
    owner = world.review()

    with monkeypatch.context() as changed:
        changed.setenv("GIT_DIR", str(tmp_path / "elsewhere"))
        assert "Committed" in owner.tap("Apply").text
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize(
    "marker", ["MERGE_HEAD", "CHERRY_PICK_HEAD", "REVERT_HEAD", "rebase-merge/head-name", "rebase-apply/next"]
)
def test_nothing_is_written_while_git_is_in_the_middle_of_something(world, marker):
    world.opened(*MISLED)
    world.write(f".git/{marker}", world.git("rev-parse", "HEAD"))
    assert "under way" in refusal(world)


def test_a_detached_head_is_refused(world):
    world.opened(*MISLED)
    world.git("checkout", "-q", "--detach")
    assert "No branch" in refusal(world)


def test_another_owners_repository_is_refused(world, monkeypatch):
    world.opened(*MISLED)
    owner = world.review()
    monkeypatch.setenv("GIT_TEST_ASSUME_DIFFERENT_OWNER", "1")
    assert "belongs to another user" in owner.tap("Apply").text
    assert world.read(SKILL) == SKILL_TEXT


@pytest.mark.parametrize("lock", ["index.lock", "refs/heads/main.lock"])
def test_a_stale_lock_is_reported_and_never_deleted(world, lock):
    world.commit(SKILL)
    world.opened(*MISLED)
    world.write(f".git/{lock}", "")

    assert "locked" in refusal(world)

    (world.path / ".git" / lock).unlink()
    assert world.git("status", "--porcelain") == ""
    apply(world)


def test_a_failed_commit_restores_the_file_and_the_index(world, monkeypatch, tmp_path):
    world.commit(SKILL)
    world.opened(*MISLED)
    meddle(monkeypatch, tmp_path / "bin", ["update-ref"], 1, before="echo No space left >&2", skip=True)
    assert "No space left" in refusal(world)
    assert world.git("status", "--porcelain") == ""


def test_the_agent_commits_something_else_mid_apply(world, monkeypatch, tmp_path):
    world.commit(SKILL)
    world.opened(*MISLED)
    meddle(monkeypatch, tmp_path / "bin", ["update-ref"], 1, before=AGENT_COMMITS.format(path=world.path) + " --only")

    sha = apply(world)

    assert world.git("log", "-2", "--format=%an").split() == ["reflect", "nanobot"]
    assert world.git("show", "--format=", "--numstat", sha) == f"1\t1\t{SKILL}"


def test_the_agent_sweeps_our_change_into_its_own_commit(world, monkeypatch, tmp_path):
    world.commit(SKILL)
    world.opened(*MISLED)
    meddle(monkeypatch, tmp_path / "bin", ["update-ref"], 1, before=AGENT_COMMITS.format(path=world.path))

    text = world.review().tap("Apply").text

    sha = world.git("rev-parse", "HEAD")
    assert "took this change along" in text
    assert "git revert" not in text
    assert (world.findings("applied")[0]["applied"]["sha"], world.git("status", "--porcelain")) == (sha, "")
    assert world.cli("revert", sha).code == 0
    assert world.read(SKILL) == SKILL_TEXT


@pytest.mark.parametrize(("step", "committed"), [("--no-filters", False), ("update-ref", True)])
def test_the_agent_edits_the_file_mid_apply(world, monkeypatch, tmp_path, step, committed):
    world.commit(SKILL)
    world.opened(*MISLED)
    meddle(monkeypatch, tmp_path / "bin", [step], 1, before=f"echo by the agent >> {world.path / SKILL}")

    assert ("Committed" in world.review().tap("Apply").text) == committed
    assert world.read(SKILL).endswith("by the agent\n")
    assert "by the agent" not in world.git("show", f"HEAD:{SKILL}")


def test_a_diff_that_is_no_longer_the_one_shown_is_shown_anew(world):
    world.opened(*MISLED)
    owner = world.review()
    world.write(SKILL, changed := SKILL_TEXT.replace("See what", "Check what"))

    assert "+Check what is due" in owner.tap("Apply").text
    assert world.read(SKILL) == changed
    assert "Committed" in owner.tap("Apply").text


@pytest.mark.parametrize(
    ("file", "diff_hash", "why"),
    [
        ("SOUL.md", "another", "diff-changed"),
        (".gitignore", "", "patch-target-forbidden"),
        ("../x.md", "", "patch-outside-workspace"),
    ],
)
def test_the_engine_checks_for_itself(world, file, diff_hash, why):
    finding, before = world.opened(*MISLED), world.snapshot()

    async def attempt(app):
        await findings.offer(app.db, finding["id"], Patch(file, "", "more\n"))
        caps = {"SOUL.md": None, "../x.md": None}
        await app.engine.apply(await findings.get(app.db, finding["id"]), Approval("", diff_hash, ""), caps, "", None)

    with pytest.raises(Problem, match=why):
        world.within(attempt)
    assert world.snapshot() == before


@pytest.mark.parametrize("where", ["none", "enclosing", "nested"])
def test_the_commit_lands_in_the_files_own_repository(world, where):
    (world.path / ".git").rename(world.home / "unused")
    (world.path / ".gitignore").unlink()
    top = {"none": world.path, "enclosing": world.home, "nested": world.path / "skills"}[where]
    for folder in {"none": [], "enclosing": [top], "nested": [world.path, top]}[where]:
        world.git("init", "-q", str(folder))
    world.opened(*MISLED)
    owner = world.review()

    assert ("create a git repository" in owner.text) == (where == "none")
    assert "Committed" in owner.tap("Apply").text
    assert world.git("-C", str(top), "show", "--format=", "--name-only") == str((world.path / SKILL).relative_to(top))


@pytest.mark.parametrize("name", ["docs/rules.md", "-x žluť *.md", ":!a"])
def test_a_symlinked_file_is_patched_at_its_target_whatever_its_name(world, name):
    world.write(name, AGENTS_TEXT)
    (world.path / name).chmod(0o755)
    (world.path / "AGENTS.md").unlink()
    (world.path / "AGENTS.md").symlink_to(name)
    world.opened(*STALE_EDIT)

    sha = apply(world)

    assert world.git("show", "--format=", "--name-only", "-z", sha) == f"{name}\0"
    assert (world.path / "AGENTS.md").is_symlink()
    assert (world.path / name).stat().st_mode & 0o777 == 0o755
    assert world.git("status", "--porcelain") == ""


@pytest.mark.parametrize("autocrlf", ["false", "input", "true"])
def test_line_ends_survive_apply_and_revert(world, autocrlf):
    world.git("config", "core.autocrlf", autocrlf)
    world.git("config", "core.safecrlf", "true")
    world.write(SKILL, original := SKILL_TEXT.replace("\n", "\r\n"))
    world.opened(*MISLED)

    sha = apply(world)
    assert world.read(SKILL) == original.replace("bin/", "skills/plants/bin/")
    world.cli("revert", sha)
    assert world.read(SKILL) == original


@pytest.mark.parametrize("order", list(itertools.permutations(range(3))))
def test_three_rules_one_under_another_can_be_reverted_in_any_order(world, order):
    shas = []
    for name in ("alpha", "beta", "gamma"):
        world.cli("note", f"Always check {name} first.")
        shas.append((name, apply(world)))
    assert world.read("AGENTS.md").count("## Lessons learned") == 1

    for done, index in enumerate(order, 1):
        assert world.cli("revert", shas[index][1][:7]).code == 0
        left = [name for name, _ in shas if name in world.read("AGENTS.md")]
        assert left == [shas[index][0] for index in sorted(order[done:])]
    assert world.read("AGENTS.md") == AGENTS_TEXT


def test_revert_refuses_what_it_cannot_do_cleanly(world):
    world.opened(*MISLED)
    sha = apply(world)
    world.git("branch", "deadbeef")
    world.write(SKILL, edited := world.read(SKILL).replace("See what", "Ask what"))

    for argument, why in {
        world.git("rev-parse", "HEAD~2"): "not one of reflect's",
        "deadbeef": "not one of reflect's",
        ":/reflect": "not one of reflect's",
        sha: "have changed since",
    }.items():
        result = world.cli("revert", argument)
        assert (result.code, world.read(SKILL)) == (1, edited)
        assert why in result.err


def test_a_revert_leaves_a_heading_that_the_owner_wrote(world):
    world.write(SKILL, original := SKILL_TEXT + "\n## Lessons learned\n\n### Basil\n")
    world.opened(*MISLED)
    sha = apply(world)
    world.write(SKILL, world.read(SKILL) + "Later.\n")
    world.cli("revert", sha)
    assert world.read(SKILL) == original + "Later.\n"


def test_a_fix_that_was_applied_again_is_reverted_by_its_later_commit(world):
    world.opened(*MISLED)
    first = apply(world)
    world.write(SKILL, SKILL_TEXT)
    world.chat(*MISLED)
    world.analyse()
    second = apply(world)
    assert second[:7] in world.cli("revert", first).err


def test_with_no_scratch_space_the_file_is_restored(world, monkeypatch):
    world.commit(SKILL)
    world.opened(*MISLED)
    monkeypatch.setattr("tempfile.tempdir", str(world.home / "absent"))
    assert "cannot be written" in refusal(world)
    assert world.git("status", "--porcelain") == ""


def test_a_workspace_that_moves_mid_apply_is_settled_at_its_new_path(world, monkeypatch, tmp_path):
    world.commit(SKILL)
    world.opened(*MISLED)
    meddle(monkeypatch, tmp_path / "bin", ["update-ref"], 1, before=f"mv {world.path} {world.home}/moved")
    assert "Committed" not in world.review().tap("Apply").text

    world.path = world.home / "moved"
    world.configure(workspace={"path": str(world.path)})

    assert world.findings("open")
    assert world.read(SKILL) == SKILL_TEXT
    apply(world)


def test_a_second_revert_does_nothing(world):
    world.opened(*MISLED)
    sha = apply(world)
    assert world.cli("revert", sha).code == 0
    assert "reverted already" in world.cli("revert", sha).err


LINES = st.lists(st.sampled_from(["", "# Title", "- item", "žluť", "  text", "- item"]), max_size=6)


@settings(max_examples=15)
@given(
    LINES,
    st.sampled_from(["\n", "\r\n"]),
    st.booleans(),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
    st.booleans(),
)
def test_apply_then_revert_is_the_identity(lines, end, final_newline, encoding, exists):
    world = World(Path(tempfile.mkdtemp()))
    original = (end.join(lines) + end * final_newline).encode(encoding) if exists else None
    world.write("AGENTS.md", original) if exists else (world.path / "AGENTS.md").unlink()
    world.chats(2, *STALE_EDIT, ago=HOUR)
    world.analyse()

    sha = apply(world)
    assert "`edit_file`" in patching.load(world.path, "AGENTS.md").text
    assert world.cli("revert", sha).code == 0
    assert patching.load(world.path, "AGENTS.md").data == original
