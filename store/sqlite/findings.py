"""Keeping findings, their names, their occurrences and their patches."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Unpack

from msgspec.structs import replace

from store.records.detection import Detection, Mistake
from store.records.finding import MODEL, Finding, FindingFields, StoredOccurrence
from store.records.patch import Patch
from store.records.policy import policy_of
from store.sqlite.database import Database, from_json, to_json
from store.text.clean import fingerprint

_ID_LENGTH = 5


async def create(db: Database, workspace: str, source: str, pattern: str, detection: Detection) -> Finding:
    """Store a new finding, under a short id that no other has."""
    finding_id = fingerprint(f"{workspace} {pattern}")[:_ID_LENGTH]
    while await get(db, finding_id):
        finding_id = fingerprint(f"{finding_id} {pattern}")[:_ID_LENGTH]
    finding = Finding(finding_id, workspace, source, pattern, detection)
    await db.run("INSERT INTO findings VALUES (?, ?, ?)", finding.id, workspace, to_json(finding))
    await add_names(db, workspace, finding.id, [pattern])
    return finding


async def get(db: Database, finding_id: str) -> Finding | None:
    body = await db.value("SELECT body FROM findings WHERE id = ?", finding_id)
    return from_json(body, Finding) if body else None


async def from_source(db: Database, workspace: str, source: str) -> list[Finding]:
    query = "SELECT body FROM findings WHERE workspace = ? AND json_extract(body, '$.source') = ?"
    return [from_json(body, Finding) for body in await db.column(query, workspace, source)]


async def of_mistake(db: Database, workspace: str, mistake: Mistake) -> list[Finding]:
    query = "SELECT body FROM findings WHERE workspace = ? AND json_extract(body, '$.detection.mistake') = ?"
    return [from_json(body, Finding) for body in await db.column(query, workspace, mistake)]


async def update(db: Database, finding_id: str, **fields: Unpack[FindingFields]) -> None:
    """Change only these fields of a finding, so that the analysis and the review never undo each other."""
    async with db.transaction():
        finding = await get(db, finding_id)
        if finding and (changed := replace(finding, **fields)) != finding:
            await db.run("UPDATE findings SET body = ? WHERE id = ?", to_json(changed), finding_id)


async def add_names(db: Database, workspace: str, finding_id: str, patterns: Iterable[str]) -> None:
    """Make each of these patterns a name of the finding."""
    rows = [(workspace, pattern, finding_id) for pattern in patterns]
    await db.run_many("INSERT OR REPLACE INTO patterns VALUES (?, ?, ?)", rows)


async def by_name(db: Database, workspace: str) -> dict[str, str]:
    """The id of the finding that each pattern names."""
    return dict(await db.run("SELECT pattern, finding FROM patterns WHERE workspace = ?", workspace))


async def counted_in(db: Database, session: int) -> set[int]:
    """The session's events that a detector counts."""
    query = "SELECT event FROM events JOIN occurrences ON event = id WHERE session = ? AND source != ?"
    return set(await db.column(query, session, MODEL))


async def merge(db: Database, absorbed: str, survivor: str) -> None:
    """Make two findings one. The survivor takes over the names, the occurrences, the patches and the decisions."""
    async with db.transaction():
        gone, kept = await get(db, absorbed), await get(db, survivor)
        if gone and kept and not kept.claim:
            await update(db, survivor, claim=gone.claim)
        detected = next((f for f in (kept, gone) if f and policy_of(f.detection).is_counted_by_code), None)
        if kept and detected:
            # A detector's finding is counted by code alone, or each incident would count twice.
            await db.run("DELETE FROM occurrences WHERE finding IN (?, ?) AND source = ?", absorbed, survivor, MODEL)
            await update(db, survivor, source=detected.source, pattern=detected.pattern, detection=detected.detection)
        await db.run("UPDATE patches SET offered = 0 WHERE finding = ?", absorbed)
        for table in ("patterns", "occurrences", "patches", "journal"):
            await db.run(f"UPDATE OR IGNORE {table} SET finding = ? WHERE finding = ?", survivor, absorbed)
        await db.run("DELETE FROM occurrences WHERE finding = ?", absorbed)
        await db.run("DELETE FROM findings WHERE id = ?", absorbed)


async def add_occurrences(db: Database, finding_id: str, source: str, occurrences: Iterable[StoredOccurrence]) -> None:
    """Store the occurrences, except those whose event or incident the finding counts already."""
    await db.run_many(
        """INSERT INTO occurrences SELECT ?1, ?2, ?3, ?4, ?5, ?6, ?7
           WHERE NOT EXISTS (SELECT 1 FROM occurrences WHERE event = ?3 AND finding = ?1) ON CONFLICT DO NOTHING""",
        [(finding_id, o.incident, o.event, source, o.quote, o.wasted_calls, o.wasted_bytes) for o in occurrences],
    )


async def clear_derived(db: Database, sessions: Iterable[int]) -> list[tuple[int, str]]:
    """Drop what detectors counted in these sessions, and return the event and the finding of each.

    The model's citations cannot be derived again, and stay.
    """
    derived = """FROM occurrences WHERE source != ?
                 AND event IN (SELECT id FROM events WHERE session IN (SELECT value FROM json_each(?)))"""
    ids = to_json(list(sessions))
    async with db.transaction():
        dropped = await db.run(f"SELECT event, finding {derived}", MODEL, ids)
        await db.run(f"DELETE {derived}", MODEL, ids)
    return dropped


async def drop_citations(db: Database, finding_id: str, events: Iterable[int]) -> None:
    """Drop the occurrences that the model cited for this finding at these events."""
    delete = "DELETE FROM occurrences WHERE finding = ? AND source = ? AND event IN (SELECT value FROM json_each(?))"
    await db.run(delete, finding_id, MODEL, to_json(list(events)))


async def occurrences_of(db: Database, ids: Iterable[str]) -> dict[str, list[StoredOccurrence]]:
    """Each finding's occurrences, oldest first."""
    rows = await db.run(
        """SELECT finding, event, incident, quote, wasted_calls, wasted_bytes, at, e.loaded_at, session, s.name
           FROM occurrences JOIN events AS e ON e.id = event JOIN sessions AS s ON s.id = session
           WHERE finding IN (SELECT value FROM json_each(?)) ORDER BY at, event""",
        to_json(list(ids)),
    )
    found = defaultdict(list)
    for finding_id, *fields in rows:
        found[finding_id].append(StoredOccurrence(*fields))
    return found


async def offer(db: Database, finding_id: str, patch: Patch | None) -> int:
    """Make this the finding's patch, or leave it with none. Earlier ones are kept. Returns its id."""
    async with db.transaction():
        await db.run("UPDATE patches SET offered = 0 WHERE finding = ? AND offered", finding_id)
        return await keep(db, finding_id, patch, offered=True) if patch else 0


async def keep(db: Database, finding_id: str, patch: Patch, *, offered: bool = False) -> int:
    """Store a patch for the finding, and return its id."""
    insert = "INSERT INTO patches (finding, offered, body) VALUES (?, ?, ?)"
    return await db.insert(insert, finding_id, offered, to_json(patch))


async def patches_of(db: Database, ids: Iterable[str]) -> dict[str, list[tuple[Patch, bool]]]:
    """Each finding's patches, oldest first, and whether each is the one on offer."""
    query = "SELECT finding, id, offered, body FROM patches WHERE finding IN (SELECT value FROM json_each(?))"
    found = defaultdict(list)
    for finding_id, patch_id, offered, body in await db.run(f"{query} ORDER BY id", to_json(list(ids))):
        found[finding_id].append((replace(from_json(body, Patch), id=patch_id), bool(offered)))
    return found


async def move_occurrences(db: Database, events: Iterable[int], *, origin: str, target: str, source: str) -> None:
    """Hand a finding's occurrences at these events to another finding, as counted by `source`."""
    await db.run(
        """UPDATE OR REPLACE occurrences SET finding = ?, source = ?
           WHERE finding = ? AND event IN (SELECT value FROM json_each(?))""",
        target,
        source,
        origin,
        to_json(list(events)),
    )
