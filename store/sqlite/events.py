"""Keeping collected events, and how far each log has been read."""

import os
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

import msgspec

from store.records.event import Event, Kind, Outcome, Thread
from store.records.job import JobRun, thread_of_job
from store.sqlite import sessions
from store.sqlite.database import Database, from_json, to_json
from store.text.phrase import Phrase
from store.text.redact import redact_path

_AMONG = "session IN (SELECT value FROM json_each(?))"
_TEXTS = " || ' ' || ".join(
    f"coalesce(json_extract(body, '$.{name}'), '')" for name in ("tool", "target", "arguments", "text")
)


class Reading(NamedTuple):
    """What one reading of one log found."""

    path: str
    signature: str
    size: int
    events: int
    skipped: int
    undated: int
    cursor: str
    problem: Phrase | None
    new_events: Sequence[Event]
    threads: Sequence[Thread]
    secrets: Collection[str] = ()  # that the log gave away. They are never stored


class LogTotals(msgspec.Struct, frozen=True):
    files: int = 0
    size: int = 0
    skipped: int = 0
    undated: int = 0
    events: int = 0


async def signatures(db: Database, workspace: str) -> dict[str, str]:
    """By its redacted path, how each log looked when it was last read. A log that still looks so is not opened."""
    rows = await db.run("SELECT path, signature FROM logs WHERE workspace = ?", workspace)
    return {os.fsdecode(path): signature for path, signature in rows}


async def cursors(db: Database, workspace: str, paths: Iterable[str]) -> list[str | None]:
    """For each path, the JSON that says where its last reading stopped, or None."""
    stored = [os.fsencode(redact_path(path)) for path in paths]
    query = f"SELECT path, cursor FROM logs WHERE workspace = ? AND path IN ({', '.join('?' * len(stored))})"
    return list(map(dict(await db.run(query, workspace, *stored)).get, stored))


async def forget_logs(db: Database, workspace: str, paths: Iterable[str]) -> None:
    """Forget how far these logs were read, because they are gone. Their events stay. The paths are as stored."""
    rows = [(workspace, os.fsencode(path)) for path in paths]
    async with db.transaction():
        await db.run_many("DELETE FROM logs WHERE workspace = ? AND path = ?", rows)


async def log_totals(db: Database, workspace: str) -> LogTotals:
    sums = "count(), total(size), total(skipped), total(undated), total(events)"
    [row] = await db.run(f"SELECT {sums} FROM logs WHERE workspace = ? AND size > 0", workspace)
    return LogTotals(*map(int, row))


async def log_problems(db: Database, workspace: str) -> list[Phrase]:
    query = "SELECT problem FROM logs WHERE workspace = ? AND problem IS NOT NULL ORDER BY path"
    return [from_json(body, Phrase) for body in await db.column(query, workspace)]


async def save(db: Database, workspace: str, readings: Sequence[Reading]) -> None:
    """Store the readings' events and threads, and how far each log was read, in one transaction."""
    threads = [thread for reading in readings for thread in reading.threads]
    logs = [_log_row(workspace, reading) for reading in readings]
    async with db.transaction():
        links = await _merge(db, workspace, [event for reading in readings for event in reading.new_events])
        await _link(db, workspace, links | {(t.name, t.parent) for t in threads if t.parent})
        await db.run_many(
            "INSERT OR REPLACE INTO threads (workspace, name, scheduled, endless) VALUES (?, ?, ?, ?)",
            [(workspace, t.name, t.scheduled, t.endless) for t in threads],
        )
        await db.run_many("INSERT OR REPLACE INTO logs VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", logs)


def _log_row(workspace: str, reading: Reading) -> tuple[object, ...]:
    counts = (reading.size, reading.events, reading.skipped, reading.undated)
    problem = to_json(reading.problem) if reading.problem else None
    return (workspace, os.fsencode(redact_path(reading.path)), reading.signature, *counts, reading.cursor, problem)


async def of_session(db: Database, session: int) -> list[Event]:
    return await _select(db, "session = ? ORDER BY at, id", session)


async def around(db: Database, event: int, reach: int) -> list[Event]:
    """An event with up to `reach` of its thread's events on each side."""
    same_thread = "(workspace, thread, session) = (SELECT workspace, thread, session FROM events WHERE id = ?1)"
    place = "(SELECT at, id FROM events WHERE id = ?1)"
    before = f"{same_thread} AND (at, id) <= {place} ORDER BY at DESC, id DESC LIMIT ?2"
    after = f"{same_thread} AND (at, id) > {place} ORDER BY at, id LIMIT ?2"
    return [*reversed(await _select(db, before, event, reach + 1)), *await _select(db, after, event, reach)]


async def mentioning(db: Database, workspace: str, text: str, limit: int) -> list[Event]:
    """The first events that hold the text, oldest first."""
    condition = "workspace = ? AND instr(body, ?) ORDER BY at, id LIMIT ?"
    return await _select(db, condition, workspace, to_json(text)[1:-1], limit)


async def holding(db: Database, words: str, session_ids: Sequence[int], limit: int) -> list[Event]:
    """The newest events of these sessions that hold the words, in any case."""
    condition = f"{_AMONG} AND instr(lower({_TEXTS}), lower(?)) ORDER BY at DESC, id DESC LIMIT ?"
    return await _select(db, condition, to_json(session_ids), words, limit)


async def is_among(db: Database, event: int, session_ids: Sequence[int]) -> bool:
    return bool(await db.value(f"SELECT 1 FROM events WHERE id = ? AND {_AMONG}", event, to_json(session_ids)))


async def job_failures(db: Database, workspace: str, job_id: str, since: float) -> list[JobRun]:
    """The runs of a job that are known to have gone wrong. reflect keeps some that the agent forgets."""
    query = """SELECT body FROM events JOIN event_bodies USING (id)
               WHERE workspace = ? AND thread = ? AND at >= ? AND kind = ? ORDER BY at"""
    bodies = await db.column(query, workspace, thread_of_job(job_id), since, Kind.JOB_FAILURE.value)
    failures = [from_json(body, Event) for body in bodies]
    return [JobRun(failure.at, failure.ending, failure.text) for failure in failures]


async def any_judged(db: Database) -> bool:
    return bool(await db.value("SELECT 1 FROM events WHERE judged LIMIT 1"))


async def mark_judged(db: Database, events: Iterable[int]) -> None:
    ids = to_json(list(events))
    await db.run("UPDATE events SET judged = 1 WHERE id IN (SELECT value FROM json_each(?))", ids)
    query = "SELECT DISTINCT session FROM events WHERE id IN (SELECT value FROM json_each(?))"
    await sessions.recount_judged(db, await db.column(query, ids))


class _Stored(msgspec.Struct, gc=False):
    id: int
    thread: str
    at: float
    pending: bool


async def _merge(db: Database, workspace: str, events: list[Event]) -> set[tuple[str, str]]:
    """Add the new events and settle the known ones. Returns the pairs of threads that share one."""
    rows = await db.run(
        """SELECT e.key, e.id, thread, at, pending FROM json_each(?) AS wanted
           CROSS JOIN events AS e ON workspace = ? AND e.key = wanted.value""",
        to_json([event.key for event in events]),
        workspace,
    )
    known = {key: _Stored(*rest) for key, *rest in rows}
    next_id = await db.value("SELECT coalesce(max(id), 0) + 1 FROM events")
    added, bodies, changed, links = [], [], {}, set()
    for event in events:
        pending = event.outcome is Outcome.PENDING
        if (stored := known.get(event.key)) is None:
            known[event.key] = _Stored(next_id, event.thread, event.at, pending)
            added.append((next_id, workspace, event.key, event.thread, event.at, str(event.kind), int(pending)))
            bodies.append((next_id, msgspec.json.encode(event)))
            next_id += 1
            continue
        if event.thread != stored.thread:
            links.add((event.thread, stored.thread) if event.at >= stored.at else (stored.thread, event.thread))
        if event.at < stored.at:  # of two copies, the earlier is the original
            stored.thread, stored.at = event.thread, event.at
            changed[stored.id] = stored
        if stored.pending and not pending:
            stored.pending = False
            changed[stored.id] = stored
            bodies.append((stored.id, msgspec.json.encode(event)))
    await db.run_many(
        "INSERT INTO events (id, workspace, key, thread, at, kind, pending) VALUES (?, ?, ?, ?, ?, ?, ?)",
        added,
    )
    await db.run_many("INSERT OR REPLACE INTO event_bodies VALUES (?, CAST(? AS TEXT))", bodies)
    await db.run_many(
        """UPDATE events SET thread = ?1, at = ?2, judged = judged AND pending = ?3, pending = ?3, placed = 0
           WHERE id = ?4""",
        [(stored.thread, stored.at, stored.pending, stored.id) for stored in changed.values()],
    )
    return links


async def _link(db: Database, workspace: str, links: set[tuple[str, str]]) -> None:
    """Store each new pair of a thread and its parent."""
    new = links.difference(await sessions.links(db, workspace)) if links else links
    await db.run_many("INSERT INTO thread_links VALUES (?, ?, ?)", [(workspace, *link) for link in new])
    # Their sessions may be one now. Unplacing the first event of each has them derived anew.
    await db.run_many(
        """UPDATE events SET placed = 0
           WHERE id = (SELECT id FROM events WHERE workspace = ? AND thread = ? ORDER BY at LIMIT 1)""",
        {(workspace, thread) for link in new for thread in link},
    )


async def _select(db: Database, condition: str, *values: object) -> list[Event]:
    query = "SELECT id, thread, at, judged, CAST(body AS BLOB) FROM events JOIN event_bodies USING (id)"
    events = []
    for event_id, thread, at, judged, body in await db.run(f"{query} WHERE {condition}", *values):
        event = from_json(body, Event)
        event.id, event.thread, event.at, event.judged = event_id, thread, at, bool(judged)
        events.append(event)
    return events
