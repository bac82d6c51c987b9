"""Replacing the events that an earlier release stored with those of a fresh reading of the logs.

Nothing notes which log an event came from. So an old event goes if it was read again, or if the
events around it were. All others stay: their log is gone, or they have been erased from it.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping
from typing import NamedTuple

from store.records.event import PROMPTS, Kind
from store.sqlite.database import Database, to_json

# Kinds that format 1 mistook for each other.
_MISTAKEN_FOR = {Kind.MACHINE: Kind.HUMAN, Kind.PROVIDER_ERROR: Kind.REPLY}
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


async def replace_old_events(db: Database, workspace: str) -> bool:
    """Replace the old events with those just read. Returns whether there was anything to compare."""
    if not await _is_due(db, workspace):
        return False
    old = await _traces(db, workspace, _IS_OLD)
    fresh = await _traces(db, workspace, f"NOT placed AND NOT {_IS_OLD}")
    found = _successors(old, fresh)
    misread = [event.id for stretch in _stretches(old) for event in _misread(stretch, found)]
    await _replace(db, dict.fromkeys(misread) | found)
    return True


async def _is_due(db: Database, workspace: str) -> bool:
    """Whether something was just read that an earlier release may have stored too."""
    newest = await db.value(f"SELECT max(at) FROM events WHERE workspace = ? AND {_IS_OLD}", workspace)
    query = f"""SELECT 1 FROM events AS fresh INDEXED BY events_to_place
                WHERE NOT placed AND workspace = ?1 AND NOT {_IS_OLD} AND (at <= ?2 OR EXISTS (
                  SELECT 1 FROM events WHERE workspace = ?1 AND key = '{_MARK}' || fresh.key)) LIMIT 1"""
    return newest is not None and bool(await db.value(query, workspace, newest))


async def _traces(db: Database, workspace: str, condition: str) -> list[Trace]:
    """The events that meet the condition, oldest first."""
    return [Trace(*row) for row in await db.run(f"{_SELECT} {condition} ORDER BY at, id", workspace)]


def _successors(old: list[Trace], fresh: list[Trace]) -> dict[int, int]:
    """For each old event that was read again, the id that it has now."""
    by_key = {event.key: event.id for event in fresh}
    found = {event.id: by_key[event.key] for event in old if event.key in by_key}
    taken = set(found.values())
    unclaimed = [event for event in fresh if event.id not in taken]
    at_same_time = _grouped(unclaimed, lambda event: (event.content, event.at))
    in_same_thread = _grouped(unclaimed, lambda event: (event.content, event.thread))
    originals = {event.content: event.id for event in reversed(fresh)}
    for event in old:
        if event.id in found or not event.content:
            continue
        twins = at_same_time[event.content, event.at]
        # A chat or a job may well repeat what was erased. In a conversation's own log, a repetition is a copy.
        if event.has_own_log:
            twins = [*twins, *in_same_thread[event.content, event.thread]]
        if twin := next((twin for twin in twins if twin.id not in taken), None):
            found[event.id] = twin.id
            taken.add(twin.id)
        elif event.has_own_log and event.content in originals:
            found[event.id] = originals[event.content]
    # Its words may be read otherwise too. Then it is the one event of its kind at that moment.
    left = _grouped([event for event in fresh if event.id not in taken], _moment)
    for moment, events in _grouped([event for event in old if event.id not in found], _moment).items():
        if len(events) == len(left[moment]) == 1:
            found[events[0].id] = left[moment][0].id
    return found


def _grouped(events: list[Trace], key: Callable[[Trace], Hashable]) -> dict[Hashable, list[Trace]]:
    groups = defaultdict(list)
    for event in events:
        groups[key(event)].append(event)
    return groups


def _moment(event: Trace) -> Hashable:
    kind = Kind(event.kind)
    return event.thread, event.at, _MISTAKEN_FOR.get(kind, kind)


def _stretches(old: list[Trace]) -> Iterator[list[Trace]]:
    """The events that surely came from one log: a thread's within a session, or one run's of a job."""
    stretches: dict[tuple[str, int | None], list[Trace]] = defaultdict(list)
    for event in old:
        place = (event.thread, event.session)
        if event.kind == Kind.JOB_FAILURE:  # those are kept apart from the runs' transcripts
            continue
        if event.scheduled and event.kind in PROMPTS:
            yield stretches.pop(place, [])
        stretches[place].append(event)
    yield from stretches.values()


def _misread(stretch: list[Trace], found: dict[int, int]) -> list[Trace]:
    """The part of a stretch that its log still holds. What was not read again there was never an event."""
    read_again = [index for index, event in enumerate(stretch) if event.id in found]
    first, last = (read_again[0], read_again[-1] + 1) if read_again else (0, 0)
    lost_calls = [event for event in (*stretch[:first], *stretch[last:]) if event.kind == Kind.CALL]
    if stretch and stretch[0].has_own_log and not lost_calls:
        return stretch
    return stretch[first:last]


async def _replace(db: Database, successors: Mapping[int, int | None]) -> None:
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
