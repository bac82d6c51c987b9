"""Codex: one append-only rollout per thread. A fork copies its parent's lines with new times."""

import os
from collections.abc import Iterator
from pathlib import Path

from analysis.logs.agents.agent import Agent
from analysis.logs.agents.codex.instructions import home, instructions
from analysis.logs.agents.codex.results import TOOL_ERRORS
from analysis.logs.agents.codex.rollout import read
from analysis.logs.agents.codex.tools import TOOLS
from analysis.logs.agents.files import folders_named_in, walk
from analysis.logs.workspace import Workspace


def find_workspaces() -> Iterator[Path]:
    newest = sorted((home() / "sessions").rglob("*.jsonl"), reverse=True)[:200]
    return folders_named_in(newest, lambda record: record["payload"]["cwd"])


def find_logs(workspace: Workspace) -> Iterator[str]:
    folders = [workspace.sessions] if workspace.sessions else [home() / "sessions", home() / "archived_sessions"]
    for folder in folders:
        for path in walk(folder, _is_log):
            if not (path.endswith(".zst") and os.path.exists(path.removesuffix(".zst"))):
                yield path


def _is_log(name: str) -> bool:
    if name.endswith(".json"):
        return name.startswith("rollout-")
    return name.endswith((".jsonl", ".jsonl.zst")) and name not in ("history.jsonl", "session_index.jsonl")


AGENT = Agent("codex", find_logs, read, instructions, TOOLS, find_workspaces, TOOL_ERRORS)
