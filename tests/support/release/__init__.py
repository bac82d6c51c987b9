"""What the releases stored from made-up logs: format 1 (commit 2c5d268) and format 3 (commit bcc8339).

`restore(world)` gives a nanobot workspace with two chats for each of these findings, all in June 2025:

    APPLIED   `MISLED`, the wrong script path that a skill gives     telegram:1 and 2
    REJECTED  `missing_command("pandoc")`                            telegram:3 and 4
    SKIPPED   `STALE_EDIT`                                           telegram:5 and 6
    CITED     `BOAST` as a reply, found by a model, and skipped      telegram:7 and 8

`restore_hermes(world)` gives one failed command, which the release counted again in a background review's copy.

`restore_format_3(world)` gives APPLIED, REJECTED and SKIPPED too, with a report and a backup, and these open findings:

    EDITED    `missing_command("pip")`, with the owner's own wording
    ECHOING   a command whose error repeats its key, `ECHOED`
    TYPING    a browser's tool that fails to type `TYPED`

In one more chat the owner answers a question with `ANSWERED`. The release stored all three in clear.
"""

import shutil
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

from store.text.clean import fingerprint

APPLIED, REJECTED, SKIPPED, CITED = "b369f", "0c292", "db3fd", "5e7dd"
EDITED, ECHOING, TYPING = "75a5d", "b6f71", "fb79b"
ECHOED, TYPED, ANSWERED = "4be0c19a77d35f02e8a6b1c9d4073f5e", "foxgloves", "kolotoc4471"
BOAST = "Done, it is all fixed."
HERE = Path(__file__).parent


def restore(world, fixture="nanobot"):
    """Puts the database, the logs and the workspace's repository in place. Nothing has opened them yet."""
    shutil.rmtree(world.path / ".git")
    world.git("init", "-qb", "main")
    history = (HERE / fixture / "workspace.fast-export").read_bytes()
    subprocess.run(["git", "fast-import", "--quiet"], cwd=world.path, input=history, check=True)
    world.git("reset", "-q", "--hard")
    _restore(world, "nanobot", world.path, fixture)
    world._chats = len(list((world.path / "sessions").iterdir()))


def restore_format_3(world):
    restore(world, "nanobot-3")
    for folder in ("results", "backups"):
        (world.state / folder).mkdir()
    shutil.copyfile(HERE / "nanobot-3" / "report.md", world.state / "results" / "2025-06-15_reflect.md")
    shutil.copyfile(world.state / "reflect.db", world.state / "backups" / "reflect-2025-06-15.db")


def restore_hermes(world):
    path = world.home / ".hermes"
    world.configure(workspace={"agent": "hermes", "path": str(path)})
    _restore(world, "hermes", path, "hermes")


def _restore(world, agent, path, fixture):
    shutil.copytree(HERE / fixture / "sessions", path / "sessions", copy_function=shutil.copyfile)
    world.configure(analysis={"window_days": 0})
    dump = (HERE / fixture / "reflect.sql").read_text(encoding="utf-8")
    dump = dump.replace("$HOME", str(world.home)).replace("$SETTINGS", fingerprint(f"{agent} {path} None")[:6])
    world.state.mkdir()
    with closing(sqlite3.connect(world.state / "reflect.db")) as database:
        database.executescript(dump)
