import json
import sqlite3
from contextlib import closing

from tests.support.formats.story import Prompt, Reply, Shell, folder, function_call, iso, write_lines


def write(home, sessions):
    workspace = folder(home / ".nanobot" / "workspace")
    for session in sessions:
        write_lines(workspace / "sessions" / f"telegram_{session.name}.jsonl", _records(session))
    return workspace


def _records(session):
    yield {"_type": "metadata", "key": f"telegram:{session.name}", "created_at": iso(session.at)}
    for name, at, step in session.timed():
        stamp = {"timestamp": iso(at)}
        match step:
            case Prompt(text):
                yield stamp | {"role": "user", "content": text}
            case Reply(text):
                yield stamp | {"role": "assistant", "content": text}
            case Shell(command, output, code):
                call = function_call(name, "exec", command=command)
                yield stamp | {"role": "assistant", "content": "", "tool_calls": [call]}
                yield stamp | {"role": "tool", "tool_call_id": name, "content": f"{output}\n\nExit code: {code}"}


def write_chat(workspace, key, records):
    write_lines(
        workspace / "sessions" / f"{key.replace(':', '_')}.jsonl", [{"_type": "metadata", "key": key}, *records]
    )


def at_once(at, *records):
    """A turn as old versions save it: all its records are stamped together."""
    return [record | {"timestamp": iso(at + index / 1e5)} for index, record in enumerate(records)]


_SCHEMA = """
PRAGMA journal_mode = WAL;
CREATE TABLE IF NOT EXISTS sessions (key TEXT PRIMARY KEY, created_at, metadata, revision, generation);
CREATE TABLE IF NOT EXISTS messages (session_key, position, record, PRIMARY KEY (session_key, position));
"""


def session_folder(workspace):
    """Where 0.3.5 and later keep the workspace's chats."""
    path = folder(workspace.parent / "sessions" / "0a1b")
    (path / ".workspace").write_text(f"{workspace}\n")
    return path


def connect(workspace):
    database = sqlite3.connect(session_folder(workspace) / "sessions.sqlite3", isolation_level=None)
    database.executescript(_SCHEMA)
    return database


def store_chat(workspace, key, records, created, **metadata):
    """Save a chat as 0.5.0 does. Bytes and text are stored as they are."""
    with closing(connect(workspace)) as database:
        database.execute("BEGIN")
        [revision] = database.execute("SELECT total(revision) + 1 FROM sessions WHERE key = ?", (key,)).fetchone()
        row = (key, iso(created), json.dumps(metadata), revision, f"generation {created}")
        database.execute("INSERT OR REPLACE INTO sessions VALUES (?, ?, ?, ?, ?)", row)
        database.execute("DELETE FROM messages WHERE session_key = ?", (key,))
        for position, record in enumerate(records):
            stored = record if isinstance(record, bytes | str) else json.dumps(record)
            database.execute("INSERT INTO messages VALUES (?, ?, ?)", (key, position, stored))
        database.commit()


def used(tool, result, /, **arguments):
    """The two messages of a call."""
    call = {"id": "c", "function": {"name": tool, "arguments": json.dumps(arguments)}}
    answer = {"role": "tool", "tool_call_id": "c", "content": result}
    return [{"role": "assistant", "content": "", "tool_calls": [call]}, answer]
