"""Claude Code: one append-only transcript per session or subagent, a line per content block."""

import os
import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from analysis.agents.agent import Agent, Instruction, Loaded, existing, skills
from analysis.agents.claude_code.results import TOOL_ERRORS
from analysis.agents.claude_code.transcript import read
from analysis.agents.files import folders_named_in, home_folder, read_text, walk
from analysis.workspace import Workspace
from store.event import Role

TOOLS = {
    "Bash": Role.SHELL,
    "PowerShell": Role.SHELL,
    "Read": Role.READ,
    "Edit": Role.EDIT,
    "MultiEdit": Role.EDIT,
    "Write": Role.EDIT,
    "NotebookEdit": Role.EDIT,
    "Grep": Role.SEARCH,
    "Glob": Role.SEARCH,
    "TaskOutput": Role.POLL,
    "BashOutput": Role.POLL,
    "TaskList": Role.POLL,
    "Skill": Role.SKILL,
}

_IMPORT = re.compile(r"(?<!\S)@([\w./-]+)")
_FOLDER_NAME_LENGTH = 200


def find_workspaces() -> Iterator[Path]:
    logs = (log for folder in _projects() for log in islice(folder.glob("*.jsonl"), 3))
    return folders_named_in(logs, lambda record: record.get("cwd"))


def find_logs(workspace: Workspace) -> Iterator[str]:
    if workspace.sessions:
        yield from walk(workspace.sessions, _is_log)
        return
    # A folder's name only narrows the search; the records' `cwd` decides.
    names = {
        re.sub(r"[^A-Za-z0-9]", "-", str(path))[:_FOLDER_NAME_LENGTH]
        for path in (workspace.path, workspace.path.resolve())
    } | {os.environ.get("CLAUDE_CODE_PROJECT_DIR_NAME", "")}
    for folder in _projects():
        if any(name and folder.name.startswith(name) for name in names):
            yield from walk(folder, _is_log)


def instructions(workspace: Workspace) -> Iterator[Instruction]:
    own = existing(workspace, "CLAUDE.md", ".claude/CLAUDE.md")
    # Newer versions load AGENTS.md only while there is no CLAUDE.md, so creating one would shadow it.
    for file in own or existing(workspace, "AGENTS.md") or ["CLAUDE.md"]:
        yield Instruction(file, takes_rules=True)
        for imported in _IMPORT.findall(read_text(workspace.path / file)):
            path = os.path.normpath(Path(file).parent / imported.rstrip("."))
            if (workspace.path / path).is_file():
                yield Instruction(path)
    for file in existing(workspace, "CLAUDE.local.md"):
        yield Instruction(file, takes_rules=True)
    for file in existing(workspace, ".claude/rules/**/*.md"):
        front_matter = read_text(workspace.path / file).partition("\n---")[0]
        scoped = front_matter.startswith("---") and "\npaths:" in front_matter
        yield Instruction(file, Loaded.SOMETIMES if scoped else Loaded.ALWAYS)
    for file in existing(workspace, "*/CLAUDE.md", "*/*/CLAUDE.md"):
        yield Instruction(file, Loaded.SOMETIMES)
    yield from skills(workspace, ".claude/skills")


def _projects() -> list[Path]:
    return sorted((home_folder("CLAUDE_CONFIG_DIR", "~/.claude") / "projects").glob("*/"))


def _is_log(name: str) -> bool:
    return name.endswith((".jsonl", ".jsonl.zst")) and ".superseded-" not in name


AGENT = Agent("claude-code", find_logs, read, instructions, TOOLS, find_workspaces, TOOL_ERRORS)
