"""Claude Code: one append-only transcript per session or subagent, a line per content block."""

import os
import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from analysis.logs.agents.agent import Agent
from analysis.logs.agents.claude_code.instructions import instructions
from analysis.logs.agents.claude_code.results import TOOL_ERRORS
from analysis.logs.agents.claude_code.transcript import read
from analysis.logs.agents.files import folders_named_in, home_folder, walk
from analysis.logs.workspace import Workspace
from store.records.event import Role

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


def _projects() -> list[Path]:
    return sorted((home_folder("CLAUDE_CONFIG_DIR", "~/.claude") / "projects").glob("*/"))


def _is_log(name: str) -> bool:
    return name.endswith((".jsonl", ".jsonl.zst")) and ".superseded-" not in name


AGENT = Agent(
    "claude-code",
    find_logs,
    read,
    instructions,
    TOOLS,
    find_workspaces,
    TOOL_ERRORS,
    own_tools=("AskUserQuestion", "EnterWorktree", "ExitWorktree", "SendMessage", "TeamCreate", "TeamDelete"),
    shell_keeps_folder=True,
    logs_folder=True,
)
