"""A `git` on the path that runs a line of shell at a chosen step, and is otherwise the real one."""

import os
import shutil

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
    """At the `number`th git call that has one of the words in `steps`. `$git` is the real one."""
    folder.mkdir()
    patterns = "|".join(f'*" {step} "*' for step in steps)
    fields = {"steps": patterns, "number": number, "before": before, "after": after, "skip": "yes" if skip else ""}
    (folder / "git").write_text(_SCRIPT.format(git=shutil.which("git"), folder=folder, **fields))
    (folder / "git").chmod(0o755)
    monkeypatch.setenv("PATH", f"{folder}{os.pathsep}{os.environ['PATH']}")
