"""An agent's database. It also holds credentials, so only the tables named here are ever read."""

import io
import sqlite3
from collections.abc import Iterator
from contextlib import suppress

from analysis.logs.agents.files import Record, decompress, lines, open_database, parse_json, select
from analysis.logs.agents.log import Log
from analysis.logs.agents.openclaw.entries import Origin, Transcript
from store import limits

NAME = "openclaw-agent.sqlite"

_EVENTS = "transcript_events"
_ARCHIVES = ("session_transcript_archives", "session_transcript_cold_archives")
_WINDOW = ("session_id", "session_key", "reason", "parent_session_key", "spawned_by", "transcript_updated_at")
_VERSIONS = f"SELECT session_id, count(*), max(seq) FROM {_EVENTS} GROUP BY session_id"
_ZSTD = b"\x28\xb5\x2f\xfd"


def read(log: Log, *, ours: bool) -> None:
    with open_database(log.path) as connection:
        database = _Database(log, connection, ours)
        log.each_changed(database.versions(), database.read)


class _Database:
    def __init__(self, log: Log, connection: sqlite3.Connection, ours: bool) -> None:
        self.log = log
        self.connection = connection
        self.ours = ours
        self.windows = {row["session_id"]: row for row in select(connection, "session_windows", _WINDOW)}
        nodes = select(connection, "session_nodes", ("session_key", "fork_source_session_id"))
        self.forked_from = {node["session_key"]: node["fork_source_session_id"] for node in nodes}
        self.archived_keys: dict[str, str | None] = {}

    def versions(self) -> dict[str, str]:
        versions: dict[str, str] = {}
        for table in _ARCHIVES:
            for row in select(self.connection, table, ("session_id", "session_key")):
                session = str(row["session_id"])
                versions[session] = versions.get(session, "") + "archive "
                self.archived_keys[session] = row["session_key"]
        # Versions from 2026.5.30 have the file, but no transcripts in it yet.
        if list(select(self.connection, _EVENTS, ["seq"], "LIMIT 1")):
            for session, count, newest in self.connection.execute(_VERSIONS):
                updated = self.windows.get(session, {}).get("transcript_updated_at")
                versions[session] = f"{versions.get(session, '')}{count} {newest} {updated}"
        return versions

    def read(self, session: str) -> None:
        transcript = Transcript(self.log, self._origin_of(session), ours=self.ours)
        for entry in self._entries(session):
            self.log.each([entry], lambda data: transcript.entry(parse_json(data)))
            if self.log.cursor.foreign:
                break

    def _origin_of(self, session: str) -> Origin:
        window = self.windows.get(session, {})
        key = window.get("session_key") or self.archived_keys.get(session) or ""
        parent = window.get("spawned_by") or self.windows.get(self.forked_from.get(key), {}).get("session_key")
        if window.get("reason") == "fork" or ":subagent:" in key:
            parent = parent or window.get("parent_session_key")
        return Origin(key or session, key, parent or "", after_reset=window.get("reason") in ("reset", "rollover"))

    def _entries(self, session: str) -> Iterator[bytes | str]:
        """Each entry's JSON; an empty text stands for one that cannot be read."""
        for table in _ARCHIVES:
            for row in select(self.connection, table, ["archive_blob"], "WHERE session_id = ?", session):
                yield from _archived(row["archive_blob"], self.log.path)
        columns = ("event_json", "event_zstd")
        for row in select(self.connection, _EVENTS, columns, "WHERE session_id = ? ORDER BY seq", session):
            yield row["event_json"] or _unpacked(row, self.log.path)


def _archived(blob: bytes | None, path: str) -> Iterator[bytes]:
    data = blob or b""  # none: it is in a file
    stream = decompress(io.BytesIO(data), path) if data.startswith(_ZSTD) else io.BytesIO(data)
    try:
        yield from (line or b"" for line in lines(stream) if line is None or not line.isspace())
    except OSError:
        yield b""


def _unpacked(row: Record, path: str) -> bytes:
    with suppress(OSError, TypeError):
        return decompress(io.BytesIO(row["event_zstd"]), path).read(limits.LOG_LINE_BYTES)
    return b""
