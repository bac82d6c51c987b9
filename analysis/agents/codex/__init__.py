"""Codex: one append-only rollout per thread. A fork copies its parent's lines with new times."""

import os
import tomllib
from collections.abc import Iterator
from pathlib import Path

from analysis.agents.agent import Agent, Instruction, Loaded, existing, skills
from analysis.agents.codex.results import TOOL_ERRORS
from analysis.agents.codex.rollout import read
from analysis.agents.codex.tools import TOOLS
from analysis.agents.files import Record, folders_named_in, home_folder, read_text, walk
from analysis.workspace import Workspace

_DEFAULT_CAP = 32 * 1024


def find_workspaces() -> Iterator[Path]:
    newest = sorted((_home() / "sessions").rglob("*.jsonl"), reverse=True)[:200]
    return folders_named_in(newest, lambda record: record["payload"]["cwd"])


def find_logs(workspace: Workspace) -> Iterator[str]:
    folders = [workspace.sessions] if workspace.sessions else [_home() / "sessions", _home() / "archived_sessions"]
    for folder in folders:
        for path in walk(folder, _is_log):
            if not (path.endswith(".zst") and os.path.exists(path.removesuffix(".zst"))):
                yield path


def instructions(workspace: Workspace) -> Iterator[Instruction]:
    settings = _settings()
    fallbacks = [str(name) for name in settings.get("project_doc_fallback_filenames", ())]
    first = [*existing(workspace, "AGENTS.override.md", "AGENTS.md", *fallbacks), "AGENTS.md"][0]
    yield Instruction(first, takes_rules=True, cap=int(settings.get("project_doc_max_bytes", _DEFAULT_CAP)))
    for file in existing(workspace, "*/AGENTS.md", "*/*/AGENTS.md"):
        yield Instruction(file, Loaded.SOMETIMES)
    yield from skills(workspace, ".agents/skills", ".codex/skills")


def _home() -> Path:
    return home_folder("CODEX_HOME", "~/.codex")


def _settings() -> Record:
    try:
        return tomllib.loads(read_text(_home() / "config.toml"))
    except ValueError:
        return {}


def _is_log(name: str) -> bool:
    if name.endswith(".json"):
        return name.startswith("rollout-")
    return name.endswith((".jsonl", ".jsonl.zst")) and name not in ("history.jsonl", "session_index.jsonl")


AGENT = Agent("codex", find_logs, read, instructions, TOOLS, find_workspaces, TOOL_ERRORS)
