"""Hermes' own folders, and which of the work recorded in them belongs to a workspace."""

import os
import re
from pathlib import Path

from analysis.logs.agents.files import Record, home_folder, read_text
from analysis.logs.agents.values import object_at, text_of, yaml_object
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
    folder = Path(os.path.expanduser(text_of(object_at(_settings(home), "terminal").get("cwd"))))
    return folder if folder.is_absolute() else Path.home()


def context_file_characters(home: Path) -> int:
    """Past how many characters an instruction file is cut: as configured, or in step with the model's context."""
    settings = _settings(home)
    if configured := _number(settings.get("context_file_max_chars")):
        return configured
    model = object_at(settings, "model") or {"default": settings.get("model")}  # the section, or only a name
    tokens = _number(model.get("context_length")) or _remembered_context(home, model.get("default"))
    return max(_LEAST_CHARACTERS, min(int(tokens * _CHARACTERS_PER_CONTEXT_TOKEN), _MOST_CHARACTERS))


def _remembered_context(home: Path, model: object) -> int:
    """The model's context in tokens, where Hermes has had to find it out. Entries read `model@url: tokens`."""
    entries = object_at(yaml_object(read_text(home / "context_length_cache.yaml")), "context_lengths")
    return min((_number(entries[name]) for name in entries if str(name).startswith(f"{model}@")), default=0)


def _settings(home: Path) -> Record:
    return yaml_object(read_text(home / "config.yaml"))


def _number(setting: object) -> int:
    digits = str(setting).replace("_", "") if isinstance(setting, str | int) else ""
    return int(digits) if re.fullmatch(r"[0-9]{1,12}", digits) else 0


class Scope:
    """Tells whether work that a home recorded is the workspace's."""

    def __init__(self, workspace: Workspace, home: Path) -> None:
        self._workspace = workspace
        self._everything = workspace.sessions is not None or home == workspace.path
        self._default = str(gateway_folder(home))

    def holds(self, folder: object) -> bool:
        return self._everything or self._workspace.holds(str(folder or self._default))
