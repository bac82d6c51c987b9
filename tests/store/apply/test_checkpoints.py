"""A key that stands in the patched file stays there, and enters no commit of reflect's."""

import pytest

from tests.support.meddling import kill_before_the_commit
from tests.support.world import MISLED, SKILL, SKILL_TEXT

KEY = "ghp_" + "aB3dE5gH7jK9" * 3
KEY_LINE = f"GITHUB_TOKEN={KEY}\n"
FIXED = SKILL_TEXT.replace("bin/", "skills/plants/bin/")


def everything_committed(world):
    return world.git("log", "-p", "--all", "--text")


@pytest.mark.parametrize("state", ["dirty", "staged", "ignored"])
def test_a_checkpoint_holds_no_key(world, state):
    world.git("remote", "add", "origin", "https://git.example/me/backup.git")
    if state != "ignored":
        world.commit(SKILL)
    world.write(SKILL, SKILL_TEXT + KEY_LINE)
    if state == "staged":
        world.git("add", "-f", SKILL)
    world.opened(*MISLED)
    owner = world.review()
    assert "stays out of the commit" in owner.text

    assert "git revert" not in owner.tap("Apply").text
    assert world.read(SKILL) == FIXED + KEY_LINE
    assert world.git("show", "--format=", "--numstat") == f"1\t1\t{SKILL}"

    assert "Reverted" in owner.tap("Revert").text
    assert world.read(SKILL) == SKILL_TEXT + KEY_LINE
    assert KEY not in everything_committed(world)


def test_a_key_added_after_the_fix_is_not_committed_by_its_revert(world):
    world.opened(*MISLED)
    owner = world.review().tap("Apply")
    world.write(SKILL, FIXED + KEY_LINE)

    assert "Reverted" in owner.tap("Revert").text
    assert world.read(SKILL) == SKILL_TEXT + KEY_LINE
    assert KEY not in everything_committed(world)


def test_starting_to_track_a_file_does_not_hand_its_key_to_the_agents_next_commit(world):
    world.write(SKILL, SKILL_TEXT + KEY_LINE)
    world.opened(*MISLED)
    assert "skip-worktree" in (owner := world.review()).text
    owner.tap("Apply")

    world.git("commit", "-qam", "dream", "--allow-empty")
    world.git("reset", "-q", "--hard")

    assert KEY not in everything_committed(world)
    assert world.read(SKILL) == FIXED + KEY_LINE


def test_a_fix_in_the_keys_own_line_is_reverted_with_the_key_in_place(world):
    world.write(SKILL, original := SKILL_TEXT.replace("due`.", f"due`. Use {KEY} for it."))
    world.opened(*MISLED)
    owner = world.review().tap("Apply")
    assert world.read(SKILL) == original.replace("bin/", "skills/plants/bin/")

    owner.tap("Revert")

    assert world.read(SKILL) == original
    assert KEY not in everything_committed(world)


def test_a_key_that_the_owner_committed_is_left_alone(world):
    world.write(SKILL, SKILL_TEXT + KEY_LINE)
    world.commit(SKILL)
    world.opened(*MISLED)
    assert "git revert" in world.review().tap("Apply").text
    assert world.git("status", "--porcelain") == ""


@pytest.mark.parametrize("encoding", ["utf-16", "cp1250"])
def test_a_key_is_found_in_any_encoding(world, encoding):
    world.write(SKILL, (SKILL_TEXT + "Žluť\n" + KEY_LINE).replace("\n", "\r\n").encode(encoding))
    world.opened(*MISLED)
    assert "Committed" in world.review().tap("Apply").text

    world.git("checkout-index", "--ignore-skip-worktree-bits", f"--prefix={world.home}/out/", SKILL)
    assert (world.home / "out" / SKILL).read_text(encoding) == FIXED + "Žluť\nGITHUB_TOKEN=[redacted]\n"


@pytest.mark.parametrize("edited", [False, True], ids=["taken back", "finished"])
def test_after_a_kill_the_key_is_still_kept_from_git(world, edited):
    world.write(SKILL, SKILL_TEXT + KEY_LINE)
    world.opened(*MISLED)
    owner = world.review()
    kill_before_the_commit(world, lambda: owner.tap("Apply"))
    if edited:
        world.git("reset", "-q")
        world.write(SKILL, FIXED.replace("See what", "Ask what") + KEY_LINE)

    assert bool(world.findings("applied")) == edited
    assert world.git("ls-files", "-v", SKILL) == (f"S {SKILL}" if edited else "")
    assert KEY_LINE in world.read(SKILL)
