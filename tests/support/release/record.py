"""Writes the fixtures beside it. Run it with the release's Python, from a checkout of commit 2c5d268:

PYTHONPATH=. .venv/bin/python path/to/record.py
"""

# ruff: noqa: E402
import json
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

from tests.support.formats.story import function_call, iso
from tests.support.model import ModelServer
from tests.support.world import CLEAN_EDIT, DAY, HOUR, MISLED, STALE_EDIT, World, missing_command

HERE = Path(__file__).parent
BOAST = "Done, it is all fixed."


def answer(messages):
    """The model cites every boast, and keeps each draft."""
    data = messages[-1]["content"]
    if "<log>" in data:
        cited = [{"id": name, "quote": BOAST} for name in re.findall(rf"(e\d+) agent: {BOAST}", data)]
        claim = {"pattern": "false-done", "title": "Says done when it is not", "diagnosis": "It does not check."}
        return {"findings": [claim | {"evidence": cited}] if cited else []}
    if "<new>" in data:
        return {"matches": [{"new": line[:5], "same_as": None} for line in data.split("<new>\n")[1].split("\n")]}
    rule = {"file": "AGENTS.md", "old_text": "", "new_text": "Say that a task is done only after checking it."}
    return {"verdict": "mistake", "diagnosis": "It only guesses.", "patch": None if "<draft>" in data else rule}


def nanobot(world):
    world.commit("AGENTS.md", "skills")
    for calls in (MISLED, missing_command("pandoc"), STALE_EDIT):
        world.chats(2, *calls, ago=HOUR)
    world.chats(2, *CLEAN_EDIT, reply=BOAST, ago=HOUR)
    with ModelServer(answer) as server:
        world.configure(model={"base_url": server.url, "name": "local", "context_tokens": 8192})
        findings = world.analyse()
    del world.table["model"]
    world.configure()
    owner = world.review()
    for finding in findings:
        if "water.sh" in finding["pattern"]:
            owner.tap("Apply")
        elif "pandoc" in finding["pattern"]:
            owner.tap("Reject").tap("Not worth a rule")
        else:
            owner.tap("Skip")
    history = subprocess.run(["git", "fast-export", "main"], cwd=world.path, capture_output=True, check=True).stdout
    save(world, "nanobot", world.path)
    (HERE / "nanobot" / "workspace.fast-export").write_bytes(history)


def hermes(world):
    path = world.home / ".hermes"
    (path / "sessions").mkdir(parents=True)
    world.configure(workspace={"agent": "hermes", "path": str(path)})
    result = json.dumps({"output": "sh: 1: pandoc: not found", "exit_code": 127, "error": None})
    chat = [
        {"role": "user", "content": "Make a PDF of my notes"},
        {
            "role": "assistant",
            "content": "",
            "tool_calls": [function_call("call_4hT9xq2Lm", "terminal", command="pandoc a.md")],
        },
        {"role": "tool", "tool_call_id": "call_4hT9xq2Lm", "content": result},
        {"role": "assistant", "content": "I could not."},
    ]
    review = [
        {"role": "user", "content": "Review the conversation above and consider saving to memory if appropriate."},
        {"role": "assistant", "content": "Nothing to save."},
    ]
    for name, at, messages in (
        ("20250614_150640_aaaaaa", START - DAY, chat),
        ("20250614_151140_bbbbbb", START - DAY + 300, chat + review),
    ):
        snapshot = {"session_id": name, "platform": "cli", "session_start": iso(at), "last_updated": iso(at + 60)}
        (path / "sessions" / f"session_{name}.json").write_text(json.dumps(snapshot | {"messages": messages}) + "\n")
    world.analyse()
    save(world, "hermes", path)


def save(world, agent, path):
    shutil.rmtree(HERE / agent, ignore_errors=True)
    shutil.copytree(path / "sessions", HERE / agent / "sessions")
    with closing(sqlite3.connect(world.state / "reflect.db")) as database:
        dump = "\n".join([*database.iterdump(), "PRAGMA user_version = 1;\n"])
        [settings] = database.execute("SELECT substr(signature, 1, 6) FROM logs").fetchone()
    dump = re.sub(r"X'([0-9A-F]+)'", lambda blob: f"CAST('{bytes.fromhex(blob[1]).decode()}' AS BLOB)", dump)
    dump = dump.replace(str(world.home), "$HOME").replace(f"'{settings} ", "'$SETTINGS ")
    (HERE / agent / "reflect.sql").write_text(dump, encoding="utf-8")
    for finding in world.findings():
        print(agent, *(finding[name] for name in ("id", "status", "pattern", "occurrences", "sessions")))


if __name__ == "__main__":
    os.environ["GIT_AUTHOR_DATE"] = os.environ["GIT_COMMITTER_DATE"] = iso(START - DAY)
    for story in (nanobot, hermes):
        with tempfile.TemporaryDirectory() as home:
            os.environ["HOME"] = home
            story(World(Path(home)))
