"""The real process is killed. Then the file, git, the database and the audit log agree."""

import random
import signal
import subprocess
import time

import pytest

from tests.support.meddling import meddle
from tests.support.world import HOUR, MISLED, REFLECT, SKILL, SKILL_TEXT, STALE_EDIT

KILL = "kill -9 $PPID"


def killed(world, monkeypatch, committed, *arguments):
    """Just before or just after the branch moves. `test_every_step.py` has all the other moments."""
    with monkeypatch.context() as changed:
        when = {"after": KILL} if committed else {"before": KILL, "skip": True}
        meddle(changed, world.home / "bin", ["update-ref"], 1, **when)
        process = subprocess.run([*REFLECT, *arguments], input="ok\n", text=True, capture_output=True)
    assert process.returncode == -signal.SIGKILL


def assert_agreement(world, *, fixed, verb, recorded):
    [finding] = world.findings()  # a restart
    assert finding["status"] == ("applied" if fixed else "open")
    assert (world.read(SKILL) != SKILL_TEXT) == fixed
    assert ("plants/bin" in world.git("show", f"HEAD:{SKILL}", check=False)) == fixed
    assert world.git("status", "--porcelain") == ""
    assert sum(f" {verb} " in line for line in world.audit()) == recorded


@pytest.mark.parametrize("committed", [False, True])
def test_killed_during_apply(world, monkeypatch, committed):
    world.opened(*MISLED)
    killed(world, monkeypatch, committed, "review")
    assert_agreement(world, fixed=committed, verb="APPLIED", recorded=committed)


@pytest.mark.parametrize("committed", [False, True])
def test_killed_during_revert(world, monkeypatch, committed):
    world.opened(*MISLED)
    world.review().tap("Apply")
    killed(world, monkeypatch, committed, "revert", world.git("rev-parse", "HEAD"))
    assert_agreement(world, fixed=not committed, verb="REVERTED", recorded=committed)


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
