"""The events that an earlier release stored, and replacing them with those of a fresh reading."""

from collections.abc import Mapping
from typing import NamedTuple

from store.sqlite.database import Database, to_json

# The migrations put this before their keys. The condition is spelt as in its index.
_MARK = "v1 "
_IS_OLD = "key GLOB 'v1 *'"
_SELECT = f"""
    SELECT id, replace(key, '{_MARK}', ''), thread, at, kind, session, scheduled, NOT (scheduled OR endless),
           coalesce(json_extract(body, '$.call_print'), substr(json_extract(body, '$.text'), -60), '')
    FROM events LEFT JOIN event_bodies USING (id)
    JOIN threads ON threads.workspace = events.workspace AND name = thread
    WHERE events.workspace = ? AND"""


class Trace(NamedTuple):
    """As much of an event as it takes to know it in another reading."""

    id: int
    key: str
    thread: str
    at: float
    kind: str
    session: int | None
    scheduled: bool
    has_own_log: bool  # its thread has been read afresh, as one conversation
    content: str  # a call's hash, or the end of the words; nothing once pruned


async def is_due(db: Database, workspace: str) -> bool:
    """Whether something was just read that an earlier release may have stored too."""
    newest = await db.value(f"SELECT max(at) FROM events WHERE workspace = ? AND {_IS_OLD}", workspace)
    query = f"""SELECT 1 FROM events AS fresh INDEXED BY events_to_place
                WHERE NOT placed AND workspace = ?1 AND NOT {_IS_OLD} AND (at <= ?2 OR EXISTS (
                  SELECT 1 FROM events WHERE workspace = ?1 AND key = '{_MARK}' || fresh.key)) LIMIT 1"""
    return newest is not None and bool(await db.value(query, workspace, newest))


async def old_events(db: Database, workspace: str) -> list[Trace]:
    """The events that an earlier release stored, oldest first."""
    return [Trace(*row) for row in await db.run(f"{_SELECT} {_IS_OLD} ORDER BY at, id", workspace)]


async def fresh_events(db: Database, workspace: str) -> list[Trace]:
    """The events that were just read, oldest first."""
    rows = await db.run(f"{_SELECT} NOT placed AND NOT {_IS_OLD} ORDER BY at, id", workspace)
    return [Trace(*row) for row in rows]


async def replace(db: Database, successors: Mapping[int, int | None]) -> None:
    """Delete old events. The citations, the session and the `judged` mark of each pass to its successor, if any."""
    pairs = [(old, new) for old, new in successors.items() if new is not None]
    gone = [(old,) for old in successors]
    # What is left of a session is placed anew.
    sessions = "SELECT DISTINCT session FROM events WHERE id IN (SELECT value FROM json_each(?))"
    await db.run(f"UPDATE events SET placed = 0 WHERE session IN ({sessions})", to_json(list(successors)))
    await db.run_many(
        """UPDATE events SET (judged, session) = (
             SELECT max(old.judged, events.judged), coalesce(events.session, old.session)
             FROM events AS old WHERE old.id = ?1)
           WHERE id = ?2""",
        pairs,
    )
    await db.run_many("UPDATE occurrences SET event = ?2 WHERE event = ?1", pairs)
    await db.run_many("DELETE FROM occurrences WHERE event = ?", gone)
    # Where the finding counts the successor already, this was a copy of it.
    await db.run_many(
        "UPDATE OR IGNORE occurrences SET incident = coalesce(?2, event) WHERE incident = ?1", successors.items()
    )
    await db.run_many("DELETE FROM occurrences WHERE incident = ?", gone)
    await db.run_many("DELETE FROM event_bodies WHERE id = ?", gone)
    await db.run_many("DELETE FROM events WHERE id = ?", gone)
