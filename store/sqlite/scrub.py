"""Takes secrets out of what is stored already: the database, its backups, the audit log and the reports."""

import json
import os
import re
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from itertools import chain
from pathlib import Path
from typing import Any

from store.files.folder import StateFolder, write_private
from store.records.masking import as_json, mask_json
from store.sqlite.rescue import all_backups
from store.text.redact import MASK, redact_name
from store.text.redact.known import KnownSecrets

Mask = Callable[[str], str]

BUSY_SECONDS = 60
_DRAFT = ".scrubbed"
_ROWS_AT_ONCE = 1000
# By table: the column that identifies a row, and the one that holds JSON.
_RECORDS = (
    *((table, "rowid", "body") for table in ("event_bodies", "findings", "patches", "journal", "runs", "outbox")),
    ("logs", "rowid", "cursor"),
    ("logs", "rowid", "problem"),
    ("sessions", "rowid", "uses"),
    ("state", "key", "body"),
)
_THREAD_FIELDS = ("thread", "name", "parent")
# They hold no log text, and must stay exact.
_OUR_FIELDS = ("token", "decided", "file", "workspace", "memory", "sha", "landmark", "call_print", "result_print")
_MARKDOWN_ESCAPE = re.compile(r"\\(?=[^A-Za-z0-9\s])")


def erase(database: Path, secrets_in: Callable[[str], set[str]]) -> None:
    """Mask the secrets that `secrets_in` finds in the database. If it holds none, nothing is written anywhere."""
    with connect(database) as connection:
        stored: set[str] = set()
        for table, key, column in _RECORDS:
            for rows in _batches(connection, table, key, column):
                stored |= secrets_in("\n".join(body for _, body in rows))
        if not stored:
            return
        known = KnownSecrets(stored)
        with transaction(connection):
            # The database comes last, so that an interrupted run finds the secrets again.
            for_each_backup(database, lambda backup: erase_from(backup, known))
            for file in files_beside(database):
                mask_file(file, known.mask)
            erase_from(connection, known)
        empty_log(connection)


def erase_from(connection: sqlite3.Connection, known: KnownSecrets) -> None:
    if known:
        mask_tables(connection, known.mask, known.found_in)


def mask_tables(connection: sqlite3.Connection, mask: Mask, may_hold_secret: Callable[[str], object]) -> None:
    """Mask every text of the records that `may_hold_secret`. A thread's name is a key, and is left to the caller."""
    for table, key, column in _RECORDS:
        for row, body in chain.from_iterable(_batches(connection, table, key, column)):
            if not may_hold_secret(body):
                continue
            record = json.loads(body)
            masked = mask_record(record, mask)
            if masked != record:
                if table == "patches":
                    _withdraw(connection, row, masked)
                connection.execute(f"UPDATE {table} SET {column} = ? WHERE {key} = ?", (as_json(masked), row))
    mask_column(connection, "occurrences", "quote", mask)
    mask_column(connection, "patterns", "pattern", lambda pattern: redact_name(pattern, mask))


def mask_record(value: Any, mask: Mask, field: str = "") -> Any:
    """Parsed JSON with each of its texts masked."""
    if field in _OUR_FIELDS:
        return value
    if isinstance(value, dict):
        return {key: mask_record(item, mask, key) for key, item in value.items()}
    if isinstance(value, list):
        return [mask_record(item, mask, field) for item in value]
    if not isinstance(value, str):
        return value
    if field in _THREAD_FIELDS:
        return redact_name(value)
    if field == "arguments":
        return mask_json(value, mask)
    return redact_name(value, mask) if field == "pattern" else mask(value)


def mask_column(connection: sqlite3.Connection, table: str, column: str, mask: Callable[[Any], Any]) -> None:
    connection.create_function("mask", 1, mask)
    connection.execute(f"UPDATE OR REPLACE {table} SET {column} = mask({column}) WHERE {column} != mask({column})")


def mask_file(file: Path, mask: Mask) -> None:
    text = read(file)
    lines = mask(text).split("\n")
    for index, line in enumerate(lines):
        unescaped = _MARKDOWN_ESCAPE.sub("", line)  # a report writes `DB\_PW`
        if unescaped != line and (masked := mask(unescaped)) != unescaped:
            lines[index] = _escaped_like(line, masked)
    if (masked := "\n".join(lines)) != text:
        draft = file.parent / _DRAFT
        write_private(draft, masked)
        with draft.open("rb") as written:
            os.fsync(written.fileno())
        draft.replace(file)


@contextmanager
def connect(database: Path) -> Iterator[sqlite3.Connection]:
    """A connection that overwrites what it deletes."""
    with closing(sqlite3.connect(database, timeout=BUSY_SECONDS, isolation_level=None)) as connection:
        connection.execute("PRAGMA secure_delete = ON")
        yield connection


@contextmanager
def transaction(connection: sqlite3.Connection) -> Iterator[None]:
    connection.execute("BEGIN IMMEDIATE")  # which also keeps a second process away from the files
    with connection:
        yield


def for_each_backup(database: Path, clean: Callable[[sqlite3.Connection], None]) -> None:
    for backup in all_backups(database):
        # A damaged backup is of no use, and no reason to stop.
        with suppress(sqlite3.DatabaseError), connect(backup) as connection:
            with transaction(connection):
                clean(connection)
            connection.execute("VACUUM")


def empty_log(connection: sqlite3.Connection) -> bool:
    """Empty the write-ahead log, which has the old text too. Returns whether no reader was in the way."""
    is_busy, _, _ = connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
    return not is_busy


def files_beside(database: Path) -> list[Path]:
    folder = StateFolder(database.parent)
    if database != folder.database:
        return []
    return [path for path in (folder.audit_log, *folder.results.rglob("*")) if path.is_file() and path.name != _DRAFT]


def read(file: Path) -> str:
    return file.read_bytes().decode(errors="replace")


def _batches(connection: sqlite3.Connection, table: str, key: str, column: str) -> Iterator[list[tuple[Any, str]]]:
    """Each row's key and JSON. A damaged row is left for `doctor` to name."""
    query = f"SELECT {key}, {column} FROM {table} WHERE {key} > ? AND json_valid({column}) ORDER BY {key} LIMIT ?"
    last = -1  # SQLite sorts a number before any text
    while rows := connection.execute(query, (last, _ROWS_AT_ONCE)).fetchall():
        yield rows
        last = rows[-1][0]


def _withdraw(connection: sqlite3.Connection, row: int, patch: dict[str, Any]) -> None:
    """A patch that held a secret is no longer offered, and keeps only the text on either side of it.

    An applied one is looked for in its file line by line, where a mask would never be found. Its commit reverts it.
    """
    connection.execute("UPDATE patches SET offered = 0 WHERE id = ?", [row])
    if MASK in patch["old_text"]:
        patch["lacks_secret"] = True
    for field in ("old_text", "new_text"):
        patch[field] = patch[field].replace(MASK, "\n")


def _escaped_like(original: str, line: str) -> str:
    """`line` with a backslash before each sign that has one in `original`."""
    signs = set(re.findall(r"\\([^A-Za-z0-9\s])", original))
    return "".join(f"\\{sign}" if sign in signs else sign for sign in line)
