"""Hermes Agent: every session in one SQLite database, and failed cron runs beside it.

The workspace is a Hermes home, which owns all of its sessions, or a project that some of them ran in.
"""

from collections.abc import Iterator
from pathlib import Path

from analysis.logs.agents.agent import Agent
from analysis.logs.agents.files import walk
from analysis.logs.agents.hermes import cron, jobs, legacy, sessions
from analysis.logs.agents.hermes.errors import TOOL_ERRORS
from analysis.logs.agents.hermes.home import homes, is_home
from analysis.logs.agents.hermes.instructions import instructions
from analysis.logs.agents.log import Log
from analysis.logs.workspace import Workspace
from store.records.event import Role

TOOLS = {
    "terminal": Role.SHELL,
    "read_file": Role.READ,
    "patch": Role.EDIT,
    "write_file": Role.EDIT,
    "search_files": Role.SEARCH,
    "process_manage": Role.POLL,
    "process": Role.POLL,
    "skill_view": Role.SKILL,
}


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


def read(log: Log) -> None:
    name = Path(log.path).name
    if cron.is_record(name):
        cron.read(log)
    elif name.endswith((".json", ".jsonl", ".zst")):
        legacy.read(log)
    else:
        sessions.read_database(log)


def _is_log(name: str) -> bool:
    is_snapshot = name.startswith("session_") and name.endswith(".json")
    is_transcript = name == sessions.DATABASE or name.endswith((".jsonl", ".jsonl.zst"))
    return is_transcript or is_snapshot or cron.is_record(name)


def _shares_database(workspace: Workspace, _database: Path) -> bool:
    """Whether the workspace is only one of the projects whose work a home records."""
    return workspace.sessions is None and not is_home(workspace.path)


AGENT = Agent(
    "hermes",
    find_logs,
    read,
    instructions,
    TOOLS,
    find_workspaces,
    TOOL_ERRORS,
    own_tools=("cronjob", "delegate_task", "memory", "send_message", "skill_manage", "todo"),
    shell_keeps_folder=True,
    shares_database=_shares_database,
    scheduler=jobs.SCHEDULER,
)
