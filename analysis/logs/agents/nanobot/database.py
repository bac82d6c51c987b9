"""From 0.4.0: all of a workspace's chats in one SQLite file.

The messages are those of the older files, so their events have the same keys, and imported history counts once.
"""

import base64
import sqlite3
import zlib
from contextlib import suppress
from pathlib import Path

from analysis.logs.agents.files import Record, lines, open_database, open_log, parse_json
from analysis.logs.agents.log import Log
from analysis.logs.agents.nanobot.chat import Header, read_chat
from analysis.logs.agents.nanobot.installation import Installation
from analysis.logs.agents.values import object_at, seconds_of, text_of
from store import limits
from store.text.clean import fingerprint
from store.text.problem import Problem

_SESSIONS = "SELECT key, created_at, generation, revision FROM sessions ORDER BY created_at"
_METADATA = "SELECT metadata FROM sessions WHERE key = ?"
_MESSAGES = "SELECT record FROM messages WHERE session_key = ? ORDER BY position"


def read(log: Log) -> None:
    with open_database(log.path) as connection, Installation(log) as installation:
        _Database(log, connection, installation).read()


class _Database:
    def __init__(self, log: Log, connection: sqlite3.Connection, installation: Installation) -> None:
        self.log = log
        self.connection = connection
        self.installation = installation
        # By a hash of the key, which may hold a phone number, and these names are stored.
        self.sessions = {fingerprint(str(row["key"])): row for row in connection.execute(_SESSIONS)}
        self.created: dict[str, str] = log.memory.get("created", {})  # as of the last reading

    def read(self) -> None:
        versions = {name: f"{row['generation']} {row['revision']}" for name, row in self.sessions.items()}
        self.log.each_changed(versions, self._read_session)
        self.log.memory["created"] = {name: str(row["created_at"]) for name, row in self.sessions.items()}

    def _read_session(self, name: str) -> None:
        key, created = self.sessions[name]["key"], self.sessions[name]["created_at"]
        metadata = self._metadata_of(key)
        parent = text_of(metadata.get("parent_session_key"))
        header = Header(
            key,
            project=self.installation.other_project(self._metadata_of(parent) if parent else metadata),
            parent=parent,
            is_subagent=metadata.get("session_type") == "subagent",
            created=seconds_of(
                object_at(metadata, "subagent_task").get("created_at") or created, self.log.workspace.zone
            ),
            # `/new` makes the chat anew. Editing a prompt also erases messages, but the conversation goes on.
            after_reset=(self.created.get(name) or self._created_as_file(key) or created) != created,
        )
        records: list[Record] = []
        self.log.each(self.connection.execute(_MESSAGES, (key,)), lambda row: records.append(_parsed(row["record"])))
        read_chat(self.log, self.installation, header, records)

    def _metadata_of(self, key: str) -> Record:
        with suppress(TypeError, ValueError):
            return _parsed(self.connection.execute(_METADATA, (key,)).fetchone()["metadata"])
        return {}

    def _created_as_file(self, key: str) -> str:
        """When the chat began according to the file from which it was imported, if there is one."""
        name = base64.urlsafe_b64encode(key.encode()).decode().rstrip("=")
        path = str(Path(self.log.path).with_name(f"{name}.jsonl"))
        with suppress(OSError, ValueError, Problem), open_log(path) as (stream, _):
            return text_of(object_at(parse_json(next(lines(stream), None) or b"")).get("created_at"))
        return ""


def _parsed(stored: str | bytes) -> Record:
    """A stored object. Those of an archived chat are compressed. Raises ValueError."""
    if isinstance(stored, bytes):
        try:
            stored = zlib.decompressobj().decompress(stored, limits.LOG_LINE_BYTES)
        except zlib.error as error:
            raise ValueError(error) from error
    if len(stored) >= limits.LOG_LINE_BYTES or not isinstance(record := parse_json(stored), dict):
        raise ValueError("too long, or not an object")
    return record
