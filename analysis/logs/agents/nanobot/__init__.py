"""nanobot: one JSON-lines file per chat, rewritten whole at every save and erased by `/new`."""

import hashlib
import os
import re
from collections.abc import Iterator
from pathlib import Path

from analysis.logs.agents.agent import Agent, Instruction, Loaded, existing, skills
from analysis.logs.agents.files import read_object, read_text, walk
from analysis.logs.agents.nanobot.chat import read
from analysis.logs.agents.nanobot.errors import TOOL_ERRORS
from analysis.logs.workspace import Workspace
from store.records.event import Role

TOOLS = {
    "exec": Role.SHELL,
    "read_file": Role.READ,
    "edit_file": Role.EDIT,
    "write_file": Role.EDIT,
    "apply_patch": Role.EDIT,
    "grep": Role.SEARCH,
    "find_files": Role.SEARCH,
    "glob": Role.SEARCH,
    "list_dir": Role.SEARCH,
    "write_stdin": Role.POLL,
    "exec_session": Role.POLL,
    "list_exec_sessions": Role.POLL,
}

# The SHA-256 of the stock files of 0.3.0 to 0.3.5, stripped. nanobot skips each until it is changed.
TEMPLATES = {
    "AGENTS.md": "b5d3a9f71da9ae2f28a431ed3edb32a622b56d9b7501aa8ae75dad87ea692dfd",
    "USER.md": "4a69b5be617ad5a182d7411d76e3c42ed6483e3c737308f481d64c6e3ccc89c1",
    "memory/MEMORY.md": "d22710640c228b702c0d8d36196040ed56a734c13ca69afd14cb5888c894bb76",
}

_ALWAYS_ON = re.compile(r"""\balways["']?: ?true""")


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


def find_workspaces() -> Iterator[Path]:
    configured = setting(read_object(home() / "config.json"), "agents", "defaults", "workspace")
    path = Path(os.path.expanduser(configured)) if isinstance(configured, str) else home() / "workspace"
    if path.is_dir():
        yield path


def find_logs(workspace: Workspace) -> Iterator[str]:
    if workspace.sessions:
        yield from walk(workspace.sessions, _is_log)
        return
    yield from walk(workspace.path / "sessions", _is_log)
    identity = _first_line(workspace.path / ".nanobot" / "workspace-id")
    for root in {workspace.path.parent.resolve(), home().resolve()}:
        for folder in (root / "sessions").glob("*/"):
            if folder.name == identity or _first_line(folder / ".workspace") == str(workspace.path.resolve()):
                yield from walk(folder, _is_log)
        if workspace.path.resolve() == root / "workspace":  # the oldest layout
            yield from map(str, (root / "sessions").glob("*.jsonl"))


def instructions(workspace: Workspace) -> Iterator[Instruction]:
    yield Instruction("AGENTS.md", takes_rules=True, wakes_template=_is_template(workspace, "AGENTS.md"))
    # Dream, the memory consolidator, rewrites these, and would lose a new rule.
    for file in existing(workspace, "SOUL.md", "USER.md", "memory/MEMORY.md"):
        yield Instruction(file, wakes_template=_is_template(workspace, file))
    for file in existing(workspace, "HEARTBEAT.md"):
        yield Instruction(file, Loaded.SOMETIMES, thread="heartbeat")
    for skill in skills(workspace, "skills"):
        front_matter = read_text(workspace.path / skill.file).partition("\n---")[0]
        always = front_matter.startswith("---") and _ALWAYS_ON.search(front_matter)
        yield Instruction(skill.file, skill=skill.skill) if always else skill


def _is_template(workspace: Workspace, file: str) -> bool:
    text = read_text(workspace.path / file).strip()
    return hashlib.sha256(text.encode()).hexdigest() == TEMPLATES.get(file)


def _is_log(name: str) -> bool:
    return name.endswith((".jsonl", ".jsonl.zst"))


def _first_line(path: Path) -> str:
    return read_text(path).partition("\n")[0].strip()


AGENT = Agent(
    "nanobot",
    find_logs,
    read,
    instructions,
    TOOLS,
    find_workspaces,
    tool_errors=TOOL_ERRORS,
    path_setting="tools.exec.pathPrepend",
    reloads_every_turn=True,
)
