"""Correcting the times of events that were collected while the clock was behind."""

from collections.abc import Iterable

from store.records.event import Event
from store.sqlite.database import Database


async def move_later(db: Database, workspace: str, events: Iterable[Event]) -> None:
    """Give each stored event this time, if it is later. A copy in another thread moves nothing."""
    async with db.transaction():
        await db.run_many(
            "UPDATE events SET at = ?1, placed = 0 WHERE workspace = ?2 AND key = ?3 AND thread = ?4 AND at < ?1",
            [(event.at, workspace, event.key, event.thread) for event in events],
        )
