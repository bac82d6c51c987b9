"""Where nanobot keeps its configuration and its chats."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from analysis.logs.agents.files import read_object, read_text, walk
from analysis.logs.workspace import Workspace

DATABASE = "sessions.sqlite3"


def home() -> Path:
    return Path.home() / ".nanobot"


def setting(section: object, *path: str) -> object:
    """A value from config.json, whose keys are camelCase or snake_case."""
    for name in path:
        if not isinstance(section, dict):
            return None
        camel = re.sub(r"_(.)", lambda match: match[1].upper(), name)
        section = section.get(camel, section.get(name))
    return section


def agent_setting(data_folder: Path, name: str) -> object:
    return setting(read_object(data_folder / "config.json"), "agents", "defaults", name)


def find_workspaces() -> Iterator[Path]:
    configured = agent_setting(home(), "workspace")
    path = Path(os.path.expanduser(configured)) if isinstance(configured, str) else home() / "workspace"
    if path.is_dir():
        yield path


def find_chats(workspace: Workspace) -> Iterator[str]:
    """The database and the files. An upgrade leaves the files that it imported, and a downgrade writes them again."""
    if workspace.sessions:
        yield from walk(workspace.sessions, _is_log)
        return
    yield from walk(workspace.path / "sessions", _is_log)
    for folder in _session_folders(workspace):
        yield from walk(folder, _is_log)
    for root in _roots(workspace):
        if workspace.path.resolve() == root / "workspace":  # the oldest layout
            yield from map(str, (root / "sessions").glob("*.jsonl"))


def keeps_database(workspace: Workspace) -> bool:
    """Whether a release from 0.4.0 on has run in this workspace."""
    return any(os.path.basename(path) == DATABASE for path in find_chats(workspace))


def data_folder_of(workspace: Workspace, chat_log: str = "") -> Path:
    """The folder of config.json: the one whose `sessions/<id>/` holds the workspace's chats."""
    for folder in [Path(chat_log).parent] if chat_log else _session_folders(workspace):
        if folder.parent.name == "sessions":
            return folder.parent.parent
    return workspace.path.parent


def workspace_named_in(session_folder: Path) -> str:
    """The workspace's path as nanobot sees it, which in a container is not ours."""
    return _first_line(session_folder / ".workspace")


def _roots(workspace: Workspace) -> list[Path]:
    return list(dict.fromkeys([workspace.path.parent.resolve(), home().resolve()]))


def _session_folders(workspace: Workspace) -> Iterator[Path]:
    identity = _first_line(workspace.path / ".nanobot" / "workspace-id")
    for root in _roots(workspace):
        for folder in (root / "sessions").glob("*/"):
            if folder.name == identity or workspace_named_in(folder) == str(workspace.path.resolve()):
                yield folder


def _is_log(name: str) -> bool:
    return name.endswith((".jsonl", ".jsonl.zst")) or name == DATABASE


def _first_line(path: Path) -> str:
    return read_text(path).partition("\n")[0].strip()
