"""Whether reflect can see what a workspace's agent does, and what the last look at that found."""

import os
from typing import NamedTuple

from msgspec import Struct

from store.records.event import Kind
from store.sqlite.database import Database, from_json
from store.text.phrase import Phrase

_KEY = "sight of "


class Blindness(Struct, frozen=True):
    """The agent is at work, and reflect cannot read what it does."""

    cause: Phrase
    since: float  # the time of the last event that was read well; 0 if there is none


class Growth(Struct, frozen=True):
    """How a new kind of file has grown while no event arrived."""

    size: int
    at: float  # when it was last seen to grow
    days: int = 0


class Sight(Struct, omit_defaults=True):
    """The result of a look at a workspace, with all that the next look compares itself with."""

    blindness: Blindness | None = None
    looked_at: float = 0.0
    familiar: set[str] = set()  # the kinds of unread file that were there while events arrived
    unfamiliar: dict[str, Growth] = {}
    rows: dict[str, tuple[str, int]] = {}  # by database: a hash of its cursor, and the rows that it had then
    skipped: dict[str, int] = {}  # by log, as of the last sample of records
    sampled_event: int = 0  # the newest at that time
    misread: Blindness | None = None  # what that sample showed


class LogState(NamedTuple):
    path: str
    is_foreign: bool  # or empty
    events: int
    skipped: int
    problem: Phrase | None


async def recall(db: Database, workspace: str) -> Sight:
    return await db.recall(_KEY + workspace, Sight) or Sight()


async def remember(db: Database, workspace: str, sight: Sight) -> None:
    await db.remember(_KEY + workspace, sight)


async def by_workspace(db: Database) -> dict[str, Blindness]:
    """The blindness of each workspace that reflect could not see at its last look."""
    query = "SELECT key, json_extract(body, '$.blindness') FROM state WHERE key GLOB ?"
    found = {}
    for key, body in await db.run(query, f"{_KEY}*"):
        if body:
            found[key.removeprefix(_KEY)] = from_json(body, Blindness)
    return found


async def log_states(db: Database, workspace: str) -> list[LogState]:
    query = "SELECT path, size, events, skipped, problem FROM logs WHERE workspace = ? ORDER BY path"
    states = []
    for path, size, events, skipped, problem in await db.run(query, workspace):
        cause = from_json(problem, Phrase) if problem else None
        states.append(LogState(os.fsdecode(path), not size, events, skipped, cause))
    return states


async def newest_event_time(db: Database, workspace: str, up_to_event: int | None = None) -> float:
    """When the agent last did anything that was read. A job's failure comes from the scheduler, so it is left out."""
    query = "SELECT max(at) FROM events NOT INDEXED WHERE workspace = ?1 AND kind != ?2 AND (?3 IS NULL OR id <= ?3)"
    return float(await db.value(query, workspace, Kind.JOB_FAILURE.value, up_to_event) or 0.0)


async def events_after(db: Database, workspace: str, event: int) -> tuple[int, int]:
    """How many events were collected after this one, and the id of the last."""
    [(count, last)] = await db.run(
        "SELECT count(), max(id) FROM events WHERE workspace = ? AND id > ?", workspace, event
    )
    return count, last or event


async def has_read_job(db: Database, workspace: str, name: str) -> bool:
    """Whether any run of this job was ever found in the logs."""
    query = """SELECT 1 FROM events JOIN event_bodies USING (id)
               WHERE workspace = ? AND kind = ? AND json_extract(body, '$.job') = ? LIMIT 1"""
    return bool(await db.value(query, workspace, Kind.MACHINE.value, name))
