import json
import sqlite3
from contextlib import closing, contextmanager

from tests.support.formats.story import Prompt, Reply, Shell, folder, function_call, iso, write_lines

_SCHEMA = """
PRAGMA journal_mode = WAL;
PRAGMA synchronous = OFF;
CREATE TABLE IF NOT EXISTS sessions (
    id TEXT PRIMARY KEY, source TEXT, model TEXT, chat_type TEXT, model_config TEXT, parent_session_id TEXT, cwd TEXT,
    ended_at REAL, end_reason TEXT
);
CREATE TABLE IF NOT EXISTS messages (
    id INTEGER PRIMARY KEY AUTOINCREMENT, session_id TEXT, role TEXT, content TEXT, tool_calls TEXT,
    tool_call_id TEXT, timestamp REAL, observed INTEGER DEFAULT 0, active INTEGER DEFAULT 1,
    compacted INTEGER DEFAULT 0
);
"""


def write(home, sessions):
    with state(home / ".hermes") as database:
        for session in sessions:
            database.execute("DELETE FROM messages WHERE session_id = ?", [session.name])
            insert(database, "sessions", id=session.name, source="telegram")
            for name, at, step in session.timed():
                for row in rows_of(step, name):
                    insert(database, "messages", session_id=session.name, timestamp=at, **row)
    return home / ".hermes"


@contextmanager
def state(hermes_home):
    with closing(sqlite3.connect(folder(hermes_home) / "state.db", isolation_level=None)) as database:
        database.executescript(_SCHEMA)
        yield database


def insert(database, table, **row):
    places = ", ".join("?" * len(row))
    database.execute(f"INSERT OR REPLACE INTO {table} ({', '.join(row)}) VALUES ({places})", list(row.values()))


def rows_of(step, call_id):
    match step:
        case Prompt(text):
            yield {"role": "user", "content": text}
        case Reply(text):
            yield {"role": "assistant", "content": text}
        case Shell(command, output, code):
            call = function_call(call_id, "terminal", command=command)
            yield {"role": "assistant", "content": "", "tool_calls": json.dumps([call])}
            result = {"output": output, "exit_code": code, "error": None}
            yield {"role": "tool", "tool_call_id": call_id, "content": json.dumps(result)}


def messages_of(steps):
    """Rows for a session's files. A call's id follows from its command, so a copy has the same one."""
    messages = []
    for step in steps:
        messages += [step] if isinstance(step, dict) else rows_of(step, f"call_x7k2{step[0].encode().hex()}z")
    return messages


def write_snapshot(hermes_home, session, at, steps, **about):
    snapshot = {"platform": "telegram", "session_start": iso(at), "messages": messages_of(steps)} | about
    return write_lines(hermes_home / "sessions" / f"session_{session}.json", [snapshot])


def write_transcript(hermes_home, session, at, steps):
    """With `at` None its rows have no times."""
    rows = [row | {"timestamp": at and iso(at)} for row in messages_of(steps)]
    return write_lines(hermes_home / "sessions" / f"{session}.jsonl", rows)
