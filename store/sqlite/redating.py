"""Correcting the times that were stored while the clock was wrong."""

import time
from collections.abc import Iterable

from msgspec.structs import replace

from store.records.entry import Entry
from store.records.event import Event
from store.sqlite import journal
from store.sqlite.database import Database, to_json

_SLACK_SECONDS = 600


async def move_later(db: Database, workspace: str, events: Iterable[Event]) -> None:
    """Give each stored event this time, if it is later. A copy in another thread moves nothing."""
    async with db.transaction():
        await db.run_many(
            "UPDATE events SET at = ?1, placed = 0 WHERE workspace = ?2 AND key = ?3 AND thread = ?4 AND at < ?1",
            [(event.at, workspace, event.key, event.thread) for event in events],
        )


async def bring_back_entries(db: Database) -> None:
    """Give each entry of the journal that was made under a clock that was ahead the earliest time that it can have."""
    future = time.time() + _SLACK_SECONDS
    if not await journal.dated_after(db, future):
        return
    async with db.transaction():
        for entry in await journal.dated_after(db, future):
            # Until the agent has done something since, it may as well be that the clock is behind now.
            is_overtaken = await db.value("SELECT 1 FROM events WHERE id > ? AND at < ?", entry.last_event, future)
            if is_overtaken and (at := await _earliest_time(db, entry, future)):
                moved = replace(entry, at=at, last_intact=min(entry.last_intact, at), back_at=min(entry.back_at, at))
                await db.run("UPDATE journal SET body = ? WHERE id = ?", to_json(moved), entry.id)


async def _earliest_time(db: Database, entry: Entry, future: float) -> float | None:
    """The time of the last event or entry that is known to have come before this one."""
    last_event = await db.value("SELECT max(at) FROM events WHERE id <= ? AND at < ?", entry.last_event, future)
    if last_event is None:
        return None
    query = "SELECT max(at) FROM (SELECT json_extract(body, '$.at') AS at FROM journal WHERE id < ?) WHERE at < ?"
    return float(max(last_event, await db.value(query, entry.id, future) or 0.0))
