"""The journal of decisions and observations. It only grows."""

import time
from collections import defaultdict
from collections.abc import Iterable

from msgspec.structs import replace

from store.records.entry import Entry, Verb
from store.sqlite.database import Database, from_json, to_json
from store.text.clean import one_line
from store.text.redact import redact

_JUST_NOW_SECONDS = 60


async def add(db: Database, entry: Entry) -> Entry:
    """Append an entry with its note redacted, and return it with its id."""
    entry = replace(entry, note=one_line(redact(entry.note), 500))
    if entry.at > time.time() - _JUST_NOW_SECONDS:  # one that is imported or recovered keeps its own time
        entry = await _placed_last(db, entry)
    insert = "INSERT INTO journal (finding, body) VALUES (?, ?)"
    return replace(entry, id=await db.insert(insert, entry.finding, to_json(entry)))


async def _placed_last(db: Database, entry: Entry) -> Entry:
    """Put the entry after all the events and its finding's other entries, even if the clock is behind."""
    latest = await db.value("SELECT max(json_extract(body, '$.at')) FROM journal WHERE finding = ?", entry.finding)
    last_event = await db.value("SELECT max(id) FROM events")
    return replace(entry, at=max(entry.at, latest or 0.0), last_event=last_event or 0)


async def dated_after(db: Database, at: float) -> list[Entry]:
    return await _select(db, "json_extract(body, '$.at') > ?", at)


async def of_findings(db: Database, ids: Iterable[str]) -> dict[str, list[Entry]]:
    found = defaultdict(list)
    for entry in await _select(db, "finding IN (SELECT value FROM json_each(?))", to_json(list(ids))):
        found[entry.finding].append(entry)
    return found


async def get(db: Database, entry_id: int) -> Entry:
    return (await _select(db, "id = ?", entry_id))[0]


async def decided_on(db: Database, card: str) -> Entry | None:
    """The decision that was made on the card with this token, if any."""
    return next(iter(await _select(db, "json_extract(body, '$.card') = ?", card)), None)


async def last_id(db: Database) -> int:
    return await db.value("SELECT max(id) FROM journal") or 0


async def after(db: Database, entry_id: int) -> list[Entry]:
    return await _select(db, "id > ?", entry_id)


async def with_verbs(db: Database, verbs: Iterable[Verb]) -> list[Entry]:
    return await _select(db, "json_extract(body, '$.verb') IN (SELECT value FROM json_each(?))", to_json(list(verbs)))


async def _select(db: Database, condition: str, *values: object) -> list[Entry]:
    rows = await db.run(f"SELECT id, finding, body FROM journal WHERE {condition} ORDER BY id", *values)
    return [replace(from_json(body, Entry), id=entry_id, finding=finding) for entry_id, finding, body in rows]
