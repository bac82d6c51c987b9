"""The journal of decisions and observations. It only grows."""

import time
from collections import defaultdict
from collections.abc import Iterable
from enum import StrEnum

from msgspec import Struct, field
from msgspec.structs import replace

from store.database import Database, from_json, to_json
from store.redact import redact
from store.text import one_line


class Verb(StrEnum):
    # The owner's decisions.
    APPLIED = "APPLIED"
    APPLIED_EDITED = "APPLIED-EDITED"
    REMOVED = "REMOVED"  # a rule that did nothing
    REVERTED = "REVERTED"
    SKIPPED = "SKIPPED"
    REJECTED = "REJECTED"
    UNREJECTED = "UNREJECTED"
    GOOD_ENOUGH = "GOOD-ENOUGH"
    # What reflect did or saw.
    DRAFTED = "DRAFTED"
    ANNOUNCED = "ANNOUNCED"
    NAMED = "NAMED"  # by the model, and not yet compared with the known patterns
    MATCHED = "MATCHED"
    HELD = "HELD"  # back by the model, as ordinary work
    RELEASED = "RELEASED"
    MEASURED = "MEASURED"  # the verdict changed; the note names it
    RELAPSED = "RELAPSED"
    OVERWRITTEN = "OVERWRITTEN"
    RESTORED = "RESTORED"


FIXES = (Verb.APPLIED, Verb.APPLIED_EDITED)
COMMITS = (*FIXES, Verb.REMOVED)
DECISIONS = (*COMMITS, Verb.REVERTED, Verb.SKIPPED, Verb.REJECTED, Verb.UNREJECTED, Verb.GOOD_ENOUGH)


class Verdict(StrEnum):
    TOO_EARLY = "too_early"
    WORKED = "worked"
    NO_EFFECT = "no_effect"
    WORSE = "worse"
    OVERWRITTEN = "overwritten"


class Entry(Struct, frozen=True, omit_defaults=True):
    verb: Verb
    finding: str
    at: float = field(default_factory=time.time)
    file: str = ""
    sha: str = ""
    patch: int = 0
    note: str = ""
    undoes: int = 0  # the entry that a revert or an Undo takes back
    last_intact: float = 0.0  # when an overwritten fix was last seen in its file
    id: int = 0


async def add(db: Database, entry: Entry) -> Entry:
    entry = replace(entry, note=one_line(redact(entry.note), 500))
    insert = "INSERT INTO journal (finding, body) VALUES (?, ?)"
    return replace(entry, id=await db.insert(insert, entry.finding, to_json(entry)))


async def of_findings(db: Database, ids: Iterable[str]) -> dict[str, list[Entry]]:
    found = defaultdict(list)
    for entry in await _select(db, "finding IN (SELECT value FROM json_each(?))", to_json(list(ids))):
        found[entry.finding].append(entry)
    return found


async def after(db: Database, entry_id: int) -> list[Entry]:
    return await _select(db, "id > ?", entry_id)


async def with_verbs(db: Database, verbs: Iterable[Verb]) -> list[Entry]:
    return await _select(db, "json_extract(body, '$.verb') IN (SELECT value FROM json_each(?))", to_json(list(verbs)))


async def _select(db: Database, condition: str, *values: object) -> list[Entry]:
    rows = await db.run(f"SELECT id, finding, body FROM journal WHERE {condition} ORDER BY id", *values)
    return [replace(from_json(body, Entry), id=entry_id, finding=finding) for entry_id, finding, body in rows]
