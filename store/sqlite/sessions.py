"""Keeping the sessions that are derived from the events, and pruning old ones."""

import time
from collections.abc import Iterable, Sequence

from msgspec import Struct

from store.records.event import Thread
from store.sqlite.database import Database, from_json, to_json

NEIGHBOURS = 2  # events on each side of a cited one that are shown, and so outlive pruning
_IN_THREADS = "workspace = ?1 AND thread IN (SELECT value FROM json_each(?2))"
# A prompt whose text is pruned no longer names its job, but one that began a session goes on doing so.
_STARTS_RUN = """CASE kind WHEN 'machine' THEN coalesce(
    (SELECT json_extract(body, '$.job') IS NOT NULL FROM event_bodies WHERE id = events.id), session IS id
) ELSE 0 END"""


class Session(Struct):
    """A stretch of work by the agent, and the unit in which mistakes are counted."""

    id: int
    name: str
    started: float
    ended: float
    loaded_at: float  # when the agent had last read its instructions as the session began
    scheduled: bool = False
    scanned_by: str = ""  # the version of the detectors that counted it, if any has
    uses: frozenset[str] = frozenset()  # as `tool:name` and `skill:name`
    judged: bool = False  # the model has read all of it
    pruned: bool = False  # it is old, and most of its events' text is dropped


class EventStub(Struct, gc=False):
    """As much of an event as deriving sessions needs."""

    id: int
    thread: str
    at: float
    kind: str
    session: int | None
    loaded_at: float | None
    placed: bool
    starts_run: bool  # it is a scheduled job's prompt


class Placement(Struct):
    """Derived sessions, and what has to change for their events."""

    sessions: list[Session] = []
    moved: dict[tuple[int, float], list[int]] = {}  # the events that get each session and load time
    regrouped: set[tuple[int, int]] = set()  # a session, and one from which it has taken events


async def links(db: Database, workspace: str) -> list[tuple[str, str]]:
    return await db.run("SELECT thread, parent FROM thread_links WHERE workspace = ?", workspace)


async def any_unplaced(db: Database, workspace: str) -> bool:
    """Whether any event has yet to be placed in a session."""
    query = "SELECT 1 FROM events INDEXED BY events_to_place WHERE NOT placed AND workspace = ? LIMIT 1"
    return bool(await db.value(query, workspace))


async def unplaced(db: Database, workspace: str) -> list[tuple[str, float]]:
    """Each thread with events still to be placed in sessions, and from when on.

    An event that had been placed before means a merge or a moved time, so then it is from the start.
    """
    return await db.run(
        """SELECT thread, min(iif(session IS NULL, at, 0)) FROM events INDEXED BY events_to_place
           WHERE NOT placed AND workspace = ? GROUP BY thread""",
        workspace,
    )


async def threads_named(db: Database, workspace: str, names: Sequence[str]) -> dict[str, Thread]:
    rows = await db.run(
        "SELECT name, scheduled, endless FROM threads WHERE workspace = ? AND name IN (SELECT value FROM json_each(?))",
        workspace,
        to_json(names),
    )
    return {name: Thread(name, "", bool(scheduled), bool(endless)) for name, scheduled, endless in rows}


async def before(db: Database, workspace: str, threads: Sequence[str], at: float) -> Session | None:
    """The session of these threads that was under way, or had last ended, just before `at`."""
    latest = f"SELECT session FROM events WHERE {_IN_THREADS} AND at < ?3 ORDER BY at DESC LIMIT 1"
    found = await _select(db, f"id = ({latest})", workspace, to_json(threads), at)
    return found[0] if found else None


async def moments(db: Database, workspace: str, threads: Sequence[str], first: Session | None) -> list[EventStub]:
    """The events of these threads, from the start of the session `first` on."""
    query = f"""SELECT id, thread, at, kind, session, loaded_at, placed, {_STARTS_RUN} FROM events
                WHERE {_IN_THREADS} AND at >= ?3 AND (at > ?3 OR id >= ?4) ORDER BY at, id"""
    start = (first.started, first.id) if first else (0.0, 0)
    return [EventStub(*row) for row in await db.run(query, workspace, to_json(threads), *start)]


async def place(db: Database, workspace: str, placement: Placement) -> None:
    await db.run_many(  # without OR FAIL, SQLite would copy each page to be able to undo this one statement
        "UPDATE OR FAIL events SET session = ?, loaded_at = ?, placed = 1 WHERE id IN (SELECT value FROM json_each(?))",
        [(session, loaded_at, to_json(events)) for (session, loaded_at), events in placement.moved.items()],
    )
    touched = {session for session, _ in placement.moved} | {earlier for _, earlier in placement.regrouped}
    await db.run_many(
        """INSERT INTO sessions (id, workspace, name, started, ended, loaded_at, scheduled, changed_at)
           VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8)
           ON CONFLICT (id) DO UPDATE SET name = ?3, started = ?4, ended = ?5, loaded_at = ?6, changed_at = ?8""",
        [
            (s.id, workspace, s.name, s.started, s.ended, s.loaded_at, s.scheduled, time.time())
            for s in placement.sessions
            if s.id in touched
        ],
    )
    # What was counted is scanned again in its new session, however old that is.
    await db.run_many(
        """UPDATE sessions SET scanned_by = 'regrouped'
           WHERE id = ?1 AND EXISTS (SELECT 1 FROM sessions WHERE id = ?2 AND scanned_by != '')""",
        placement.regrouped,
    )
    await recount_judged(db, touched)


async def recount_judged(db: Database, ids: Iterable[int]) -> None:
    """Mark each of these sessions as judged if the model has read all its events, and otherwise as not."""
    await db.run(
        """UPDATE sessions SET judged = NOT EXISTS (SELECT 1 FROM events WHERE session = sessions.id AND NOT judged)
           WHERE id IN (SELECT value FROM json_each(?))""",
        to_json(list(ids)),
    )


async def drop_empty(db: Database, workspace: str, since: float) -> None:
    await db.run(
        """DELETE FROM sessions WHERE workspace = ? AND ended >= ?
           AND NOT EXISTS (SELECT 1 FROM events WHERE session = sessions.id)""",
        workspace,
        since,
    )


async def ended_since(db: Database, workspace: str, since: float) -> list[Session]:
    return await _select(db, "workspace = ? AND ended >= ?", workspace, since)


async def to_scan(db: Database, workspace: str, since: float) -> list[Session]:
    """The sessions that the detectors read: those that ended after `since`, and those that were counted before."""
    return await _select(db, "workspace = ? AND NOT pruned AND (ended >= ? OR scanned_by != '')", workspace, since)


async def last_change(db: Database, workspace: str) -> float:
    """A number that differs once any session's events have changed."""
    return float(await db.value("SELECT total(changed_at) FROM sessions WHERE workspace = ?", workspace))


async def counted(db: Database, workspace: str) -> list[Session]:
    """The sessions that the detectors have read."""
    return await _select(db, "workspace = ? AND scanned_by != ''", workspace)


async def count(db: Database, workspace: str) -> int:
    """The number of sessions that the detectors have read."""
    return int(await db.value("SELECT count() FROM sessions WHERE workspace = ? AND scanned_by != ''", workspace))


async def save_scans(db: Database, sessions: Iterable[Session]) -> None:
    """Store which version of the detectors read each session, and which tools and skills it uses."""
    rows = [(session.scanned_by, to_json(sorted(session.uses)), session.id) for session in sessions]
    await db.run_many("UPDATE sessions SET scanned_by = ?, uses = ? WHERE id = ?", rows)


async def prune(db: Database, workspace: str, *, ended_before: float, collected_before: float) -> None:
    """Drop old events' text. Keys, sessions and the cited events with their neighbours stay."""
    async with db.transaction():
        old = await db.column(
            "SELECT id FROM sessions WHERE workspace = ? AND NOT pruned AND ended < ? AND changed_at < ?",
            workspace,
            ended_before,
            collected_before,
        )
        await db.run("UPDATE sessions SET pruned = 1 WHERE id IN (SELECT value FROM json_each(?))", to_json(old))
        await db.run_many(
            f"""DELETE FROM event_bodies WHERE id IN (
                  SELECT id FROM (
                    SELECT id, max(EXISTS (SELECT 1 FROM occurrences WHERE event = id)) OVER (
                      PARTITION BY thread ORDER BY at, id
                      ROWS BETWEEN {NEIGHBOURS} PRECEDING AND {NEIGHBOURS} FOLLOWING) AS near_citation
                    FROM events WHERE session = ?)
                  WHERE NOT near_citation)""",
            [(session,) for session in old],
        )


async def _select(db: Database, condition: str, *values: object) -> list[Session]:
    columns = "id, name, started, ended, loaded_at, scheduled, scanned_by, uses, judged, pruned"
    rows = await db.run(f"SELECT {columns} FROM sessions WHERE {condition} ORDER BY started, id", *values)
    found = []
    for session_id, name, started, ended, loaded_at, scheduled, scanned_by, uses, judged, pruned in rows:
        session = Session(session_id, name, started, ended, loaded_at, bool(scheduled), scanned_by)
        session.uses = from_json(uses, frozenset[str])
        session.judged, session.pruned = bool(judged), bool(pruned)
        found.append(session)
    return found
