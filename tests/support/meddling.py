"""Ways to step in between reflect's calls of the real git."""

import asyncio
import os
import shutil
from contextlib import contextmanager
from unittest import mock

_SCRIPT = """#!/bin/sh
git={git}
case " $* " in {steps})
    echo >> {folder}/steps
    if [ "$(wc -l < {folder}/steps)" -eq {number} ]; then
        ( unset GIT_INDEX_FILE GIT_AUTHOR_NAME; {before} )
        [ -n "{skip}" ] && exit 1
        $git "$@"; status=$?
        ( unset GIT_INDEX_FILE GIT_AUTHOR_NAME; {after} )
        exit $status
    fi
esac
exec $git "$@"
"""


def meddle(monkeypatch, folder, steps, number, *, before=":", after=":", skip=False):
    """Run a line of shell at the `number`th git call that has one of the words in `steps`. `$git` is the real one."""
    folder.mkdir()
    patterns = "|".join(f'*" {step} "*' for step in steps)
    fields = {"steps": patterns, "number": number, "before": before, "after": after, "skip": "yes" if skip else ""}
    (folder / "git").write_text(_SCRIPT.format(git=shutil.which("git"), folder=folder, **fields))
    (folder / "git").chmod(0o755)
    monkeypatch.setenv("PATH", f"{folder}{os.pathsep}{os.environ['PATH']}")


@contextmanager
def before_each_git_call(step):
    """Call `step(words)` with the arguments of each git that this process is about to start."""
    start = asyncio.create_subprocess_exec

    async def stepping_in(*words, **options):
        step(words)
        return await start(*words, **options)

    with mock.patch("asyncio.create_subprocess_exec", stepping_in):
        yield


class Saved:
    """The workspace and the state as they are on disk now, which is all that a kill would leave."""

    def __init__(self, world):
        self._folders = (world.path, world.state)
        self._files = self._read()

    def restore(self):
        now = self._read()
        for path in now.keys() - self._files.keys():
            path.unlink()
        for path, data in self._files.items():
            if now.get(path) != data:
                path.parent.mkdir(parents=True, exist_ok=True)
                path.unlink(missing_ok=True)
                path.write_bytes(data)

    def _read(self):
        # Closing SQLite's shared memory would release this process's locks on it, and it is rebuilt anyway.
        paths = [path for folder in self._folders for path in folder.rglob("*") if not path.name.endswith("-shm")]
        return {path: path.read_bytes() for path in paths if path.is_file()}


def kill_before_the_commit(world, step):
    moments = []
    with before_each_git_call(lambda words: "update-ref" in words and moments.append(Saved(world))):
        step()
    moments[0].restore()
