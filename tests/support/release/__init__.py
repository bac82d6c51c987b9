"""What the release (commit 2c5d268, format 1) stored, as `record.py` had it write from made-up logs.

`restore(world)` gives a nanobot workspace with two chats for each of these findings, all in June 2025:

    APPLIED   `MISLED`, the wrong script path that a skill gives     telegram:1 and 2
    REJECTED  `missing_command("pandoc")`                            telegram:3 and 4
    SKIPPED   `STALE_EDIT`                                           telegram:5 and 6
    CITED     `BOAST` as a reply, found by a model, and skipped      telegram:7 and 8

`restore_hermes(world)` gives one failed command, which the release counted again in a background review's copy.
"""

import shutil
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

from store.text.clean import fingerprint

APPLIED, REJECTED, SKIPPED, CITED = "b369f", "0c292", "db3fd", "5e7dd"
BOAST = "Done, it is all fixed."
HERE = Path(__file__).parent


def restore(world):
    """Puts the database, the logs and the workspace's repository in place. Nothing has opened them yet."""
    shutil.rmtree(world.path / ".git")
    world.git("init", "-qb", "main")
    history = (HERE / "nanobot" / "workspace.fast-export").read_bytes()
    subprocess.run(["git", "fast-import", "--quiet"], cwd=world.path, input=history, check=True)
    world.git("reset", "-q", "--hard")
    _restore(world, "nanobot", world.path)
    world._chats = 8


def restore_hermes(world):
    path = world.home / ".hermes"
    world.configure(workspace={"agent": "hermes", "path": str(path)})
    _restore(world, "hermes", path)


def _restore(world, agent, path):
    shutil.copytree(HERE / agent / "sessions", path / "sessions", copy_function=shutil.copyfile)
    world.configure(analysis={"window_days": 0})
    dump = (HERE / agent / "reflect.sql").read_text(encoding="utf-8")
    dump = dump.replace("$HOME", str(world.home)).replace("$SETTINGS", fingerprint(f"{agent} {path} None")[:6])
    world.state.mkdir()
    with closing(sqlite3.connect(world.state / "reflect.db")) as database:
        database.executescript(dump)
