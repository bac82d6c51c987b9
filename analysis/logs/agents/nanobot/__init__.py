"""nanobot: its chats are in a database from 0.4.0, and before that in a file each."""

import os
from collections.abc import Iterator

from analysis.logs.agents.agent import Agent
from analysis.logs.agents.log import Log
from analysis.logs.agents.nanobot import chat_file, database, jobs, places
from analysis.logs.agents.nanobot.errors import TOOL_ERRORS
from analysis.logs.agents.nanobot.instructions import instructions
from analysis.logs.workspace import Workspace
from store.records.event import Role

TOOLS = {
    "exec": Role.SHELL,
    "rg": Role.SHELL,  # it runs the program with the arguments given, and ends as any command does
    "read_file": Role.READ,
    "apply_patch": Role.EDIT,
    "edit_file": Role.EDIT,
    "write_file": Role.EDIT,
    "grep": Role.SEARCH,
    "find_files": Role.SEARCH,
    "glob": Role.SEARCH,
    "list_dir": Role.SEARCH,
    "exec_session": Role.POLL,
    "write_stdin": Role.POLL,
    "list_exec_sessions": Role.POLL,
}


def find_logs(workspace: Workspace) -> Iterator[str]:
    yield from places.find_chats(workspace)
    yield from jobs.find_logs(workspace)


def read(log: Log) -> None:
    if jobs.is_record(log.path):
        jobs.read(log)
        # A list of jobs with nothing to tell must not pass for a log, or missing chats would go unnoticed.
        log.cursor.foreign = not log.events
    elif os.path.basename(log.path) == places.DATABASE:
        database.read(log)
    else:
        chat_file.read(log)


AGENT = Agent(
    "nanobot",
    find_logs,
    read,
    instructions,
    TOOLS,
    places.find_workspaces,
    tool_errors=TOOL_ERRORS,
    own_tools=("cron", "message", "spawn", "subagent"),
    path_setting="tools.exec.pathPrepend",
    time_limit_names=("max_runtime", "timeout"),
    optional_notes=("MEMORY.md", "HEARTBEAT.md", "HISTORY.md"),
    housekeeping=("dream:*", "compact-memory-auto*", "reflect*"),
    reloads_every_turn=lambda _: True,
    scheduler=jobs.SCHEDULER,
)
