"""A stand-in for the `claude` program, and a PATH on which no other can be found."""

import json
import os
import sys
from functools import cache
from pathlib import Path

# A step of the script is a record to print, a pause in seconds, or ["stderr" or "exit", value].
_PROGRAM = """\
import json, os, sys, time

folder, arguments = os.path.dirname(os.path.realpath(__file__)), sys.argv[1:]
run = {
    "arguments": arguments,
    "system": open(arguments[arguments.index("--system-prompt-file") + 1], encoding="utf-8").read(),
    "prompt": sys.stdin.buffer.read().decode(),
    "environment": dict(os.environ),
    "folder": os.getcwd(),
    "files": os.listdir(),
    "pid": os.getpid(),
}
with open(folder + "/runs.jsonl", "a") as runs:
    runs.write(json.dumps(run) + "\\n")
for step in json.load(open(folder + "/script.json")):
    if isinstance(step, dict):
        print(json.dumps(step), flush=True)
    elif not isinstance(step, list):
        time.sleep(step)
    elif step[0] == "stderr":
        print(step[1], file=sys.stderr)
    else:
        sys.exit(step[1])
"""

USAGE = {"input_tokens": 100, "cache_read_input_tokens": 20, "cache_creation_input_tokens": 3, "output_tokens": 5}


def started(**fields):
    return {"type": "system", "subtype": "init", "tools": [], "mcp_servers": [], **fields}


def event(kind, **fields):
    return {"type": "stream_event", "event": {"type": kind, **fields}}


def wrote(**delta):
    return event("content_block_delta", delta=delta)


def result(text, **fields):
    usual = {"subtype": "success", "is_error": False, "num_turns": 1, "usage": USAGE}
    return {"type": "result", "result": text, **usual, **fields}


def answering(text):
    return [{"type": "system", "subtype": "status"}, started(), wrote(text=text), result(text)]


def failing(text, error, status, **fields):
    ended = result(text, is_error=True, api_error_status=status, usage={}, **fields)
    return [started(), {"type": "assistant", "error": error}, ended, ["exit", 1]]


class ClaudeCode:
    """Installs itself in `folder`. Every run plays the same script."""

    def __init__(self, folder):
        folder.mkdir(parents=True, exist_ok=True)
        self.path = folder / "claude"
        self.path.write_text(f"#!{sys.executable} -IS\n{_PROGRAM}")
        self.path.chmod(0o755)
        self.path.with_name("runs.jsonl").touch()
        self.play(*answering("OK"))

    def play(self, *steps):
        self.path.with_name("script.json").write_text(json.dumps(steps))

    @property
    def runs(self):
        return [json.loads(line) for line in self.path.with_name("runs.jsonl").read_text().splitlines()]


@cache
def path_without_claude(path, scratch):
    """Replace each folder of a PATH that holds a `claude` by links to its other programs, kept under `scratch`."""
    folders = []
    for folder in dict.fromkeys(map(Path, path.split(os.pathsep))):
        if os.path.lexists(folder / "claude"):
            links = scratch / f"path-{abs(hash((path, folder)))}"
            links.mkdir()
            for program in folder.iterdir():
                if program.name != "claude":
                    (links / program.name).symlink_to(program)
            folder = links
        folders.append(str(folder))
    return os.pathsep.join(folders)


def hide_the_real_one(monkeypatch, tmp_path_factory):
    """Keep a developer's own Claude Code, and its key, out of a test's reach."""
    monkeypatch.setenv("PATH", path_without_claude(os.environ["PATH"], tmp_path_factory.getbasetemp()))
    for name in [name for name in os.environ if name.startswith("ANTHROPIC_")]:
        monkeypatch.delenv(name)
