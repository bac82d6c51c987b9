"""Hermes Agent: every session in one SQLite database, and failed cron runs beside it.

The workspace is a Hermes home, which owns all of its sessions, or a project that some of them ran in.
"""

from collections.abc import Iterator
from pathlib import Path

from analysis.agents.agent import Agent, Instruction, Loaded, cap_in_bytes, existing
from analysis.agents.files import read_text, walk
from analysis.agents.hermes import cron, legacy, sessions
from analysis.agents.hermes.home import gateway_folder, homes, is_home
from analysis.agents.log import Log
from analysis.workspace import Workspace
from store.event import Role

TOOLS = {
    "terminal": Role.SHELL,
    "read_file": Role.READ,
    "patch": Role.EDIT,
    "write_file": Role.EDIT,
    "search_files": Role.SEARCH,
    "process": Role.POLL,
    "skill_view": Role.SKILL,
}

_CONTEXT_FILES = (
    ".hermes.md",
    "HERMES.md",
    "AGENTS.md",
    "agents.md",
    "CLAUDE.md",
    "claude.md",
    ".cursorrules",
)
_CONTEXT_CHARACTERS = 20_000
_SUBFOLDER_CHARACTERS = 8_000
_MEMORY_CHARACTERS = {"memories/MEMORY.md": 2_200, "memories/USER.md": 1_375}


def find_workspaces() -> Iterator[Path]:
    return (home for home in homes() if home.is_dir())


def find_logs(workspace: Workspace) -> Iterator[str]:
    if workspace.sessions:
        yield from walk(workspace.sessions, _is_log)
        return
    for home in [workspace.path] if is_home(workspace.path) else homes():
        if (home / sessions.DATABASE).is_file():
            yield str(home / sessions.DATABASE)
        yield from walk(home / "sessions", _is_log)
        yield from walk(home / "cron", cron.is_record)


def instructions(workspace: Workspace) -> Iterator[Instruction]:
    return _of_home(workspace) if is_home(workspace.path) else _of_project(workspace)


def read(log: Log) -> None:
    name = Path(log.path).name
    if cron.is_record(name):
        cron.read(log)
    elif name.endswith((".json", ".jsonl", ".zst")):
        legacy.read(log)
    else:
        sessions.read_database(log)


def _of_home(workspace: Workspace) -> Iterator[Instruction]:
    yield _for_rules(workspace, "SOUL.md")
    folder, home = gateway_folder(workspace.path).resolve(), workspace.path.resolve()
    if folder.is_relative_to(home) and (name := _context_file(folder)):
        yield _for_rules(workspace, (folder.relative_to(home) / name).as_posix())
    for file in existing(workspace, *_MEMORY_CHARACTERS):  # the agent would overwrite a rule here
        yield Instruction(file, cap=cap_in_bytes(workspace, file, _MEMORY_CHARACTERS[file]))
    for file in existing(workspace, "skills/**/SKILL.md"):
        if "/." not in file:  # `.archive` holds retired skills
            yield Instruction(file, Loaded.WITH_SKILL, skill=Path(file).parent.name)


def _of_project(workspace: Workspace) -> Iterator[Instruction]:
    yield _for_rules(workspace, _context_file(workspace.path) or "AGENTS.md")
    files = existing(workspace, "*/AGENTS.md", "*/*/AGENTS.md", "*/CLAUDE.md", "*/*/CLAUDE.md")
    for file in files:
        if (sibling := Path(file).with_name("AGENTS.md").as_posix()) == file or sibling not in files:
            cap = cap_in_bytes(workspace, file, _SUBFOLDER_CHARACTERS)
            yield Instruction(file, Loaded.SOMETIMES, cap=cap)


def _context_file(folder: Path) -> str:
    """Only the first that has any text is loaded."""
    return next((name for name in _CONTEXT_FILES if read_text(folder / name).strip()), "")


def _for_rules(workspace: Workspace, file: str) -> Instruction:
    return Instruction(file, takes_rules=True, cap=cap_in_bytes(workspace, file, _CONTEXT_CHARACTERS))


def _is_log(name: str) -> bool:
    is_snapshot = name.startswith("session_") and name.endswith(".json")
    is_transcript = name == sessions.DATABASE or name.endswith((".jsonl", ".jsonl.zst"))
    return is_transcript or is_snapshot or cron.is_record(name)


AGENT = Agent("hermes", find_logs, read, instructions, TOOLS, find_workspaces)
