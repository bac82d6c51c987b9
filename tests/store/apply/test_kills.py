"""The real process is killed at each step that writes. Then the file, git, the database and the audit log agree."""

import random
import signal
import subprocess
import time

import pytest

from tests.support.meddling import meddle
from tests.support.world import HOUR, MISLED, REFLECT, SKILL, SKILL_TEXT, STALE_EDIT

WRITING = ["--no-filters", "update-index", "commit-tree", "update-ref"]
KILL = "kill -9 $PPID"
# Five such calls make a change, and four more a checkpoint. The last of each moves the branch.
APPLY_STEPS = [(number, False) for number in range(1, 11)] + [(5, True), (10, True)]
REVERT_STEPS = [(number, False) for number in range(1, 7)] + [(6, True)]


def killed(world, monkeypatch, step, *arguments):
    number, afterwards = step
    with monkeypatch.context() as changed:
        when = {"after": KILL} if afterwards else {"before": KILL, "skip": True}
        meddle(changed, world.home / "bin", WRITING, number, **when)
        process = subprocess.run([*REFLECT, *arguments], input="ok\n", text=True, capture_output=True)
    assert process.returncode == -signal.SIGKILL


def assert_agreement(world, *, fixed, verb, recorded):
    [finding] = world.findings()  # a restart
    assert finding["status"] == ("applied" if fixed else "open")
    assert (world.read(SKILL) != SKILL_TEXT) == fixed
    assert ("plants/bin" in world.git("show", f"HEAD:{SKILL}", check=False)) == fixed
    assert world.git("diff", "--name-only") == ""
    assert "plants/bin" not in world.git("diff", "--cached")
    assert sum(f" {verb} " in line for line in world.audit()) == recorded


@pytest.mark.parametrize("step", APPLY_STEPS, ids=str)
def test_killed_during_apply(world, monkeypatch, step):
    world.opened(*MISLED)
    killed(world, monkeypatch, step, "review")
    done = step == APPLY_STEPS[-1]
    assert_agreement(world, fixed=done, verb="APPLIED", recorded=done)


@pytest.mark.parametrize("step", REVERT_STEPS, ids=str)
def test_killed_during_revert(world, monkeypatch, step):
    world.opened(*MISLED)
    world.review().tap("Apply")
    killed(world, monkeypatch, step, "revert", world.git("rev-parse", "HEAD"))
    done = step == REVERT_STEPS[-1]
    assert_agreement(world, fixed=not done, verb="REVERTED", recorded=done)


def test_a_kill_after_the_audit_line_does_not_double_it(world):
    world.opened(*MISLED)
    world.review().tap("Skip")
    lines = world.audit()

    world.within(lambda app: app.db.forget("audit log written up to"))
    world.findings()

    assert world.audit() == lines


@pytest.mark.parametrize("seed", range(3))
def test_killed_at_random_moments_of_an_analysis(world, seed):
    world.chats(150, *MISLED, *STALE_EDIT, ago=HOUR)
    moments = random.Random(seed)
    for _ in range(4):
        with subprocess.Popen([*REFLECT, "analyze"], stdout=subprocess.DEVNULL) as process:
            while process.poll() is None and not (world.state / "reflect.db-shm").exists():
                time.sleep(0.005)
            time.sleep(moments.uniform(0, 0.8))
            process.kill()

    found = world.analyse()

    assert [(finding["occurrences"], finding["sessions"]) for finding in found] == [(150, 150)] * 2
    assert sorted(name for push in world.pushes() for name in push.findings) == sorted(f["id"] for f in found)
