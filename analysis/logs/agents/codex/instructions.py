"""The files that Codex loads, and how much of them."""

import os
import tomllib
from collections.abc import Iterator
from pathlib import Path

from analysis.logs.agents.agent import Instruction, Loaded, existing, skills
from analysis.logs.agents.files import Record, home_folder, read_text
from analysis.logs.agents.values import object_at, texts_in
from analysis.logs.workspace import Workspace

_DEFAULT_CAP = 32 * 1024


def home() -> Path:
    return home_folder("CODEX_HOME", "~/.codex")


def instructions(workspace: Workspace) -> Iterator[Instruction]:
    settings = _settings_in(home())
    folders = _from_project_root(workspace.path.resolve(), texts_in(settings.get("project_root_markers", [".git"])))
    for folder in folders:
        if _is_trusted(settings, folder, folders[0]):
            settings |= _settings_in(folder / ".codex") | {"projects": settings["projects"]}
    names = ["AGENTS.override.md", "AGENTS.md", *texts_in(settings.get("project_doc_fallback_filenames"))]
    cap = settings.get("project_doc_max_bytes")
    if not isinstance(cap, int):
        cap = _DEFAULT_CAP
    for folder in folders[:-1]:  # one cap is shared by all, and the files nearer the root come first
        cap -= len(read_text(folder / _first_present(folder, names)).encode())
    yield Instruction(_first_present(workspace.path, names), takes_rules=True, cap=max(cap, 0))
    for file in existing(workspace, "*/AGENTS.md", "*/*/AGENTS.md"):
        yield Instruction(file, Loaded.SOMETIMES)
    yield from skills(workspace, ".agents/skills", ".codex/skills")


def _from_project_root(folder: Path, markers: list[str]) -> list[Path]:
    """The folders from the project's root down to this one."""
    folders: list[Path] = []
    for candidate in (folder, *folder.parents):
        folders.insert(0, candidate)
        if any(os.path.exists(candidate / marker) for marker in markers):
            return folders
    return [folder]


def _is_trusted(settings: Record, folder: Path, root: Path) -> bool:
    entry = object_at(settings, "projects", str(folder)) or object_at(settings, "projects", str(root))
    return entry.get("trust_level") == "trusted"


def _first_present(folder: Path, names: list[str]) -> str:
    return next((name for name in names if os.path.isfile(folder / name)), "AGENTS.md")


def _settings_in(folder: Path) -> Record:
    try:
        return tomllib.loads(read_text(folder / "config.toml"))
    except ValueError:
        return {}
