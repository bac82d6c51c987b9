"""Writes the fixture `nanobot-3`. Run it with the release's Python, from a checkout of commit bcc8339:

PYTHONPATH=. .venv/bin/python path/to/record_format_3.py
"""

# ruff: noqa: E402
import os
import re
import shutil
import sqlite3
import subprocess
import tempfile
import time
from contextlib import closing
from pathlib import Path

START = 1_750_000_000
# The clock is set back before the release is imported, which keeps references to it.
_now, _shift = time.time, time.time() - START
time.time = lambda: _now() - _shift

from tests.support.formats.story import iso
from tests.support.world import HOUR, MISLED, STALE_EDIT, Call, World, failing, missing_command, sh

FOLDER = Path(__file__).parent / "nanobot-3"
ECHOED, TYPED, ANSWERED = "4be0c19a77d35f02e8a6b1c9d4073f5e", "foxgloves", "kolotoc4471"


def story(world):
    world.commit("AGENTS.md", "skills")
    for calls in (MISLED, missing_command("pandoc"), STALE_EDIT, missing_command("pip")):
        world.chats(2, *calls, ago=HOUR)
    world.chats(3, sh(f"wx --api-key {ECHOED} now", f"Error: {ECHOED} was turned down", 1), ago=HOUR)
    typing = failing("browser_type", f"could not type {TYPED}: element is hidden", ref="e5", text=TYPED)
    world.chats(3, typing, Call("browser_snapshot", {}), ago=HOUR)
    key = world.chat(reply="What is the password?", ago=HOUR)
    world.chat(key=key, prompt=ANSWERED, ago=HOUR - 60)
    findings = world.analyse()
    owner = world.review()
    for finding in findings:
        if "water.sh" in finding["pattern"]:
            owner.tap("Apply")
        elif "pandoc" in finding["pattern"]:
            owner.tap("Reject").tap("Not worth a rule")
        elif "pip" in finding["pattern"]:
            owner.tap("Edit").type("- Say `pip3`, never `pip`.").tap("Skip")
        else:
            owner.tap("Skip")


def save(world):
    shutil.rmtree(FOLDER, ignore_errors=True)
    shutil.copytree(world.path / "sessions", FOLDER / "sessions")
    history = subprocess.run(["git", "fast-export", "main"], cwd=world.path, capture_output=True, check=True).stdout
    (FOLDER / "workspace.fast-export").write_bytes(history)
    [report] = (world.state / "results").glob("*.md")
    (FOLDER / "report.md").write_text(report.read_text().replace(str(world.home), "$HOME"), encoding="utf-8")
    with closing(sqlite3.connect(world.state / "reflect.db")) as database:
        dump = "\n".join([*database.iterdump(), "PRAGMA user_version = 3;\n"])
        [settings] = database.execute("SELECT substr(signature, 1, 6) FROM logs").fetchone()
    dump = re.sub(r"X'([0-9A-F]+)'", lambda blob: f"CAST('{bytes.fromhex(blob[1]).decode()}' AS BLOB)", dump)
    dump = dump.replace(str(world.home), "$HOME").replace(f"'{settings} ", "'$SETTINGS ")
    (FOLDER / "reflect.sql").write_text(dump, encoding="utf-8")
    for finding in world.findings():
        print(*(finding[name] for name in ("id", "status", "pattern", "occurrences", "sessions")))


if __name__ == "__main__":
    os.environ["GIT_AUTHOR_DATE"] = os.environ["GIT_COMMITTER_DATE"] = iso(START - 24 * HOUR)
    with tempfile.TemporaryDirectory() as home:
        os.environ["HOME"] = home
        world = World(Path(home))
        story(world)
        save(world)
