"""Hermes' own folders, and which of the work recorded in them belongs to a workspace."""

import os
import re
from pathlib import Path

from analysis.agents.files import home_folder, read_text
from analysis.workspace import Workspace

_TERMINAL_SETTINGS = re.compile(r"^terminal:.*((?:\n(?:[ \t#].*)?)*+)", re.MULTILINE)
_FOLDER_SETTING = re.compile(r"^ ++cwd:([^#\n]*)", re.MULTILINE)


def homes() -> list[Path]:
    """The default home, then each profile's."""
    local = os.environ.get("LOCALAPPDATA") if os.name == "nt" else None
    home = home_folder("HERMES_HOME", f"{local}/hermes" if local else "~/.hermes")
    return [home, *sorted(home.glob("profiles/*/"))]


def is_home(folder: Path) -> bool:
    if folder.resolve() in (home.resolve() for home in homes()):
        return True
    signs = ("state.db", "SOUL.md", "cron/jobs.json", "config.yaml")
    # A project may well hold any one of these.
    return folder.name == ".hermes" or sum((folder / sign).exists() for sign in signs) >= 2


def gateway_folder(home: Path) -> Path:
    """Where chats work, since their sessions record no folder: `terminal.cwd`, or the user's home."""
    section = _TERMINAL_SETTINGS.search(read_text(home / "config.yaml"))
    setting = _FOLDER_SETTING.search(section[1]) if section else None
    folder = Path(os.path.expanduser(setting[1].strip().strip("'\""))) if setting else Path()
    return folder if folder.is_absolute() else Path.home()


class Scope:
    """Tells whether work that a home recorded is the workspace's."""

    def __init__(self, workspace: Workspace, home: Path) -> None:
        self._workspace = workspace
        self._everything = workspace.sessions is not None or home == workspace.path
        self._default = str(gateway_folder(home))

    def holds(self, folder: object) -> bool:
        return self._everything or self._workspace.holds(str(folder or self._default))
