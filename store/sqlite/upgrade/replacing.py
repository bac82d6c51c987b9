"""Decides which of an earlier release's events a fresh reading of the logs replaces.

Nothing notes which log an event came from. So an old event goes if it was read again, or if the
events around it were. All others stay: their log is gone, or they have been erased from it.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator

from store.records.event import PROMPTS, Kind
from store.sqlite.database import Database
from store.sqlite.upgrade import old_events
from store.sqlite.upgrade.old_events import Trace

# Kinds that format 1 mistook for each other.
_MISTAKEN_FOR = {Kind.MACHINE: Kind.HUMAN, Kind.PROVIDER_ERROR: Kind.REPLY}


async def replace_old_events(db: Database, workspace: str) -> bool:
    """Replace the old events with those just read. Returns whether there was anything to compare."""
    if not await old_events.is_due(db, workspace):
        return False
    old, fresh = await old_events.old_events(db, workspace), await old_events.fresh_events(db, workspace)
    found = _successors(old, fresh)
    misread = [event.id for stretch in _stretches(old) for event in _misread(stretch, found)]
    await old_events.replace(db, dict.fromkeys(misread) | found)
    return True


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
