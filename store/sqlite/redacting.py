"""Runs today's redaction over all that an earlier release stored, whose own missed secrets.

The upgrade leaves a note in the database, which goes only when all is done. Each step can be repeated, so the next
start finishes what a kill interrupted.
"""

import json
import os
import re
import sqlite3
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from itertools import groupby
from pathlib import Path

import msgspec

from store.records.event import Event
from store.records.masking import as_json, mask_in_context, mask_json
from store.sqlite import scrub
from store.text.redact import MASK, redact, redact_name, redact_path
from store.text.redact.known import KnownSecrets, is_distinct, may_be_repeated
from store.text.redact.prose import looks_chosen
from store.text.redact.typed import mask_typed
from store.text.redact.values import looks_generated

LAST_LEAKY_FORMAT = 3
PENDING = "redaction of format 1 pending"  # as format 3 spelt it, which may have left it unfinished
_WORD = re.compile(r"[\w!@#$%^&*-]{6,}")
_THREAD_COLUMNS = (
    ("threads", "name"),
    ("thread_links", "thread"),
    ("thread_links", "parent"),
    ("events", "thread"),
    ("sessions", "name"),
)


def redact_all(database: Path) -> None:
    """Redact the database, its backups, the audit log and the reports, and then erase the old text from the file."""
    redactor, files = _Redactor(), scrub.files_beside(database)
    with scrub.connect(database) as connection:
        # The database is committed last, so that after a kill it still shows what is a secret in the others.
        with scrub.transaction(connection):
            for file in files:
                redactor.redact(scrub.read(file))
            redactor.redact_database(connection)
            scrub.for_each_backup(database, redactor.redact_database)
            known = redactor.known()
            for file in files:
                scrub.mask_file(file, lambda text: known.mask(redact(text)))
        connection.execute("VACUUM")  # text that was pruned long ago still lies in free pages
        if scrub.empty_log(connection):
            connection.execute("DELETE FROM state WHERE key = ?", [PENDING])


class _Redactor:
    """Redacts text, and remembers each secret so as to mask it where nothing gives it away."""

    def __init__(self) -> None:
        self._found: set[str] = set()
        self._quoted: set[str] = set()  # plain words too, which have gone from a quote into findings and reports
        self._seen: set[int] = set()  # the hashes of texts with no secret. A backup has nearly the same ones

    def redact(self, text: str) -> str:
        if hash(text) in self._seen:
            return text
        redacted = redact(text, self._found)
        if redacted == text:
            self._seen.add(hash(text))
        return redacted

    def known(self) -> KnownSecrets:
        return KnownSecrets([*filter(is_distinct, self._found), *self._quoted])

    def redact_database(self, connection: sqlite3.Connection) -> None:
        for thread in _threads(connection):
            self._redact_thread(connection, thread)
        scrub.mask_tables(connection, self.redact, lambda _: True)
        scrub.erase_from(connection, self.known())
        for table, column in _THREAD_COLUMNS:
            scrub.mask_column(connection, table, column, redact_name)
        scrub.mask_column(connection, "logs", "path", lambda path: os.fsencode(redact_path(os.fsdecode(path))))

    def _redact_thread(self, connection: sqlite3.Connection, events: list[Event]) -> None:
        """Mask what a reading of the log would today. The log itself may be gone."""
        before = [(event.text, event.target, event.arguments) for event in events]
        given: dict[str, set[str]] = defaultdict(set)
        for event in events:
            _redact_input(event, given[event.key])
        secrets, _ = mask_in_context(events, given)
        self._found |= secrets
        if secrets:
            self._quoted |= KnownSecrets(filter(may_be_repeated, secrets)).found_in(_quotes_of(connection, events))
        for event, old in zip(events, before, strict=True):
            if (new := (event.text, event.target, event.arguments)) != old:
                changes = "'$.text', ?, '$.target', ?, '$.arguments', ?"
                connection.execute(
                    f"UPDATE event_bodies SET body = json_set(body, {changes}) WHERE id = ?", (*new, event.id)
                )


def _redact_input(event: Event, found: set[str]) -> None:
    """Redact a message's words, or what a call was given."""
    if not event.tool:
        event.text = redact(event.text, found)
        return
    event.target = redact(event.target, found)
    with suppress(ValueError):
        arguments = json.loads(event.arguments)
        if isinstance(arguments, dict) and (masked := mask_typed(event.tool, arguments, found)) != arguments:
            event.arguments = as_json(masked)
    event.arguments = mask_json(event.arguments, lambda text: redact(text, found))
    if event.failed and MASK in event.target + event.arguments:
        # What was masked then is not known any more. Any word of the error that could be its echo goes.
        for word in _WORD.findall(event.text):
            if word not in event.target + event.arguments and (looks_generated(word) or looks_chosen(word)):
                found.add(word)


def _quotes_of(connection: sqlite3.Connection, events: list[Event]) -> str:
    query = "SELECT quote FROM occurrences WHERE event IN (SELECT value FROM json_each(?))"
    rows = connection.execute(query, [json.dumps([event.id for event in events])])
    return "\n".join(quote for (quote,) in rows)


def _threads(connection: sqlite3.Connection) -> Iterator[list[Event]]:
    """The events of each thread, in order."""
    rows = connection.execute("SELECT workspace, thread, id FROM events ORDER BY workspace, thread, at, id").fetchall()
    for _, thread in groupby(rows, key=lambda row: row[:2]):
        events = []
        for _, _, event_id in thread:
            for (body,) in connection.execute("SELECT body FROM event_bodies WHERE id = ?", [event_id]):
                with suppress(msgspec.DecodeError):  # a damaged row is left for `doctor` to name
                    events.append(msgspec.structs.replace(msgspec.json.decode(body, type=Event), id=event_id))
        yield events
