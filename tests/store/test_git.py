import os

import pytest

from store.files import git
from store.text.problem import Problem

SLOW_GIT = """#!/bin/sh
trap 'sleep 0.2; rm index.lock; exit 1' TERM
touch index.lock
while :; do sleep 0.05; done
"""


async def test_a_git_that_is_too_slow_gets_to_remove_its_lock(home, monkeypatch):
    (home / "git").write_text(SLOW_GIT)
    (home / "git").chmod(0o755)
    monkeypatch.setenv("PATH", f"{home}:{os.environ['PATH']}")
    monkeypatch.setattr(git, "_TIMEOUT_SECONDS", 0.5)

    with pytest.raises(Problem, match="git-slow"):
        await git.git(home, "status")

    assert not (home / "index.lock").exists()
