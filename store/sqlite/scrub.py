"""Runs today's redaction over all that format 1 stored, whose own missed many secrets.

The upgrade leaves a note in the database, which goes only when all is done. Each step can be repeated, so the next
start finishes what a kill interrupted.
"""

import json
import os
import re
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

from ahocorasick_rs import AhoCorasick, MatchKind

from store.files.folder import StateFolder, write_private
from store.text.redact import MASK, redact, redact_name, secrets_of

LAST_LEAKY_FORMAT = 3
PENDING = "redaction of format 1 pending"
_DRAFT = ".scrubbed"
_SHORTEST_KNOWN = 8
_ROWS_AT_ONCE = 1000
# By table: the columns that identify a row, and the one that holds JSON.
_RECORDS = (
    *((table, "rowid", "body") for table in ("event_bodies", "findings", "patches", "journal", "runs", "outbox")),
    ("logs", "rowid", "cursor"),
    ("logs", "rowid", "problem"),
    ("sessions", "rowid", "uses"),
    ("state", "key", "body"),
)
_THREAD_COLUMNS = (
    ("threads", "name"),
    ("thread_links", "thread"),
    ("thread_links", "parent"),
    ("events", "thread"),
    ("sessions", "name"),
)
_THREAD_FIELDS = ("thread", "name", "parent")
_OUR_FIELDS = ("token", "decided", "file", "workspace", "memory")  # they hold no log text, and must stay exact
_MARKDOWN_ESCAPE = re.compile(r"\\(?=[^A-Za-z0-9\s])")


def scrub(database: Path, busy_seconds: float) -> None:
    """Redact every stored text, the audit log and the reports, and then erase the old text from the file."""
    files = _files_beside(database)
    with closing(sqlite3.connect(database, timeout=busy_seconds, isolation_level=None)) as connection:
        connection.execute("PRAGMA secure_delete = ON")
        connection.execute("BEGIN IMMEDIATE")  # which also keeps a second process away from the files
        cleaner = _Cleaner(_secrets_in(connection, files))
        for file in files:
            _clean_file(file, cleaner)
        _clean_records(connection, cleaner)
        _clean_column(connection, "occurrences", "quote", cleaner.text)
        _clean_column(connection, "patterns", "pattern", cleaner.pattern)
        for table, column in _THREAD_COLUMNS:
            _clean_column(connection, table, column, redact_name)
        connection.execute("COMMIT")

        connection.execute("VACUUM")  # text that was pruned long ago still lies in free pages
        is_busy, _, _ = connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
        if not is_busy:
            connection.execute("DELETE FROM state WHERE key = ?", [PENDING])


class _Cleaner:
    """Redacts text, and also masks a known secret where it is repeated without the words that gave it away."""

    def __init__(self, secrets: set[str]) -> None:
        spellings = secrets | {secret.lower() for secret in secrets}
        self._known = AhoCorasick(sorted(spellings), matchkind=MatchKind.LeftmostLongest)

    def text(self, text: str) -> str:
        return redact(self._without_known(redact(text)))

    def pattern(self, pattern: str) -> str:
        return redact_name(pattern, self.text)

    def record(self, value: Any, field: str = "") -> Any:
        if field in _OUR_FIELDS:
            return value
        if isinstance(value, dict):
            return {key: self.record(item, key) for key, item in value.items()}
        if isinstance(value, list):
            return [self.record(item, field) for item in value]
        if not isinstance(value, str):
            return value
        if field in _THREAD_FIELDS:
            return redact_name(value)
        return self.pattern(value) if field == "pattern" else self.text(value)

    def _without_known(self, text: str) -> str:
        for start, end in reversed([match[1:] for match in self._known.find_matches_as_indexes(text)]):
            text = text[:start] + MASK + text[end:]
        return text


def _secrets_in(connection: sqlite3.Connection, files: list[Path]) -> set[str]:
    """The secrets in the database and the files that are distinct enough to be masked wherever they stand."""
    found: set[str] = set()
    for table, key, column in _RECORDS:
        for _, record in _records(connection, table, key, column):
            for text in _texts_in(record):
                found.update(secrets_of(text))
    for (quote,) in connection.execute("SELECT quote FROM occurrences"):
        found.update(secrets_of(quote))
    for file in files:
        found.update(secrets_of(_read(file)))
    return {secret for secret in found if len(secret) >= _SHORTEST_KNOWN and re.search(r"\d\D|\D\d", secret)}


def _texts_in(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict):
        yield from _texts_in([item for field, item in value.items() if field not in _OUR_FIELDS])
    elif isinstance(value, list):
        for item in value:
            yield from _texts_in(item)


def _records(connection: sqlite3.Connection, table: str, key: str, column: str) -> Iterator[tuple[Any, Any]]:
    """Each row's key and parsed JSON. A damaged row is left for `doctor` to name."""
    query = f"SELECT {key}, {column} FROM {table} WHERE {key} > ? AND json_valid({column}) ORDER BY {key} LIMIT ?"
    last = -1  # SQLite sorts a number before any text
    while rows := connection.execute(query, (last, _ROWS_AT_ONCE)).fetchall():
        for row, body in rows:
            yield row, json.loads(body)
        last = rows[-1][0]


def _clean_records(connection: sqlite3.Connection, cleaner: _Cleaner) -> None:
    for table, key, column in _RECORDS:
        for row, record in _records(connection, table, key, column):
            cleaned = cleaner.record(record)
            if cleaned == record:
                continue
            if table == "patches":
                _withdraw(connection, row, cleaned)
            body = json.dumps(cleaned, ensure_ascii=False, separators=(",", ":"))
            connection.execute(f"UPDATE {table} SET {column} = ? WHERE {key} = ?", (body, row))


def _withdraw(connection: sqlite3.Connection, row: int, patch: dict[str, Any]) -> None:
    """A patch that held a secret is no longer offered, and keeps only the text on either side of it.

    An applied one is looked for in its file line by line, where a mask would never be found. Its commit reverts it.
    """
    connection.execute("UPDATE patches SET offered = 0 WHERE id = ?", [row])
    if MASK in patch["old_text"]:
        patch["lacks_secret"] = True
    for field in ("old_text", "new_text"):
        patch[field] = patch[field].replace(MASK, "\n")


def _clean_column(connection: sqlite3.Connection, table: str, column: str, clean: Callable[[str], str]) -> None:
    connection.create_function("clean", 1, clean)
    connection.execute(f"UPDATE OR REPLACE {table} SET {column} = clean({column}) WHERE {column} != clean({column})")


def _files_beside(database: Path) -> list[Path]:
    folder = StateFolder(database.parent)
    if database != folder.database:
        return []
    return [path for path in (folder.audit_log, *folder.results.rglob("*")) if path.is_file() and path.name != _DRAFT]


def _read(file: Path) -> str:
    return file.read_bytes().decode(errors="replace")


def _clean_file(file: Path, cleaner: _Cleaner) -> None:
    text = _read(file)
    lines = cleaner.text(text).split("\n")
    for index, line in enumerate(lines):
        unescaped = _MARKDOWN_ESCAPE.sub("", line)  # a report writes `DB\_PW`
        if unescaped != line and (cleaned := cleaner.text(unescaped)) != unescaped:
            lines[index] = _escaped_like(line, cleaned)
    if (cleaned := "\n".join(lines)) != text:
        draft = file.parent / _DRAFT
        write_private(draft, cleaned)
        with draft.open("rb") as written:
            os.fsync(written.fileno())
        draft.replace(file)


def _escaped_like(original: str, line: str) -> str:
    """`line` with a backslash before each sign that has one in `original`."""
    signs = set(re.findall(r"\\([^A-Za-z0-9\s])", original))
    return "".join(f"\\{sign}" if sign in signs else sign for sign in line)
