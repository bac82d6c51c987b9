"""Traces of an agent's work that need no reader: the other files beside its logs, and the rows in its databases."""

import os
import re
import sqlite3
import stat
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from analysis.logs.agents import AGENTS
from analysis.logs.agents.files import open_database, searching
from analysis.logs.workspace import Workspace
from store.text.problem import Problem
from store.text.redact import redact_path

_DATABASE = re.compile(r"\.(?:db|sqlite)\d?$")
# Locks, backups, checkpoints, notes, settings and media change while an agent is idle. Credentials are never opened.
_NEVER_A_LOG = re.compile(
    r"^\.|-(?:wal|shm|journal)$|\.(?:lock|tmp|bak|backup|old|migrated|superseded|checkpoint|trajectory)(?![a-z])"
    r"|auth|credential|secret|token|\.(?:pid|sock|log(?:\.\d+)?|md|txt|ya?ml|toml|py|sh|js|png|jpe?g|webp|ogg|mp[34]|pdf)$"
)
_CONVERSATION_TABLE = re.compile(r"message|transcript|conversation|chat|^turns?$")
_TEXT_COLUMN = re.compile(r"(?:content|record|json|text|body|data|payload|message|blob|value)$")
_DERIVED_TABLE = re.compile(r"fts|index|queue|cache|state|active")
_CONVERSATION_WORD = re.compile(rb'"(?:assistant|tool_calls?|tool_use|toolCall|function_call)"')
_SAMPLE_BYTES = 64 * 1024


class UnreadFile(NamedTuple):
    path: str
    size: int
    changed_at: float
    folder: str  # the searched one in which it was found


def unread_files(workspace: Workspace) -> dict[str, list[UnreadFile]]:
    """The files that lie among the agent's logs and are not read as logs, by their kind, the oldest first."""
    with searching() as search:
        logs = set(AGENTS[workspace.agent].find_logs(workspace))
    kinds = defaultdict(list)
    for path, folder in dict(_neighbours(search.folders, logs)).items():
        name = os.path.basename(path).lower()
        if path in logs or _NEVER_A_LOG.search(name):
            continue
        with suppress(OSError):
            status = os.stat(path)
            if stat.S_ISREG(status.st_mode):
                size = status.st_size + _size_of(f"{path}-wal") if is_database(path) else status.st_size
                kinds[_kind_of(name)].append(UnreadFile(path, size, changed_at(path), folder))
    for files in kinds.values():
        files.sort(key=lambda file: file.changed_at)
    return kinds


def real_paths(workspace: Workspace) -> dict[str, str]:
    """The path of each log, by the redacted one under which it is stored."""
    return {redact_path(path): path for path in AGENTS[workspace.agent].find_logs(workspace)}


def _neighbours(searched: set[str], logs: set[str]) -> Iterator[tuple[str, str]]:
    """Each file under a searched folder or right beside a database among the logs, with that folder."""
    for folder in {os.path.dirname(log) for log in logs if is_database(log)}:
        with suppress(OSError):
            for name in os.listdir(folder):
                yield os.path.join(folder, name), folder
    for top in sorted(searched):
        for folder, _, names in os.walk(top):
            for name in names:
                yield os.path.join(folder, name), top


def _kind_of(name: str) -> str:
    """A database is one of a kind. Other files are known by their ending."""
    return redact_path(name if is_database(name) else os.path.splitext(name)[1])


def is_database(path: str) -> bool:
    return _DATABASE.search(path) is not None


def changed_at(path: str) -> float:
    """When the file was last written, or 0 if it is gone. A database's newest rows are in its write-ahead log."""
    times = [0.0]
    with suppress(OSError):
        times.append(os.path.getmtime(path))
        if is_database(path) and _size_of(f"{path}-wal"):  # even a reader creates an empty one
            times.append(os.path.getmtime(f"{path}-wal"))
    return max(times)


def _size_of(path: str) -> int:
    return os.path.getsize(path) if os.path.exists(path) else 0


def holds_conversation(path: str) -> bool:
    """Whether the file plainly holds an agent's messages, in whatever shape."""
    if is_database(path):
        return conversation_rows(path) > 0
    try:
        with Path(path).open("rb") as file:
            file.seek(max(os.path.getsize(path) - _SAMPLE_BYTES, 0))
            return _CONVERSATION_WORD.search(file.read(_SAMPLE_BYTES)) is not None
    except OSError:
        return False


def conversation_rows(path: str) -> int:
    """How many rows a database has in tables that are named for messages. None of them is read."""
    rows = 0
    with suppress(OSError, sqlite3.Error, Problem), open_database(path) as database:
        tables = database.execute("SELECT name FROM sqlite_master WHERE type = 'table' AND rootpage > 0").fetchall()
        for (table,) in tables:
            if _is_for_messages(database, table):
                rows += database.execute(f'SELECT count() FROM "{table}"').fetchone()[0]
    return rows


def _is_for_messages(database: sqlite3.Connection, table: str) -> bool:
    """An index of the messages may be named like them, and is filled while the agent is idle, but it holds no text."""
    if not table.isidentifier() or not _CONVERSATION_TABLE.search(table) or _DERIVED_TABLE.search(table):
        return False
    columns = database.execute("SELECT name FROM pragma_table_info(?)", [table])
    return any(_TEXT_COLUMN.search(name) for (name,) in columns)
