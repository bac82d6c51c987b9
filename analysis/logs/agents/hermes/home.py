"""Hermes' own folders, and which of the work recorded in them belongs to a workspace."""

import os
import re
from pathlib import Path

from analysis.logs.agents.files import home_folder, read_text
from analysis.logs.workspace import Workspace

_LEAST_CHARACTERS, _MOST_CHARACTERS = 20_000, 500_000  # of an instruction file
_CHARACTERS_PER_CONTEXT_TOKEN = 0.24


def homes() -> list[Path]:
    """The default home, then each profile's."""
    home = home_folder("HERMES_HOME", "~/.hermes")
    return [home, *sorted(home.glob("profiles/*/"))]


def is_home(folder: Path) -> bool:
    if folder.resolve() in (home.resolve() for home in homes()):
        return True
    signs = ("state.db", "SOUL.md", "cron/jobs.json", "config.yaml")
    # A project may well hold any one of these.
    return folder.name == ".hermes" or sum((folder / sign).exists() for sign in signs) >= 2


def gateway_folder(home: Path) -> Path:
    """Where chats work, since their sessions record no folder: `terminal.cwd`, or the user's home."""
    folder = Path(os.path.expanduser(_setting(home, "terminal", "cwd")))
    return folder if folder.is_absolute() else Path.home()


def context_file_characters(home: Path) -> int:
    """Past how many characters an instruction file is cut: as configured, or in step with the model's context."""
    if configured := _number(_setting(home, "context_file_max_chars")):
        return configured
    tokens = _number(_setting(home, "model", "context_length")) or _remembered_context(home)
    return max(_LEAST_CHARACTERS, min(int(tokens * _CHARACTERS_PER_CONTEXT_TOKEN), _MOST_CHARACTERS))


def _remembered_context(home: Path) -> int:
    """The model's context in tokens, where Hermes has had to find it out. Entries read `model@url: tokens`."""
    model = _setting(home, "model", "default") or _setting(home, "model")
    entries = re.findall(rf"(?m)^ +{re.escape(model)}@\S*: (\d+)$", read_text(home / "context_length_cache.yaml"))
    return min(map(_number, entries), default=0)


def _setting(home: Path, *path: str) -> str:
    """A plain value from config.yaml, or nothing."""
    block, value = read_text(home / "config.yaml"), ""
    for name in path:
        indentation = re.search(r"(?m)^( *)[^\s#]", block)
        entry = indentation and re.search(rf"(?m)^{indentation[1]}{name}:([^#\n]*).*((?:\n(?:[ \t#].*)?)*+)", block)
        if not entry:
            return ""
        value, block = entry.groups()
    return value.strip().strip("'\"")


def _number(text: str) -> int:
    digits = text.replace("_", "")
    return int(digits) if re.fullmatch(r"[0-9]{1,12}", digits) else 0


class Scope:
    """Tells whether work that a home recorded is the workspace's."""

    def __init__(self, workspace: Workspace, home: Path) -> None:
        self._workspace = workspace
        self._everything = workspace.sessions is not None or home == workspace.path
        self._default = str(gateway_folder(home))

    def holds(self, folder: object) -> bool:
        return self._everything or self._workspace.holds(str(folder or self._default))
