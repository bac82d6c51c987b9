"""From 0.4.0: all of a workspace's chats in one SQLite file.

The messages are those of the older files, so their events have the same keys, and imported history counts once.
"""

import base64
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from analysis.logs.agents.files import Record, first_records, open_database, parse_json
from analysis.logs.agents.log import Log
from analysis.logs.agents.nanobot.chat import Header, read_chat, unmarked_jobs
from analysis.logs.agents.nanobot.installation import Installation
from analysis.logs.agents.values import object_at, seconds_of, text_of
from store import limits
from store.records.event import Role
from store.seconds import DAY
from store.text.clean import fingerprint

_SESSIONS = "SELECT key, created_at, generation, revision FROM sessions ORDER BY created_at"
_METADATA = "SELECT metadata FROM sessions WHERE key = ?"
_MESSAGES = "SELECT position, record FROM messages WHERE session_key = ? AND position >= ? ORDER BY position"
_LONG_CHAT_MESSAGES = 200  # a shorter chat is read whole, which costs less than a bookmark for each
_OVERLAP = DAY  # is read again, because a later turn may say how one of its commands ended


class _Bookmark(NamedTuple):
    """The prompt from which a long chat is read next time, and what came before it."""

    position: int = 0
    prompt: str = ""  # a hash of its record. An edit or a compaction before it puts another there
    last_at: float = 0.0
    events: int = 0
    skipped: int = 0
    read_until: float = 0.0  # the time of the chat's last event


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
        known = log.memory.get("bookmarks", {})
        self.bookmarks: dict[str, list[Any]] = {name: known[name] for name in known.keys() & self.sessions.keys()}

    def read(self) -> None:
        versions = {name: f"{row['generation']} {row['revision']}" for name, row in self.sessions.items()}
        self.log.each_changed(versions, self._read_session)
        self.log.memory["bookmarks"] = self.bookmarks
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
        if not self._read_latest_turns(name, header):
            self._read_from(_Bookmark(), name, header)

    def _read_latest_turns(self, name: str, header: Header) -> bool:
        """Read a long chat from its bookmark. Returns False, having reported nothing, if that will not do."""
        if name not in self.bookmarks:
            return False
        bookmark, reported = _Bookmark(*self.bookmarks.pop(name)), len(self.log.events)
        row = self.connection.execute(f"{_MESSAGES} LIMIT 1", (header.key, bookmark.position)).fetchone()
        if row is None or fingerprint(row["record"]) != bookmark.prompt:
            return False
        self._read_from(bookmark, name, header)
        news = [event for event in self.log.events[reported:] if event.at >= bookmark.read_until]
        if any(event.failed and event.role is Role.EDIT for event in news):  # it is compared with all that was read
            del self.log.events[reported:]
            self.log.start_over(forget=True)
            return False
        return True

    def _read_from(self, start: _Bookmark, name: str, header: Header) -> None:
        """Read from there on, and leave a bookmark at the last prompt that lies far enough back."""
        cursor, prompts = self.log.cursor, [start]
        cursor.last_at, cursor.events, cursor.skipped = start.last_at, start.events, start.skipped

        def records() -> Iterator[Record]:
            for position, stored, record in self._messages(header.key, start.position):
                # An undated message's key depends on all that came before it.
                if record.get("role") == "user" and not record.get("_hidden_history") and not cursor.undated:
                    prompts.append(
                        _Bookmark(position, fingerprint(stored), cursor.last_at, cursor.events, cursor.skipped)
                    )
                yield record

        jobs = unmarked_jobs(
            self.log, self.installation, (row[2] for row in self._messages(header.key, start.position))
        )
        read_chat(self.log, self.installation, header, records(), jobs)
        bookmark = next((one for one in reversed(prompts) if one.last_at < cursor.last_at - _OVERLAP), start)
        if bookmark.position >= _LONG_CHAT_MESSAGES and not cursor.undated:
            self.bookmarks[name] = list(bookmark._replace(read_until=cursor.last_at))

    def _messages(self, key: str, start: int) -> Iterator[tuple[int, str | bytes, Record]]:
        """Each message's position, as it is stored, and parsed. One that cannot be parsed is empty, and so unknown."""
        for position, stored in self.connection.execute(_MESSAGES, (key, start)):
            try:
                yield position, stored, _parsed(stored)
            except (TypeError, ValueError):
                yield position, stored, {}

    def _metadata_of(self, key: str) -> Record:
        with suppress(TypeError, ValueError):
            return _parsed(self.connection.execute(_METADATA, (key,)).fetchone()["metadata"])
        return {}

    def _created_as_file(self, key: str) -> str:
        """When the chat began according to the file from which it was imported, if there is one."""
        name = base64.urlsafe_b64encode(key.encode()).decode().rstrip("=")
        first = next(first_records(Path(self.log.path).with_name(f"{name}.jsonl"), 1), {})
        return text_of(first.get("created_at"))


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
