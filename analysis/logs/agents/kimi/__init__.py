"""Kimi Code and the older kimi-cli: an append-only `wire.jsonl` per session, in two dialects."""

import hashlib
from collections.abc import Iterator
from pathlib import Path

from analysis.logs.agents.agent import Agent, Instruction, Loaded, existing, skills
from analysis.logs.agents.files import home_folder, read_object, read_text, walk
from analysis.logs.agents.kimi.results import TOOL_ERRORS
from analysis.logs.agents.kimi.wire import WIRE, Reader, indexed_folders, logs_under
from analysis.logs.agents.log import Log
from analysis.logs.agents.values import objects_in
from analysis.logs.workspace import Workspace
from store.records.event import Role

TOOLS = {
    "Bash": Role.SHELL,
    "Shell": Role.SHELL,
    "Read": Role.READ,
    "ReadFile": Role.READ,
    "ReadMediaFile": Role.READ,
    "Edit": Role.EDIT,
    "Write": Role.EDIT,
    "StrReplaceFile": Role.EDIT,
    "WriteFile": Role.EDIT,
    "Grep": Role.SEARCH,
    "Glob": Role.SEARCH,
    "TaskOutput": Role.POLL,
    "TaskList": Role.POLL,
    "Skill": Role.SKILL,
}

_CLI_CAP = 32 * 1024  # for all its files together. Kimi Code only warns of a long file


def find_workspaces() -> Iterator[Path]:
    folders = {*indexed_folders(_home()).values(), *_cli_folders()}
    return (path for path in map(Path, sorted(folders)) if path.is_dir() and path != Path.home())


def find_logs(workspace: Workspace) -> Iterator[str]:
    if workspace.sessions:
        yield from logs_under(workspace.sessions)
        return
    yield from walk(_home() / "sessions", lambda name: name == WIRE)  # each one's state.json decides
    for folder in {str(workspace.path), str(workspace.path.resolve()), *filter(workspace.holds, _cli_folders())}:
        digest = hashlib.md5(folder.encode(errors="replace"), usedforsecurity=False).hexdigest()
        yield from map(str, (_cli_home() / "sessions" / digest).glob(f"*/{WIRE}"))


def instructions(workspace: Workspace) -> Iterator[Instruction]:
    is_cli = _cli_home().is_dir() and not _home().is_dir()
    if is_cli:
        own, skill_folders = ".kimi", [".kimi/skills", ".claude/skills", ".codex/skills"]
    else:
        own, skill_folders = ".kimi-code", ["skills" if workspace.path == _home() else ".kimi-code/skills"]
    first = [*existing(workspace, "AGENTS.md", "agents.md"), "AGENTS.md"][0]
    files = [first, *existing(workspace, f"{own}/AGENTS.md")]
    for file in files:
        taken = sum(len(read_text(workspace.path / other).encode()) for other in files if other != file)
        yield Instruction(file, takes_rules=True, cap=max(_CLI_CAP - taken, 0) if is_cli else None)
    for file in existing(workspace, "[!.]*/AGENTS.md", "[!.]*/*/AGENTS.md"):
        yield Instruction(file, Loaded.SOMETIMES)
    yield from skills(workspace, *skill_folders, ".agents/skills")


def read(log: Log) -> None:
    # kimi-cli's logs were picked by their folder's name; Kimi Code's must say where they ran.
    Reader(log, _home(), _cli_home(), ours_unless_placed=Path(log.path).is_relative_to(_cli_home())).read()


def _home() -> Path:
    return home_folder("KIMI_CODE_HOME", "~/.kimi-code")


def _cli_home() -> Path:
    return home_folder("KIMI_SHARE_DIR", "~/.kimi")


def _cli_folders() -> list[str]:
    entries = objects_in(read_object(_cli_home() / "kimi.json").get("work_dirs"))
    return [str(entry["path"]) for entry in entries if entry.get("path")]


AGENT = Agent("kimi", find_logs, read, instructions, TOOLS, find_workspaces, TOOL_ERRORS)
