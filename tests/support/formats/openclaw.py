import json
import sqlite3
from contextlib import closing, contextmanager

from tests.support.formats.hermes import insert
from tests.support.formats.story import Prompt, Reply, Shell, folder, iso

_SCHEMA = """
PRAGMA journal_mode = WAL;
PRAGMA synchronous = OFF;
CREATE TABLE IF NOT EXISTS transcript_events (
    session_id TEXT, seq INTEGER, event_json TEXT, event_zstd BLOB, PRIMARY KEY (session_id, seq)
);
CREATE TABLE IF NOT EXISTS session_windows (
    session_id TEXT PRIMARY KEY, session_key TEXT, reason TEXT, parent_session_key TEXT, spawned_by TEXT
);
CREATE TABLE IF NOT EXISTS session_transcript_archives (session_id TEXT, archive_blob BLOB, encoding TEXT);
"""


def write(home, sessions):
    workspace = folder(home / ".openclaw" / "workspace")
    with store(home) as database:
        for session in sessions:
            key = f"agent:main:telegram:direct:{session.name}"
            add_window(database, session.name, entries_of(session, workspace), session_key=key)
    return workspace


@contextmanager
def store(home, agent="main"):
    path = folder(home / ".openclaw" / "agents" / agent / "agent") / "openclaw-agent.sqlite"
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        database.executescript(_SCHEMA)
        yield database


def add_window(database, session, entries, **window):
    insert(database, "session_windows", session_id=session, **window)
    database.execute("DELETE FROM transcript_events WHERE session_id = ?", [session])
    for seq, record in enumerate(entries):
        insert(database, "transcript_events", session_id=session, seq=seq, event_json=json.dumps(record))


def entries_of(session, workspace):
    yield {"type": "session", "version": 3, "id": session.name, "cwd": str(workspace)}
    for name, at, step in session.timed():
        match step:
            case Prompt(text):
                yield entry(at, "user", text)
            case Reply(text):
                yield entry(at, "assistant", text)
            case Shell(command, output, code):
                call = {"type": "toolCall", "id": name, "name": "exec", "arguments": {"command": command}}
                yield entry(at, "assistant", [call])
                text = f"{output}\n\n(Command exited with code {code})" if code else output
                details = {"status": "completed", "exitCode": code}
                yield entry(at, "toolResult", text, toolCallId=name, isError=False, details=details)


def entry(at, role, content, **fields):
    blocks = [{"type": "text", "text": content}] if isinstance(content, str) else content
    message = {"role": role, "content": blocks, "timestamp": int(at * 1000), **fields}
    return {"type": "message", "timestamp": iso(at), "message": message}
